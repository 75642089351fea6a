#include "model/take.hpp"

namespace riposte::studio {
namespace {

constexpr float seconds_between_marks = 0.5F;
constexpr std::size_t most_mark_bytes = std::size_t{256} << 20U;
constexpr std::size_t most_flights = 20'000;
constexpr std::uint32_t most_particles = 20'000;
constexpr float afterglow = 1.0F;      // Seconds for effects to fade once nothing else is left.
constexpr float longest_effect = 6.0F; // Seconds.
constexpr float warm_up = 3.0F; // Effects have no snapshots: they are played anew from this long before.

// Work is counted in bullets stepped and not in time, so that what a frame shows does not depend on the
// machine.
constexpr std::size_t work_of_a_tick = 300;
constexpr std::size_t work_of_a_frame = 300'000;

} // namespace

Take::Take(Staging staging)
    : fight_{std::move(staging.scene), std::move(staging.cast)}, effect_(staging.effect) {}

Result<std::unique_ptr<Take>> Take::create(Staging staging) {
    auto take = std::make_unique<Take>(std::move(staging));
    return take->set_up().map([&] { return std::move(take); });
}

Result<> Take::set_up() {
    for (std::optional<cli::Stage>* stage : {&scout_, &playhead_}) {
        Result<cli::Stage> made = cli::Stage::create(fight_);
        if (!made) {
            return tl::unexpected(made.error());
        }
        stage->emplace(std::move(*made));
    }
    recorder_.emplace(scout_->world(), SIZE_MAX, true);
    ticks_between_marks_ = std::max<std::uint64_t>(tick_at(seconds_between_marks), 1);
    add_mark();
    frame_action();
    if (!fight_.scene.fighter.empty()) {
        framing_.face(normalize(fight_.scene.fighter[0].facing + Vec3(0.0F, 1.0e-3F, 0.0F)));
    }
    return start_effects().and_then([&] {
        if (!effect_) {
            return Result<>();
        }
        measure_effect();
        return start_effects();
    });
}

Result<> Take::start_effects() {
    static std::size_t serial = 0;
    effects_serial_ = ++serial;
    cues_ = {};
    portrayer_ = {};
    return Effects::create(fight_.cast.catalog, {.tick_rate = fight_.scene.rate, .capacity = most_particles})
        .and_then([&](Effects effects) {
            effects_ = std::move(effects);
            for (const Mesh& mesh : playhead_->level()) {
                effects_->add_mesh(mesh);
            }
            return effect_ ? effects_->start(*effect_).map([](EffectId) {}) : Result<>();
        });
}

void Take::measure_effect() {
    constexpr std::uint64_t ticks_between_looks = 6;
    framing_.add(effect_->placement.position, 0.7F);
    framing_.add({0.0F, 0.0F, 0.1F}, 0.2F);
    for (end_ = 1; effects_->tick() < tick_at(longest_effect) && effects_->report().effects > 0;) {
        effects_->step();
        end_ = effects_->report().particles > 0 ? effects_->tick() + 1 : *end_;
        if (effects_->tick() % ticks_between_looks == 0) {
            framing_.add_sprites(effects_->draw({}, SpriteOrder::unsorted));
        }
    }
}

void Take::add_mark() {
    mark_bytes_ += marks_.emplace_back(scout_->mark()).world.size();
    if (mark_bytes_ > most_mark_bytes) {
        ticks_between_marks_ *= 2;
        std::erase_if(marks_, [&](const cli::Stage::Mark& mark) {
            const bool goes = mark.tick % ticks_between_marks_ != 0;
            mark_bytes_ -= goes ? mark.world.size() : 0;
            return goes;
        });
    }
}

/// Bullets count only near the actors: one that misses would leave the rest as specks.
void Take::frame_action() {
    World& world = scout_->world();
    float reach = 9.0F;
    for (const BodyId body : scout_->bodies()) {
        const Vec3 feet = world.body_pose(body).value_or(Pose()).position;
        const std::optional<FighterState> fighter = world.fighter(body);
        const float height = fighter ? world.catalog().row<FighterDef>(fighter->fighter)->height : 1.8F;
        framing_.add(feet + Vec3(0.0F, height * 0.6F, 0.0F), height * 0.85F);
        reach = std::max(reach, glm::length(feet) * 1.4F);
    }
    for (const formats::Scene::Emitter& emitter : fight_.scene.emitter) {
        framing_.add(emitter.position, 0.5F);
    }
    for (const BulletBatch& batch :
         fight_.scene.emitter.empty() ? std::span<const BulletBatch>() : world.bullets()) {
        for (std::size_t i = 0; i < batch.count; i += 1 + (world.bullet_count() / 200)) {
            if (glm::length(batch.position[i]) < reach && batch.position[i].y > -reach / 2) {
                framing_.add_loosely(batch.position[i], std::min(batch.radius(i), 4.0F) + 0.3F);
            }
        }
    }
}

const std::vector<cli::Branch>& Take::chain() {
    if (chained_flights_ != flights().flights.size()) {
        chained_flights_ = flights().flights.size();
        chain_ = cli::fold_chain(flights());
    }
    return chain_;
}

bool Take::is_scouted() const {
    return !outcome_ || (end_ ? length() >= *end_ : !fight_.scene.replay.hash.empty() && scout_->has_ended());
}

std::size_t Take::scout_step() {
    const bool follows_bullets = flights().flights.size() < most_flights;
    outcome_ = scout_->step([&](const Volley& volley) {
        if (follows_bullets) {
            recorder_->adopt(volley, false);
        }
    });
    if (follows_bullets) {
        recorder_->record();
    }
    if (!end_) {
        scout_->report(fight_);
    }
    if (!end_ && fight_.scene.replay.hash.empty() && scout_->has_ended()) {
        end_ = length() + (fight_.finished ? tick_at(afterglow) : 0);
    }
    if (length() % ticks_between_marks_ == 0) {
        add_mark();
    }
    if (length() % 6 == 0) {
        frame_action();
    }
    most_bullets_ = std::max(most_bullets_, scout_->world().bullet_count());
    return (work_of_a_tick * std::max<std::size_t>(fight_.last.size() / 2, 1)) +
           scout_->world().bullet_count();
}

void Take::scout_ahead() {
    for (std::size_t work = 0; work < work_of_a_frame && !is_scouted();) {
        work += scout_step();
    }
}

void Take::record(formats::Scene::Control control) {
    std::vector<formats::Scene::Control>& controls = fight_.scene.fighter.front().controls;
    control.tick = controls.back().tick;
    const bool is_news = control != controls.back() || control.pressed != 0;
    control.tick = static_cast<std::int32_t>(length());
    if (is_news) {
        (controls.back().tick == control.tick ? controls.back() : controls.emplace_back()) = control;
    }
    fight_.scene.seconds = seconds_at(length() + 1);
    seek(length() + 1);
}

void Take::seek(std::uint64_t wanted) {
    while (length() < wanted && !is_scouted()) {
        scout_step();
    }
    wanted = std::min(wanted, length());
    const std::uint64_t lead =
        effect_ ? wanted
                : std::min({wanted, tick_at(warm_up), std::uint64_t{work_of_a_frame / (most_bullets_ + 1)}});
    const cli::Stage::Mark& mark =
        *(std::ranges::upper_bound(marks_, wanted - lead, {}, &cli::Stage::Mark::tick) - 1);
    if (wanted < tick() || mark.tick > tick()) {
        const Result<> rewound = playhead_->rewind(mark).and_then([&] { return start_effects(); });
        outcome_ = rewound ? outcome_ : rewound;
    }
    World& world = playhead_->world();
    while (tick() < wanted && playhead_->step()) {
        cues_.play(world, *effects_);
        effects_->step();
        if (wanted - tick() < tick_at(1.0F)) {
            portrayer_.watch(world, playhead_->actors());
        }
    }
}

} // namespace riposte::studio
