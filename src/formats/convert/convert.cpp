#include "content/lookup.hpp"
#include "formats/convert/writers.hpp"
#include "formats/csv/cells.hpp"
#include "formats/csv/guard.hpp"

#include <fmt/format.h>

#include <set>

namespace riposte::formats {
namespace {

Result<std::string> write_by_extension(ConvertJob& job) {
    std::string name = job.request.file_name;
    std::ranges::transform(name, name.begin(),
                           [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); });
    const bool is_packed = name.ends_with(".dcx");
    if (name.ends_with(".param") || name.ends_with(".param.dcx")) {
        return write_loose_param(job, is_packed);
    }
    if (is_packed || (name.ends_with("bnd") && name.find('.') != std::string::npos)) {
        return write_archive(job, is_packed);
    }
    if (name.ends_with(".csv")) {
        return write_csv(job);
    }
    if (name.ends_with(".toml")) {
        return write_toml_file(job);
    }
    for (const halo::Group& group : halo::groups()) {
        if (name.ends_with(group.extension)) {
            return write_halo_tag(job, group);
        }
    }
    if (name.ends_with(".bin") || name.ends_with(".bdt")) {
        return fail(job.request.file_name,
                    "a regulation of that name is encrypted, and Riposte holds no keys",
                    "write a .parambnd.dcx file, and encrypt it with a tool such as WitchyBND");
    }
    return fail(job.request.file_name, "its extension names no format that can be written",
                "use .csv, .toml, .param, .parambnd, .parambnd.dcx, .particle_system or .point_physics");
}

/// What reading the TOML rows would refuse or pass over must not be written as if it counted.
Result<> check_rows(const ConvertJob& job) {
    std::map<std::pair<const ContentFile*, std::string_view>, std::unordered_map<DefId, std::size_t>> lines;
    std::map<const void*, std::size_t> places;
    for (const Sources::State::Layer& layer : job.state.layers) {
        places.emplace(std::visit([](const auto& held) -> const void* { return &held; }, layer),
                       places.size());
    }
    std::map<const souls::KnownTable*, const souls::Table*> tables;
    for (const souls::Table* table : job.state.all<souls::Table>()) {
        tables[table->known()] = table;
    }
    for (const PatchWriter::Target& target : job.patches.targets()) {
        const auto [first, is_new] =
            lines[{target.file, target.patch->table}].emplace(target.id, target.patch->line);
        if (!is_new) {
            return fail(target.place(), fmt::format("it is already at line {}", first->second),
                        "join the two, or give one another name or id");
        }
        const auto table = target.table != nullptr ? tables.find(target.table) : tables.end();
        if (table != tables.end() && places[table->second] > places[target.file]) {
            return fail(target.place(),
                        fmt::format("a later file replaces {}, and the edits to it", target.table->name),
                        "give CSV and TOML files after the archive");
        }
    }
    return {};
}

/// Of the game tables, and of those that TOML rows would go to.
std::set<std::string> table_names(const ConvertJob& job) {
    std::set<std::string> names;
    for (const souls::Table* table : job.state.all<souls::Table>()) {
        names.insert(table->name);
    }
    for (const PatchWriter::Target& target : job.patches.targets()) {
        if (target.table != nullptr) {
            names.emplace(target.table->name);
        }
    }
    return names;
}

Result<std::string> chosen_name(const ConvertJob& job) {
    const std::set<std::string> names = table_names(job);
    const std::string& wanted = job.request.table;
    const std::vector<const souls::KnownTable*> behind =
        souls::tables_behind(wanted.empty() ? "none" : wanted);
    std::string best;
    for (const std::string& name : names) {
        const bool is_meant =
            wanted.empty() ? names.size() == 1 || souls::mentions(job.request.file_name, name)
                           : same_name(name, wanted) || (!behind.empty() && name == behind.front()->name);
        best = is_meant && name.size() > best.size() ? name : best;
    }
    if (!best.empty()) {
        return best;
    }
    if (names.empty()) {
        return fail(job.request.file_name, "the sources hold nothing that is a game's table",
                    "write a .toml file");
    }
    if (wanted.empty()) {
        return fail(job.request.file_name,
                    fmt::format("it holds one table, and the sources have {}", names.size()),
                    fmt::format("choose one, as in --table {}",
                                names.contains("Bullet") ? "Bullet" : *names.begin()));
    }
    return missing("", "table", wanted, std::vector<std::string_view>(names.begin(), names.end()));
}

/// For TOML rows with no table under them: the first game that holds them, one with definitions before all.
Result<souls::Table> table_from_nothing(ConvertJob& job, const std::string& name) {
    std::vector<souls::Table> tables = souls::text_tables(name);
    std::ranges::stable_partition(tables, [&](const souls::Table& table) {
        return !exchange_fields(job.state, table).layout.defaults.empty();
    });
    std::optional<Problem> first_problem;
    for (souls::Table& table : tables) {
        const ExchangeFields fields = exchange_fields(job.state, table);
        table.source = job.request.file_name;
        table.text->columns = fields.layout;
        Result<souls::Table> filled = job.patches.write(std::move(table), job.warnings);
        if (filled) {
            job.warnings.push_back({name,
                                    fmt::format("it is written as in {}", souls::game_name(fields.game)),
                                    "for another game, give its table or its definitions too"});
            return filled;
        }
        first_problem = first_problem.value_or(filled.error());
        if (!fields.layout.defaults.empty()) {
            break;
        }
    }
    return tl::unexpected(*first_problem);
}

} // namespace

const souls::Table* table_named(const Sources::State& state, std::string_view name) {
    const std::vector<const souls::Table*> tables = state.all<souls::Table>();
    auto found =
        std::ranges::find_if(tables, [&](const souls::Table* table) { return same_name(table->name, name); });
    if (found == tables.end()) {
        found = std::ranges::find_if(tables, [&](const souls::Table* table) {
            return table->known() != nullptr && table->known()->content_table == name;
        });
    }
    return found != tables.end() ? *found : nullptr;
}

Result<> check_targets(const ConvertJob& job,
                       const std::function<bool(const souls::KnownTable&)>& is_written) {
    for (const PatchWriter::Target& target : job.patches.targets()) {
        if (target.table == nullptr || !is_written(*target.table)) {
            return fail(target.place(), fmt::format("{} has no table for it", job.request.file_name),
                        "take it out, or keep it in a TOML file of its own");
        }
    }
    return {};
}

Result<souls::Table> chosen_table(ConvertJob& job) {
    return chosen_name(job).and_then([&](const std::string& name) -> Result<souls::Table> {
        if (job.request.table.empty()) {
            if (const Result<> checked =
                    check_targets(job, [&](const auto& known) { return known.name == name; });
                !checked) {
                return fail(checked.error().place, checked.error().cause,
                            fmt::format("to leave it out, give --table {}", name));
            }
        }
        const souls::Table* table = table_named(job.state, name);
        if (table == nullptr) {
            return table_from_nothing(job, name);
        }
        return table->param.and_then(
            [&](const auto& /*param*/) { return job.patches.write(*table, job.warnings); });
    });
}

Result<std::vector<souls::Layout::Field>> written_fields(ConvertJob& job, const souls::Table& table) {
    if (table.text) {
        return table.text->columns.fields;
    }
    std::vector<Problem> of_definitions;
    std::ignore = fields_of(job.state, table, of_definitions);
    const ExchangeFields fields = exchange_fields(job.state, table);
    if (fields.layout.fields.empty()) {
        return tl::unexpected(!of_definitions.empty() ? of_definitions.front()
                                                      : Problem{table.name, "its fields are not known",
                                                                "give the game's definitions with --defs"});
    }
    std::ranges::move(of_definitions, std::back_inserter(job.warnings));
    if (!fields.is_complete) {
        job.warnings.push_back(
            {table.name,
             fmt::format("only its {} built-in fields are written, and the rest stay in the original",
                         fields.layout.fields.size()),
             "for all of them, give the game's definitions with --defs"});
    }
    return fields.layout.fields;
}

/// Smithbox ends the header with a separator, and no row.
Result<std::string> write_csv(ConvertJob& job) {
    return chosen_table(job).and_then([&](const souls::Table& table) {
        return written_fields(job, table).map([&](const std::vector<souls::Layout::Field>& fields) {
            std::string text = "ID,Name,";
            for (const souls::Layout::Field& field : fields) {
                text.append(csv::guarded(souls::without_repeat(field.name))).push_back(',');
            }
            for (const souls::Param::Row& row : table.param->rows) {
                fmt::format_to(std::back_inserter(text), "\n{},{}", row.id,
                               csv::guarded(table.row_name(row)));
                for (const auto& [name, slot] : fields) {
                    const std::string cell = csv::cell_text(row.data, slot);
                    text.append(",").append(slot.is_text() ? csv::guarded(cell) : cell);
                }
            }
            return text + '\n';
        });
    });
}

Result<Conversion> convert(const Sources& sources, const ConvertRequest& request,
                           std::vector<Problem>& warnings) {
    const Sources::State& state = sources.state();
    if (!state.lost.empty()) {
        return tl::unexpected(state.lost.front());
    }
    std::ranges::move(sources.skipped(), std::back_inserter(warnings));
    PatchWriter patches(state, state.all<ContentFile>());
    Conversion result{.files = {{request.file_name}}};
    ConvertJob job{sources, state, request, patches, result, warnings};
    return check_rows(job).and_then([&] { return write_by_extension(job); }).map([&](std::string bytes) {
        result.files.front().bytes = std::move(bytes);
        return std::move(result);
    });
}

} // namespace riposte::formats
