#include "content/field_table.hpp"

namespace riposte {
namespace {

using namespace field_table;

constexpr auto shape_places =
    std::to_array<std::string_view>({"weapon", "body", "right_weapon", "left_weapon"});

} // namespace

template <> std::span<const Field<HitShape>> fields() {
    using Def = HitShape;
    static constexpr std::array table{
        RIPOSTE_FIELD(from, text(), "The point at its centre, or at its first end."),
        RIPOSTE_FIELD(to, text(), "The point at its second end. Empty: a sphere."),
        RIPOSTE_FIELD(radius, number("m", 0, 1000), "Of the sphere or the capsule."),
        RIPOSTE_FIELD(on, one_of(shape_places),
                      "Whose points those are. A name that a weapon lacks may be a socket's."),
        RIPOSTE_FIELD(hits_walls, flag(), "A wall that it touches bounces the swing."),
    };
    return table;
}

template <> std::span<const Field<AttackDef>> fields() {
    using Def = AttackDef;
    static constexpr std::array table{
        RIPOSTE_FIELD(damage.physical, points, "Physical damage, before defence."),
        RIPOSTE_FIELD(damage.magic, points, "Magic damage, before defence."),
        RIPOSTE_FIELD(damage.fire, points, "Fire damage, before defence."),
        RIPOSTE_FIELD(damage.lightning, points, "Lightning damage, before defence."),
        RIPOSTE_FIELD(damage.dark, points, "Dark damage, before defence."),
        RIPOSTE_FIELD(damage.stamina, points, "Stamina taken from a victim that guards."),
        RIPOSTE_FIELD(damage.knockback, signed_metres, "How far the victim is pushed. Negative pulls."),
        RIPOSTE_FIELD(reaction_level, number("", 0, 255),
                      "How hard the victim flinches: 0 not at all, 1 small, 2 middle, 3 large, and on in the "
                      "order of `answers.to`."),
        RIPOSTE_FIELD(poise_damage, points, "Taken from toughness and super armour."),
        RIPOSTE_FIELD(repel, points, "A guard with more repel than this flicks the swing."),
        RIPOSTE_FIELD(percent.physical, percent, "Of the weapon's physical rating, added by a swing."),
        RIPOSTE_FIELD(percent.magic, percent, "Of its magic rating."),
        RIPOSTE_FIELD(percent.fire, percent, "Of its fire rating."),
        RIPOSTE_FIELD(percent.lightning, percent, "Of its lightning rating."),
        RIPOSTE_FIELD(percent.dark, percent, "Of its dark rating."),
        RIPOSTE_FIELD(percent.stamina, percent, "Of its stamina damage."),
        RIPOSTE_FIELD(percent.poise, percent, "Of its poise damage."),
        RIPOSTE_FIELD(percent.repel, percent, "Of its repel."),
        RIPOSTE_FIELD(shapes, records(), "What a swing sweeps."),
        RIPOSTE_FIELD(statuses, reference("status"), "Given to the victim of an unguarded hit."),
        RIPOSTE_FIELD(physical_class, one_of(physical_classes),
                      "Picks the victim's absorption. A bullet has its own."),
        RIPOSTE_FIELD(hit_stop, number("s", 0, 60), "Both fighters freeze for this long on contact."),
        RIPOSTE_FIELD(guard_bonus, number("%", -100, 1000),
                      "Added to the strength of a guard window that names this attack."),
        RIPOSTE_FIELD(ignores_guard, flag(), "No guard stops it."),
        RIPOSTE_FIELD(ignores_parry, flag(), "No parry stops it."),
        RIPOSTE_FIELD(friendly_fire, flag(), "A swing hits its own team too."),
    };
    return table;
}

template <> std::span<const Field<ActionDef>> fields() {
    using Def = ActionDef;
    static constexpr std::array table{
        RIPOSTE_FIELD(bullet, reference("bullet"), "What it fires."),
        RIPOSTE_FIELD(side, one_of(sides), "Who uses it, which picks the attack table."),
        RIPOSTE_FIELD(attack, reference("attack"), "What a fighter swings with it."),
        RIPOSTE_FIELD(status, reference("status"), "What a fighter takes by using it."),
        RIPOSTE_FIELD(stamina, signed_points, "What it costs a fighter."),
        RIPOSTE_FIELD(fp, signed_points, "What it costs a fighter. With too little, nothing comes of it."),
    };
    return table;
}

} // namespace riposte
