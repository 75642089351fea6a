// Writes archives and loose tables.

#include "content/names.hpp"
#include "formats/convert/writers.hpp"
#include "formats/souls/binder.hpp"
#include "formats/souls/dcx.hpp"
#include "formats/stack/recognise.hpp"

#include <riposte/limits.hpp>

#include <fmt/core.h>

namespace riposte::formats {
namespace {

using Archive = Sources::State::Archive;

/// Rows of one id are paired in their order.
void note_changes(ConvertJob& job, const souls::Table& table, const souls::Param& original) {
    std::multimap<DefId, const souls::Param::Row*> old_rows;
    for (const souls::Param::Row& row : original.rows) {
        old_rows.emplace(row.id, &row);
    }
    TableChange change{table.name};
    for (const souls::Param::Row& row : table.param->rows) {
        const auto [first, last] = old_rows.equal_range(row.id);
        const souls::Param::Row* old = first != last ? old_rows.extract(first).mapped() : nullptr;
        change.added += old == nullptr ? 1 : 0;
        change.changed += old != nullptr && !old->data.starts_with(row.data) ? 1 : 0;
        change.renamed += old != nullptr && old->stored_name != row.stored_name ? 1 : 0;
    }
    if (change.added + change.changed + change.renamed != 0) {
        job.result.changes.push_back(std::move(change));
    }
}

/// Puts tables in the places of the members of their names, however deep those lie.
class ArchiveWriter {
public:
    ArchiveWriter(ConvertJob& job, std::map<std::string, souls::Table> tables)
        : job_(job), tables_(std::move(tables)) {}

    /// Nothing if it stays as it is.
    Result<std::optional<std::string>> rewrite(const Bytes& file, const std::string& name,
                                               std::size_t depth) {
        const FileKind kind = recognise(file.view);
        if (tables_.empty() || depth > 2 * limits::archive_depth) {
            return std::nullopt;
        }
        if (kind == FileKind::dcx) {
            const Result<Bytes> inner = souls::unpack_dcx(file.view, bytes_left_);
            bytes_left_ -= inner ? inner->view.size() : 0;
            Rewritten changed = inner ? rewrite(*inner, name, depth + 1) : std::nullopt;
            return changed && *changed ? Rewritten(souls::pack_dcx(**changed, file.view)) : changed;
        }
        if (kind == FileKind::binder) {
            return rewrite_members(file, depth);
        }
        const auto table = tables_.find(fold_name(name.substr(0, name.find('.', 1))));
        if (table == tables_.end() || (kind != FileKind::param && !name.ends_with(".param"))) {
            return std::nullopt;
        }
        return replacement(file, tables_.extract(table).mapped());
    }

    [[nodiscard]] Result<> check_all_placed(const Archive& archive) const {
        if (tables_.empty()) {
            return {};
        }
        const souls::Table& table = tables_.begin()->second;
        return fail(table.source, fmt::format("{} has no table {}", archive.source, table.name),
                    "name the file after a table of the archive, or give the name with --table");
    }

private:
    using Rewritten = Result<std::optional<std::string>>;

    /// From the last, which is the one that is read if two have one name.
    Rewritten rewrite_members(const Bytes& file, std::size_t depth) {
        const Result<souls::Binder> binder = souls::read_binder(file);
        std::map<std::size_t, std::string> changed;
        for (std::size_t index = binder ? binder->members.size() : 0; index-- > 0;) {
            const auto& [name, bytes] = binder->members[index];
            Rewritten member = bytes ? rewrite(*bytes, name, depth + 1) : std::nullopt;
            if (!member) {
                return member;
            }
            if (*member) {
                changed[index] = std::move(**member);
            }
        }
        return changed.empty() ? std::nullopt : Rewritten(souls::replace_members(file.view, changed));
    }

    Rewritten replacement(const Bytes& member, const souls::Table& table) {
        const souls::Param& param = *table.param;
        const Result<souls::Param> original = souls::read_param(member);
        if (original && (original->wide_offsets != param.wide_offsets ||
                         (original->rows.size() > 1 && !param.fits(original->row_size)))) {
            return fail(table.source,
                        fmt::format("its {} is not laid out as that of the archive", table.name),
                        "give a table of the same game and version, or carry the rows over as CSV");
        }
        return souls::write_param(param)
            .map_error([&](const Problem& problem) { return within(table.name, problem); })
            .map([&](std::string bytes) {
                note_changes(job_, table, original.value_or(souls::Param{}));
                return bytes != member.view ? std::optional(std::move(bytes)) : std::nullopt;
            });
    }

    ConvertJob& job_;
    std::map<std::string, souls::Table> tables_; ///< By their folded names, until they are placed.
    std::size_t bytes_left_ = limits::file_bytes;
};

bool comes_from(const souls::Table& table, const Archive& archive) {
    return table.source == archive.source || table.source.starts_with(archive.source + ", ");
}

/// The tables that are not simply the archive's own.
Result<std::map<std::string, souls::Table>> tables_to_place(ConvertJob& job, const Archive& archive) {
    std::map<std::string, souls::Table> tables;
    for (const souls::Table* source : job.state.all<souls::Table>()) {
        Result<souls::Table> table = job.patches.write(*source, job.warnings);
        if (!table || (!table->param && !comes_from(*table, archive))) {
            return tl::unexpected(table ? table->param.error() : table.error());
        }
        if (table->text) {
            return fail(table->source, fmt::format("{} has no table {}", archive.source, table->name),
                        "name the file after a table of the archive, or give the name with --table");
        }
        if (table->param && (table->param->edits || !comes_from(*table, archive))) {
            tables.emplace(fold_name(table->name), std::move(*table));
        }
    }
    return tables;
}

/// The first that has tables, or else the first.
const Archive* container(const Sources::State& state) {
    for (const Archive& archive : state.archives) {
        if (archive.has_tables) {
            return &archive;
        }
    }
    return state.archives.empty() ? nullptr : &state.archives.front();
}

/// A table from text alone has no header, so that comes from its game or its definition.
Result<souls::Param> header_for(const ConvertJob& job, const souls::Table& table,
                                const ExchangeFields& fields) {
    constexpr std::uint16_t shared_format = 201; // By Bloodborne and Dark Souls 3.
    const souls::Param& param = *table.param;
    const souls::Paramdef* def = definition_for_text(job.state, table);
    const bool game_is_sure =
        fields.game != 0 && table.known()->role != souls::Role::behavior; // Alike in all.
    if (!fields.is_complete ||
        (param.wide_offsets && !game_is_sure && def->format_version <= shared_format)) {
        return fail(table.source, fmt::format("text does not tell how the game stores {}", table.name),
                    fields.is_complete
                        ? "give the game's own table before it"
                        : "give the game's own table before it, or the definitions with --defs");
    }
    using enum souls::Generation;
    const souls::Generation wide = game_is_sure && (fields.game & souls::bloodborne) != 0 ? second : third;
    return souls::empty_param(param.type, def != nullptr ? def->data_version : param.data_version,
                              param.wide_offsets ? wide : first);
}

Result<souls::Param> stored_form(ConvertJob& job, const souls::Table& table) {
    const ExchangeFields fields = exchange_fields(job.state, table);
    const std::size_t size = table.text->stored_size;
    return header_for(job, table, fields).and_then([&](const souls::Param& empty) -> Result<souls::Param> {
        for (const auto& [name, slot] : table.text->columns.fields) {
            if (slot.offset >= size) {
                return fail(
                    table.source, fmt::format("the game's {} has no column '{}'", table.name, name),
                    "take it out, or give the game's own table before it and the definitions with --defs");
            }
        }
        if (souls::mask_of(table.text->columns.fields, size, false) !=
            souls::mask_of(fields.layout.fields, size, false)) {
            job.warnings.push_back({table.source, "the columns that it lacks take their defaults",
                                    "to keep the game's values, give the game's own table before it"});
        }
        souls::ParamEditor editor(empty, size);
        for (const souls::Param::Row& row : table.param->rows) {
            if (!editor.rename(editor.add(row.id, std::string(row.data)), table.row_name(row))) {
                return tl::unexpected(within(fmt::format("{}, {} {}", table.source, table.name, row.id),
                                             souls::unfit_name(empty)));
            }
        }
        return std::move(editor).finish();
    });
}

} // namespace

Result<std::string> write_archive(ConvertJob& job, bool is_packed) {
    const Archive* archive = container(job.state);
    if (archive == nullptr) {
        return fail(job.request.file_name, "no source is an archive to put the tables in",
                    "give the game's archive first");
    }
    const bool was_packed = recognise(archive->file.view) == FileKind::dcx;
    Result<Bytes> plain =
        was_packed ? souls::unpack_dcx(archive->file.view, limits::file_bytes) : archive->file;
    if (plain && recognise(plain->view) == FileKind::param) {
        return is_packed ? write_loose_param(job, true)
                         : fail(archive->source, "it holds one table, and no archive", "write a .param file");
    }
    return check_targets(job,
                         [&](const auto& known) { return table_named(job.state, known.name) != nullptr; })
        .and_then([&] { return plain; })
        .and_then([&](const Bytes& /*bytes*/) { return tables_to_place(job, *archive); })
        .and_then([&](std::map<std::string, souls::Table> tables) -> Result<std::string> {
            ArchiveWriter writer(job, std::move(tables));
            const Result<std::optional<std::string>> changed = writer.rewrite(*plain, "", 0);
            if (const Result<> placed =
                    changed.and_then([&](const auto&) { return writer.check_all_placed(*archive); });
                !placed) {
                return tl::unexpected(placed.error().place.empty() ? within(archive->source, placed.error())
                                                                   : placed.error());
            }
            if (!*changed && is_packed == was_packed) {
                return std::string(archive->file.view);
            }
            const std::string_view bytes = *changed ? std::string_view(**changed) : plain->view;
            return is_packed ? souls::pack_dcx(bytes, was_packed ? archive->file.view : "")
                             : std::string(bytes);
        });
}

Result<std::string> write_loose_param(ConvertJob& job, bool is_packed) {
    return chosen_table(job).and_then([&](const souls::Table& table) {
        if (!table.text) {
            note_changes(job, table, souls::read_param(table.param->file).value());
        }
        return (table.text ? stored_form(job, table) : table.param)
            .and_then([&](const souls::Param& param) {
                return souls::write_param(param).map_error(
                    [&](const Problem& problem) { return within(table.name, problem); });
            })
            .and_then([&](std::string bytes) -> Result<std::string> {
                const auto wrapper = std::ranges::find(job.state.archives, table.source, &Archive::source);
                return is_packed ? souls::pack_dcx(
                                       bytes, wrapper != job.state.archives.end() ? wrapper->file.view : "")
                                 : std::move(bytes);
            });
    });
}

} // namespace riposte::formats
