#pragma once

// Fighters in a world. A fighter is a body, and its `BodyId` names it.

#include <riposte/body.hpp>
#include <riposte/character.hpp>

#include <optional>
#include <span>
#include <string_view>

namespace riposte {

struct FighterSpawn {
    DefId fighter = no_def;
    Vec3 position{0.0F};
    Vec3 facing{0.0F, 0.0F, 1.0F}; ///< Its height is ignored.
    Team team = 0;
    std::uint32_t layers = 1;
    DefId opponent = no_def; ///< None: the host gives the input.
    std::uint64_t user_data = 0;
};

/// A set of buttons: `bit(Button::guard) | bit(Button::sprint)`.
using Buttons = std::uint16_t;
[[nodiscard]] constexpr Buttons bit(Button button) {
    return button == Button::none ? Buttons{0} : static_cast<Buttons>(1U << static_cast<unsigned>(button));
}

/// It stays in force until the next is given.
struct Input {
    Vec3 stick{0.0F};    ///< Where to go, in the world. Its height is ignored, and its length is cut to 1.
    Buttons held = 0;    ///< A button that was not held in the last step counts as pressed.
    Buttons pressed = 0; ///< Pressed in the next step only, held or not.
    BodyId target;       ///< The lock-on.
    std::uint32_t spell = 0; ///< An index into `FighterDef::spells`.
};

struct Vitals {
    float hp = 0.0F; ///< Zero: dead.
    float fp = 0.0F;
    float stamina = 0.0F;
};

/// Its text is valid until the catalog changes.
struct FighterState {
    DefId fighter = no_def;
    Pose pose;
    Vitals vitals;
    Vitals most;
    float toughness = 0.0F; ///< The share of the bar that is left.
    float super_armour = 0.0F;
    std::array<float, ailment_count> build_up{};
    std::string_view move;
    DefId clip = no_def;
    float time = 0.0F; ///< Into the clip.
    std::uint32_t open_windows = 0;
    std::uint32_t hit_stop = 0; ///< Ticks left.
    Button buffered = Button::none;
    bool is_free = false;
    bool is_two_handed = false;
    bool is_on_ground = true;
    BodyId target;
    std::optional<std::string_view> plan; ///< What its opponent is carrying out.

    [[nodiscard]] bool is_in(WindowType type) const {
        return ((open_windows >> static_cast<unsigned>(type)) & 1U) != 0;
    }
};

struct PlacedHitShape {
    Shape shape;
    bool hits_walls = false;
};

/// A fighter as the last step left it, in the world's frame. Reuse one to draw without allocating.
struct Figure {
    std::vector<Pose> bones; ///< In the skeleton's order.
    std::vector<Shape> capsules;
    std::array<Pose, 2> grips;               ///< By `Hand`.
    std::array<std::vector<Vec3>, 2> points; ///< Of each hand's weapon: its own, then those it borrows.
    std::vector<PlacedHitShape> hit_shapes;  ///< Of the attack windows that the step swept.
};

} // namespace riposte
