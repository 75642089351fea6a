// A comparison as text and as JSON.

#include "output/svg.hpp"
#include "output/terminal.hpp"
#include "review/comparison.hpp"
#include "review/options.hpp"
#include "show.hpp"

#include <cmath>

namespace riposte::cli::review {
namespace {

constexpr std::size_t most_rows = 20; ///< Of each kind in a table, unless all are listed.

/// Prints the first few items, and says how many are left.
class Excerpt {
public:
    explicit Excerpt(bool lists_all) : lists_all_(lists_all) {}

    template <class Items, class Print>
    void print(const Items& items, std::size_t most, const char* what, Print one) {
        const std::size_t shown = lists_all_ || items.size() <= most + 1 ? items.size() : most;
        std::for_each_n(items.begin(), shown, one);
        if (shown < items.size()) {
            fmt::print("{}and {} {}{}\n", indent, items.size() - shown, shown > 0 ? "more " : "", what);
            is_cut = true;
        }
    }

    const char* indent = "  ";
    bool is_cut = false;

private:
    bool lists_all_;
};

std::string row_text(const formats::RowInfo& row) {
    return printable(row_place("", row).substr(1));
}

std::string value_text(const std::optional<formats::Cell>& cell) {
    constexpr std::size_t room = 60;
    return cell ? printable(svg::shorten(cell_text(*cell), room)) : "unset";
}

void print_row(const RowChange& row) {
    constexpr std::string_view signs = "+-~";
    fmt::print("  {} {}\n", signs[static_cast<std::size_t>(row.change)], row_text(row.row));
    std::vector<Row> lines;
    lines.reserve(row.fields.size());
    for (const FieldChange& field : row.fields) {
        lines.push_back(
            {"    ", printable(field.field()), value_text(field.before) + " -> " + value_text(field.after)});
    }
    print_table("<<", lines);
}

std::string counts_text(const TableChanges& table) {

    std::vector<std::string> parts;
    for (const Change change : {Change::added, Change::removed, Change::changed}) {
        if (const std::size_t count = table.count(change); count > 0) {
            parts.push_back(fmt::format("{} {}", count, change_names.at(static_cast<std::size_t>(change))));
        }
    }
    if (!table.renames.empty()) {
        parts.push_back(fmt::format("{} renamed", table.renames.size()));
    }
    return parts.empty() ? "no row differs" : fmt::to_string(fmt::join(parts, ", "));
}

void print_table_changes(const TableChanges& table, std::size_t most, Excerpt& excerpt) {
    fmt::print("{}: {}\n", printable(table.name), counts_text(table));
    for (const std::string& note : table.notes) {
        fmt::print("  Note: {}.\n", note);
    }
    for (const Change change : {Change::changed, Change::added, Change::removed}) {
        std::vector<std::reference_wrapper<const RowChange>> rows;
        std::ranges::copy_if(table.rows, std::back_inserter(rows),
                             [&](const RowChange& row) { return row.change == change; });
        excerpt.print(rows, most, change_names.at(static_cast<std::size_t>(change)).data(), print_row);
    }
    excerpt.print(table.renames, std::min<std::size_t>(most / 4, 5), "renamed", [](const Rename& rename) {
        fmt::print("  = {} renamed: '{}' -> '{}'\n", rename.row, printable(rename.before),
                   printable(rename.after));
    });
    fmt::print("\n");
}

/// Names the tables that `is_listed` picks, after a heading.
void print_names(const std::vector<TableChanges>& tables, const char* heading,
                 const std::function<bool(const TableChanges&)>& is_listed) {
    std::vector<std::string> names;
    for (const TableChanges& table : tables) {
        if (is_listed(table)) {
            names.push_back(printable(table.name));
        }
    }
    if (!names.empty()) {
        fmt::print("{}: {}.\n\n", heading, fmt::join(names, ", "));
    }
}

bool has_unnamed_bytes(const TableChanges& table) {
    return std::ranges::any_of(table.rows, [](const RowChange& row) {
        return !row.fields.empty() && row.fields.back().field().starts_with(unnamed_prefix);
    });
}

std::string measure_text(const Measure& measure, const Effect& effect) {
    std::vector<std::string> sides;
    for (std::size_t side = 0; side < measure.values.size(); ++side) {
        const std::optional<double>& value = measure.values.at(side);
        if (!effect.trial || effect.trial->orders.at(side)) {
            sides.push_back(value ? fmt::format("{:.8g}{}{}", std::round(*value * 100) / 100,
                                                measure.unit.empty() ? "" : " ", measure.unit)
                                  : "none");
        }
    }
    return fmt::to_string(fmt::join(sides, " -> "));
}

/// What sets the trial apart from the usual one.
std::string trial_text(const Trial& trial) {
    std::vector<std::string> parts;
    if (!trial.orders[0] || !trial.orders[1]) {
        parts.emplace_back(trial.orders[1] ? "fires only on the new side" : "fires only on the old side");
    }
    if (trial.seeds > 1) {
        parts.push_back(fmt::format("mean of {} shots", trial.seeds));
    }
    if (const std::optional<Vec3>& at = trial.settings.target; at && at != RangeSettings().target) {
        parts.push_back(fmt::format("dummy at {},{},{}", at->x + 0.0F, at->y, at->z));
    }
    if (trial.settings.hold > 0.0F) {
        parts.push_back(fmt::format("trigger held for {} s", trial.settings.hold));
    }
    return parts.empty() ? "" : fmt::format(" ({})", fmt::join(parts, "; "));
}

/// A measure that only repeats the one before it: of a shot that is one bullet, or that hits once.
bool is_redundant(const Measure& measure, const Measure& earlier) {
    return (measure.key == "lasts_s" || measure.key == "shots_to_kill") && measure.values == earlier.values;
}

void print_effect(const Effect& effect, Excerpt& excerpt) {
    constexpr std::size_t most_names = 3;
    constexpr std::size_t most_measures = 12;
    fmt::print("  {}{}{}\n", printable(effect.rows.front().text()),
               effect.because ? ", through " + printable(effect.because->text()) : "",
               effect.trial ? trial_text(*effect.trial) : "");
    excerpt.print(std::span(effect.rows).subspan(1), most_names, "rows",
                  [](const RowName& row) { fmt::print("  and {}\n", printable(row.text())); });
    std::vector<Row> lines;
    for (std::size_t i = 0; i < effect.measures.size(); ++i) {
        const Measure& measure = effect.measures[i];
        if (measure.differs() && (i == 0 || !is_redundant(measure, effect.measures[i - 1]))) {
            lines.push_back(
                {"    ",
                 printable(measure.move + (measure.move.empty() ? "" : ": ")) + std::string(measure.label),
                 measure_text(measure, effect)});
        }
    }
    std::size_t width = 0;
    for (const Row& line : lines) {
        width = std::max(width, line[1].size());
    }
    excerpt.indent = "      ";
    excerpt.print(lines, most_measures, "differences",
                  [&](const Row& line) { fmt::print("      {:<{}}  {}\n", line[1], width, line[2]); });
    excerpt.indent = "  ";
}

void print_play(const Play& play, Excerpt& excerpt) {
    std::vector<std::reference_wrapper<const Effect>> different;
    std::vector<std::reference_wrapper<const Effect>> same;
    for (const Effect& effect : play.effects) {
        (effect.differs() ? different : same).emplace_back(effect);
    }
    if (!different.empty()) {
        fmt::print("In play, against {}:\n", play.defender);
        excerpt.print(different, most_rows, "that play differently",
                      [&](const Effect& effect) { print_effect(effect, excerpt); });
        fmt::print("\n");
    }
    if (!same.empty()) {
        fmt::print("No difference was measured in play for:\n");
        excerpt.print(same, most_rows / 4, "rows", [](const Effect& effect) {
            fmt::print("  {}\n", printable(effect.rows.front().text()));
        });
        fmt::print("\n");
    }
    if (play.left_out > 0) {
        fmt::print(
            "{} more are affected and were not simulated. --simulate N plays more, and --only ID one.\n",
            play.left_out);
    }
    for (const std::string& note : play.notes) {
        fmt::print("Note: {}.\n", printable(note));
    }
}

Json side_json(const std::optional<formats::Cell>& cell) {
    return cell ? cell_json(*cell) : Json();
}

Json row_json(const TableChanges& table, const RowChange& row) {
    Json json;
    add_row(json, {table.name, row.row.id, row.row.name});
    json["change"] = change_names.at(static_cast<std::size_t>(row.change));
    Json& fields = json["fields"] = Json::array();
    for (const FieldChange& field : row.fields) {
        fields.push_back(
            {{"field", field.field()}, {"old", side_json(field.before)}, {"new", side_json(field.after)}});
    }
    return json;
}

/// One entry for each of its rows.
void add_effect_json(const Effect& effect, Json& effects) {
    Json common{{"differs", effect.differs()}, {"through", nullptr}, {"measures", Json::array()}};
    if (effect.because) {
        add_row(common["through"], *effect.because);
    }
    if (effect.trial) {
        const RangeSettings& settings = effect.trial->settings;
        common["target"] = settings.target ? vector_json(*settings.target) : Json();
        common["shots"] = effect.trial->seeds;
        common["hold_s"] = json_number(settings.hold);
    }
    const auto number = [](std::optional<double> value) {
        return value ? Json(seconds_json(static_cast<float>(*value))) : Json();
    };
    for (const Measure& measure : effect.measures) {
        if (effect.trial || measure.differs()) {
            common["measures"].push_back({{"measure", measure.key},
                                          {"move", measure.move},
                                          {"old", number(measure.values[0])},
                                          {"new", number(measure.values[1])}});
        }
    }
    for (const RowName& row : effect.rows) {
        Json json;
        add_row(json, row);
        json.update(common);
        effects.push_back(std::move(json));
    }
}

} // namespace

void print_comparison(const Comparison& comparison, bool lists_all) {
    Excerpt excerpt(lists_all);
    // A mod of many tables gets a short look at each, so that the whole stays readable.
    const bool is_survey =
        !lists_all && std::ranges::count(comparison.tables, Change::changed, &TableChanges::change) > 4;
    const auto is_only_renamed = [&](const TableChanges& table) {
        return is_survey && table.rows.empty() && table.notes.empty() && !table.renames.empty();
    };
    std::array<std::size_t, 3> totals{};
    std::size_t renames = 0;
    for (const TableChanges& table : comparison.tables) {
        if (table.change == Change::changed && !is_only_renamed(table)) {
            print_table_changes(table, is_survey ? 3 : 10 * most_rows, excerpt);
        }
        std::ranges::for_each(
            table.rows, [&](const RowChange& row) { ++totals.at(static_cast<std::size_t>(row.change)); });
        renames += table.renames.size();
    }
    const std::vector<TableChanges>& tables = comparison.tables;
    print_names(tables, "Only names differ in", is_only_renamed);
    print_names(tables, "Only the new side has",
                [](const TableChanges& table) { return table.change == Change::added; });
    print_names(tables, "Only the old side has",
                [](const TableChanges& table) { return table.change == Change::removed; });
    print_names(tables, "The game's definitions, given with --defs, may name the bytes of",
                has_unnamed_bytes);
    print_play(comparison.play, excerpt);
    if (comparison.tables.empty()) {
        fmt::print("No differences.\n");
        return;
    }
    fmt::print("{} added, {} removed, {} changed and {} renamed.{}\n", counted(totals[0], "row"), totals[1],
               totals[2], renames,
               excerpt.is_cut ? " --table NAME shows one table, and --all everything." : "");
}

void print_comparison_json(const Comparison& comparison) {
    Json tables = Json::array();
    Json rows = Json::array();
    Json renames = Json::array();
    for (const TableChanges& table : comparison.tables) {
        tables.push_back({{"table", table.name},
                          {"change", change_names.at(static_cast<std::size_t>(table.change))},
                          {"added", table.count(Change::added)},
                          {"removed", table.count(Change::removed)},
                          {"changed", table.count(Change::changed)},
                          {"renamed", table.renames.size()},
                          {"notes", table.notes}});
        for (const RowChange& row : table.rows) {
            rows.push_back(row_json(table, row));
        }
        for (const Rename& rename : table.renames) {
            renames.push_back(
                {{"table", table.name}, {"row", rename.row}, {"old", rename.before}, {"new", rename.after}});
        }
    }
    const Play& play = comparison.play;
    Json effects = Json::array();
    std::ranges::for_each(play.effects, [&](const Effect& effect) { add_effect_json(effect, effects); });
    Json json{{"defender", play.defender}, {"not_simulated", play.left_out}, {"notes", play.notes}};
    json["tables"] = std::move(tables);
    json["rows"] = std::move(rows);
    json["renames"] = std::move(renames);
    json["effects"] = std::move(effects);
    print_json(json);
}

} // namespace riposte::cli::review
