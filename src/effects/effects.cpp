#include "base/float_mode.hpp"
#include "base/settings.hpp"
#include "base/slots.hpp"
#include "content/effect_checks.hpp"
#include "effects/playing.hpp"
#include "effects/quads.hpp"
#include "effects/surroundings.hpp"

namespace riposte {
namespace {

constexpr float largest_multiplier = 1.0e6F;
constexpr double longest_seek = 3600.0;

bool is_in_range(const Placement& placement) {
    const auto is_sound = [](const Marker& marker) {
        return within(marker.position) && within(marker.direction);
    };
    return is_sound({placement.position, placement.direction}) && within(placement.velocity, limits::speed) &&
           placement.scale >= 0.0F && placement.scale <= largest_multiplier &&
           std::ranges::all_of(placement.more_markers, is_sound);
}

bool is_in_range(const Viewpoint& viewpoint) {
    return within(viewpoint.position) && within(viewpoint.forward) && within(viewpoint.up) &&
           std::abs(viewpoint.pixel_size) <= largest_multiplier && !std::isnan(viewpoint.fog_start) &&
           !std::isnan(viewpoint.fog_end);
}

SpriteView make_view(const Viewpoint& from, float lead, const Rules::Particles& rules) {
    const Vec3 forward = unit_or(from.forward, {0.0F, 0.0F, -1.0F});
    const Vec3 right = unit_or(cross(forward, from.up), unit_or(cross(forward, up), {1.0F, 0.0F, 0.0F}));
    const float fog_end = std::min(from.fog_end, 1.0e20F);
    const float fog_depth = from.fog_end == unlimited ? 1.0F : std::max(fog_end - from.fog_start, 1.0e-6F);
    return {from.position,    right, cross(right, forward),         forward, from.pixel_size, fog_end,
            1.0F / fog_depth, lead,  rules.cross_fades_alike_states};
}

} // namespace

struct Effects::State {
    Catalog catalog;
    EffectsSettings settings;
    ParticleKinds kinds{catalog};
    Surroundings surroundings{settings};
    Nursery nursery{catalog.rules().particles, surroundings, settings.capacity, settings.midpoint};
    Slots<EffectId, PlayingEffect> playing;
    SpriteList sprites;
    std::uint64_t tick = 0;
    std::uint64_t starts = 0;
    double part_of_step = 0.0; ///< That `advance` has left over.

    State(Catalog shared, EffectsSettings chosen) : catalog(std::move(shared)), settings(std::move(chosen)) {}

    [[nodiscard]] float step_seconds() const { return 1.0F / settings.tick_rate; }
    [[nodiscard]] PlayingEffect* find(EffectId id) {
        return playing.contains(id) ? &playing[id.index] : nullptr;
    }

    /// Calls `visit(effect, index)`.
    template <class Visit> void for_each(Visit visit) {
        for (std::uint32_t index = 0; index < playing.size(); ++index) {
            if (playing.id_at(index)) {
                visit(playing[index], index);
            }
        }
    }

    void remove(std::uint32_t index) {
        playing[index].clear(nursery.pool);
        playing.retire(index);
        playing.recycle({&index, 1});
    }

    void remove_if_over(std::uint32_t index) {
        if (playing[index].is_over()) {
            remove(index);
        }
    }

    void step() {
        const StandardFloatMode mode;
        for_each([&](PlayingEffect& effect, std::uint32_t index) {
            effect.step(step_seconds(), nursery);
            remove_if_over(index); // It then has no particle that waits for its bounce.
        });
        surroundings.finish();
        ++tick;
    }

    /// Each type of each part gets an emitter, so two short lists can ask for gigabytes.
    [[nodiscard]] Result<> check_size(const EffectDef& effect) const {
        std::size_t types = 0;
        for (const EffectPart& part : effect.parts) {
            const SystemKind* system = kinds.system(part.system.id);
            types += system != nullptr ? system->kinds.size() : 0;
        }
        if (types > limits::list_items) {
            return fail(row_place("effect", effect),
                        "its parts have " + std::to_string(types) + " particle types",
                        "keep to " + std::to_string(limits::list_items) + " in all");
        }
        return {};
    }

    [[nodiscard]] Result<> check(const EffectStart& start) const {
        if (!is_in_range(start.placement) || !within(start.tint.rgb, largest_multiplier) ||
            !(std::abs(start.tint.alpha) <= largest_multiplier) || !within(start.light, largest_multiplier)) {
            return fail("effect start", "a number is out of range",
                        "give finite numbers, and a scale of zero or more");
        }
        if (playing.used() >= settings.most_effects) {
            return fail("effect start", "too many effects are playing", "raise most_effects in the settings");
        }
        if (start.effect != no_def) {
            const auto* effect = catalog.row<EffectDef>(start.effect);
            return effect != nullptr
                       ? check_size(*effect)
                       : fail("effect start", "there is no effect " + std::to_string(start.effect));
        }
        const SystemKind* system = kinds.system(start.system);
        return system != nullptr
                   ? check_start(*system->def)
                   : fail("effect start", "there is no particle system " + std::to_string(start.system),
                          "name an effect or a system");
    }
};

Result<Effects> Effects::create(Catalog catalog, EffectsSettings settings) {
    const StandardFloatMode mode;
    return check_settings("effects", settings.tick_rate, settings.capacity, limits::live_particles).map([&] {
        return Effects(std::make_unique<State>(std::move(catalog), std::move(settings)));
    });
}

Effects::Effects(std::unique_ptr<State> state) : state_(std::move(state)) {}
Effects::Effects(Effects&&) noexcept = default;
Effects& Effects::operator=(Effects&&) noexcept = default;
Effects::~Effects() = default;

const Catalog& Effects::catalog() const {
    return state_->catalog;
}

MeshId Effects::add_mesh(Mesh mesh) {
    return state_->surroundings.add_mesh(std::move(mesh));
}

bool Effects::remove_mesh(MeshId id) {
    return state_->surroundings.remove_mesh(id);
}

bool Effects::set_weather(const Weather& weather) {
    if (!within(weather.wind, limits::speed) || !within(weather.current, limits::speed) ||
        std::isnan(weather.water_level)) {
        return false;
    }
    state_->surroundings.weather = weather;
    return true;
}

Result<EffectId> Effects::start(const EffectStart& start) {
    const StandardFloatMode mode;
    State& state = *state_;
    return state.check(start).map([&] {
        const EffectId id = state.playing.add();
        PlayingEffect& effect = state.playing[id.index];
        effect.set_up(id, start, start.seed.value_or(scramble(state.settings.seed) + state.starts++),
                      state.catalog.row<EffectDef>(start.effect));
        effect.begin(state.kinds, state.nursery);
        state.surroundings.finish();
        state.remove_if_over(id.index);
        return id;
    });
}

bool Effects::move(EffectId id, const Placement& placement) {
    PlayingEffect* effect = state_->find(id);
    if (effect == nullptr || !effect->is_attached() || !is_in_range(placement)) {
        return false;
    }
    effect->place(placement);
    return true;
}

bool Effects::stop(EffectId id) {
    PlayingEffect* effect = state_->find(id);
    if (effect != nullptr) {
        effect->stop();
    }
    return effect != nullptr;
}

bool Effects::remove(EffectId id) {
    const bool found = is_playing(id);
    if (found) {
        state_->remove(id.index);
    }
    return found;
}

bool Effects::seek(EffectId id, double seconds) {
    const StandardFloatMode mode;
    State& state = *state_;
    PlayingEffect* effect = state.find(id);
    if (effect == nullptr || !(seconds >= 0.0 && seconds <= longest_seek)) {
        return false;
    }
    const auto settle = [&, reported = state.surroundings.collisions.size(),
                         dropped = state.nursery.dropped] {
        state.surroundings.finish();
        state.surroundings.collisions.resize(reported);
        state.nursery.dropped = dropped;
    };
    effect->begin(state.kinds, state.nursery);
    settle();
    for (auto steps = std::llround(seconds * state.settings.tick_rate); steps > 0 && !effect->is_over();
         --steps) {
        effect->step(state.step_seconds(), state.nursery);
        settle();
    }
    state.remove_if_over(id.index);
    return true;
}

void Effects::step() {
    state_->surroundings.collisions.clear();
    state_->step();
}

std::uint32_t Effects::advance(double seconds) {
    State& state = *state_;
    state.surroundings.collisions.clear();
    state.part_of_step += (seconds > 0.0 ? std::min(seconds, 1.0) : 0.0) * state.settings.tick_rate;
    constexpr double rounding = 1.0e-4; // Frames that add up to a step must make one.
    const auto steps = static_cast<std::uint32_t>(std::max(state.part_of_step + rounding, 0.0));
    state.part_of_step -= steps;
    for (std::uint32_t i = 0; i < steps; ++i) {
        state.step();
    }
    return steps;
}

std::uint64_t Effects::tick() const {
    return state_->tick;
}

bool Effects::is_playing(EffectId id) const {
    return state_->playing.contains(id);
}

std::uint32_t Effects::count(EffectId id) const {
    return is_playing(id) ? state_->playing[id.index].count() : 0;
}

void Effects::read(std::vector<Particle>& particles, std::optional<EffectId> id) const {
    const auto add = [&](const PlayingEffect& effect, std::uint32_t /*index*/) {
        for (const Emitter& emitter : effect.emitters()) {
            emitter.read(particles);
        }
    };
    particles.clear();
    if (!id) {
        state_->for_each(add);
    } else if (is_playing(*id)) {
        add(state_->playing[id->index], id->index);
    }
}

std::span<const ParticleCollision> Effects::collisions() const {
    return state_->surroundings.collisions;
}

EffectsReport Effects::report() const {
    const State& state = *state_;
    EffectsReport report{state.playing.used(), state.nursery.pool.particles, state.nursery.dropped,
                         state.nursery.pool.bytes(), state.sprites.bytes()};
    for (std::uint32_t index = 0; index < state.playing.size(); ++index) {
        report.state_bytes += sizeof(PlayingEffect) + state.playing[index].heap_bytes();
    }
    return report;
}

SpriteBuffer Effects::draw(const Viewpoint& viewpoint, SpriteOrder order) {
    const StandardFloatMode mode;
    State& state = *state_;
    const double rate = state.settings.tick_rate;
    const SpriteView view =
        make_view(viewpoint, static_cast<float>(state.part_of_step / rate), state.nursery.rules);
    state.sprites.clear();
    if (is_in_range(viewpoint)) {
        state.for_each([&](const PlayingEffect& effect, std::uint32_t /*index*/) {
            for (const Emitter& emitter : effect.emitters()) {
                add_quads(emitter, effect.light(), view, state.sprites);
            }
        });
    }
    return {order == SpriteOrder::far_to_near ? state.sprites.far_to_near() : state.sprites.unsorted(),
            state.kinds.frames, state.kinds.looks,
            (static_cast<double>(state.tick) + state.part_of_step) / rate};
}

} // namespace riposte
