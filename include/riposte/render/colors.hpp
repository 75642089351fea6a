#pragma once

// The colours that a `Portrayer` uses, for what a host draws beside it.

#include <riposte/catalog.hpp>
#include <riposte/render/draw_list.hpp>

namespace riposte::render {

/// The colour that it begins with: that of its look, or else of the element that it deals most of.
[[nodiscard]] Rgba color_of(const Catalog& catalog, const BulletDef& bullet);
/// By its place among the actors.
[[nodiscard]] Rgba actor_color(std::size_t index);

} // namespace riposte::render
