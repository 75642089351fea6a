#include "review/changes.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

namespace riposte::cli::review {
namespace {

using formats::Cell;
using formats::RowInfo;
using formats::Scalar;
using Fields = std::vector<FieldChange>;
using Compare = std::function<Fields(std::size_t before, std::size_t after)>;

/// By id. Rows that share one keep their order, so the second is compared with the second.
std::vector<std::size_t> order_of(std::span<const RowInfo> rows) {
    std::vector<std::size_t> order(rows.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t index) { return rows[index].id; });
    return order;
}

void pair_rows(std::span<const RowInfo> before, std::span<const RowInfo> after, const Compare& compare,
               TableChanges& table) {
    const std::vector<std::size_t> olds = order_of(before);
    const std::vector<std::size_t> news = order_of(after);
    for (std::size_t i = 0, k = 0; i < olds.size() || k < news.size();) {
        if (k == news.size() || (i < olds.size() && before[olds[i]].id < after[news[k]].id)) {
            table.rows.push_back({before[olds[i++]], Change::removed});
        } else if (i == olds.size() || after[news[k]].id < before[olds[i]].id) {
            table.rows.push_back({after[news[k++]], Change::added});
        } else {
            const RowInfo& was = before[olds[i]];
            const RowInfo& is = after[news[k]];
            if (Fields fields = compare(olds[i++], news[k++]); !fields.empty()) {
                table.rows.push_back({is.name.empty() ? was : is, Change::changed, std::move(fields)});
            }
            if (was.name != is.name) {
                table.renames.push_back({is.id, was.name, is.name});
            }
        }
    }
}

/// Text and binary files give one number different types.
bool same_value(const Scalar& a, const Scalar& b) {
    return std::visit(
        []<class A, class B>(const A& x, const B& y) {
            if constexpr (std::is_arithmetic_v<A> && std::is_arithmetic_v<B>) {
                using Common = std::common_type_t<A, B>;
                return static_cast<Common>(x) == static_cast<Common>(y) || (std::isnan(x) && std::isnan(y));
            } else if constexpr (std::is_same_v<A, B>) {
                return x == y;
            } else {
                return false;
            }
        },
        a, b);
}

bool same_value(const Cell& a, const Cell& b) {
    const auto items = [](const Cell& cell) {
        const auto* one = std::get_if<Scalar>(&cell.value);
        return one != nullptr ? std::span(one, 1) : std::span(std::get<std::vector<Scalar>>(cell.value));
    };
    return std::ranges::equal(items(a), items(b),
                              [](const Scalar& x, const Scalar& y) { return same_value(x, y); });
}

/// For rows whose cells vary, as lists do.
void compare_cells(const std::vector<Cell>& before, const std::vector<Cell>& after, Fields& fields) {
    std::unordered_map<std::string_view, const Cell*> unmatched;
    for (const Cell& cell : before) {
        unmatched.emplace(cell.field, &cell);
    }
    for (const Cell& cell : after) {
        if (const auto old = unmatched.extract(cell.field); old.empty()) {
            fields.push_back({{}, cell});
        } else if (!same_value(*old.mapped(), cell)) {
            fields.push_back({*old.mapped(), cell});
        }
    }
    for (const Cell& cell : before) {
        if (unmatched.contains(cell.field)) {
            fields.push_back({cell, {}});
        }
    }
}

/// Compares the rows of two game tables, which may differ in their columns, their names and their lengths.
class GameRows {
public:
    GameRows(const StoredTable& before, const StoredTable& after, std::vector<std::string>& notes)
        : before_(before), after_(after), are_binary_(!before.is_text && !after.is_text) {
        if (!before.known_bits.empty() && !after.known_bits.empty()) {
            match_columns(notes);
        } else if (!are_binary_) {
            notes.emplace_back("its cells are not compared: give the game's definitions with --defs");
        }
        const std::size_t old_size = before.bytes.front().size();
        const std::size_t new_size = after.bytes.front().size();
        // A file does not store the length of a row, so that of a lone one takes in whatever follows it.
        const bool is_lone = before.rows.size() == 1 || after.rows.size() == 1;
        if (are_binary_ && old_size != new_size && !is_lone) {
            notes.push_back(
                fmt::format("its rows had {} bytes and now have {}, so only the first {} are compared",
                            old_size, new_size, std::min(old_size, new_size)));
        }
        compared_bytes_ = are_binary_ && (!is_lone || pairs_.empty()) ? std::min(old_size, new_size) : 0;
    }

    Fields operator()(std::size_t old_row, std::size_t new_row) const {
        Fields fields;
        const std::string_view old_bytes = before_.bytes[old_row];
        const std::string_view new_bytes = after_.bytes[new_row];
        if (old_bytes == new_bytes && (are_binary_ || has_same_columns_)) {
            return fields;
        }
        if (!pairs_.empty()) {
            const std::vector<Cell> olds = before_.cells(old_row);
            const std::vector<Cell> news = after_.cells(new_row);
            for (const auto& [i, k] : pairs_) {
                if (!same_value(olds[i], news[k])) {
                    fields.push_back({olds[i], news[k]});
                }
            }
        }
        compare_unnamed(old_bytes, new_bytes, fields);
        return fields;
    }

private:
    /// By name, or else as two names of one built-in column.
    void match_columns(std::vector<std::string>& notes) {
        const std::vector<Cell> olds = before_.cells(0);
        const std::vector<Cell> news = after_.cells(0);
        for (std::size_t k = 0; k < news.size(); ++k) {
            const auto find = [&](std::string_view name) {
                return std::ranges::find_if(olds,
                                            [&](const Cell& cell) { return same_name(cell.field, name); });
            };
            auto old = find(news[k].field);
            const std::optional<std::size_t> column = after_.column(news[k].field);
            if (old == olds.end() && column && before_.columns.size() == after_.columns.size()) {
                old = find(before_.columns[*column].name);
            }
            if (old != olds.end()) {
                pairs_.emplace_back(old - olds.begin(), k);
            }
        }
        has_same_columns_ = std::ranges::equal(olds, news, {}, &Cell::field, &Cell::field);
        if (!are_binary_ && pairs_.size() < std::max(olds.size(), news.size())) {
            notes.push_back(
                fmt::format("only the {} columns that both sides have are compared", pairs_.size()));
        }
    }

    /// The bytes that no column shows, by aligned words, which is how most fields lie.
    void compare_unnamed(std::string_view before, std::string_view after, Fields& fields) const {
        constexpr std::size_t word = 4;
        const auto named_bits = [&](std::size_t at) {
            const bool has_names =
                !pairs_.empty() && at < std::min(before_.known_bits.size(), after_.known_bits.size());
            return has_names ? before_.known_bits[at] & after_.known_bits[at] : 0;
        };
        for (std::size_t first = 0; first < compared_bytes_; first += word) {
            const std::size_t end = std::min(first + word, compared_bytes_);
            bool differs = false;
            for (std::size_t at = first; at < end; ++at) {
                differs = differs || ((before[at] ^ after[at]) & ~named_bits(at)) != 0;
            }
            const auto cell = [&](std::string_view row) {
                const std::vector<std::uint8_t> bytes(row.begin() + first, row.begin() + end);
                return Cell{fmt::format("{}0x{:x}", unnamed_prefix, first),
                            fmt::format("{:02x}", fmt::join(bytes, " "))};
            };
            if (differs) {
                fields.push_back({cell(before), cell(after)});
            }
        }
    }

    const StoredTable& before_;
    const StoredTable& after_;
    bool are_binary_;
    bool has_same_columns_ = false;
    std::vector<std::pair<std::size_t, std::size_t>> pairs_; ///< Of cells.
    std::size_t compared_bytes_ = 0;
};

TableChanges changes_of(const StoredTable& before, const StoredTable& after) {
    TableChanges table{after.name, after.content_table};
    if (!before.bytes.empty() && !after.bytes.empty()) {
        pair_rows(before.rows, after.rows, GameRows(before, after, table.notes), table);
        return table;
    }
    std::vector<RowInfo> olds = before.rows;
    if (olds.size() == 1 && after.rows.size() == 1 && olds[0].id == id_from_name(olds[0].name)) {
        olds[0].id = after.rows[0].id; // Two versions of one tag, whose paths differ.
    }
    pair_rows(
        olds, after.rows,
        [&](std::size_t i, std::size_t k) {
            Fields fields;
            compare_cells(before.cells(i), after.cells(k), fields);
            return fields;
        },
        table);
    return table;
}

template <class Def> Fields changes_of(const Def& before, const Def& after) {
    Fields changes;
    for (const Field<Def>& field : fields<Def>()) {
        const FieldValue was = field.get(before);
        if (const FieldValue is = field.get(after); was != is) {
            compare_cells(formats::cells_of(field, was), formats::cells_of(field, is), changes);
        }
    }
    return changes;
}

template <class Def> std::vector<RowInfo> infos_of(const std::vector<Def>& rows) {
    std::vector<RowInfo> infos;
    infos.reserve(rows.size());
    for (const Def& row : rows) {
        infos.push_back({id_of(row), row.name});
    }
    return infos;
}

} // namespace

std::size_t TableChanges::count(Change kind) const {
    return std::ranges::count(rows, kind, &RowChange::change);
}

std::vector<TableChanges> stored_changes(const Edition& before, const Edition& after,
                                         std::string_view only_table) {
    const auto is_wanted = [&](const StoredTable& table) {
        return only_table.empty() || same_name(table.name, only_table) ||
               same_name(table.content_table, only_table);
    };
    const auto is_unreadable = [](const Edition& edition, const StoredTable& table) {
        return std::ranges::count(edition.unreadable, table.name, &Problem::place) != 0;
    };
    std::vector<TableChanges> tables;
    for (const StoredTable& table : after.tables) {
        if (!is_wanted(table) || is_unreadable(before, table)) {
            continue;
        }
        const StoredTable* old = before.table(table.name);
        if (old == nullptr && before.tables.size() == 1 && after.tables.size() == 1 &&
            table.content_table == before.tables[0].content_table) {
            old = before.tables.data(); // Two loose files, each named after itself.
        }
        tables.push_back(old != nullptr ? changes_of(*old, table)
                                        : TableChanges{table.name, table.content_table, Change::added});
        if (old != nullptr && old->name != table.name) {
            return tables;
        }
    }
    for (const StoredTable& table : before.tables) {
        if (is_wanted(table) && after.table(table.name) == nullptr && !is_unreadable(after, table)) {
            tables.push_back({table.name, table.content_table, Change::removed});
        }
    }
    return tables;
}

std::vector<TableChanges> content_changes(const Content& before, const Content& after) {
    std::map<std::string_view, const void*> old_tables;
    for_each_table(before, [&](std::string_view name, const auto& rows) { old_tables[name] = &rows; });
    std::vector<TableChanges> tables;
    for_each_table(after, [&]<class Rows>(std::string_view name, const Rows& news) {
        const Rows& olds = *static_cast<const Rows*>(old_tables[name]);
        pair_rows(
            infos_of(olds), infos_of(news),
            [&](std::size_t i, std::size_t k) { return changes_of(olds[i], news[k]); },
            tables.emplace_back(TableChanges{std::string(name), std::string(name)}));
    });
    TableChanges& rules = tables.emplace_back(TableChanges{"rules", "rules"});
    if (Fields fields = changes_of(before.rules, after.rules); !fields.empty()) {
        rules.rows.push_back({{0, ""}, Change::changed, std::move(fields)});
    }
    return tables;
}

} // namespace riposte::cli::review
