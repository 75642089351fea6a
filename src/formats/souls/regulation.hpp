#pragma once

#include "formats/souls/columns.hpp"

#include <map>

namespace riposte::formats::souls {

/// One row, read by the names of its built-in layout.
struct StoredRow {
    const Table* table = nullptr;
    const Param::Row* row = nullptr;
    const Layout* layout = nullptr;
    Games game = 0;

    /// The layout must have the field.
    [[nodiscard]] double operator[](std::string_view field) const;
    [[nodiscard]] float real(std::string_view field) const { return static_cast<float>((*this)[field]); }
    [[nodiscard]] std::int32_t whole(std::string_view field) const {
        return static_cast<std::int32_t>((*this)[field]);
    }
    /// The values above zero of the fields whose names begin so.
    [[nodiscard]] std::vector<DefId> ids(std::string_view prefix) const;
};

/// The row of NpcParam that "npc:511000" names, as text.
std::optional<std::string_view> after_npc(std::string_view name);

/// Finds single rows in the game tables of a stack of files. A table is indexed when it is first used.
class Regulation {
public:
    explicit Regulation(std::vector<const Table*> tables) : tables_(std::move(tables)) {}

    /// The table of that name, or why its rows cannot be read. Null if no file has it.
    [[nodiscard]] Result<const Table*> table(std::string_view name);
    [[nodiscard]] std::optional<StoredRow> row(std::string_view table, std::int64_t id);
    /// `no_def` if no row has the name.
    [[nodiscard]] DefId id_of(std::string_view table, std::string_view row_name);
    [[nodiscard]] std::vector<std::string> row_names(std::string_view table);

private:
    struct Index {
        Result<const Table*> table = nullptr;
        Games game = 0;
        Layout layout;
        std::unordered_map<std::int64_t, const Param::Row*> by_id;
        std::unordered_map<std::string, DefId> by_name;
    };
    Index& index(std::string_view name);

    std::vector<const Table*> tables_;
    std::map<std::string, Index, std::less<>> indices_;
};

} // namespace riposte::formats::souls
