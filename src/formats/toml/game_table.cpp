#include "formats/toml/game_table.hpp"

#include "formats/csv/guard.hpp"
#include "formats/souls/tables.hpp"
#include "formats/toml/entries.hpp"

#include <riposte/limits.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

namespace riposte::formats {
namespace {

class GameTableReader {
public:
    TextTable read(std::string_view name, const toml::node& node, toml::table& root) && {
        table_ = {.header_line = line_of(node), .table = std::string(name)};
        if (!node.is_table()) {
            refuse(node, fmt::format("'table.{}' must be one table", name),
                   fmt::format("begin it with [table.{}]", name));
        }
        for (const auto& [key, value] : *node.as_table()) {
            if (key == "game" && value.is_string()) {
                table_.game = value.as_string()->get();
            } else if (key == "row" && value.is_array_of_tables()) {
                std::ranges::for_each(*value.as_array(), [&](const toml::node& row) {
                    add_row(*row.as_table(), row.as_table());
                });
            } else {
                refuse(value, fmt::format("'{}' cannot be used so in table.{}", key.str(), name),
                       fmt::format("give game = \"...\", and begin each row with [[table.{}.row]]", name));
            }
        }
        const souls::KnownTable* known = souls::Table{.name = table_.table}.known();
        if (known != nullptr && known->is_written_as_ours()) {
            add_our_rows(root.get_as<toml::array>(known->content_table));
        }
        return std::move(*this).finish();
    }

private:
    using Cells = std::vector<std::pair<std::size_t, std::string>>;

    void add_our_rows(toml::array* rows) {
        for (std::size_t index = 0; rows != nullptr && index < rows->size(); ++index) {
            if (toml::table* row = rows->get_as<toml::table>(index); row != nullptr && row->contains("id")) {
                add_row(*row, row->get_as<toml::table>("stored"));
                if (row->get_as<toml::table>("stored") != nullptr) {
                    row->erase("stored");
                }
            }
        }
    }

    void add_row(const toml::table& row, const toml::table* stored) {
        if (!row.contains("id") || rows_.size() == limits::table_rows) {
            refuse(row,
                   row.contains("id") ? fmt::format("the table has more than {} rows", limits::table_rows)
                                      : "this row has no id",
                   row.contains("id") ? "keep fewer" : "give it one");
        }
        auto& [added, cells] =
            rows_.emplace_back(TextTable::Row{line_of(row), Entry{"id", row.get("id")}.integer()}, Cells{});
        added.name = row.contains("name") ? text_of({"name", row.get("name")}) : "";
        std::vector<Entry> entries;
        for (const auto& [key, node] : stored != nullptr ? *stored : no_keys_) {
            if (stored != &row || (key != "id" && key != "name")) {
                entries.push_back({std::string(key.str()), &node});
            }
        }
        sort_by_line(entries);
        for (const Entry& entry : entries) {
            const std::string text = text_of(entry);
            cells.emplace_back(column_of(entry), entry.node->is_string() ? csv::guarded(text) : text);
        }
    }

    std::size_t column_of(const Entry& entry) {
        const auto [column, is_new] = columns_.emplace(entry.key, columns_.size());
        if (is_new) {
            table_.columns.push_back(entry.key);
        }
        if (columns_.size() > TextTable::most_columns) {
            refuse(*entry.node, fmt::format("the table has more than {} columns", TextTable::most_columns),
                   "keep fewer");
        }
        return column->second;
    }

    static std::string text_of(const Entry& entry) {
        const toml::node& node = *entry.node;
        if (const auto* text = node.as_string();
            text != nullptr && text->get().find('\0') == std::string::npos) {
            return text->get();
        }
        if (!node.is_number() && !node.is_boolean()) {
            entry.must_be("a number or text", "1");
        }
        return node.is_boolean() ? fmt::to_string(node.as_boolean()->get()) : fmt::to_string(number_in(node));
    }

    TextTable finish() && {
        if (rows_.size() * columns_.size() > limits::file_bytes) {
            throw Refusal{
                {fmt::format(":{}", table_.header_line), "the table has too many cells", "split it"}};
        }
        std::ranges::stable_sort(rows_, {}, [](const auto& row) { return row.first.line; });
        for (auto& [row, cells] : rows_) {
            std::ranges::sort(cells);
            auto next = cells.begin();
            for (std::size_t column = 0; column < columns_.size(); ++column) {
                row.cells.append(next != cells.end() && next->first == column ? (next++)->second : "")
                    .push_back('\0');
            }
            table_.rows.push_back(std::move(row));
        }
        return std::move(table_);
    }

    TextTable table_;
    std::vector<std::pair<TextTable::Row, Cells>> rows_;
    std::unordered_map<std::string, std::size_t> columns_;
    toml::table no_keys_;
};

} // namespace

std::vector<TextTable> read_game_tables(const toml::node& node, toml::table& root) {
    if (!node.is_table()) {
        refuse(node, "'table' must hold a game's tables", "begin each with a line such as [table.Bullet]");
    }
    std::vector<TextTable> tables;
    for (const auto& [name, table] : *node.as_table()) {
        tables.push_back(GameTableReader().read(name.str(), table, root));
    }
    return tables;
}

} // namespace riposte::formats
