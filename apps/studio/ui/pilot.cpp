#include "ui/pilot.hpp"

#include <SDL.h>
#include <glm/common.hpp>

#include <utility>

namespace riposte::studio::ui {
namespace {

constexpr int left_trigger = SDL_CONTROLLER_BUTTON_MAX;
constexpr int right_trigger = left_trigger + 1;
constexpr float dead_zone = 0.2F;
constexpr float degrees_a_pixel = 0.15F;
constexpr float degrees_a_second = 160.0F;
constexpr float lock_range = 25.0F;

constexpr auto table = std::to_array<Binding>({
    {Button::light, "Light attack, riposte", SDL_SCANCODE_J, "Left click, J",
     SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, "RB"},
    {Button::heavy, "Heavy attack (hold to charge)", SDL_SCANCODE_E, "E", right_trigger, "RT"},
    {Button::guard, "Guard", SDL_SCANCODE_K, "Right click, K", SDL_CONTROLLER_BUTTON_LEFTSHOULDER, "LB"},
    {Button::skill, "Parry", SDL_SCANCODE_Q, "Q", left_trigger, "LT"},
    {Button::dodge, "Roll, backstep", SDL_SCANCODE_SPACE, "Space", SDL_CONTROLLER_BUTTON_B, "B"},
    {Button::sprint, "Sprint", SDL_SCANCODE_LSHIFT, "Shift", SDL_CONTROLLER_BUTTON_LEFTSTICK,
     "Left stick click"},
    {Button::cast, "Cast", SDL_SCANCODE_C, "C", SDL_CONTROLLER_BUTTON_X, "X"},
    {Button::jump, "Leaping attack", SDL_SCANCODE_V, "V", SDL_CONTROLLER_BUTTON_A, "A"},
    {Button::kick, "Kick", SDL_SCANCODE_F, "F", SDL_CONTROLLER_BUTTON_DPAD_DOWN, "Pad down"},
    {Button::grip, "Change grip", SDL_SCANCODE_G, "G", SDL_CONTROLLER_BUTTON_Y, "Y"},
});

glm::vec2 past_dead_zone(glm::vec2 stick) {
    const float tilt = length(stick);
    return tilt > dead_zone ? stick * ((std::min(tilt, 1.0F) - dead_zone) / (1 - dead_zone) / tilt)
                            : glm::vec2(0.0F);
}

} // namespace

std::span<const Binding> bindings() {
    return table;
}

void Pilot::find_gamepads() {
    if (SDL_WasInit(SDL_INIT_GAMECONTROLLER) == 0) {
        SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    }
}

void Pilot::press(Button button, bool is_down, bool is_active) {
    const Buttons fresh = is_down && is_active ? bit(button) : Buttons{0};
    pressed_ |= fresh;
    held_ = static_cast<Buttons>((held_ & ~bit(button)) | fresh);
}

void Pilot::handle_key(const SDL_KeyboardEvent& key, bool is_active) {
    const SDL_Scancode code = key.keysym.scancode;
    const bool is_down = key.type == SDL_KEYDOWN;
    keys_[code] = is_down;
    if (const auto* bound = std::ranges::find(table, code, &Binding::key); bound != table.end()) {
        press(bound->button, is_down, is_active);
    } else if (is_down && is_active && code == SDL_SCANCODE_TAB) {
        locks_on_ = !locks_on_;
    } else if (is_down && is_active && code >= SDL_SCANCODE_1 && code <= SDL_SCANCODE_9) {
        spell_ = code - SDL_SCANCODE_1;
    }
}

void Pilot::handle_pad_button(int button, bool is_down, bool is_active) {
    if (const auto* bound = std::ranges::find(table, button, &Binding::pad_button); bound != table.end()) {
        press(bound->button, is_down, is_active);
    } else if (is_down && is_active) {
        locks_on_ = locks_on_ != (button == SDL_CONTROLLER_BUTTON_RIGHTSTICK);
        spell_ += button == SDL_CONTROLLER_BUTTON_DPAD_UP ? 1 : 0;
    }
}

void Pilot::handle_axis(const SDL_ControllerAxisEvent& axis, bool is_active) {
    constexpr float pulled = 0.4F;
    const float value = static_cast<float>(axis.value) / SDL_JOYSTICK_AXIS_MAX;
    const float before = std::exchange(axes_.at(axis.axis), value);
    if (axis.axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT && (value > pulled) != (before > pulled)) {
        handle_pad_button(axis.axis == SDL_CONTROLLER_AXIS_TRIGGERLEFT ? left_trigger : right_trigger,
                          value > pulled, is_active);
    }
}

void Pilot::handle(const SDL_Event& event, bool is_active) {
    switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        if (event.key.repeat == 0) {
            handle_key(event.key, is_active);
        }
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (event.button.button == SDL_BUTTON_LEFT || event.button.button == SDL_BUTTON_RIGHT) {
            press(event.button.button == SDL_BUTTON_LEFT ? Button::light : Button::guard,
                  event.type == SDL_MOUSEBUTTONDOWN, is_active);
        } else if (event.button.button == SDL_BUTTON_MIDDLE) {
            handle_pad_button(SDL_CONTROLLER_BUTTON_RIGHTSTICK, event.type == SDL_MOUSEBUTTONDOWN, is_active);
        }
        break;
    case SDL_MOUSEMOTION:
        look_ +=
            is_active ? glm::vec2(event.motion.xrel, event.motion.yrel) * degrees_a_pixel : glm::vec2(0.0F);
        break;
    case SDL_MOUSEWHEEL:
        spell_ -= is_active ? event.wheel.y : 0;
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        handle_pad_button(event.cbutton.button, event.type == SDL_CONTROLLERBUTTONDOWN, is_active);
        break;
    case SDL_CONTROLLERAXISMOTION:
        handle_axis(event.caxis, is_active);
        break;
    case SDL_CONTROLLERDEVICEADDED:
        SDL_GameControllerOpen(event.cdevice.which); // Until SDL quits.
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        axes_ = {};
        held_ = 0;
        break;
    default:
        break;
    }
}

/// It keeps its target for as long as that lives.
std::int32_t Pilot::choose_target(const World& world, std::span<const BodyId> fighters) {
    const auto distance_to = [&](std::int32_t index) {
        const std::optional<FighterState> other =
            index > 0 && index < std::ssize(fighters) ? world.fighter(fighters[index]) : std::nullopt;
        return other && other->vitals.hp > 0.0F
                   ? distance(other->pose.position, world.body_pose(fighters[0])->position)
                   : unlimited;
    };
    if (locks_on_ && distance_to(target_) <= lock_range) {
        return target_;
    }
    target_ = -1;
    for (std::int32_t i = 1; locks_on_ && i < std::ssize(fighters); ++i) {
        target_ = distance_to(i) < std::min(distance_to(target_), lock_range) ? i : target_;
    }
    return target_;
}

formats::Scene::Control Pilot::control(const World& world, std::span<const BodyId> fighters, Vec3 forward) {
    const auto along = [&](SDL_Scancode more, SDL_Scancode less) {
        return (keys_[more] ? 1.0F : 0.0F) - (keys_[less] ? 1.0F : 0.0F);
    };
    const glm::vec2 push =
        glm::vec2(along(SDL_SCANCODE_D, SDL_SCANCODE_A), along(SDL_SCANCODE_W, SDL_SCANCODE_S)) +
        past_dead_zone({axes_[SDL_CONTROLLER_AXIS_LEFTX], -axes_[SDL_CONTROLLER_AXIS_LEFTY]});
    const Vec3 ahead = normalize(Vec3(forward.x, 0.0F, forward.z));
    const Vec3 stick = (ahead * push.y + cross(ahead, Vec3(0, 1, 0)) * push.x) / std::max(length(push), 1.0F);
    const auto spells = std::max<int>(
        static_cast<int>(world.catalog().row<FighterDef>(world.fighter(fighters[0])->fighter)->spells.size()),
        1);
    spell_ = ((spell_ % spells) + spells) % spells;
    return {.stick = round(stick * 100.0F) / 100.0F + 0.0F, // Finer steps would only swell a replay.
            .held = held_,
            .pressed = std::exchange(pressed_, Buttons{0}),
            .target = choose_target(world, fighters),
            .spell = spell_};
}

glm::vec2 Pilot::take_look(float seconds) {
    return std::exchange(look_, glm::vec2(0.0F)) +
           past_dead_zone({axes_[SDL_CONTROLLER_AXIS_RIGHTX], axes_[SDL_CONTROLLER_AXIS_RIGHTY]}) *
               (degrees_a_second * seconds);
}

} // namespace riposte::studio::ui
