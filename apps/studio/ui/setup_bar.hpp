#pragma once

#include "model/session.hpp"

namespace riposte::studio::ui {

/// The line above the picture: what surrounds the subject.
void draw_setup_bar(Session& session);

} // namespace riposte::studio::ui
