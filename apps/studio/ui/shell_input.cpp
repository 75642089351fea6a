// The keys, the gamepad's menu buttons and dropped files.

#include "ui/shell.hpp"

#include <utility>

namespace riposte::studio::ui {
namespace {

using Dialog = Dialogs::Kind;

int steps_pressed() {
    int ticks = 0;
    for (const auto& [key, step] :
         {std::pair(SDLK_LEFT, -1), {SDLK_RIGHT, 1}, {SDLK_PAGEUP, -10}, {SDLK_PAGEDOWN, 10}}) {
        ticks += pressed(key, true) ? step : 0;
    }
    return ticks;
}

} // namespace

void Shell::take_over() {
    session_.take_over([this] {
        const cli::Stage& stage = session_.take().stage();
        return pilot_.control(stage.world(), stage.bodies(), viewport_.orbit().forward());
    });
    session_.is_playing = session_.is_piloted();
}

void Shell::stop_fighting() {
    session_.let_go();
    session_.is_playing = false;
}

void Shell::handle(const SDL_Event& event) {
    pilot_.handle(event, session_.is_piloted());
    const bool is_arena = session_.subject().kind == Subject::Kind::arena && dialogs_.kind() == Dialog::none;
    const int pad_button = event.type == SDL_CONTROLLERBUTTONDOWN && is_arena ? event.cbutton.button : -1;
    const int window_event = event.type == SDL_WINDOWEVENT ? event.window.event : -1;
    if (event.type == SDL_QUIT) { // By a signal, or as the user logs out: there is nobody to ask.
        is_terminated_ = true;
    } else if (window_event == SDL_WINDOWEVENT_CLOSE) {
        dialogs_.close_studio(session_);
    } else if (event.type == SDL_DROPFILE) {
        dropped_.emplace_back(event.drop.file);
    } else if (event.type == SDL_DROPCOMPLETE && !dropped_.empty()) {
        session_.attempt(open_also(session_, std::exchange(dropped_, {})));
    } else if (session_.is_piloted() &&
               (window_event == SDL_WINDOWEVENT_FOCUS_LOST || pad_button == SDL_CONTROLLER_BUTTON_START)) {
        stop_fighting();
    } else if (pad_button == SDL_CONTROLLER_BUTTON_START || pad_button == SDL_CONTROLLER_BUTTON_BACK) {
        session_.seek(pad_button == SDL_CONTROLLER_BUTTON_BACK ? 0 : session_.take().tick());
        take_over();
    }
}

void Shell::handle_commands() {
    const ImGuiIO& io = ImGui::GetIO();
    const bool is_typing = io.WantTextInput;
    const std::initializer_list<std::pair<int, std::function<void()>>> commands{
        {SDLK_s, [&] { dialogs_.save(session_); }},
        {SDLK_o, [&] { dialogs_.open(Dialog::files, session_); }},
        {SDLK_e, [&] { dialogs_.open(Dialog::picture, session_); }},
        {SDLK_q, [&] { dialogs_.close_studio(session_); }},
        {SDLK_f, [&] { browser_.focus_search(); }},
        {SDLK_g, [&] { inspector_.focus_filter(); }},
        {SDLK_EQUALS, [&] { desktop_.zoom(0.25F); }},
        {SDLK_PLUS, [&] { desktop_.zoom(0.25F); }},
        {SDLK_MINUS, [&] { desktop_.zoom(-0.25F); }},
    };
    for (const auto& [key, run] : commands) {
        if (pressed(key)) {
            run();
        }
    }
    if (pressed(SDLK_r) && session_.subject().kind == Subject::Kind::arena) {
        dialogs_.open(Dialog::replay, session_);
    } else if (!is_typing && (pressed(SDLK_y, true) || (io.KeyShift && pressed(SDLK_z, true)))) {
        session_.redo();
    } else if (!is_typing && pressed(SDLK_z, true)) {
        session_.undo();
    }
}

void Shell::handle_time_keys() {
    const ImGuiIO& io = ImGui::GetIO();
    if (pressed(SDLK_SPACE)) {
        session_.toggle_playing();
    } else if (pressed(SDLK_LEFT) && io.KeyAlt) {
        session_.go_back();
    } else if (const int ticks = steps_pressed(); ticks != 0) {
        session_.step(ticks);
    } else if (pressed(SDLK_HOME) || pressed(SDLK_END)) {
        session_.seek(pressed(SDLK_HOME) ? 0 : UINT64_MAX);
    } else if (pressed(SDLK_s)) {
        session_.speed = session_.speed < 1.0F ? 1.0F : 0.25F;
    }
    for (const Orbit::View view : {Orbit::View::orbit, Orbit::View::top, Orbit::View::side}) {
        if (ImGui::IsKeyPressed(SDL_SCANCODE_1 + static_cast<int>(view), false)) {
            viewport_.look(view);
        }
    }
}

void Shell::handle_arena_keys() {
    if (pressed(SDLK_r)) {
        session_.seek(0);
        take_over();
    } else if (!session_.is_piloted()) {
        if (pressed(SDLK_RETURN) || pressed(SDLK_p)) {
            take_over();
            session_.is_playing = session_.is_playing && !pressed(SDLK_p);
        }
    } else if (pressed(SDLK_ESCAPE)) {
        stop_fighting();
    } else if (pressed(SDLK_p)) {
        session_.toggle_playing();
    } else if (const int ticks = steps_pressed(); ticks > 0) {
        session_.step(ticks);
    }
}

void Shell::handle_keys() {
    const ImGuiIO& io = ImGui::GetIO();
    if (pressed(SDLK_F1) && (dialogs_.kind() == Dialog::none || dialogs_.kind() == Dialog::help)) {
        dialogs_.open(dialogs_.kind() == Dialog::none ? Dialog::help : Dialog::none, session_);
    }
    if (dialogs_.kind() != Dialog::none || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
        return;
    }
    if (io.KeyCtrl) {
        handle_commands();
        return;
    }
    if (pressed(SDLK_F2)) {
        session_.switch_arena();
    }
    if (!session_.is_piloted() && (pressed(SDLK_DOWN, true) || pressed(SDLK_UP, true))) {
        browser_.move(session_, pressed(SDLK_DOWN, true) ? 1 : -1);
    }
    if (io.WantTextInput) {
        return;
    }
    viewport_.overlays.shapes = viewport_.overlays.shapes != pressed(SDLK_h);
    if (!session_.is_piloted()) {
        handle_time_keys();
    }
    if (session_.subject().kind == Subject::Kind::arena) {
        handle_arena_keys();
    }
}

} // namespace riposte::studio::ui
