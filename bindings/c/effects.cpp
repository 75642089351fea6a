#include "objects.hpp"

#include <riposte/cues.hpp>
#include <riposte/limits.hpp>

#include <cmath>

struct RiposteEffects {
    static constexpr const char* what = "effects";
    RiposteEffects(riposte::Catalog catalog, const RiposteEffectsSettings& settings);

    riposte::c::Callbacks callbacks;
    riposte::Effects effects;
    riposte::CuePlayer cues;
    RiposteWorld* cued_world = nullptr;

    std::vector<riposte::Marker> markers;
    std::vector<riposte::Particle> read;
    std::vector<RiposteParticle> particles;
    std::vector<RiposteParticleCollision> collisions;
    std::vector<RiposteSpriteFrame> frames;
    std::vector<RiposteSpriteLook> looks;
};

namespace riposte::c {
namespace {

static_assert(RIPOSTE_THIRD_PERSON == number(HeldView::third_person) &&
              RIPOSTE_BLEND_ALPHA_MULTIPLY_ADD == number(BlendFunction::alpha_multiply_add));
// There can be a million sprites, so they alone are handed out uncopied.
static_assert(sizeof(RiposteSprite) == sizeof(Sprite) &&
              offsetof(RiposteSprite, frame) == offsetof(Sprite, frame) &&
              offsetof(RiposteSprite, x_axis) == offsetof(Sprite, x_axis) &&
              offsetof(RiposteSprite, look) == offsetof(Sprite, look) &&
              offsetof(RiposteSprite, colour) == offsetof(Sprite, colour));

std::function<void(std::span<MediumSample>)> medium_hook(const RiposteEffectsSettings& given,
                                                         Callbacks& callbacks) {
    if (given.medium_hook == nullptr) {
        return {};
    }
    return [given, &callbacks,
            buffer = std::vector<RiposteMediumSample>()](std::span<MediumSample> samples) mutable {
        const std::span asked = fill(buffer, samples, [](const MediumSample& one) {
            return RiposteMediumSample{to_c(one.position), one.simple_wind, one.damped_wind,
                                       one.in_water,       one.outside,     to_c(one.flow)};
        });
        callbacks.run([&] { given.medium_hook(given.user, asked.data(), asked.size()); });
        for (std::size_t i = 0; i < samples.size(); ++i) {
            samples[i].in_water = asked[i].in_water;
            samples[i].outside = asked[i].outside;
            samples[i].flow = from_c(asked[i].flow);
        }
    };
}

EffectsSettings settings_from(const RiposteEffectsSettings& given, Callbacks& callbacks) {
    const EffectsSettings usual;
    return {.tick_rate = unless_zero(given.tick_rate, usual.tick_rate),
            .seed = given.seed,
            .capacity = unless_zero(given.capacity, usual.capacity),
            .most_effects = unless_zero(given.most_effects, usual.most_effects),
            .midpoint = given.midpoint,
            .level_hook = level_hook(given.level_hook, given.user, callbacks),
            .object_hook = level_hook(given.object_hook, given.user, callbacks),
            .medium_hook = medium_hook(given, callbacks)};
}

Placement placement_from(const RipostePlacement& given, std::vector<Marker>& markers) {
    const std::span more =
        fill(markers,
             need_array(given.more_markers, given.more_marker_count, "more_markers", limits::live_particles),
             [](const RiposteMuzzle& marker) {
                 return Marker{from_c(marker.position), from_c(marker.direction)};
             });
    return {.position = from_c(given.position),
            .direction = optional_from_c(given.direction).value_or(Placement{}.direction),
            .velocity = from_c(given.velocity),
            .more_markers = more,
            .scale = value_or(given.scale, 1.0F),
            .emitting = !given.paused,
            .view = choice(given.view, HeldView::third_person, "view")};
}

Viewpoint viewpoint_from(const RiposteViewpoint& given) {
    const Viewpoint usual;
    const bool has_fog = given.fog_end != 0.0F;
    return {.position = from_c(given.position),
            .forward = unless_zero(from_c(given.forward), usual.forward),
            .up = unless_zero(from_c(given.up), usual.up),
            .pixel_size = unless_zero(given.pixel_size, usual.pixel_size),
            .fog_start = has_fog ? given.fog_start : unlimited,
            .fog_end = has_fog ? given.fog_end : unlimited};
}

RiposteParticle particle_for_c(const Particle& particle) {
    const auto [rgb, alpha] = particle.colour;
    return {.system = particle.system,
            .type = particle.type,
            .state = particle.state,
            .next_state = particle.next_state,
            .progress = particle.progress,
            .position = to_c(particle.position),
            .velocity = to_c(particle.velocity),
            .axis = to_c(particle.axis),
            .spin = particle.spin,
            .frame = particle.frame,
            .scale = particle.scale,
            .colour = {rgb.x, rgb.y, rgb.z, alpha}};
}

RiposteParticleCollision collision_for_c(const ParticleCollision& hit) {
    return {to_c(hit.effect), hit.system, hit.type, to_c(hit.contact), to_c(hit.velocity), hit.killed};
}

RiposteImage image_for_c(const Image* image) {
    return image != nullptr ? RiposteImage{image->width, image->height, image->texels.data()}
                            : RiposteImage{};
}

RiposteSpriteFrame frame_for_c(const SpriteFrame& frame) {
    return {image_for_c(frame.image),
            {frame.u[0], frame.u[1]},
            {frame.v[0], frame.v[1]},
            {frame.x[0], frame.x[1]},
            {frame.y[0], frame.y[1]}};
}

RiposteSpriteLook look_for_c(const SpriteLook& look) {
    const ParticleState& state = *look.state;
    return {number(state.blend),         state.nonlinear_tint,   state.spares_weapon,
            state.sampling.unfiltered,   state.sampling.clamp_u, state.sampling.clamp_v,
            image_for_c(look.secondary), look.zsprite_radius};
}

/// The body of a call on one effect. `change` returns whether the runtime took it.
template <class Change>
RiposteStatus on_effect(const char* function, RiposteEffects* handle, RiposteEffectId effect,
                        const char* cause, Change change) {
    return call(function, [&] {
        RiposteEffects& self = use(handle);
        const auto id = id_from<EffectId>(effect);
        if (!change(self, id)) {
            refuse_change("effect", effect, self.effects.is_playing(id), cause);
        }
    });
}

} // namespace
} // namespace riposte::c

using namespace riposte;
using namespace riposte::c;

RiposteEffects::RiposteEffects(Catalog catalog, const RiposteEffectsSettings& settings)
    : effects(value_of(Effects::create(std::move(catalog), settings_from(settings, callbacks)))) {}

RiposteStatus riposte_effects_create(RiposteCatalog* catalog, const RiposteEffectsSettings* settings,
                                     RiposteEffects** effects) {
    return create(__func__, effects, [&] {
        return std::make_unique<RiposteEffects>(use(catalog).catalog, value_or(settings, {}));
    });
}

RiposteStatus riposte_effects_destroy(RiposteEffects* effects) {
    return destroy(__func__, effects);
}

RiposteStatus riposte_effects_add_mesh(RiposteEffects* effects, RiposteMesh* mesh, RiposteMeshId* id) {
    return call(__func__, [&] { give(id, number(use(effects).effects.add_mesh(use(mesh).mesh))); });
}

RiposteStatus riposte_effects_remove_mesh(RiposteEffects* effects, RiposteMeshId id) {
    return call(__func__, [&] { remove_mesh(use(effects).effects, id); });
}

RiposteStatus riposte_effects_set_weather(RiposteEffects* effects, const RiposteWeather* weather) {
    return call(__func__, [&] {
        const auto& [wind, current, water_level] = need(weather, "weather");
        if (!use(effects).effects.set_weather(
                {from_c(wind), from_c(current), value_or(water_level, -unlimited)})) {
            refuse(RIPOSTE_ERROR_INVALID, {"weather", not_finite});
        }
    });
}

RiposteStatus riposte_effects_play_cues(RiposteEffects* effects, RiposteWorld* world) {
    return call(__func__, [&] {
        RiposteEffects& self = use(effects);
        const RiposteWorld& cued = use(world);
        if (self.cued_world != nullptr && self.cued_world != world) {
            refuse(RIPOSTE_ERROR_INVALID,
                   {"effects", "they show the cues of another world", "create effects for each world"});
        }
        self.cued_world = world;
        self.cues.play(cued.world, cued.shown_events(), self.effects);
    });
}

RiposteStatus riposte_effects_step(RiposteEffects* effects) {
    return call(__func__, [&] { use(effects).effects.step(); });
}

RiposteStatus riposte_effects_advance(RiposteEffects* effects, double seconds) {
    return call(__func__, [&] {
        if (!(seconds >= 0.0 && std::isfinite(seconds))) {
            refuse(RIPOSTE_ERROR_INVALID, {"seconds", not_finite, "give zero or more"});
        }
        use(effects).effects.advance(seconds);
    });
}

RiposteStatus riposte_effects_report(RiposteEffects* effects, RiposteEffectsReport* report) {
    return call(__func__, [&] {
        const Effects& of = use(effects).effects;
        const EffectsReport now = of.report();
        need(report, "report") = {of.tick(), now.effects, now.particles, now.dropped};
    });
}

RiposteStatus riposte_effects_particles(RiposteEffects* effects, RiposteEffectId effect,
                                        const RiposteParticle** particles, size_t* count) {
    return on_effect(__func__, effects, effect, "", [&](RiposteEffects& self, EffectId id) {
        if (effect != 0 && !self.effects.is_playing(id)) {
            return false;
        }
        self.effects.read(self.read, effect != 0 ? std::optional(id) : std::nullopt);
        ArrayOutput(particles, count).give(fill(self.particles, self.read, particle_for_c));
        return true;
    });
}

RiposteStatus riposte_effects_collisions(RiposteEffects* effects, const RiposteParticleCollision** collisions,
                                         size_t* count) {
    return call(__func__, [&] {
        RiposteEffects& self = use(effects);
        ArrayOutput(collisions, count)
            .give(fill(self.collisions, self.effects.collisions(), collision_for_c));
    });
}

RiposteStatus riposte_effects_draw(RiposteEffects* effects, const RiposteViewpoint* viewpoint,
                                   RiposteSprites* sprites) {
    return call(__func__, [&] {
        RiposteEffects& self = use(effects);
        RiposteSprites& output = need(sprites, "sprites");
        const RiposteViewpoint& given = need(viewpoint, "viewpoint");
        const SpriteBuffer drawn = self.effects.draw(
            viewpoint_from(given), given.unsorted ? SpriteOrder::unsorted : SpriteOrder::far_to_near);
        if (self.looks.empty()) {
            self.frames = list_of(drawn.frames, frame_for_c);
            self.looks = list_of(drawn.looks, look_for_c);
        }
        output = {reinterpret_cast<const RiposteSprite*>(drawn.sprites.data()),
                  drawn.sprites.size(),
                  self.frames.data(),
                  self.frames.size(),
                  self.looks.data(),
                  self.looks.size()};
    });
}

RiposteStatus riposte_effect_start(RiposteEffects* effects, const RiposteEffectStart* start,
                                   RiposteEffectId* effect) {
    return call(__func__, [&] {
        RiposteEffects& self = use(effects);
        const RiposteEffectStart& given = need(start, "start");
        const Catalog& catalog = self.effects.catalog();
        if (given.is_system) {
            need_row(catalog.row<ParticleSystemDef>(given.effect), "particle_system", given.effect);
        } else {
            need_row(catalog.row<EffectDef>(given.effect), "effect", given.effect);
        }
        const RiposteTint tint = value_or(given.tint, {1, 1, 1, 1});
        give(effect,
             to_c(value_of(self.effects.start({.effect = given.is_system ? no_def : given.effect,
                                               .system = given.is_system ? given.effect : no_def,
                                               .placement = placement_from(given.placement, self.markers),
                                               .attached = given.attached,
                                               .tint = {{tint.red, tint.green, tint.blue}, tint.alpha},
                                               .light = from_c(value_or(given.light, {1, 1, 1})),
                                               .seed = optional_of(given.seed)}))));
    });
}

RiposteStatus riposte_effect_move(RiposteEffects* effects, RiposteEffectId effect,
                                  const RipostePlacement* placement) {
    return on_effect(__func__, effects, effect, "it is not attached, or a number is out of range",
                     [&](RiposteEffects& self, EffectId id) {
                         return self.effects.move(id,
                                                  placement_from(need(placement, "placement"), self.markers));
                     });
}

RiposteStatus riposte_effect_stop(RiposteEffects* effects, RiposteEffectId effect) {
    return on_effect(__func__, effects, effect, "",
                     [](RiposteEffects& self, EffectId id) { return self.effects.stop(id); });
}

RiposteStatus riposte_effect_remove(RiposteEffects* effects, RiposteEffectId effect) {
    return on_effect(__func__, effects, effect, "",
                     [](RiposteEffects& self, EffectId id) { return self.effects.remove(id); });
}

RiposteStatus riposte_effect_seek(RiposteEffects* effects, RiposteEffectId effect, double seconds) {
    return on_effect(__func__, effects, effect, "the age is not from zero to an hour",
                     [&](RiposteEffects& self, EffectId id) { return self.effects.seek(id, seconds); });
}

RiposteStatus riposte_effect_count(RiposteEffects* effects, RiposteEffectId effect, uint32_t* count) {
    return on_effect(__func__, effects, effect, "", [&](RiposteEffects& self, EffectId id) {
        const bool is_playing = self.effects.is_playing(id);
        if (is_playing) {
            need(count, "count") = self.effects.count(id);
        }
        return is_playing;
    });
}
