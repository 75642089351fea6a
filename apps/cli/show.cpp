#include "show.hpp"

#include "command.hpp"
#include "output/json.hpp"
#include "output/terminal.hpp"
#include "source.hpp"

#include <fmt/format.h>

#include <cmath>

namespace riposte::cli {
namespace {

using formats::Scalar;
using formats::TableInfo;

std::string text_of(const Scalar& scalar) {
    const auto* text = std::get_if<std::string>(&scalar);
    return text != nullptr ? '"' + *text + '"'
                           : std::visit([](const auto& value) { return fmt::to_string(value); }, scalar);
}

std::string text_of(const std::vector<Scalar>& list) {
    std::string text;
    for (const Scalar& item : list) {
        text += (text.empty() ? "" : ", ") + text_of(item);
    }
    return "[" + text + "]";
}

/// JSON has no infinity, so that is the text "inf".
Json json_of(const Scalar& scalar) {
    const auto* real = std::get_if<float>(&scalar);
    if (real != nullptr) {
        return std::isfinite(*real) ? Json(json_number(*real)) : Json(text_of(scalar));
    }
    return std::visit([](const auto& value) { return Json(value); }, scalar);
}

Json json_of(const std::vector<Scalar>& list) {
    Json items = Json::array();
    for (const Scalar& item : list) {
        items.push_back(json_of(item));
    }
    return items;
}

void print_lines(std::string_view align, std::vector<Row> lines) {
    for (Row& line : lines) {
        std::ranges::transform(line, line.begin(), printable);
    }
    print_table(align, lines);
}

/// An id that only stands for the row's name would be noise.
std::string id_text(const formats::RowInfo& row) {
    return row.id == id_from_name(row.name) ? "" : std::to_string(row.id);
}

/// Tables, definitions or name lists.
struct Section {
    std::string key;
    std::string title;
    std::string unit;
    std::vector<TableInfo> entries;
};

Json json_of(const Section& section) {
    Json entries = Json::array();
    for (const TableInfo& info : section.entries) {
        Json entry{
            {"name", info.name}, {section.unit, info.rows}, {"type", info.type}, {"source", info.source}};
        if (info.problem) {
            entry["error"] = info.problem->text();
        }
        entries.push_back(std::move(entry));
    }
    return entries;
}

void print_section(const Section& section) {
    std::vector<Row> lines{{section.title, section.unit, ""}};
    for (const TableInfo& info : section.entries) {
        const std::string& note = info.type.empty() || info.type == info.name ? info.source : info.type;
        lines.push_back(info.problem ? Row{info.name, "", "cannot be read"}
                                     : Row{info.name, std::to_string(info.rows), note});
    }
    print_lines("<>", std::move(lines));
}

void show_tables(const std::vector<Section>& sections, bool as_json) {
    Json json;
    std::string_view gap;
    for (const Section& section : sections) {
        if (as_json) {
            json[section.key] = json_of(section);
        } else if (!section.entries.empty()) {
            fmt::print("{}", std::exchange(gap, "\n"));
            print_section(section);
        }
    }
    if (as_json) {
        print_json(json);
    } else if (gap.empty()) {
        fmt::print("There are no tables.\n");
    }
}

void show_rows(const std::string& table, const std::vector<formats::RowInfo>& rows, bool as_json) {
    if (as_json) {
        Json list = Json::array();
        for (const formats::RowInfo& row : rows) {
            list.push_back({{"id", row.id}, {"name", row.name}});
        }
        const Json summary{{"name", table}, {"rows", rows.size()}};
        print_json({{"tables", Json::array({summary})}, {"rows", std::move(list)}});
        return;
    }
    std::vector<Row> lines{{"id", "name"}};
    for (const formats::RowInfo& row : rows) {
        lines.push_back({id_text(row), row.name});
    }
    print_lines(">", std::move(lines));
    fmt::print("{}\n", counted(rows.size(), "row"));
}

void show_row(const formats::RowListing& row, bool as_json) {
    std::ranges::for_each(row.warnings, warn);
    if (as_json) {
        Json fields = Json::object();
        for (const formats::Cell& cell : row.cells) {
            fields[cell.field] = cell_json(cell);
        }
        print_json({{"id", row.id}, {"name", row.name}, {"fields", std::move(fields)}});
        return;
    }
    std::vector<Row> lines{{"id", std::to_string(row.id)}, {"name", text_of(Scalar(row.name))}};
    for (const formats::Cell& cell : row.cells) {
        lines.push_back({cell.field, cell_text(cell)});
    }
    print_lines("<", std::move(lines));
}

Result<> show_sources(const formats::Sources& sources, const ShowOptions& options) {
    std::ranges::for_each(sources.skipped(), warn);
    const std::string& table = options.source.table;
    if (options.row || table == "rules") { // The rules are a table of one row.
        return sources.row(table, options.row.value_or(table)).map([&](const auto& row) {
            show_row(row, options.json);
        });
    }
    if (!table.empty()) {
        return sources.rows(table).map([&](const auto& rows) { show_rows(table, rows, options.json); });
    }
    return sources.tables().map([&](const std::vector<TableInfo>& tables) {
        for (const TableInfo& info : tables) {
            if (info.problem) {
                warn(*info.problem);
            }
        }
        show_tables({{"tables", "table", "rows", tables},
                     {"definitions", "definition", "fields", sources.definitions()},
                     {"name_lists", "name list", "names", sources.name_lists()}},
                    options.json);
    });
}

} // namespace

std::string cell_text(const formats::Cell& cell) {
    return std::visit([](const auto& value) { return text_of(value); }, cell.value);
}

Json cell_json(const formats::Cell& cell) {
    return std::visit([](const auto& value) { return json_of(value); }, cell.value);
}

Result<> show(const ShowOptions& options) {
    return open_sources(options.source).and_then([&](const formats::Sources& sources) {
        return show_sources(sources, options);
    });
}

void declare_show(Command& command) {
    ShowOptions& options = command.runs(show);
    command.sources(options.source, Command::sources_help, "The table to list");
    command.text("--row", "ID", options.row, "The row to list, by id or name");
    command.needs("--row", "--table");
    command.json(options.json);
    command.examples({"show --table spell", "show GameParam.parambnd.dcx",
                      "show GameParam.parambnd.dcx --table Bullet --row 6300"});
}

} // namespace riposte::cli
