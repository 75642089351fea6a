#include "fight/fight.hpp"

#include "fight/camera.hpp"
#include "fight/script.hpp"
#include "recorder.hpp"

#include <glm/gtc/quaternion.hpp>

#include <map>

namespace riposte::cli {
namespace {

using formats::Scene;

constexpr float ground_half_width = 20'000.0F;
constexpr float time_to_fall = 1.2F; // How long the dead are still watched.

Result<Mesh> build_level(const Scene& scene) {
    LevelBuilder level;
    if (scene.ground) {
        level.add_strip({0, 0, -ground_half_width}, {0, 0, ground_half_width}, ground_half_width);
    }
    for (const Scene::Block& block : scene.block) {
        for (const Quad& face : faces_of(block)) {
            level.add(face, block.material);
        }
    }
    return level.build();
}

/// A world with a scene in it.
class Stage {
public:
    Stage(World& world, Fight& fight) : world_(world), fight_(fight), scene_(fight.scene) {}

    Result<> set_up() {
        Result<> done;
        if (scene_.ground || !scene_.block.empty()) {
            done = build_level(scene_).map([&](Mesh level) { world_.add_mesh(std::move(level)); });
        }
        for (std::size_t i = 0; done && i < scene_.fighter.size(); ++i) {
            done = add_fighter(i).map_error([&](Problem problem) {
                problem.place = problem.place.empty() ? scene_.place("fighter", i, "does") : problem.place;
                return problem;
            });
        }
        for (const Scene::Body& body : scene_.body) {
            done = done.and_then([&] { return add_body(body); });
        }
        for (const Scene::Emitter& emitter : scene_.emitter) {
            guns_.push_back({.target = body_named(emitter.target)});
        }
        return done;
    }

    Result<> run(const PlayOptions& options) {
        std::optional<Camera> camera;
        if (options.with_stills) {
            camera.emplace(world_, fight_, bodies_);
        }
        do {
            if (Result<> fired = fire_emitters(); !fired) {
                return fired;
            }
            step();
            if (camera) {
                camera->watch();
            }
            fight_.finished = is_over();
            if (options.after_tick) {
                options.after_tick(
                    {.seconds = now(), .world = &world_, .actors = actors_, .is_over = fight_.finished});
            }
        } while (!fight_.finished && world_.tick() < ticks_in(scene_.seconds, world_));
        fight_.seconds = now();
        fight_.stills = camera ? std::move(*camera).finish() : std::vector<Still>();
        return {};
    }

private:
    struct Gun {
        BodyId target;
        std::int32_t fired = 0;
    };

    [[nodiscard]] float now() const {
        return static_cast<float>(static_cast<double>(world_.tick()) / scene_.rate);
    }

    [[nodiscard]] std::optional<std::size_t> actor_of(BodyId body) const {
        return world_.body_user_data(body);
    }

    [[nodiscard]] BodyId body_named(const std::string& name) const {
        for (std::size_t i = 0; i < bodies_.size(); ++i) {
            if (fight_.name_of(i) == name) {
                return bodies_[i];
            }
        }
        return {};
    }

    Result<> add_fighter(std::size_t index) {
        const Scene::Fighter& part = scene_.fighter[index];
        const FighterDef& def = fight_.cast.fighter(index);
        return world_
            .add_fighter({.fighter = def.id,
                          .position = part.position,
                          .facing = part.facing,
                          .team = static_cast<Team>(part.team),
                          .user_data = index})
            .and_then([&](BodyId body) {
                bodies_.push_back(body);
                actors_.push_back({body});
                fight_.last.push_back(*world_.fighter(body));
                has_struck_.push_back(false);
                return Player::create(world_.catalog(), part, def, fight_.cast.fighters[index].opponent);
            })
            .map([&](Player player) { players_.push_back(std::move(player)); });
    }

    Result<> add_body(const Scene::Body& body) {
        return world_
            .add_body({.shapes = {shape_of(body)},
                       .pose = {body.position},
                       .team = static_cast<Team>(body.team),
                       .is_object = body.is_object,
                       .user_data = bodies_.size()})
            .map([&](BodyId id) {
                bodies_.push_back(id);
                actors_.push_back({id, {shape_of(body)}});
            });
    }

    Result<> fire_emitters() {
        for (std::size_t i = 0; i < guns_.size(); ++i) {
            const Scene::Emitter& emitter = scene_.emitter[i];
            const float due = emitter.at + (static_cast<float>(guns_[i].fired) * emitter.interval);
            if (guns_[i].fired == emitter.shots || ticks_in(due, world_) > world_.tick()) {
                continue;
            }
            const Result<Volley> volley = world_.fire({.bullet = fight_.cast.bullets[i],
                                                       .muzzle = {emitter.position, emitter.direction},
                                                       .target = guns_[i].target,
                                                       .team = static_cast<Team>(emitter.team),
                                                       .hold = emitter.hold});
            if (!volley) {
                return fail(scene_.place("emitter", i, ""), volley.error().cause, volley.error().fix);
            }
            shooters_.emplace(volley->cast, bodies_.size() + i);
            ++guns_[i].fired;
        }
        return {};
    }

    void step() {
        for (std::size_t i = 0; i < players_.size(); ++i) {
            players_[i].play(world_, bodies_[i], players_);
        }
        const float start = now();
        for (std::size_t i = 0; i < scene_.body.size(); ++i) {
            const Scene::Body& body = scene_.body[i];
            world_.move_body(bodies_[players_.size() + i],
                             {body.position + body.velocity * (start + world_.tick_seconds())});
        }
        fight_.dropped += world_.step().dropped;
        fight_.hash = fold_hash(fight_.hash, world_.hash());

        fresh_.clear();
        record_strikes(start);
        record_fighters();
        std::ranges::stable_sort(fresh_, {}, &Happening::time);
        const std::size_t kept = std::min(fresh_.size(), Fight::max_happenings - fight_.happenings.size());
        std::ranges::copy(std::span(fresh_).first(kept), std::back_inserter(fight_.happenings));
        fight_.left_out += fresh_.size() - kept;
    }

    void record_strikes(float start) {
        std::map<std::pair<BulletId, BodyId>, const HitEvent*> bullet_hits;
        for (const HitEvent& hit : world_.events().hits) {
            if (world_.fighter(hit.victim)) {
                bullet_hits.emplace(std::pair(hit.bullet, hit.victim), &hit);
            } else if (hit.victim) {
                record_strike(start,
                              {.time = hit.time,
                               .point = hit.point,
                               .attacker = hit.owner,
                               .victim = hit.victim,
                               .attack = hit.attack,
                               .damage = hit.damage.total()},
                              &hit);
            }
        }
        for (const StrikeEvent& strike : world_.events().strikes) {
            const auto found = bullet_hits.find({strike.bullet, strike.victim});
            record_strike(start, strike, found != bullet_hits.end() ? found->second : nullptr);
        }
    }

    void record_strike(float start, const StrikeEvent& event, const HitEvent* by_bullet) {
        Strike strike{
            .event = event, .victim = actor_of(event.victim), .after = world_.fighter(event.victim)};
        if (strike.after) {
            strike.before = fight_.last[*strike.victim];
        }
        Happening happening{.time = start + event.time, .actor = actor_of(event.attacker)};
        if (by_bullet != nullptr) {
            strike.bullet = by_bullet->kind;
            strike.side = by_bullet->side;
            const auto shooter = shooters_.find(by_bullet->cast);
            happening.actor = shooter != shooters_.end() ? shooter->second : happening.actor;
        } else if (happening.actor) {
            happening.move = fight_.last[*happening.actor].move;
            strike.side = fight_.cast.fighter(*happening.actor).side;
            has_struck_[*happening.actor] = true;
        }
        happening.what = strike;
        fresh_.push_back(happening);
    }

    void record_fighters() {
        for (std::size_t i = 0; i < players_.size(); ++i) {
            const FighterState was = std::exchange(fight_.last[i], *world_.fighter(bodies_[i]));
            const FighterState& is = fight_.last[i];
            if (!is.is_in(WindowType::attack)) {
                if (was.is_in(WindowType::attack) && was.move == is.move && !has_struck_[i]) {
                    fresh_.push_back({now(), i, is.move, Miss{}});
                }
                has_struck_[i] = false;
            }
        }
        for (const FighterEvent& event : world_.events().fighters) {
            const std::size_t actor = *actor_of(event.fighter);
            fresh_.push_back({now(), actor, fight_.last[actor].move, event});
            last_death_ = event.type == FighterEventType::died ? now() : last_death_;
            if (event.type == FighterEventType::status_began &&
                world_.catalog().row<StatusDef>(event.id)->drain.interval > 0.0F) {
                draining_.emplace(actor, event.id);
            }
        }
        std::erase_if(draining_, [&](const auto& held) {
            return fight_.last[held.first].vitals.hp <= 0.0F ||
                   !world_.has_status(bodies_[held.first], held.second);
        });
    }

    [[nodiscard]] bool is_over() const {
        for (std::size_t i = 0; i < players_.size(); ++i) {
            const FighterState& state = fight_.last[i];
            const bool is_busy = !state.is_free || !state.is_on_ground || players_[i].has_more_to_do();
            if (state.vitals.hp > 0.0F && is_busy) {
                return false;
            }
        }
        for (std::size_t i = 0; i < guns_.size(); ++i) {
            if (guns_[i].fired < scene_.emitter[i].shots) {
                return false;
            }
        }
        return world_.idle() && draining_.empty() && now() >= last_death_ + time_to_fall;
    }

    World& world_;
    Fight& fight_;
    const Scene& scene_;
    std::vector<BodyId> bodies_; ///< By actor.
    std::vector<render::Actor> actors_;
    std::vector<Player> players_;
    std::vector<bool> has_struck_; ///< In the attack window that is open.
    std::vector<Gun> guns_;
    std::map<CastId, std::size_t> shooters_;
    std::set<std::pair<std::size_t, DefId>> draining_;
    float last_death_ = -time_to_fall;
    std::vector<Happening> fresh_; ///< Of this step.
};

} // namespace

const std::string& Fight::name_of(std::size_t actor) const {
    const std::size_t fighters = scene.fighter.size();
    if (actor < fighters) {
        return scene.fighter[actor].name;
    }
    return actor - fighters < scene.body.size() ? scene.body[actor - fighters].name
                                                : scene.emitter[actor - fighters - scene.body.size()].name;
}

Result<Fight> play(Scene scene, Cast cast, const PlayOptions& options) {
    Fight fight{std::move(scene), std::move(cast)};
    const WorldSettings settings{.tick_rate = fight.scene.rate,
                                 .seed = static_cast<std::uint64_t>(fight.scene.seed)};
    return World::create(fight.cast.catalog, settings).and_then([&](World world) {
        Stage stage(world, fight);
        return stage.set_up().and_then([&] { return stage.run(options); }).map([&] {
            return std::move(fight);
        });
    });
}

std::array<Quad, 6> faces_of(const Scene::Block& block) {
    const glm::mat3 axes = glm::mat3_cast(normalize(block.rotation));
    const auto half = [&](int axis) { return axes[axis % 3] * (block.size[axis % 3] / 2); };
    std::array<Quad, 6> faces{};
    for (int face = 0; face < 6; ++face) {
        const Vec3 middle = block.centre + (face < 3 ? half(face) : -half(face));
        const Vec3 u = half(face + 1);
        const Vec3 v = half(face + 2);
        faces.at(static_cast<std::size_t>(face)) = {middle - u - v, middle + u - v, middle + u + v,
                                                    middle - u + v};
    }
    return faces;
}

Shape shape_of(const Scene::Body& body) {
    return Shape::capsule({0, body.radius, 0}, {0, std::max(body.height - body.radius, body.radius), 0},
                          body.radius);
}

} // namespace riposte::cli
