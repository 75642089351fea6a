#pragma once

// Turns the stack of files into one Content.

#include "formats/stack/state.hpp"

namespace riposte::formats {

/// The place among the layers of the first game table whose rows go to that table of the content.
std::optional<std::size_t> first_game_table(const Sources::State& state, std::string_view content_table);

/// The stack as content. With `chosen`, those rows stand for the game tables; without, the tables of bullets
/// are imported whole and those of melee not at all.
Result<Content> assemble(const Sources::State& state, std::optional<Content> chosen,
                         std::vector<Problem>& warnings);

/// Bakes it, and puts the file and the line before the place of an error in a TOML row.
Result<Catalog> bake_with_lines(const Sources::State& state, Content content);

} // namespace riposte::formats
