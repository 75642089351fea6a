#include "formats/stack/texts.hpp"

#include "content/names.hpp"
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

/// The places of the tables that lie before a text: the last of each name.
class EarlierTables {
public:
    explicit EarlierTables(const State& state) : layers_(state.layers) {}

    void advance_to(std::size_t place) {
        for (; passed_ < place; ++passed_) {
            if (const auto* table = std::get_if<souls::Table>(&layers_[passed_])) {
                (table->text ? stored_ : from_text_).erase(key_of(table->name));
                (table->text ? from_text_ : stored_)[key_of(table->name)] = passed_;
            }
        }
    }

    [[nodiscard]] std::optional<std::size_t> place_of(const std::string& name) const {
        const Key key = key_of(name);
        const Places& places = stored_.contains(key) ? stored_ : from_text_;
        return places.contains(key) ? std::optional(places.at(key)) : std::nullopt;
    }

    /// A text that names its table has nothing to do with the other texts.
    [[nodiscard]] std::vector<const souls::Table*> candidates_for(const TextTable& text) const {
        std::vector<const souls::Table*> tables;
        const auto add = [&](const auto& entry) {
            tables.push_back(&std::get<souls::Table>(layers_[entry.second]));
        };
        std::ranges::for_each(stored_, add);
        const std::string name = fold_name(text.table);
        for (auto next = from_text_.lower_bound({name, ""});
             next != from_text_.end() && (text.table.empty() || next->first.first == name); ++next) {
            add(*next);
        }
        std::ranges::sort(tables, {}, &souls::Table::name);
        return tables;
    }

private:
    using Key = std::pair<std::string, std::string>;
    using Places = std::map<Key, std::size_t>;

    static Key key_of(const std::string& name) { return {fold_name(name), name}; }

    const std::vector<State::Layer>& layers_;
    std::size_t passed_ = 0;
    Places stored_;
    Places from_text_;
};

/// True if it adds a layer.
Result<bool> apply_text(State& state, const State::Text& text, std::size_t place, EarlierTables& tables) {
    for (const Problem& mistake : text.table.mistakes) {
        if (const Result<> tolerated = state.tolerate(tl::unexpected(within(text.source, mistake)));
            !tolerated) {
            return tl::unexpected(tolerated.error());
        }
    }
    tables.advance_to(place);
    const std::vector<const souls::Table*> earlier = tables.candidates_for(text.table);
    Result<TextMatch> match = match_text(text.table, {text.file_name, text.chosen_table}, earlier, state);
    if (!match) {
        return tl::unexpected(within(text.source, match.error()));
    }
    const std::optional<std::size_t> old = tables.place_of(match->table.name);
    const bool is_new = !old;
    if (!is_new && !std::get<souls::Table>(state.layers[*old]).param) {
        return tl::unexpected(std::get<souls::Table>(state.layers[*old]).param.error());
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
            auto& before = std::get<souls::Table>(state.layers[*old]);
            if (before.known() != nullptr) {
                override_patches(std::span(state.layers).first(place).subspan(*old), before, changed, fields);
            }
            before = std::move(changed);
        }
        return is_new;
    });
}

} // namespace

Result<> apply_texts(State& state) {
    EarlierTables tables(state);
    std::size_t added = 0;
    for (State::Text& waiting : state.waiting) {
        const State::Text text = std::move(waiting);
        const Result<bool> applied = apply_text(state, text, text.place + added, tables);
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
