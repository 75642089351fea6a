#pragma once

#include "content/library.hpp"
#include "nodes/space.hpp"

#include <riposte/world.hpp>

namespace riposte::godot {

/// What one frame is drawn from.
struct Easel {
    Variant node; ///< The world's.
    const Space& space;
    Library& library;
    World& world;
    float blend; ///< How far to go from the last step but one to the last.

    [[nodiscard]] Vec3 between(Vec3 previous, Vec3 present) const {
        return previous + ((present - previous) * blend);
    }
};

/// Null unless a Resource gives the bullet its sheet.
[[nodiscard]] inline const Sheet* sheet_of(const BulletDef& def, const Library& library) {
    const DefId id = def.look.sheet.id;
    return id != no_def ? Instance::of<Sheet>(library.resource_of("sprite_sheet", id)) : nullptr;
}

} // namespace riposte::godot
