#pragma once

#include "formats/souls/layout.hpp"

#include <optional>

namespace riposte::formats::souls {

/// The fields of one type of table.
struct Paramdef {
    struct Field {
        std::string name;
        Storage storage = Storage::u8;
        unsigned bits = 0;
        std::size_t count = 1;
        std::uint64_t first_version = 0; ///< Of the regulations that have this field.
        std::optional<std::uint64_t> removed_version;
        double usual = 0.0; ///< What a new row holds.
    };

    std::string type;
    std::uint16_t data_version = 0;
    std::uint16_t format_version = 0;
    std::vector<Field> fields;

    /// Whether its game's tables are those of Bloodborne or later.
    [[nodiscard]] bool has_wide_offsets() const { return format_version > 200; }
    /// With no regulation version, the newest layout.
    [[nodiscard]] Layout layout(std::optional<std::uint64_t> version = {}) const;
};

/// From a type such as "u8" and a name such as "isOn:1" or "pad[3]".
Result<Paramdef::Field> parse_field(std::string_view type, std::string_view declared_name);

bool is_paramdef(std::string_view file);
Result<Paramdef> read_paramdef(std::string_view file);
Result<Paramdef> read_paramdef_xml(std::string_view text);

} // namespace riposte::formats::souls
