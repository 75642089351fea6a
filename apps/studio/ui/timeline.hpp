#pragma once

#include "model/session.hpp"
#include "range/chain.hpp"
#include "ui/widgets.hpp"

namespace riposte::studio::ui {

/// The transport, the scrubber with its marks, and under it either what each actor does or a clip's windows.
void draw_timeline(Session& session);

/// The strikes and what else befell the fighters, with the working of the one at the playhead.
void draw_log(Session& session);

[[nodiscard]] ImU32 colour_of(Outcome outcome);
[[nodiscard]] std::string outcome_text(const StrikeEvent& strike);

} // namespace riposte::studio::ui
