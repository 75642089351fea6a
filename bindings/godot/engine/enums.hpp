#pragma once

// Values of Godot's enums, which its C interface does not declare.

#include <cstdint>

namespace riposte::godot {

namespace notification {
inline constexpr int created = 0;
inline constexpr int enter_tree = 10;
inline constexpr int exit_tree = 11;
inline constexpr int path_renamed = 23;
inline constexpr int children_changed = 24;
inline constexpr int frame = 25;   ///< After `set_process_internal`, which a user's script leaves alone.
inline constexpr int physics = 26; ///< After `set_physics_process_internal`.
inline constexpr int after_enter_tree = 27; ///< The whole scene is in the tree by now.
inline constexpr int reset_interpolation = 2001;
} // namespace notification

namespace property_hint {
inline constexpr std::uint32_t range = 1;
inline constexpr std::uint32_t choice = 2;
inline constexpr std::uint32_t layers_2d = 8;
inline constexpr std::uint32_t layers_3d = 11;
inline constexpr std::uint32_t resource = 17;
inline constexpr std::uint32_t colour_without_alpha = 21;
inline constexpr std::uint32_t item_type = 23;
inline constexpr std::uint32_t node_path = 26;
} // namespace property_hint

// For a Node's `add_child` and its `physics_interpolation_mode`.
inline constexpr int hidden_in_front = 1;
inline constexpr int hidden_behind = 2;
inline constexpr int interpolation_off = 2;

} // namespace riposte::godot
