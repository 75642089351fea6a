#include "formats/souls/export.hpp"

#include <fmt/core.h>

namespace riposte::formats::souls {
namespace {

double number_of(const FieldValue& value) {
    return std::visit(
        []<class T>(const T& typed) -> double {
            if constexpr (std::is_arithmetic_v<T>) {
                return static_cast<double>(typed);
            } else if constexpr (std::is_same_v<T, Choice>) {
                return typed.index;
            } else if constexpr (std::is_same_v<T, Ref>) {
                return typed.id;
            } else {
                return 0.0;
            }
        },
        value);
}

/// The lowest row of NpcThinkParam that sees so.
double think_row_for(const BulletDef::Seek& seek, const Context& context) {
    std::optional<DefId> best;
    for (const auto& [id, sight] : context.sights) {
        if (id > 0 && seek.range > 0 && sight.range == seek.range && sight.yaw == seek.yaw &&
            sight.pitch == seek.pitch) {
            best = std::min(best.value_or(id), id);
        }
    }
    return best.value_or(0);
}

/// The inverse of a column's meaning. Nothing where the column holds its field as it stands.
std::optional<double> stored_value(const Column<BulletDef>& column, const BulletDef& def,
                                   const Context& context) {
    if (column.field == "hit.effects") {
        const auto index = static_cast<std::size_t>(column.name.back() - '0');
        return index < def.hit.effects.size() ? def.hit.effects[index].id : no_def;
    }
    if (column.field == "growth.radius" && def.growth.radius == 0.0F && def.growth.time == 0.0F) {
        return -1;
    }
    if (column.field == "aim.error" && !context.rules.homing_offset_is_aim_error) {
        return def.homing.lead_distance;
    }
    if (column.field == "child.when") {
        return launch_conditions[static_cast<std::size_t>(def.child.when)];
    }
    if (column.field == "seek.range") {
        return think_row_for(def.seek, context);
    }
    if (column.field == "emit.count_by_stat") {
        return def.emit.count_by_stat.empty() && def.seek.range > 0 ? 1 : 0;
    }
    return {};
}

std::optional<double> stored_value(const Column<WeaponDef>& column, const WeaponDef& def,
                                   const Context& /*context*/) {
    return column.field == "critical" ? std::optional<double>(def.critical - 100) : std::nullopt;
}

template <class Def>
std::optional<double> stored_value(const Column<Def>& /*column*/, const Def& /*def*/,
                                   const Context& /*context*/) {
    return {};
}

/// The fields that a column takes part in, beside its own.
std::vector<std::string_view> partners_of(std::string_view column) {
    static const std::map<std::string_view, std::vector<std::string_view>> partners{
        {"hitRadiusMax", {"growth.time"}},
        {"spreadTime", {"growth.radius"}},
        {"hormingOffsetRange", {"homing.lead_distance"}},
        {"isPenetrate", {"pierce.objects"}},
        {"autoSearchNPCThinkID", {"seek.yaw", "seek.pitch"}}};
    const auto found = partners.find(column);
    return found != partners.end() ? found->second : std::vector<std::string_view>{};
}

template <class Def> class Codec final : public RowCodec {
public:
    Codec(const KnownTable& table, Games game, Context context)
        : table_(table), game_(game), context_(std::move(context)) {
        for (const Column<Def>& column : columns<Def>(table.role)) {
            if (const Field<Def>* field = field_named<Def>(column.field);
                field != nullptr && (column.games & game) != 0) {
                Link& link = links_.emplace_back(Link{&column, {field}});
                std::ranges::transform(partners_of(column.name), std::back_inserter(link.fields),
                                       field_named<Def>);
            }
        }
        for (const Field<Def>& field : fields<Def>()) {
            if (std::ranges::any_of(links_, [&](const Link& link) {
                    return link.stands_alone() && std::ranges::count(link.fields, &field) != 0;
                })) {
                own_fields_.push_back(&field);
            }
        }
        if constexpr (std::is_same_v<Def, ActionDef>) {
            usual_.side = table.for_npcs ? Side::npc : Side::player;
        }
    }

    [[nodiscard]] std::vector<Patch::Value> read(std::string_view row) const override {
        const Def def = meaning_of(row);
        std::vector<Patch::Value> values;
        values.reserve(own_fields_.size());
        for (const Field<Def>* field : own_fields_) {
            values.push_back(
                {static_cast<std::size_t>(field - fields<Def>().data()), field, field->get(def)});
        }
        return values;
    }

    Result<> write(std::span<const Patch::Value> values, std::string& row) const override {
        const Def old = meaning_of(row);
        Def wanted = old;
        for (const Patch::Value& given : values) {
            fields<Def>()[given.index].set(wanted, given.value());
        }
        return write_changes(old, wanted, row).and_then([&] {
            return check(wanted, meaning_of(row), values);
        });
    }

    Result<> write(const Patch::GameValue& value, std::string& row) const override {
        const std::string_view name = value.column;
        for (const Column<Def>& column : columns<Def>(table_.role)) {
            if (column.name == name && (column.games & game_) != 0) {
                return write_column(column, name, value.value, row);
            }
        }
        return no_place(name);
    }

    void reset(std::string& row) const override {
        for (const Column<Def>& column : columns<Def>(table_.role)) {
            if (column.field.empty() && (column.games & game_) != 0) {
                write_number(row, column.slot, column.idle);
            }
        }
        for (const Link& link : links_) {
            const bool is_category = std::is_same_v<Def, ActionDef> && link.column->meaning != nullptr;
            write_number(row, link.column->slot, is_category ? 0.0 : value_for(link, usual_));
        }
    }

    [[nodiscard]] bool covers(const Slot& slot) const override {
        return std::ranges::any_of(links_, [&](const Link& link) {
            return link.stands_alone() && link.column->slot.overlaps(slot);
        });
    }

private:
    struct Link {
        const Column<Def>* column;
        std::vector<const Field<Def>*> fields; ///< The column's own comes first.

        /// An orb's columns mean something only with another table and the rules.
        [[nodiscard]] bool stands_alone() const {
            return column->field != "seek.range" && column->field != "emit.count_by_stat";
        }
    };

    [[nodiscard]] Def meaning_of(std::string_view row) const {
        Def def = usual_;
        for (std::size_t index = 0; index < links_.size() && !is_decided(def, index); ++index) {
            const Link& link = links_[index];
            link.column->apply(def, *link.fields.front(), read_number(row, link.column->slot), context_);
        }
        if constexpr (std::is_same_v<Def, BulletDef>) {
            finish(def);
        }
        return def;
    }

    /// Of an action's references, the first that is a bullet counts.
    static bool is_decided(const Def& def, std::size_t links_read) {
        if constexpr (std::is_same_v<Def, ActionDef>) {
            return links_read % 2 == 0 && def.bullet;
        } else {
            return false;
        }
    }

    [[nodiscard]] double value_for(const Link& link, const Def& def) const {
        return stored_value(*link.column, def, context_).value_or(number_of(link.fields.front()->get(def)));
    }

    Result<> write_changes(const Def& old, const Def& wanted, std::string& row) const {
        if constexpr (std::is_same_v<Def, ActionDef>) {
            return old.bullet == wanted.bullet ? Result<>{} : write_reference(old.bullet, wanted.bullet, row);
        }
        Result<> written;
        for (const Link& link : links_) {
            const auto differs = [&](const Field<Def>* field) {
                return field->get(old) != field->get(wanted);
            };
            // An unused effect may be 0 or -1.
            const bool stays_unused = link.column->field == "hit.effects" && value_for(link, wanted) <= 0 &&
                                      read_number(row, link.column->slot) <= 0;
            if (!stays_unused && std::ranges::any_of(link.fields, differs)) {
                const Result<> one =
                    write_column(*link.column, link.column->field, value_for(link, wanted), row);
                written = written ? one : written;
            }
        }
        return written;
    }

    /// Into the pair of columns that named the old bullet, or else the first.
    Result<> write_reference(const Ref& old, const Ref& wanted, std::string& row) const {
        const auto slot = [&](std::size_t link) { return links_[link].column->slot; };
        std::size_t pair = 0;
        while (old && (read_number(row, slot(pair)) != old.id ||
                       read_number(row, slot(pair + 1)) != bullet_category)) {
            pair += 2;
        }
        write_number(row, slot(pair + 1), bullet_category);
        return write_column(*links_[pair].column, "bullet", wanted.id, row);
    }

    static Result<> write_column(const Column<Def>& column, std::string_view field, double value,
                                 std::string& row) {
        if (write_number(row, column.slot, value)) {
            return {};
        }
        return fail(fmt::format(", {}", field),
                    fmt::format("{:.9g} does not fit the game's {}", value, column.name),
                    "use " + range_text(column.slot));
    }

    /// Reading the row back shows whatever it could not hold.
    Result<> check(const Def& wanted, const Def& stored, std::span<const Patch::Value> given) const {
        for (const Patch::Value& value : given) {
            const Field<Def>& field = fields<Def>()[value.index];
            if (field.get(wanted) != field.get(stored)) {
                return no_place(field.name);
            }
        }
        for (const Link& link : links_) {
            for (const Field<Def>* field : link.fields) {
                if (field->get(wanted) != field->get(stored)) {
                    return fail(fmt::format(", {}", field->name),
                                fmt::format("it would change too, as the game's {} stands for both",
                                            link.column->name),
                                "give it a value that agrees with the others");
                }
            }
        }
        return {};
    }

    [[nodiscard]] tl::unexpected<Problem> no_place(std::string_view field) const {
        return fail(
            fmt::format(", {}", field),
            fmt::format("there is no column for this value in the {} table of this game", table_.name),
            "take it out, or keep the row in TOML");
    }

    const KnownTable& table_;
    Games game_;
    Context context_;
    Def usual_;
    std::vector<Link> links_;
    std::vector<const Field<Def>*> own_fields_;
};

} // namespace

std::unique_ptr<RowCodec> RowCodec::of(const KnownTable& table, Games game, Context context) {
    const auto make = [&]<class Def>(std::type_identity<Def> /*type*/) -> std::unique_ptr<RowCodec> {
        return std::make_unique<Codec<Def>>(table, game, std::move(context));
    };
    if (game == 0) {
        return nullptr;
    }
    switch (table.role) {
    case Role::bullet:
        return make(std::type_identity<BulletDef>{});
    case Role::attack:
        return make(std::type_identity<AttackDef>{});
    case Role::spell:
    case Role::item:
    case Role::behavior:
        return make(std::type_identity<ActionDef>{});
    case Role::status:
        return make(std::type_identity<StatusDef>{});
    case Role::weapon:
        return make(std::type_identity<WeaponDef>{});
    case Role::armour:
        return make(std::type_identity<ArmourDef>{});
    case Role::player:
    case Role::npc:
        return make(std::type_identity<FighterDef>{});
    default:
        return nullptr;
    }
}

} // namespace riposte::formats::souls
