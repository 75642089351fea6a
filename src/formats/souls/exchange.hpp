#pragma once

// The names under which modders' tools exchange the built-in tables, for when no definition is given.

#include "formats/souls/layout.hpp"
#include "formats/souls/tables.hpp"

namespace riposte::formats::souls {

/// Every byte of a Bullet row, with the names and types that Smithbox uses.
Layout whole_bullet_layout(Games game);

/// What other tools call fields of the built-in layout, or single bits of them.
std::vector<Layout::Field> other_names(Role role, Games game);

} // namespace riposte::formats::souls
