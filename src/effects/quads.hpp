#pragma once

#include "effects/emitter.hpp"
#include "effects/sprite_list.hpp"

namespace riposte {

/// A viewpoint, made ready for the kernel.
struct SpriteView {
    Vec3 eye;
    Vec3 right; ///< These three are of unit length and at right angles.
    Vec3 upward;
    Vec3 forward;
    float pixel_size;
    float fog_end;
    float fog_pace; ///< Visibility for each metre before `fog_end`.
    float lead;     ///< Seconds since the last step.
    bool cross_fades_alike_states;
};

/// Adds the sprites of the emitter's particles: one to four each.
void add_quads(const Emitter& emitter, Vec3 light, const SpriteView& view, SpriteList& list);

} // namespace riposte
