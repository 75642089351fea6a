#pragma once

// Uses what was loaded as a host would. A broken promise of the library throws `std::logic_error`.

#include <riposte/effects.hpp>
#include <riposte/world.hpp>

namespace riposte::fuzz {

void require(bool holds, std::string_view promise);

/// A floor, a wall ahead and a pool beside the origin.
const Mesh& yard();

/// A small world in the yard. Its long steps get through two seconds of play quickly.
World make_world(const Catalog& catalog);
Effects make_effects(const Catalog& catalog);

/// Adds those fighters, or else the catalog's first, and fires its first bullets and patterns at a post.
std::vector<BodyId> populate(World& world, std::span<const DefId> kinds = {});

/// Steps, and requires that all that a host can read is finite.
void step_soundly(World& world, std::span<const BodyId> fighters);
void step_soundly(Effects& effects);
void draw_soundly(Effects& effects, const Viewpoint& viewpoint);

/// Steps while the fighters press one button after another. Then a snapshot must restore to the same state.
void play(World& world, std::span<const BodyId> fighters, int steps);

/// Plays the first bullets, fighters and effects.
void play(const Catalog& catalog, std::span<const DefId> fighters = {});

} // namespace riposte::fuzz
