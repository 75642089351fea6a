#pragma once

#include <riposte/formats/scene.hpp>
#include <riposte/world.hpp>

#include <SDL_events.h>
#include <glm/ext/vector_float2.hpp>

#include <bitset>

namespace riposte::studio::ui {

/// What makes a fighter press one button.
struct Binding {
    Button button;
    const char* meaning;
    SDL_Scancode key;
    const char* keys;
    int pad_button; ///< An `SDL_GameControllerButton`, or one of the triggers that follow them.
    const char* pad;
};
[[nodiscard]] std::span<const Binding> bindings();

/// Turns the keyboard, the mouse and gamepads into the input of the arena's first fighter.
class Pilot {
public:
    /// Starts to listen for gamepads, which takes a while.
    static void find_gamepads();

    /// Presses count only while it `is_active`. It keeps track of releases all the time.
    void handle(const SDL_Event& event, bool is_active);
    /// For the next tick. `forward` is where the camera looks. A press is given once, however short it was.
    [[nodiscard]] formats::Scene::Control control(const World& world, std::span<const BodyId> fighters,
                                                  Vec3 forward);
    /// How far the camera should turn, in degrees, since this was last asked.
    [[nodiscard]] glm::vec2 take_look(float seconds);

private:
    void press(Button button, bool is_down, bool is_active);
    void handle_key(const SDL_KeyboardEvent& key, bool is_active);
    void handle_pad_button(int button, bool is_down, bool is_active);
    void handle_axis(const SDL_ControllerAxisEvent& axis, bool is_active);
    [[nodiscard]] std::int32_t choose_target(const World& world, std::span<const BodyId> fighters);

    std::bitset<SDL_NUM_SCANCODES> keys_;
    std::array<float, SDL_CONTROLLER_AXIS_MAX> axes_{};
    Buttons held_ = 0;
    Buttons pressed_ = 0;
    glm::vec2 look_{0.0F};
    bool locks_on_ = true;
    std::int32_t target_ = -1;
    int spell_ = 0;
};

} // namespace riposte::studio::ui
