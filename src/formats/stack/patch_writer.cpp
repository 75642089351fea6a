#include "formats/stack/patch_writer.hpp"

#include "content/names.hpp"

#include <fmt/core.h>

namespace riposte::formats {
namespace {

bool is_for_npcs(const Patch& patch) {
    return std::ranges::any_of(patch.values, [](const Patch::Value& given) {
        return given.field->name == "side" &&
               given.plain == FieldValue(Choice{static_cast<std::uint8_t>(Side::npc)});
    });
}

std::size_t line_of(const Patch& patch, std::string_view place) {
    const auto found =
        std::ranges::find_if(patch.lines, [&](const auto& part) { return place == ", " + part.first; });
    return found != patch.lines.end() ? found->second : 0;
}

} // namespace

struct PatchWriter::Job {
    const souls::Table& table;
    ExchangeFields fields;
    std::unique_ptr<souls::RowCodec> codec;
    souls::ParamEditor editor;
    std::optional<std::string> new_row;
    std::vector<Problem>& warnings;
};

std::string PatchWriter::Target::place(std::size_t line) const {
    return fmt::format("{}:{}, {}", file->name, line != 0 ? line : patch->line,
                       patch->table == "rules" ? "rules" : row_place(patch->table, *patch));
}

PatchWriter::PatchWriter(const Sources::State& state, std::vector<const ContentFile*> files)
    : state_(state), regulation_(state.all<souls::Table>()) {
    std::erase_if(files, [](const ContentFile* file) { return file->is_for_rules; });
    for (const ContentFile* file : files) {
        for (const Patch& patch : file->patches) {
            targets_.push_back(target_of(*file, patch));
            named_[{patch.table, fold_name(patch.name)}] = targets_.back().id;
        }
    }
}

PatchWriter::Target PatchWriter::target_of(const ContentFile& file, const Patch& patch) {
    const std::vector<const souls::KnownTable*> tables = souls::tables_behind(patch.table);
    if (const auto npc = patch.table == "fighter" ? souls::after_npc(patch.name) : std::nullopt) {
        return {&file, &patch, tables.back(),
                whole_number<DefId>(*npc).value_or(regulation_.id_of(tables.back()->name, *npc))};
    }
    DefId id = patch.id != no_def ? patch.id : id_named(patch.table, patch.name);
    id = id != no_def ? id : id_from_name(patch.name);
    if (tables.empty()) {
        return {&file, &patch, nullptr, id};
    }
    // Behaviours have a table for the player and one for NPCs.
    const bool is_in_last =
        patch.table == "behavior" && (is_for_npcs(patch) || (!regulation_.row(tables.front()->name, id) &&
                                                             regulation_.row(tables.back()->name, id)));
    return {&file, &patch, is_in_last ? tables.back() : tables.front(), id};
}

DefId PatchWriter::id_named(std::string_view content_table, std::string_view name) {
    if (const auto found = named_.find({content_table, fold_name(name)}); found != named_.end()) {
        return found->second;
    }
    for (const souls::KnownTable* known : souls::tables_behind(content_table)) {
        if (const DefId id = regulation_.id_of(known->name, name); id != no_def) {
            return id;
        }
    }
    return content_table == "attack" ? id_named("npc_attack", name) : no_def;
}

Result<Patch::Value> PatchWriter::with_ids(Patch::Value given) {
    const std::string_view table = referred_table(*given.field);
    std::span<Ref> refs;
    if (auto* one = std::get_if<Ref>(&given.plain)) {
        refs = {one, 1};
    } else if (auto* list = std::get_if<std::vector<Ref>>(&given.plain)) {
        refs = *list;
    }
    for (Ref& ref : refs) {
        const DefId id = ref.id == no_def && ref ? id_named(table, ref.name) : ref.id;
        if (id == no_def && ref) {
            return fail(fmt::format(", {}", given.field->name),
                        fmt::format("the game knows no {} '{}'", table, ref.name),
                        "give its number, or the names of the game's rows with --names");
        }
        ref = id;
    }
    return given;
}

/// It writes as much as it can, and returns the first problem.
Result<> PatchWriter::write_row(const Target& target, Job& job) {
    const Patch& patch = *target.patch;
    souls::ParamEditor::Row* row = job.editor.find(target.id);
    if (row == nullptr) {
        if (!job.new_row && !job.fields.is_complete && !job.table.text) {
            job.warnings.push_back(defaults_taken(target.place(), job.fields));
        }
        job.new_row = job.new_row ? job.new_row : new_row(job.table, job.fields);
        row = &job.editor.add(target.id, *job.new_row);
    }
    Result<> first;
    const auto note = [&](const auto& result, std::size_t line = 0) {
        if (first && !result) {
            first = tl::unexpected(within(
                target.place(line != 0 ? line : line_of(patch, result.error().place)), result.error()));
        }
    };
    for (const Patch::GameValue& given : patch.game_values) {
        note(job.codec->write(given, row->data), given.line);
    }
    std::vector<Patch::Value> values;
    for (const Patch::Value& given : patch.values) {
        Result<Patch::Value> resolved = with_ids(given);
        note(resolved);
        if (resolved) {
            values.push_back(std::move(*resolved));
        }
    }
    note(job.codec->write(values, row->data));

    const std::string stored = row->stored_name.value_or("");
    const bool names_it = target.table->role != souls::Role::npc && (patch.id != no_def || !row->stored_name);
    if (names_it && !patch.name.empty() && patch.name != job.table.row_name({row->id, row->data, stored}) &&
        patch.name != to_utf8(stored, job.table.param->encoding) && !job.editor.rename(*row, patch.name)) {
        note(Result<>(tl::unexpected(within(", name", souls::unfit_name(*job.table.param)))));
    }
    return first;
}

Result<> PatchWriter::write_all(souls::Table& table, bool stops, std::vector<Problem>& warnings) {
    const souls::KnownTable* known = table.known();
    const auto first = std::ranges::find(targets_, known, &Target::table);
    if (known == nullptr || first == targets_.end()) {
        return {};
    }
    if (const Result<souls::Games> game = table.game(); !game) {
        return fail(first->place(), "it cannot be written: " + game.error().cause,
                    "change the table by way of CSV, with --defs");
    }
    const ExchangeFields fields = exchange_fields(state_, table);
    Job job{table,
            fields,
            souls::RowCodec::of(*known, fields.game, context_of(state_)),
            {*table.param, fields.row_size},
            {},
            warnings};
    if (!job.codec) {
        return fail(first->place(), fmt::format("no field of it stands for one column of {}", table.name),
                    "change the table by way of CSV");
    }
    for (const Target& target : targets_) {
        if (Result<> written = target.table == known ? write_row(target, job) : Result<>{};
            !written && stops) {
            return written;
        }
    }
    table.param = std::move(job.editor).finish();
    if (table.text) {
        list_changed_columns(table, fields);
    }
    return {};
}

Result<souls::Table> PatchWriter::write(souls::Table table, std::vector<Problem>& warnings) {
    return write_all(table, true, warnings).map([&] { return std::move(table); });
}

souls::Table PatchWriter::write_what_fits(souls::Table table) {
    std::vector<Problem> unwanted;
    std::ignore = write_all(table, false, unwanted);
    return table;
}

Problem defaults_taken(std::string place, const ExchangeFields& fields) {
    return {std::move(place),
            fields.is_complete ? "it is a new row, and takes the defaults for the columns that the file lacks"
                               : "it is a new row, and its unknown bytes are those that most rows have",
            fields.is_complete ? "" : "to set every field, give the game's definitions with --defs",
            WarningKind::defaults_taken};
}

} // namespace riposte::formats
