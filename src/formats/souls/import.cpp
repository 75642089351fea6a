#include "formats/souls/import.hpp"

#include <fmt/format.h>

namespace riposte::formats::souls {
namespace {

template <class Def> std::string stored_text(const Def& def, const Field<Def>& field) {
    const FieldValue value = field.get(def);
    if (const auto* choice = std::get_if<Choice>(&value)) {
        return fmt::format("{} = \"{}\"", field.name, field.choices[choice->index]);
    }
    const auto* real = std::get_if<float>(&value);
    return real != nullptr ? fmt::format("{} = {}", field.name, *real) : "the nearest valid value";
}

/// Reads one column of each row, and counts the values that could not be taken as they are.
template <class Def> class ColumnReader {
public:
    explicit ColumnReader(const Column<Def>& column)
        : column_(&column), field_(field_named<Def>(column.field)) {}

    void read(const Param::Row& row, Def& def, const Context& context) {
        const double value = read_number(row.data, column_->slot);
        if (field_ == nullptr) {
            is_ignored_ = is_ignored_ || value != column_->idle;
        } else if (!column_->apply(def, *field_, value, context)) {
            count_fallback(value, def);
        }
    }

    void report(const Table& table, std::vector<Problem>& warnings,
                std::vector<std::string_view>& ignored) const {
        for (const Fallback& fallback : fallbacks_) {
            const std::string rows =
                fallback.rows == 1 ? fmt::format("row {}", fallback.first_row)
                                   : fmt::format("{} rows (first {})", fallback.rows, fallback.first_row);
            warnings.push_back({fmt::format("{}, {}", table.name, column_->name),
                                fmt::format("{} in {} is {}", fallback.value, rows,
                                            field_->choices.empty() ? "out of range" : "of unknown meaning"),
                                "read as " + fallback.stored, WarningKind::table_summary});
        }
        if (is_ignored_) {
            ignored.push_back(column_->name);
        }
    }

private:
    struct Fallback {
        std::string value;
        std::string stored;
        DefId first_row;
        std::size_t rows;
    };

    void count_fallback(double number, const Def& def) {
        constexpr std::size_t most_values = 10; // A damaged table could have another in each row.
        std::string value = fmt::to_string(static_cast<float>(number));
        auto found = std::ranges::find(fallbacks_, value, &Fallback::value);
        if (found != fallbacks_.end()) {
            ++found->rows;
        } else if (fallbacks_.size() < most_values) {
            fallbacks_.push_back({std::move(value), stored_text(def, *field_), def.id, 1});
        } else if (fallbacks_.size() == most_values) {
            fallbacks_.push_back({"another value", "the nearest valid value or the default", def.id, 1});
        } else {
            ++fallbacks_.back().rows;
        }
    }

    const Column<Def>* column_;
    const Field<Def>* field_;
    std::vector<Fallback> fallbacks_;
    bool is_ignored_ = false;
};

template <class Def> std::vector<ColumnReader<Def>> readers_for(Role role, Games game) {
    std::vector<ColumnReader<Def>> readers;
    for (const Column<Def>& column : columns<Def>(role)) {
        if ((column.games & game) != 0) {
            readers.emplace_back(column);
        }
    }
    return readers;
}

template <class Def>
void read_row(std::vector<ColumnReader<Def>>& readers, const Param::Row& row, Def& def,
              const Context& context) {
    for (ColumnReader<Def>& reader : readers) {
        reader.read(row, def, context);
    }
}

/// A spell of the later games has several references. The first that is a bullet counts.
void read_row(std::vector<ColumnReader<ActionDef>>& readers, const Param::Row& row, ActionDef& def,
              const Context& context) {
    for (std::size_t pair = 0; pair < readers.size() && !def.bullet; pair += 2) {
        readers[pair].read(row, def, context);
        readers[pair + 1].read(row, def, context);
    }
}

} // namespace

template <HasColumns Def>
std::vector<Def> import_rows(const Table& table, std::span<const Param::Row> rows, Games game,
                             const Context& context, std::vector<Problem>& warnings) {
    const KnownTable& known = *table.known();
    std::vector<ColumnReader<Def>> readers = readers_for<Def>(known.role, game);
    Def blank;
    if constexpr (std::is_same_v<Def, ActionDef>) {
        blank.side = known.for_npcs ? Side::npc : Side::player;
    }

    std::vector<Def> defs;
    defs.reserve(rows.size());
    for (const Param::Row& row : rows) {
        if (row.id != no_def) {
            Def& def = defs.emplace_back(blank);
            def.id = row.id;
            def.name = table.row_name(row);
            read_row(readers, row, def, context);
        }
    }

    if (defs.size() < rows.size()) {
        warnings.push_back(
            {table.name, "the id -1 means no row, so that row is left out", "give it another id"});
    }
    std::vector<std::string_view> ignored;
    for (const ColumnReader<Def>& reader : readers) {
        reader.report(table, warnings, ignored);
    }
    if (!ignored.empty()) {
        warnings.push_back(
            {table.name,
             fmt::format("some rows use fields that are not simulated: {}", fmt::join(ignored, ", ")), "",
             WarningKind::table_summary});
    }
    return defs;
}

using Rows = std::span<const Param::Row>;
template std::vector<BulletDef> import_rows(const Table&, Rows, Games, const Context&, std::vector<Problem>&);
template std::vector<AttackDef> import_rows(const Table&, Rows, Games, const Context&, std::vector<Problem>&);
template std::vector<ActionDef> import_rows(const Table&, Rows, Games, const Context&, std::vector<Problem>&);
template std::vector<StatusDef> import_rows(const Table&, Rows, Games, const Context&, std::vector<Problem>&);
template std::vector<WeaponDef> import_rows(const Table&, Rows, Games, const Context&, std::vector<Problem>&);
template std::vector<ArmourDef> import_rows(const Table&, Rows, Games, const Context&, std::vector<Problem>&);
template std::vector<FighterDef> import_rows(const Table&, Rows, Games, const Context&,
                                             std::vector<Problem>&);

std::unordered_map<DefId, BulletDef::Seek> import_sights(const Table& table, Games game) {
    std::vector<ColumnReader<BulletDef>> readers = readers_for<BulletDef>(Role::think, game);
    std::unordered_map<DefId, BulletDef::Seek> sights;
    const Context context;
    BulletDef orb;
    for (const Param::Row& row : table.param->rows) {
        read_row(readers, row, orb, context);
        sights.emplace(row.id, orb.seek);
    }
    return sights;
}

} // namespace riposte::formats::souls
