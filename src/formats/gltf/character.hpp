#pragma once

#include "formats/gltf/model.hpp"

#include <riposte/animation.hpp>

namespace riposte::formats::gltf {

/// A model as our definitions. Hurt capsules and windows are left for TOML to add.
struct Character {
    SkeletonDef skeleton;
    std::vector<ClipDef> clips;
    std::vector<Problem> warnings;
};

/// "Knight/Idle"
std::string clip_name(std::string_view model, std::string_view animation);

Result<Character> character_of(const Model& model, const std::string& name);

} // namespace riposte::formats::gltf
