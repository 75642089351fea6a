// Writes the sources as one TOML file: game tables under [table.NAME], and the rest as our own rows.

#include "content/lookup.hpp"
#include "formats/assemble/assemble.hpp"
#include "formats/convert/writers.hpp"
#include "formats/csv/cells.hpp"
#include "formats/toml/writer.hpp"

#include <riposte/formats/toml.hpp>

#include <fmt/format.h>
#include <stb_image_write.h>

#include <set>

namespace riposte::formats {
namespace {

using souls::Layout;

std::string toml_key(std::string_view name) {
    const auto is_bare = [](unsigned char letter) {
        return letter < 0x80 && (std::isalnum(letter) != 0 || letter == '_');
    };
    if (name == "id" || name == "name") { // Those are the row's own.
        return toml_string(std::string(name) + "#1");
    }
    return !name.empty() && std::ranges::all_of(name, is_bare) ? std::string(name) : toml_string(name);
}

std::string toml_cell(std::string_view row, const souls::Slot& slot) {
    if (slot.storage == souls::Storage::f32 && slot.count == 1) {
        return toml_number(static_cast<float>(souls::read_number(row, slot)));
    }
    const std::string text = csv::cell_text(row, slot);
    return slot.is_text() || slot.is_real() || text.starts_with('[') ? toml_string(text) : text;
}

/// Joins "a.x = 1" and "a.y = 2" to "a = { x = 1, y = 2 }". That is shorter, and quicker to parse.
void append_grouped(const std::vector<std::string>& lines, std::string& text) {
    std::map<std::string_view, std::vector<std::string_view>> groups;
    for (const std::string_view line : lines) {
        if (const std::size_t dot = line.find_first_of(". "); line[dot] == '.') {
            groups[line.substr(0, dot)].push_back(trim(line.substr(dot + 1)));
        } else {
            text += line;
        }
    }
    for (const auto& [group, entries] : groups) {
        text += fmt::format("{} = {{ {} }}\n", group, fmt::join(entries, ", "));
    }
}

class GameTableWriter {
public:
    GameTableWriter(ConvertJob& job, const souls::Table& table, std::vector<Layout::Field> fields,
                    std::string& text)
        : table_(table), fields_(std::move(fields)), text_(text) {
        const ExchangeFields exchange = exchange_fields(job.state, table);
        text_ += fmt::format("\n[table.{}]\n", toml_key(table.name));
        const souls::KnownTable* known = table.known();
        if (exchange.game != 0 && known != nullptr &&
            known->role != souls::Role::behavior) { // Those are alike in all.
            text_ += fmt::format("game = {}\n", toml_string(souls::game_name(exchange.game)));
        }
        if (known != nullptr && known->is_written_as_ours()) {
            // Without melee, as a table is imported whole.
            codec_ = souls::RowCodec::of(*known, exchange.game & ~souls::ds3_melee, context_of(job.state));
        }
        if (codec_) {
            new_row_ = new_row(table, exchange);
            for (const PatchWriter::Target& target : job.patches.targets()) {
                if (target.table == known) {
                    patches_.emplace(target.id, target.patch);
                }
            }
        }
        for (const auto& [name, slot] : fields_) {
            keys_.push_back(toml_key(name));
            is_covered_.push_back(codec_ && codec_->covers(slot));
        }
    }

    void write_rows() {
        std::set<DefId> ids{no_def};
        for (const souls::Param::Row& row : table_.param->rows) {
            // Our own tables have one row of each id.
            const bool is_ours = codec_ && ids.insert(row.id).second;
            text_ += is_ours ? fmt::format("\n[[{}]]\n", table_.known()->content_table)
                             : fmt::format("\n[[table.{}.row]]\n", toml_key(table_.name));
            text_ += fmt::format("id = {}\n", row.id);
            if (const std::string name = table_.row_name(row); !name.empty()) {
                text_ += fmt::format("name = {}\n", toml_string(name));
            }
            is_ours ? write_ours(row) : write_theirs(row);
        }
    }

private:
    /// Under "stored" come the cells that our fields do not give back.
    void write_ours(const souls::Param::Row& row) {
        std::vector<Patch::Value> values = codec_->read(row.data);
        std::string given_back = new_row_;
        std::ignore = codec_->write(values, given_back);
        for (auto [next, end] = patches_.equal_range(row.id); next != end; ++next) {
            for (const Patch::Value& given : next->second->values) {
                const auto same = std::ranges::find(values, given.index, &Patch::Value::index);
                (same != values.end() ? *same : values.emplace_back()) = given;
            }
        }
        std::vector<std::string> lines;
        lines.reserve(values.size());
        for (const Patch::Value& given : values) {
            lines.push_back(toml_line(*given.field, given.value()));
        }
        append_grouped(lines, text_);
        if (const std::vector<std::string> stored = stored_cells(row, given_back); !stored.empty()) {
            text_ += fmt::format("stored = {{ {} }}\n", fmt::join(stored, ", "));
        }
    }

    void write_theirs(const souls::Param::Row& row) {
        for (const std::string& cell : stored_cells(row, {})) {
            text_.append(cell).push_back('\n');
        }
    }

    [[nodiscard]] std::vector<std::string> stored_cells(const souls::Param::Row& row,
                                                        std::string_view given_back) const {
        const std::string zeros(row.data.size(), '\0');
        std::vector<std::string> cells;
        for (std::size_t index = 0; index < fields_.size(); ++index) {
            const souls::Slot& slot = fields_[index].slot;
            const bool is_implied =
                !given_back.empty() && is_covered_[index]
                    ? souls::same_cell(row.data, given_back, slot)
                    : slot.storage == souls::Storage::padding && souls::same_cell(row.data, zeros, slot);
            if (!is_implied) {
                cells.push_back(keys_[index] + " = " + toml_cell(row.data, slot));
            }
        }
        return cells;
    }

    const souls::Table& table_;
    std::vector<Layout::Field> fields_;
    std::string& text_;
    std::vector<std::string> keys_;
    std::vector<bool> is_covered_;
    std::unique_ptr<souls::RowCodec> codec_; ///< Null unless its rows are written with our fields.
    std::string new_row_;
    std::multimap<DefId, const Patch*> patches_; ///< They may give fields that the game lacks.
};

Result<> append_table(ConvertJob& job, const souls::Table& source, std::string& text) {
    const bool is_ours = source.known() != nullptr && source.known()->is_written_as_ours() && source.game();
    return source.param
        .and_then([&](const auto& /*param*/) {
            return is_ours ? job.patches.write_what_fits(source) : job.patches.write(source, job.warnings);
        })
        .and_then([&](const souls::Table& table) {
            return written_fields(job, table).map([&](std::vector<Layout::Field> fields) {
                GameTableWriter(job, table, std::move(fields), text).write_rows();
            });
        });
}

Result<> append_tables(ConvertJob& job, std::string& text) {
    std::vector<std::string_view> opaque;
    for (const souls::Table* table : job.state.all<souls::Table>()) {
        const bool is_edited =
            table->known() != nullptr &&
            std::ranges::count(job.patches.targets(), table->known(), &PatchWriter::Target::table) != 0;
        if (!is_edited && !table->text && job.state.all<souls::Table>().size() > 1 &&
            (!table->param || exchange_fields(job.state, *table).layout.fields.empty())) {
            opaque.push_back(table->name);
        } else if (Result<> added = append_table(job, *table, text); !added) {
            return added;
        }
    }
    if (!opaque.empty()) {
        job.warnings.push_back({job.request.file_name,
                                fmt::format("it leaves out {} tables whose fields are not known, such as {}",
                                            opaque.size(), opaque.front()),
                                "give the game's definitions with --defs"});
    }
    return {};
}

Result<std::string> png_of(const Image& image) {
    std::string bytes;
    const auto take = [](void* file, void* data, int size) {
        static_cast<std::string*>(file)->append(static_cast<const char*>(data), size);
    };
    if (stbi_write_png_to_func(take, &bytes, static_cast<int>(image.width), static_cast<int>(image.height), 4,
                               image.texels.data(), 0) == 0) {
        return fail("", "there is not enough memory to write its image");
    }
    return bytes;
}

/// The images go into a folder beside the file, which is named after it.
Result<> add_pictures(ConvertJob& job, std::vector<SpriteSheetDef>& sheets) {
    const std::string& file = job.request.file_name;
    const std::string folder = file.substr(0, file.rfind('.')) + ".sprites";
    for (SpriteSheetDef& sheet : sheets) {
        std::string stem = sheet.name.substr(sheet.name.rfind('/') + 1, 60);
        std::ranges::replace_if(
            stem, [](unsigned char letter) { return letter >= 0x80 || std::isalnum(letter) == 0; }, '-');
        sheet.files.resize(std::max(sheet.files.size(), sheet.images.size()));
        for (std::size_t index = 0; index < sheet.images.size(); ++index) {
            if (const Image& image = sheet.images[index]; !image.texels.empty()) {
                Result<std::string> png = png_of(image);
                if (!png) {
                    return tl::unexpected(within(row_place("sprite_sheet", sheet), png.error()));
                }
                sheet.files[index] = fmt::format("{}/{}-{}.png", folder, job.result.files.size(), stem);
                job.result.files.push_back({sheet.files[index], std::move(*png)});
            }
        }
    }
    return {};
}

/// All that does not go into a game's table.
Result<std::string> write_our_rows(ConvertJob& job) {
    const std::string& wanted = job.request.table;
    std::vector<Problem> warnings;
    const bool has_game_tables = !job.state.all<souls::Table>().empty();
    Result<Content> content = assemble(job.state, Content{}, has_game_tables ? warnings : job.warnings);
    if (!content) {
        return tl::unexpected(content.error());
    }
    std::vector<std::string_view> names{"rules"};
    for_each_table(*content, [&](std::string_view table, auto& rows) {
        names.push_back(table);
        if (first_game_table(job.state, table) || (!wanted.empty() && !same_name(wanted, table))) {
            rows.clear();
        }
    });
    if (!wanted.empty() &&
        std::ranges::none_of(names, [&](std::string_view name) { return same_name(name, wanted); })) {
        std::ranges::transform(job.state.all<souls::Table>(), std::back_inserter(names), &souls::Table::name);
        return missing("", "table", wanted, names);
    }
    if (!wanted.empty() && !same_name(wanted, "rules")) {
        content->rules = {};
    }
    return add_pictures(job, content->sprite_sheets).and_then([&] { return write_toml(*content); });
}

} // namespace

Result<std::string> write_toml_file(ConvertJob& job) {
    if (const souls::Table* table =
            job.request.table.empty() ? nullptr : table_named(job.state, job.request.table)) {
        std::string text(toml_heading);
        return append_table(job, *table, text).map([&] { return std::move(text); });
    }
    if (const std::vector<const Timelines*> timelines = job.state.all<Timelines>(); !timelines.empty()) {
        return fail(timelines.front()->source, "a game's timelines cannot be written as TOML",
                    "leave the file out");
    }
    for (const PatchWriter::Target& target : job.patches.targets()) {
        if (first_game_table(job.state, target.patch->table) &&
            table_named(job.state, target.table->name) == nullptr) {
            return fail(target.place(),
                        fmt::format("it belongs to {}, which no source has", target.table->name),
                        "give that table too");
        }
    }
    return write_our_rows(job).and_then([&](std::string text) {
        return (job.request.table.empty() ? append_tables(job, text) : Result<>{}).map([&] {
            return std::move(text);
        });
    });
}

} // namespace riposte::formats
