#include "formats/stack/texts.hpp"

#include "formats/stack/patch_writer.hpp"
#include "formats/stack/text_rows.hpp"

namespace riposte::formats {
namespace {

using souls::Layout;
using State = Sources::State;

/// The table keeps its place before the TOML files, so they must give up the fields that the text changes.
void override_patches(std::span<State::Layer> between, const souls::Table& before, const souls::Table& after,
                      const ExchangeFields& fields) {
    souls::Regulation old_rows({&before});
    souls::Regulation new_rows({&after});
    for (State::Layer& layer : between) {
        auto* file = std::get_if<ContentFile>(&layer);
        for (Patch& patch :
             file != nullptr && fields.game != 0 ? std::span(file->patches) : std::span<Patch>()) {
            const auto old_row = old_rows.row(before.name, patch.id);
            if (!old_row || patch.table != before.known()->content_table) {
                continue;
            }
            const std::string_view now = new_rows.row(after.name, patch.id)->row->data;
            for (const souls::BuiltInColumn& column : fields.built_in) {
                if (!souls::same_cell(old_row->row->data, now, column.slot)) {
                    std::erase_if(patch.values, [&](const Patch::Value& given) {
                        return given.field->name == column.field;
                    });
                    std::erase_if(patch.game_values,
                                  [&](const Patch::GameValue& given) { return given.column == column.name; });
                }
            }
        }
    }
}

/// The rest of a TOML table's rows stands in that file under our names.
souls::Table with_our_rows(const State& state, const ContentFile& file, souls::Table table,
                           const ExchangeFields& fields) {
    if (table.text) {
        std::vector<Layout::Field>& listed = table.text->columns.fields;
        std::erase_if(listed, [&](const Layout::Field& column) {
            return std::ranges::any_of(fields.layout.fields, [&](const Layout::Field& field) {
                return field.slot.overlaps(column.slot);
            });
        });
        listed.insert(listed.begin(), fields.layout.fields.begin(), fields.layout.fields.end());
    }
    return PatchWriter(state, {&file}).write_what_fits(std::move(table));
}

/// The last table of each name among the first `count` layers, and its place.
std::map<std::string, std::size_t> tables_before(const State& state, std::size_t count) {
    std::map<std::string, std::size_t> places;
    for (std::size_t place = 0; place < count; ++place) {
        if (const auto* table = std::get_if<souls::Table>(&state.layers[place])) {
            places[table->name] = place;
        }
    }
    return places;
}

/// True if it adds a layer.
Result<bool> apply_text(State& state, const State::Text& text, std::size_t place) {
    for (const Problem& mistake : text.table.mistakes) {
        if (const Result<> tolerated = state.tolerate(tl::unexpected(within(text.source, mistake)));
            !tolerated) {
            return tl::unexpected(tolerated.error());
        }
    }
    const std::map<std::string, std::size_t> places = tables_before(state, place);
    std::vector<const souls::Table*> earlier;
    earlier.reserve(places.size());
    for (const auto& [name, at] : places) {
        earlier.push_back(&std::get<souls::Table>(state.layers[at]));
    }
    Result<TextMatch> match = match_text(text.table, {text.file_name, text.chosen_table}, earlier, state);
    if (!match) {
        return tl::unexpected(within(text.source, match.error()));
    }
    const auto old = places.find(match->table.name);
    const bool is_new = old == places.end();
    if (!is_new && !std::get<souls::Table>(state.layers[old->second]).param) {
        return tl::unexpected(std::get<souls::Table>(state.layers[old->second]).param.error());
    }
    if (is_new && match->known_columns() == 0 && text.table.table.empty() &&
        std::ranges::any_of(earlier, [](const souls::Table* table) { return !table->text; })) {
        return fail(
            text.source, "neither its columns nor its name are those of a table",
            "name the file after its table, or give the name with --table, and the definitions with --defs");
    }
    const ExchangeFields fields = match->fields;
    Result<souls::Table> table = write_text_rows(state, text, std::move(*match), is_new);
    if (table && !text.table.table.empty() && table->known() != nullptr &&
        table->known()->is_written_as_ours()) {
        table = with_our_rows(state, std::get<ContentFile>(state.layers[place]), std::move(*table), fields);
    }
    return table.map([&](souls::Table& changed) {
        if (is_new) {
            state.layers.emplace(state.layers.begin() + static_cast<std::ptrdiff_t>(place),
                                 std::move(changed));
        } else {
            auto& before = std::get<souls::Table>(state.layers[old->second]);
            if (before.known() != nullptr) {
                override_patches(std::span(state.layers).first(place).subspan(old->second), before, changed,
                                 fields);
            }
            before = std::move(changed);
        }
        return is_new;
    });
}

} // namespace

Result<> apply_texts(State& state) {
    std::size_t added = 0;
    for (State::Text& waiting : state.waiting) {
        const State::Text text = std::move(waiting);
        const Result<bool> applied = apply_text(state, text, text.place + added);
        if (!applied && text.was_asked_for) {
            return tl::unexpected(applied.error());
        }
        if (!applied) {
            state.lost.push_back(applied.error());
        }
        added += applied.value_or(false) ? 1 : 0;
    }
    return {};
}

} // namespace riposte::formats
