#pragma once

// The rows of our own tables.

#include "formats/souls/layout.hpp"
#include "formats/toml/values.hpp"

namespace riposte::formats {

/// The keys of one table, apart from the type of its rows.
struct Schema {
    struct Alias {
        std::string_view name;
        std::string_view other_name;
        std::string_view field;
        souls::Storage storage;
    };

    std::string_view table;
    RecordType type;
    std::vector<Alias> aliases;
    bool has_rows = false; ///< With ids and names.
};

/// One for each table of `Content`, and one for the rules.
const std::vector<Schema>& schemas();

Patch read_row(const Schema& schema, const toml::table& row, Reading reading);

/// Appends to `patches`, and empties each row that it has read: the text's tree is several times their size.
void read_rows(const Schema& schema, toml::node& node, Reading reading, std::vector<Patch>& patches);

} // namespace riposte::formats
