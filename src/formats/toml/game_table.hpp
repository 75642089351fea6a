#pragma once

// `[table.Bullet]`: rows under a game's own field names.

#include "formats/text_table.hpp"
#include "formats/toml/document.hpp"

namespace riposte::formats {

/// `node` is the key "table". It takes the key "stored" out of the rows of ours that belong to one of them.
std::vector<TextTable> read_game_tables(const toml::node& node, toml::table& root);

} // namespace riposte::formats
