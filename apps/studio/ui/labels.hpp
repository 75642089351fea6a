#pragma once

// What is written over the picture.

#include "model/orbit.hpp"
#include "model/painter.hpp"
#include "model/session.hpp"
#include "ui/widgets.hpp"

namespace riposte::studio::ui {

/// The names along the chain, damage numbers, the fighters' bars and the lock-on.
void paint_labels(Session& session, const Overlays& overlays, const Projection& projection);
/// The player's bars and spells, from a corner of the picture.
void paint_player(const Take& take, Point bottom_left);
/// Text on a dark plate. Returns the plate's size.
Point paint_plate(Point at, std::string_view words, ImU32 ink, Point anchor);

} // namespace riposte::studio::ui
