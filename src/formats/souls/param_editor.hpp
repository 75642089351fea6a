#pragma once

#include "formats/souls/param.hpp"

#include <deque>
#include <unordered_map>

namespace riposte::formats::souls {

/// Changes the rows of a table, and adds rows.
class ParamEditor {
public:
    struct Row {
        DefId id = no_def;
        std::string data;
        std::optional<std::string> stored_name;
    };

    /// A table of fewer than two rows does not know its `row_size`.
    ParamEditor(Param param, std::size_t row_size);

    /// Of the rows with that id, the one after `earlier` others. Null if there is none.
    [[nodiscard]] Row* find(DefId id, std::size_t earlier = 0);
    Row& add(DefId id, std::string data);
    /// False if the table's encoding lacks one of the name's characters, or if it is too long.
    [[nodiscard]] bool rename(Row& row, std::string_view name) const;

    /// A new row follows the one with the next lower id. In a table that was empty they keep their order.
    [[nodiscard]] Param finish() &&;

private:
    [[nodiscard]] std::vector<std::size_t> order() const;

    Param param_;
    std::deque<Row> rows_;
    std::unordered_map<DefId, std::vector<std::size_t>> by_id_;
};

/// Why `rename` failed. It has no place.
Problem unfit_name(const Param& param);

/// The file of a table. One whose ids and names are unchanged keeps every byte outside its rows.
Result<std::string> write_param(const Param& param);

/// From Dark Souls, from Bloodborne, and from Dark Souls 3 on.
enum class Generation : std::uint8_t { first, second, third };

/// A table without rows, as the games of that generation store it.
Param empty_param(const std::string& type, std::uint16_t data_version, Generation generation);

} // namespace riposte::formats::souls
