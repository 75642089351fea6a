#include "output/words.hpp"

#include "output/terminal.hpp"

#include <riposte/fields.hpp>

#include <fmt/format.h>

namespace riposte::cli {
namespace {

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

std::string hash_text(std::uint64_t hash) {
    return fmt::format("{:016x}", hash);
}

} // namespace riposte::cli
