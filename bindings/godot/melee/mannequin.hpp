#pragma once

#include "melee/puppet.hpp"

#include <riposte/catalog.hpp>

namespace riposte::godot {

/// A new Skeleton3D with a fighter's bones at rest, turned to face -Z. It must be given a parent.
[[nodiscard]] Variant make_skeleton(const Anatomy& anatomy);

/// The same, wearing the fighter's hurt capsules and a rod to each point of its weapons.
[[nodiscard]] Variant make_mannequin(const Anatomy& anatomy, const FighterDef& fighter,
                                     const Catalog& catalog);

} // namespace riposte::godot
