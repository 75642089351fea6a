// The games' tables cell by cell: they hold more than is imported, and the importer mends what it cannot
// take.

#include "review/checks.hpp"

#include <fmt/format.h>

namespace riposte::cli::review {
namespace {

/// Null if the column is not simulated.
const FieldInfo* field_of(const StoredTable& table, const formats::StoredColumn& column) {
    const FieldInfo* found = nullptr;
    const Content shape;
    for_each_table(shape, [&]<class Def>(std::string_view name, const std::vector<Def>& /*rows*/) {
        for (const Field<Def>& field : fields<Def>()) {
            found = name == table.content_table && field.name == column.field ? &field : found;
        }
    });
    return found;
}

/// The column that says what kind of row a spell's, an item's or a behaviour's id names.
std::optional<std::size_t> category_of(const StoredTable& table, std::string_view id_column) {
    constexpr std::string_view prefix = "refId";
    if (!same_name(id_column.substr(0, prefix.size()), prefix)) {
        return {};
    }
    for (const std::string& name : {fmt::format("refCategory{}", id_column.substr(prefix.size())),
                                    std::string("refCategory"), std::string("refType")}) {
        if (const std::optional<std::size_t> found = table.column(name)) {
            return found;
        }
    }
    return {};
}

class ColumnCheck {
public:
    ColumnCheck(const Edition& edition, const StoredTable& table, std::size_t column, Findings& findings,
                std::vector<Link>& links)
        : table_(table), index_(column), column_(table.columns[column]), field_(field_of(table, column_)),
          category_(category_of(table, column_.name)), findings_(findings), links_(links) {
        for (const StoredTable& other : edition.tables) {
            const std::string_view kind = other.content_table;
            if (other.name == "NpcThinkParam") {
                targets_.emplace("NpcThink", &other);
            } else if (!kind.empty()) {
                targets_.emplace(kind == "npc_attack" ? "attack" : kind, &other);
            }
        }
    }

    void run(const std::vector<bool>& is_skipped) {
        const std::size_t first = findings_.size();
        for (std::size_t row = 0; row < table_.rows.size(); ++row) {
            if (!is_skipped[row]) {
                check(row);
            }
        }
        fold_usual_value(first);
    }

private:
    /// What most rows of a large table hold is the game's usual value, and is told once.
    void fold_usual_value(std::size_t first) {
        constexpr std::size_t large = 100;
        const auto own = findings_.begin() + static_cast<std::ptrdiff_t>(first);
        std::unordered_map<std::string_view, std::size_t> counts;
        const auto usual = std::find_if(own, findings_.end(), [&](const Finding& each) {
            return each.kind == Kind::not_simulated &&
                   ++counts[each.cause] > std::max(large, table_.rows.size() / 2);
        });
        if (usual != findings_.end()) {
            Finding all = *usual;
            findings_.erase(std::remove_if(own, findings_.end(),
                                           [&](const Finding& each) { return each.cause == all.cause; }),
                            findings_.end());
            all.row = {table_.name};
            all.cause += ", in most rows";
            findings_.push_back(std::move(all));
        }
    }

    void check(std::size_t row) {
        const double value = table_.number(row, index_);
        if (column_.idle && value != *column_.idle) {
            add(row, Kind::not_simulated, fmt::format("it is {}", static_cast<float>(value)),
                fmt::format("Riposte plays the row as if {} were {}", column_.name, *column_.idle));
        } else if (field_ != nullptr && column_.takes && !column_.takes(value)) {
            add_invalid(row, static_cast<float>(value));
        } else if (const std::string_view target = target_of(row, value); !target.empty()) {
            follow(row, {target, static_cast<DefId>(value)});
        }
    }

    /// What the cell refers to, if anything.
    [[nodiscard]] std::string_view target_of(std::size_t row, double value) const {
        if (category_) {
            constexpr auto categories = std::to_array<std::string_view>({"attack", "bullet", "status"});
            const auto category = static_cast<std::size_t>(table_.number(row, *category_));
            // Only a behaviour strikes; in the other tables that category is the blank one. A behaviour
            // that is a bullet's has nothing else to do, so there -1 is an oversight.
            const bool is_behavior = table_.content_table == "behavior";
            const bool is_set = value > 0 || (is_behavior && category == 1);
            return is_set && category < categories.size() && (is_behavior || category != 0)
                       ? categories.at(category)
                       : "";
        }
        if (field_ == nullptr || value <= 0 || column_.field == "bullet") {
            return "";
        }
        if (column_.field == "seek.range") {
            return "NpcThink";
        }
        return formats::referred_table(*field_);
    }

    void follow(std::size_t row, RowId to) {
        const auto [first, last] = targets_.equal_range(to.table);
        bool is_found = false;
        for (auto target = first; target != last; ++target) {
            if (target->second->index.contains(to.id)) {
                is_found = true;
                links_.push_back(
                    {{table_.content_table, table_.rows[row].id}, {target->second->content_table, to.id}});
            }
        }
        if (!is_found && first != last) {
            Finding& finding = findings_.emplace_back(missing_row(name(row), column_.name, to.table, to.id));
            finding.fix = to.id == no_def ? "give it a bullet's id, or remove the row" : finding.fix;
        }
    }

    void add_invalid(std::size_t row, float value) {
        if (!field_->choices.empty()) {
            add(row, Kind::not_simulated, fmt::format("{} is of unknown meaning", value),
                fmt::format("Riposte plays the row with the default of {}", column_.name));
            return;
        }
        // The bounds of the other tables are only those of Riposte's fighters.
        if (table_.content_table != "bullet" && !table_.content_table.ends_with("attack")) {
            add(row, Kind::not_simulated,
                fmt::format("{} is outside {} to {}", value, field_->min, field_->max),
                "Riposte plays the row with the nearest of those");
            return;
        }
        findings_.push_back({Kind::out_of_range, name(row), column_.name,
                             fmt::format("{} is out of range", value),
                             "Riposte takes the nearest valid value, and the game may do otherwise",
                             fmt::format("use {} to {}{}{}", field_->min, field_->max,
                                         field_->unit.empty() ? "" : " ", field_->unit)});
    }

    void add(std::size_t row, Kind kind, std::string cause, std::string why) {
        findings_.push_back(
            {kind, name(row), column_.name, std::move(cause), std::move(why), "try the row in the game"});
    }

    [[nodiscard]] RowName name(std::size_t row) const { return name_of(table_.name, table_.rows[row]); }

    const StoredTable& table_;
    std::size_t index_;
    const formats::StoredColumn& column_;
    const FieldInfo* field_;
    std::optional<std::size_t> category_;
    std::multimap<std::string_view, const StoredTable*> targets_;
    Findings& findings_;
    std::vector<Link>& links_;
};

/// Baking finds the repeated ids of the tables that it is given. This is for all the others too.
void check_ids(const StoredTable& table, Findings& findings) {
    std::unordered_map<DefId, int> seen;
    for (const formats::RowInfo& row : table.rows) {
        if (++seen[row.id] == 2) {
            findings.push_back(*finding_of_warning(
                {row_place(table.name, row), "the id is used twice", "", WarningKind::repeated_id}));
        }
    }
}

} // namespace

std::vector<Link> check_stored(const Edition& edition, const std::set<RowId>& changed, Findings& findings) {
    std::vector<Link> links;
    for (const StoredTable& table : edition.tables) {
        if (!table.bytes.empty()) {
            check_ids(table, findings);
        }
        if (table.content_table.empty()) {
            continue;
        }
        std::vector<bool> is_skipped;
        is_skipped.reserve(table.rows.size());
        for (const formats::RowInfo& row : table.rows) {
            is_skipped.push_back(changed.contains({table.content_table, row.id}));
        }
        for (std::size_t column = 0; column < table.columns.size(); ++column) {
            ColumnCheck(edition, table, column, findings, links).run(is_skipped);
        }
    }
    return links;
}

} // namespace riposte::cli::review
