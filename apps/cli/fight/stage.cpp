#include "fight/stage.hpp"

#include "range/recorder.hpp"

#include <utility>

namespace riposte::cli {
namespace {

using formats::Scene;

constexpr float ground_half_width = 20'000.0F;
constexpr float time_to_fall = 1.2F; // How long the dead are still watched.

Result<Mesh> build_level(const Scene& scene) {
    LevelBuilder level;
    const auto add_floor = [&](float y, Liquid liquid) {
        level.add_strip({0, y, -ground_half_width}, {0, y, ground_half_width}, ground_half_width,
                        {.liquid = liquid});
    };
    if (scene.ground) {
        add_floor(scene.liquid == Liquid::none ? 0.0F : -range_size::water_depth, Liquid::none);
    }
    if (scene.liquid != Liquid::none) {
        add_floor(0.0F, scene.liquid);
    }
    for (const Scene::Block& block : scene.block) {
        for (const Quad& face : faces_of(block)) {
            level.add(face, block.material);
        }
    }
    return level.build();
}

} // namespace

Result<Stage> Stage::create(const Fight& fight) {
    const Scene& scene = fight.scene;
    return World::create(fight.cast.catalog, {.tick_rate = scene.rate,
                                              .seed = static_cast<std::uint64_t>(scene.seed),
                                              .capacity = static_cast<std::uint32_t>(scene.capacity),
                                              .planar = scene.planar})
        .and_then([&](World world) {
            Stage stage(std::move(world), fight);
            return stage.set_up().map([&] { return std::move(stage); });
        });
}

Result<> Stage::set_up() {
    Result<> done;
    if (scene_.ground || scene_.liquid != Liquid::none || !scene_.block.empty()) {
        done = build_level(scene_).map(
            [&](Mesh level) { world_.add_mesh(level_.emplace_back(std::move(level))); });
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
    add_guns();
    return done;
}

float Stage::now() const {
    return static_cast<float>(static_cast<double>(world_.tick()) / scene_.rate);
}

std::optional<std::size_t> Stage::actor_of(BodyId body) const {
    return world_.body_user_data(body);
}

void Stage::add_guns() {
    std::map<std::string_view, BodyId> by_name;
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
        by_name.emplace(fight_.name_of(i), bodies_[i]);
    }
    for (const Scene::Emitter& emitter : scene_.emitter) {
        state_.guns.push_back({.owner = by_name[emitter.owner], .target = by_name[emitter.target]});
    }
}

Result<Player::Moves> Stage::moves_for(const FighterDef& fighter) {
    Player::Moves& known = moves_[fighter.id];
    if (known) {
        return known;
    }
    return moves_of(world_.catalog(), fighter).map([&](std::vector<MoveData> moves) {
        return known = std::make_shared<const std::vector<MoveData>>(std::move(moves));
    });
}

Result<> Stage::add_fighter(std::size_t index) {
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
            state_.last.push_back(*world_.fighter(body));
            state_.has_struck.push_back(false);
            return moves_for(def);
        })
        .and_then([&](Player::Moves moves) {
            return Player::create(part, def, std::move(moves), fight_.cast.fighters[index].opponent);
        })
        .map([&](Player player) { state_.players.push_back(std::move(player)); });
}

Result<> Stage::add_body(const Scene::Body& body) {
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

Result<> Stage::fire_emitters(const OnFire& on_fire) {
    for (std::size_t i = 0; i < state_.guns.size(); ++i) {
        const Scene::Emitter& emitter = scene_.emitter[i];
        const float due = emitter.at + (static_cast<float>(state_.guns[i].fired) * emitter.interval);
        if (state_.guns[i].fired == emitter.shots || ticks_in(due, world_) > world_.tick()) {
            continue;
        }
        const Result<Volley> volley = world_.fire({.bullet = fight_.cast.emitters[i].bullet,
                                                   .muzzle = {emitter.position, emitter.direction},
                                                   .owner = state_.guns[i].owner,
                                                   .target = state_.guns[i].target,
                                                   .team = static_cast<Team>(emitter.team),
                                                   .side = emitter.side,
                                                   .hold = emitter.hold,
                                                   .pattern = fight_.cast.emitters[i].pattern});
        if (!volley) {
            return fail(scene_.place("emitter", i, ""), volley.error().cause, volley.error().fix);
        }
        if (on_fire) {
            on_fire(*volley);
        }
        state_.shooters->emplace(volley->cast, actor_of(state_.guns[i].owner).value_or(bodies_.size() + i));
        ++state_.guns[i].fired;
        if (const auto* pattern = world_.catalog().row<PatternDef>(fight_.cast.emitters[i].pattern);
            pattern != nullptr && pattern->iterations < 0 && emitter.hold > 0.0F) {
            state_.releases.emplace(
                world_.tick() + std::max<std::uint64_t>(ticks_in(emitter.hold, world_), 1), volley->cast);
        }
    }
    return {};
}

/// The world ends a bullet's hold by itself, but a spawn point fires until it is let go of.
void Stage::release_triggers() {
    while (!state_.releases.empty() && state_.releases.begin()->first <= world_.tick()) {
        world_.release(state_.releases.begin()->second);
        state_.releases.erase(state_.releases.begin());
    }
}

void Stage::give_input(std::size_t fighter) {
    const std::vector<Scene::Control>& controls = scene_.fighter[fighter].controls;
    if (controls.empty()) {
        state_.players[fighter].play(world_, bodies_[fighter], state_.players);
        return;
    }
    const auto tick = static_cast<std::int64_t>(world_.tick());
    const auto due = std::ranges::lower_bound(controls, tick, {}, &Scene::Control::tick);
    if (due != controls.end() && due->tick == tick) {
        world_.set_input(bodies_[fighter], {.stick = due->stick,
                                            .held = static_cast<Buttons>(due->held),
                                            .pressed = static_cast<Buttons>(due->pressed),
                                            .target = due->target >= 0 ? bodies_[due->target] : BodyId{},
                                            .spell = static_cast<std::uint32_t>(due->spell)});
    }
}

Result<> Stage::step(const OnFire& on_fire) {
    release_triggers();
    if (Result<> fired = fire_emitters(on_fire); !fired) {
        return fired;
    }
    for (std::size_t i = 0; i < state_.players.size(); ++i) {
        give_input(i);
    }
    const float start = now();
    for (std::size_t i = 0; i < scene_.body.size(); ++i) {
        const Scene::Body& body = scene_.body[i];
        world_.move_body(bodies_[state_.players.size() + i],
                         {body.position + body.velocity * (start + world_.tick_seconds())});
    }
    state_.dropped += world_.step().dropped;
    state_.hash = fold_hash(state_.hash, world_.hash());
    happenings_.clear();
    record_strikes(start);
    record_fighters();
    std::ranges::stable_sort(happenings_, {}, &Happening::time);
    return {};
}

void Stage::report(Fight& fight) const {
    const std::size_t kept = std::min(happenings_.size(), Fight::max_happenings - fight.happenings.size());
    std::ranges::copy(std::span(happenings_).first(kept), std::back_inserter(fight.happenings));
    fight.left_out += happenings_.size() - kept;
    fight.last = state_.last;
    fight.dropped = state_.dropped;
    fight.hash = state_.hash;
    fight.seconds = now();
    fight.finished = is_quiet();
}

bool Stage::has_ended() const {
    return world_.tick() >= ticks_in(scene_.seconds, world_) || (scene_.replay.hash.empty() && is_quiet());
}

Stage::Mark Stage::mark() const {
    Mark mark{.tick = world_.tick(), .state = state_};
    world_.save(mark.world);
    return mark;
}

Result<> Stage::rewind(const Mark& mark) {
    return world_.restore(mark.world).map([&] {
        state_ = mark.state;
        happenings_.clear();
    });
}

void Stage::record_strikes(float start) {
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
    const Events& events = world_.events();
    for (std::size_t i = 0; i < events.strikes.size(); ++i) {
        const StrikeEvent& strike = events.strikes[i];
        const auto found = bullet_hits.find({strike.bullet, strike.victim});
        record_strike(start, strike, found != bullet_hits.end() ? found->second : nullptr);
        std::get<Strike>(happenings_.back().what).steps = events.damage_steps[i];
    }
}

void Stage::record_strike(float start, const StrikeEvent& event, const HitEvent* by_bullet) {
    Strike strike{.event = event, .victim = actor_of(event.victim), .after = world_.fighter(event.victim)};
    if (strike.after) {
        strike.before = state_.last[*strike.victim];
    }
    Happening happening{.time = start + event.time, .actor = actor_of(event.attacker)};
    if (by_bullet != nullptr) {
        strike.bullet = by_bullet->kind;
        strike.side = by_bullet->side;
        const auto shooter = state_.shooters->find(by_bullet->cast);
        happening.actor = shooter != state_.shooters->end() ? shooter->second : happening.actor;
    } else if (happening.actor) {
        happening.move = state_.last[*happening.actor].move;
        strike.side = fight_.cast.fighter(*happening.actor).side;
        state_.has_struck[*happening.actor] = true;
    }
    happening.what = strike;
    happenings_.push_back(happening);
}

void Stage::record_fighters() {
    for (std::size_t i = 0; i < state_.players.size(); ++i) {
        const FighterState was = std::exchange(state_.last[i], *world_.fighter(bodies_[i]));
        const FighterState& is = state_.last[i];
        if (!is.is_in(WindowType::attack)) {
            if (was.is_in(WindowType::attack) && was.move == is.move && !state_.has_struck[i]) {
                happenings_.push_back({now(), i, is.move, Miss{}});
            }
            state_.has_struck[i] = false;
        }
    }
    for (const FighterEvent& event : world_.events().fighters) {
        const std::size_t actor = *actor_of(event.fighter);
        happenings_.push_back({now(), actor, state_.last[actor].move, event});
        state_.last_death = event.type == FighterEventType::died ? now() : state_.last_death;
        if (event.type == FighterEventType::status_began &&
            world_.catalog().row<StatusDef>(event.id)->drain.interval > 0.0F) {
            state_.draining.emplace(actor, event.id);
        }
    }
    std::erase_if(state_.draining, [&](const auto& held) {
        return state_.last[held.first].vitals.hp <= 0.0F ||
               !world_.has_status(bodies_[held.first], held.second);
    });
}

bool Stage::is_quiet() const {
    for (std::size_t i = 0; i < state_.players.size(); ++i) {
        const FighterState& state = state_.last[i];
        const bool is_busy =
            !state.is_free || !state.is_on_ground ||
            (scene_.fighter[i].controls.empty()
                 ? state_.players[i].has_more_to_do()
                 : std::cmp_greater_equal(scene_.fighter[i].controls.back().tick, world_.tick()));
        if (state.vitals.hp > 0.0F && is_busy) {
            return false;
        }
    }
    for (std::size_t i = 0; i < state_.guns.size(); ++i) {
        if (state_.guns[i].fired < scene_.emitter[i].shots) {
            return false;
        }
    }
    return world_.idle() && state_.draining.empty() && now() >= state_.last_death + time_to_fall;
}

} // namespace riposte::cli
