#include "content/field_table.hpp"

#include <array>

namespace riposte {
namespace {

using namespace field_table;
using namespace std::string_view_literals;
using Def = ActionDef;

constexpr std::array sides{"player"sv, "npc"sv};

constexpr std::array table{
    RIPOSTE_FIELD(bullet, reference("bullet"), "What it fires."),
    RIPOSTE_FIELD(side, one_of(sides), "Who uses it, which picks the attack table."),
};

} // namespace

template <> std::span<const Field<ActionDef>> fields() {
    return table;
}

} // namespace riposte
