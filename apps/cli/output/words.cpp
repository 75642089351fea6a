#include "output/words.hpp"

#include "output/terminal.hpp"

#include <riposte/fields.hpp>

#include <fmt/format.h>

namespace riposte::cli {
namespace {

std::string vector_text(Vec3 v) {
    return fmt::format("{},{},{}", v.x, v.y, v.z);
}

/// The name of a value of a field in one of the lists of `Def`.
template <class Def> std::string_view choice_name(std::string_view list, std::string_view field, auto value) {
    const RecordType& item = std::ranges::find(fields<Def>(), list, &FieldInfo::name)->record();
    return std::ranges::find(item.fields, field, &FieldInfo::name)->choices[static_cast<std::size_t>(value)];
}

} // namespace

std::string_view reaction_name(Reaction reaction) {
    return choice_name<MoveSetDef>("answers", "to", reaction);
}

std::string_view window_name(WindowType type) {
    return choice_name<ClipDef>("windows", "type", type);
}

std::string_view act_name(Act act) {
    return choice_name<ClipDef>("windows", "allows", act);
}

std::string_view end_name(std::optional<EndReason> end) {
    if (!end) {
        return "alive";
    }
    switch (*end) {
    case EndReason::expired:
        return "expired";
    case EndReason::level:
        return "level";
    case EndReason::water:
        return "water";
    case EndReason::swamp:
        return "swamp";
    case EndReason::character:
        return "character";
    case EndReason::object:
        return "object";
    case EndReason::repelled:
        return "repelled";
    case EndReason::launched:
        return "launched";
    case EndReason::culled:
        return "culled";
    case EndReason::triggered:
        return "triggered";
    case EndReason::removed:
        break;
    }
    return "removed";
}

std::string label(DefId id, std::string_view name) {
    if (name.empty()) {
        return std::to_string(id);
    }
    return printable(id == id_from_name(name) ? std::string(name) : fmt::format("{} {}", id, name));
}

std::string bullet_label(const Catalog& catalog, DefId id) {
    return label(id, catalog.bullet(id)->name);
}

std::string options_text(const Range& range, const Order& order) {
    const RangeSettings& settings = range.settings();
    const RangeSettings usual;
    std::vector<std::string> options;
    const auto add = [&](bool given, std::string_view option, const auto& value) {
        if (given) {
            options.push_back(fmt::format("--{} {}", option, value));
        }
    };
    add(settings.ground != usual.ground, "ground",
        ground_names.at(static_cast<std::size_t>(settings.ground)));
    add(settings.ledge.has_value(), "ledge", settings.ledge.value_or(0));
    add(settings.wall.has_value(), "wall", settings.wall.value_or(0));
    add(settings.target != usual.target, "target", settings.target ? vector_text(*settings.target) : "none");
    add(settings.walk != usual.walk, "walk", vector_text(settings.walk));
    add(order.incoming != no_def, "incoming", order.incoming);
    add(settings.hold != usual.hold, "hold", settings.hold);
    add(settings.stat.has_value(), "stat", settings.stat.value_or(0));
    add(settings.muzzles != usual.muzzles, "muzzles", settings.muzzles);
    add(settings.seconds != usual.seconds, "seconds", settings.seconds);
    add(settings.rate != usual.rate, "rate", settings.rate);
    add(settings.seed != usual.seed, "seed", settings.seed);
    add(settings.max_bullets != usual.max_bullets, "max-bullets", settings.max_bullets);
    return fmt::to_string(fmt::join(options, " "));
}

std::string totals_text(const Totals& totals) {
    return fmt::format("{}{}, {} for {:.0f} damage in {:.2f} s{}", counted(totals.spawned, "bullet"),
                       totals.dropped > 0 ? fmt::format(" ({} more dropped)", totals.dropped) : "",
                       counted(totals.hits, "hit"), totals.damage, totals.seconds,
                       totals.finished ? "" : ", when time ran out");
}

std::string hash_text(std::uint64_t hash) {
    return fmt::format("{:016x}", hash);
}

} // namespace riposte::cli
