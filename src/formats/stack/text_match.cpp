#include "formats/stack/text_match.hpp"

#include "content/names.hpp"

#include <fmt/format.h>

#include <set>

namespace riposte::formats {
namespace {

using souls::Layout;
using Columns = std::vector<std::optional<Layout::Field>>;

/// Exact names first, since Dark Souls 3 has two that differ only in case. Each field is taken once, so the
/// second column of a name gets the second field of that name.
Columns bind_by_name(const std::vector<std::string>& columns, const ExchangeFields& fields) {
    std::multimap<std::string, const Layout::Field*> by_name;
    for (const auto* list : {&fields.layout.fields, &fields.other_names}) {
        for (const Layout::Field& field : *list) {
            by_name.emplace(fold_name(souls::without_repeat(field.name)), &field);
        }
    }
    Columns bound(columns.size());
    std::set<std::size_t> taken;
    for (const bool exactly : {true, false}) {
        for (std::size_t index = 0; index < columns.size(); ++index) {
            const std::string& column = columns[index];
            auto [next, end] = by_name.equal_range(fold_name(souls::without_repeat(column)));
            for (; next != end && !bound[index]; ++next) {
                const Layout::Field& field = *next->second;
                if ((!exactly || field.name == column) && taken.insert(field.slot.first_bit()).second) {
                    bound[index] = field;
                }
            }
        }
    }
    return bound;
}

/// For a text without a header, or with Yapped's titles in place of names. Padding may be left out.
std::optional<Columns> bind_by_place(const Columns& by_name, const Layout& layout) {
    Columns bound(layout.fields.begin(), layout.fields.end());
    if (bound.size() != by_name.size()) {
        std::erase_if(bound,
                      [](const auto& field) { return field->slot.storage == souls::Storage::padding; });
    }
    const auto agree = [](const auto& named, const auto& placed) {
        return !named || named->slot.overlaps(placed->slot);
    };
    return std::ranges::equal(by_name, bound, agree) ? std::optional(bound) : std::nullopt;
}

/// How many of the fields that Riposte knows of a table the text has.
double share_of(const TextMatch& match, const std::vector<Layout::Field>& fields) {
    std::set<std::size_t> present;
    for (const std::optional<Layout::Field>& column : match.columns) {
        if (column) {
            present.insert(column->slot.first_bit());
        }
    }
    const auto is_present = [&](const Layout::Field& field) {
        return present.contains(field.slot.first_bit());
    };
    return static_cast<double>(std::ranges::count_if(fields, is_present)) /
           static_cast<double>(std::max<std::size_t>(fields.size(), 1));
}

class Matcher {
public:
    Matcher(const TextTable& text, TextHints hints, const Sources::State& state)
        : text_(text), hints_(hints), state_(state) {}

    Result<TextMatch> run(std::span<const souls::Table* const> earlier) {
        for (const souls::Table* table : earlier) {
            if (table->param) {
                consider(*table);
            }
        }
        consider_built_in(earlier);
        consider_defined(earlier);
        return choose_name().map([&](const std::string& name) {
            TextMatch* best = nullptr;
            for (TextMatch& match : matches_) {
                if (same_name(match.table.name, name) &&
                    (best == nullptr || match.known_columns() > best->known_columns())) {
                    best = &match;
                }
            }
            return best != nullptr ? std::move(*best) : match_with(souls::text_table(name, "", 0));
        });
    }

private:
    [[nodiscard]] TextMatch match_with(const souls::Table& table) const {
        TextMatch match{table, exchange_fields(state_, table)};
        match.columns = bind_by_name(text_.columns, match.fields);
        for (std::size_t index = 0; index < text_.columns.size() && match.fields.is_complete; ++index) {
            const std::string& title = text_.columns[index];
            if (!match.columns[index] && (title.empty() || title.find(' ') != std::string::npos)) {
                match.columns = bind_by_place(match.columns, match.fields.layout).value_or(match.columns);
                break;
            }
        }
        return match;
    }

    void consider(const souls::Table& table) {
        if (text_.table.empty() || same_name(text_.table, table.name)) {
            matches_.push_back(match_with(table));
        }
    }

    void consider_built_in(std::span<const souls::Table* const> earlier) {
        for (const std::string_view name : souls::tables_of_type("")) {
            if (std::ranges::none_of(
                    earlier, [&](const souls::Table* table) { return same_name(table->name, name); })) {
                std::ranges::for_each(souls::text_tables(name),
                                      [&](const souls::Table& table) { consider_game(table); });
            }
        }
    }

    /// Later games share many names with the melee of Dark Souls 3, but not their types or their meanings.
    void consider_game(const souls::Table& table) {
        constexpr double nearly_all = 0.96;
        const souls::Games game = table.text->game;
        if (!text_.game.empty() && !same_name(text_.game, souls::game_name(game))) {
            return;
        }
        const std::size_t before = matches_.size();
        consider(table);
        if (matches_.size() > before && text_.game.empty() && (game & souls::ds3_melee) != 0 &&
            share_of(matches_.back(), souls::layout_of(matches_.back().fields.built_in).fields) <
                nearly_all) {
            matches_.pop_back();
        }
    }

    /// Tables that only a definition tells of.
    void consider_defined(std::span<const souls::Table* const> earlier) {
        for (const auto& [source, def] : state_.definitions) {
            const std::vector<std::string_view> names = souls::tables_of_type(def.type);
            const std::string name = names.empty() ? own_name() : std::string(names.front());
            const auto is_its = [&](const souls::Table* table) {
                return same_name(table->name, name) ||
                       (!table->text && table->param && table->param->type == def.type);
            };
            if (def.layout().row_size > souls::largest_row || std::ranges::any_of(earlier, is_its) ||
                (!names.empty() &&
                 !souls::Table{.name = std::string(names.front())}.known()->is_for_melee())) {
                continue;
            }
            souls::Table table = souls::text_table(name, def.type, def.layout().row_size);
            table.param->data_version = def.data_version;
            table.param->wide_offsets = def.has_wide_offsets();
            const std::size_t before = matches_.size();
            consider(table);
            if (matches_.size() > before && matches_.back().known_columns() < text_.columns.size()) {
                matches_.pop_back();
            }
        }
    }

    /// It has most of the table's columns. Spells, items and behaviours share those that are built in, so
    /// each needs one more.
    [[nodiscard]] bool is_strong(const TextMatch& match) const {
        constexpr double most = 0.8;
        static const std::map<souls::Role, std::string_view> marks{
            {souls::Role::spell, "slotLength"},
            {souls::Role::item, "goodsType"},
            {souls::Role::behavior, "behaviorJudgeId"}};
        const souls::KnownTable* known = match.table.known();
        const auto mark =
            known != nullptr && !match.fields.is_complete ? marks.find(known->role) : marks.end();
        const auto is_mark = [&](const std::string& column) { return same_name(column, mark->second); };
        return share_of(match, match.fields.layout.fields) >= most &&
               (mark == marks.end() || std::ranges::any_of(text_.columns, is_mark));
    }

    /// An earlier text of a table that is not built in. Many tables share their columns, so only a name
    /// tells.
    [[nodiscard]] static bool is_only_named(const souls::Table& table) {
        return table.text && table.param->edits && table.known() == nullptr;
    }

    /// The tables that know the most of its columns, of those for which `qualifies` holds, and all of their
    /// type.
    template <class Qualifies> [[nodiscard]] std::set<std::string> leaders(Qualifies qualifies) const {
        std::set<std::string> names;
        std::size_t most = 1;
        for (const TextMatch& match : matches_) {
            if (match.known_columns() >= most && !is_only_named(match.table) && qualifies(match)) {
                if (std::exchange(most, match.known_columns()) < match.known_columns()) {
                    names.clear();
                }
                names.insert(match.table.name);
                if (const souls::KnownTable* known = match.table.known()) {
                    for (const std::string_view twin : souls::tables_of_type(known->type)) {
                        names.emplace(twin);
                    }
                }
            }
        }
        return names;
    }

    /// The longest of the names that the file's name has in it, or else the one that the user chose.
    [[nodiscard]] std::string hinted(const std::set<std::string>& names) const {
        std::string best;
        for (const std::string& name : names) {
            best = name.size() > best.size() && souls::mentions(hints_.file_name, name) ? name : best;
        }
        const auto chosen = std::ranges::find_if(
            names, [&](const std::string& name) { return same_name(name, hints_.chosen); });
        return best.empty() && chosen != names.end() ? *chosen : best;
    }

    [[nodiscard]] Result<std::string> choose_name() const {
        if (!text_.table.empty()) {
            return text_.table;
        }
        std::set<std::string> all;
        for (const TextMatch& match : matches_) {
            all.insert(match.table.name);
        }
        std::set<std::string> names = leaders([&](const TextMatch& match) { return is_strong(match); });
        const bool is_sure = !names.empty();
        if (!is_sure) {
            names = leaders(
                [&](const TextMatch& match) { return match.known_columns() == text_.columns.size(); });
        }
        std::string named = hinted(is_sure ? names : all);
        // A few columns of a table whose fields are not all known can look like those of another.
        if (!named.empty() && (names.size() != 1 || same_name(named, hints_.file_name))) {
            return named;
        }
        if (names.empty()) { // A column may be misspelt.
            names = leaders([&](const TextMatch& match) {
                return match.fields.is_complete && 2 * match.known_columns() >= text_.columns.size();
            });
        }
        if (names.size() > 1) {
            return fail("", fmt::format("it could be {}", fmt::join(names, " or ")),
                        "name the file after its table, or give the name with --table");
        }
        return names.empty() ? own_name() : *names.begin();
    }

    /// Of a table that is neither built in nor among the sources.
    [[nodiscard]] std::string own_name() const {
        if (!text_.table.empty()) {
            return text_.table;
        }
        return souls::loose_table_name("", hints_.file_name, "");
    }

    const TextTable& text_;
    TextHints hints_;
    const Sources::State& state_;
    std::vector<TextMatch> matches_;
};

} // namespace

std::size_t TextMatch::known_columns() const {
    return static_cast<std::size_t>(
        std::ranges::count_if(columns, [](const auto& column) { return column.has_value(); }));
}

Result<TextMatch> match_text(const TextTable& text, TextHints hints,
                             std::span<const souls::Table* const> earlier, const Sources::State& state) {
    return Matcher(text, hints, state).run(earlier);
}

} // namespace riposte::formats
