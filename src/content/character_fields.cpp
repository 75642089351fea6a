#include "content/field_table.hpp"

// NOLINTBEGIN(bugprone-macro-parentheses): a member's path is also its field's name.
#define RIPOSTE_ELEMENT_FIELDS(group, info, help)                                                            \
    RIPOSTE_FIELD(group.physical, info, help ": physical."),                                                 \
        RIPOSTE_FIELD(group.magic, info, help ": magic."), RIPOSTE_FIELD(group.fire, info, help ": fire."),  \
        RIPOSTE_FIELD(group.lightning, info, help ": lightning."),                                           \
        RIPOSTE_FIELD(group.dark, info, help ": dark.")
// NOLINTEND(bugprone-macro-parentheses)

#define RIPOSTE_TAKES_FIELDS                                                                                 \
    RIPOSTE_FIELD(takes.standard, rate, "Multiplies the standard damage taken."),                            \
        RIPOSTE_FIELD(takes.slash, rate, "Multiplies the slash damage taken."),                              \
        RIPOSTE_FIELD(takes.strike, rate, "Multiplies the strike damage taken."),                            \
        RIPOSTE_FIELD(takes.thrust, rate, "Multiplies the thrust damage taken."),                            \
        RIPOSTE_FIELD(takes.magic, rate, "Multiplies the magic damage taken."),                              \
        RIPOSTE_FIELD(takes.fire, rate, "Multiplies the fire damage taken."),                                \
        RIPOSTE_FIELD(takes.lightning, rate, "Multiplies the lightning damage taken."),                      \
        RIPOSTE_FIELD(takes.dark, rate, "Multiplies the dark damage taken."),                                \
        RIPOSTE_FIELD(takes.poise, rate, "Multiplies the poise damage taken.")

namespace riposte {
namespace {

using namespace field_table;

constexpr auto elements = std::to_array<std::string_view>({"physical", "magic", "fire", "lightning", "dark"});
constexpr auto ailments = std::to_array<std::string_view>({"poison", "toxic", "bleed", "curse", "frost"});
constexpr auto attributes =
    std::to_array<std::string_view>({"vigor", "attunement", "endurance", "vitality", "strength", "dexterity",
                                     "intelligence", "faith", "luck", "sum"});
constexpr auto stats =
    std::to_array<std::string_view>({"hp", "fp", "stamina", "equip_load", "physical_defence", "magic_defence",
                                     "fire_defence", "lightning_defence", "dark_defence", "all_defence"});
constexpr auto levels = std::span(reactions).first(static_cast<std::size_t>(Reaction::breath) + 1);

constexpr FieldInfo first_ids = number("", 0, 2.0e9);
constexpr FieldInfo score = number("", 0, 10'000);
constexpr FieldInfo percent_share = number("%", 0, 100);
constexpr FieldInfo held_statuses = reference("status", 32);

} // namespace

template <> std::span<const Field<Rewrite>> fields() {
    using Def = Rewrite;
    static constexpr std::array table{
        RIPOSTE_FIELD(from, one_of(levels), "The level of the attack."),
        RIPOSTE_FIELD(to, one_of(levels), "The level that the fighter reacts with."),
    };
    return table;
}

template <> std::span<const Field<StatusDef>> fields() {
    using Def = StatusDef;
    static constexpr std::array table{
        RIPOSTE_FIELD(
            duration, number("s", -1, endless),
            "Zero: it drains once and is gone. Negative is endless. Taking it again starts it anew."),
        RIPOSTE_FIELD(state, number("", 0, huge), "Opens the windows that ask for this number."),
        RIPOSTE_FIELD(next, reference("status"), "Taken when it runs out."),
        RIPOSTE_FIELD(build_up.ailment, one_of(ailments), "The meter that it fills."),
        RIPOSTE_FIELD(
            build_up.amount, points,
            "Above zero: it only fills the meter, and takes hold when that reaches the resistance."),
        RIPOSTE_FIELD(drain.interval, seconds,
                      "It drains as it takes hold, and then this often. Zero: only once."),
        RIPOSTE_FIELD(drain.hp, signed_points, "Lost each time. Negative restores."),
        RIPOSTE_FIELD(drain.hp_percent, number("%", -100, 100), "Of the most HP, lost each time."),
        RIPOSTE_FIELD(drain.fp, signed_points, "Lost each time."),
        RIPOSTE_FIELD(drain.stamina, signed_points, "Lost each time."),
        RIPOSTE_FIELD(max_hp_rate, rate, "Multiplies the most HP."),
        RIPOSTE_FIELD(max_fp_rate, rate, "Multiplies the most FP."),
        RIPOSTE_FIELD(max_stamina_rate, rate, "Multiplies the most stamina."),
        RIPOSTE_FIELD(stamina_regen, number("/s", -huge, huge), "Added to regeneration."),
        RIPOSTE_ELEMENT_FIELDS(attack_rate, rate, "Multiplies the power of its holder's swings"),
        RIPOSTE_ELEMENT_FIELDS(defence_rate, rate, "Multiplies defence"),
        RIPOSTE_TAKES_FIELDS,
        RIPOSTE_FIELD(rewrites, records(), "Changes how its holder reacts to hits."),
    };
    return table;
}

template <> std::span<const Field<CurvePoint>> fields() {
    using Def = CurvePoint;
    static constexpr std::array table{
        RIPOSTE_FIELD(x, signed_points, "Never less than the point before."),
        RIPOSTE_FIELD(y, signed_points, "The value there."),
        RIPOSTE_FIELD(
            exponent, number("", -100, 100),
            "Bends the segment that starts here: above 1 it rises late, below -1 early. Zero is straight."),
    };
    return table;
}

template <> std::span<const Field<CurveDef>> fields() {
    using Def = CurveDef;
    static constexpr std::array table{
        RIPOSTE_FIELD(points, records(), "It is level before the first and after the last."),
    };
    return table;
}

template <> std::span<const Field<GrowthTerm>> fields() {
    using Def = GrowthTerm;
    static constexpr std::array table{
        RIPOSTE_FIELD(stat, one_of(stats), "What grows."),
        RIPOSTE_FIELD(attribute, one_of(attributes), "What it grows by. `sum` is that of the nine."),
        RIPOSTE_FIELD(curve, reference("curve"), "Its value at the attribute is added."),
    };
    return table;
}

template <> std::span<const Field<GrowthDef>> fields() {
    using Def = GrowthDef;
    static constexpr std::array table{
        RIPOSTE_FIELD(terms, records(), "HP, FP and stamina are rounded down afterwards."),
    };
    return table;
}

template <> std::span<const Field<Upgrade>> fields() {
    using Def = Upgrade;
    static constexpr std::array table{
        RIPOSTE_ELEMENT_FIELDS(attack, rate, "Multiplies the weapon's attack"),
        RIPOSTE_FIELD(scaling.strength, rate, "Multiplies its scaling by Strength."),
        RIPOSTE_FIELD(scaling.dexterity, rate, "By Dexterity."),
        RIPOSTE_FIELD(scaling.intelligence, rate, "By Intelligence."),
        RIPOSTE_FIELD(scaling.faith, rate, "By Faith."),
        RIPOSTE_FIELD(stamina_damage, rate, "Multiplies its stamina damage."),
        RIPOSTE_FIELD(poise_damage, rate, "Multiplies its poise damage."),
        RIPOSTE_FIELD(stability, rate, "Multiplies its stability."),
    };
    return table;
}

template <> std::span<const Field<ReinforcementDef>> fields() {
    using Def = ReinforcementDef;
    static constexpr std::array table{
        RIPOSTE_FIELD(levels, records(), "From +0 up."),
    };
    return table;
}

template <> std::span<const Field<KnockbackTime>> fields() {
    using Def = KnockbackTime;
    static constexpr std::array table{
        RIPOSTE_FIELD(reaction, one_of(reactions), "What these times are for."),
        RIPOSTE_FIELD(steady, seconds, "At full speed."),
        RIPOSTE_FIELD(slowing, seconds, "Then slowing evenly to a stop."),
    };
    return table;
}

template <> std::span<const Field<KnockbackDef>> fields() {
    using Def = KnockbackDef;
    static constexpr std::array table{
        RIPOSTE_FIELD(times, records(), "A reaction that is not listed takes the times of the rules."),
    };
    return table;
}

template <> std::span<const Field<WeaponPoint>> fields() {
    using Def = WeaponPoint;
    static constexpr std::array table{
        RIPOSTE_FIELD(name, text(),
                      "What hit shapes call it. Points may share a name, and each then gets the shape."),
        RIPOSTE_FIELD(position, number("m", -1000, 1000),
                      "In the frame of the socket that holds the weapon."),
    };
    return table;
}

template <> std::span<const Field<Scaling>> fields() {
    using Def = Scaling;
    static constexpr std::array table{
        RIPOSTE_FIELD(element, one_of(elements), "What is raised."),
        RIPOSTE_FIELD(attribute, one_of(attributes), "What raises it."),
        RIPOSTE_FIELD(percent, number("%", -1.0e4, 1.0e4), "Of the curve's value."),
        RIPOSTE_FIELD(curve, reference("curve"), "From the attribute to a percentage of the attack."),
    };
    return table;
}

template <> std::span<const Field<WeaponDef>> fields() {
    using Def = WeaponDef;
    static constexpr std::array table{
        RIPOSTE_FIELD(moves, reference("move_set"), "What it adds in the right hand."),
        RIPOSTE_FIELD(left_moves, reference("move_set"), "What it adds in the left."),
        RIPOSTE_FIELD(behaviors, first_ids,
                      "A window's `judge` is added to each in turn, until that is the id of a behaviour."),
        RIPOSTE_FIELD(points, records(), "Where hit shapes hang."),
        RIPOSTE_FIELD(points_from, reference("weapon"),
                      "A weapon whose points stand in for those that this one lacks."),
        RIPOSTE_ELEMENT_FIELDS(attack, points, "Its attack before scaling"),
        RIPOSTE_FIELD(scaling, records(), "How attributes raise its attack."),
        RIPOSTE_FIELD(reinforcement, reference("reinforcement"), "What its levels do."),
        RIPOSTE_FIELD(stamina_damage, points, "Taken from a victim that guards."),
        RIPOSTE_FIELD(poise_damage, points, "Taken from toughness and super armour."),
        RIPOSTE_FIELD(repel, points, "A guard with more repel than this flicks its swings."),
        RIPOSTE_FIELD(stamina_rate, rate, "Multiplies the stamina that its windows cost."),
        RIPOSTE_FIELD(toughness_rate, rate, "Multiplies the bar in toughness windows with `by_weapon`."),
        RIPOSTE_FIELD(critical, percent, "Of the damage of ripostes and backstabs."),
        RIPOSTE_FIELD(weight, points, "Counts toward the equip load."),
        RIPOSTE_FIELD(on_hit, reference("status"), "Given to the victims of its unguarded hits."),
        RIPOSTE_FIELD(statuses, held_statuses, "Always held by its holder."),
        RIPOSTE_ELEMENT_FIELDS(guard_cut, percent_share, "The damage that its guard stops"),
        RIPOSTE_FIELD(guard.stability, percent_share, "The stamina damage that its guard stops."),
        RIPOSTE_FIELD(guard.angle, number("deg", 0, 360), "How far to each side its guard reaches."),
        RIPOSTE_FIELD(guard.repel, points, "Its guard flicks swings with less repel."),
        RIPOSTE_FIELD(parry.attack, points, "Its swings cannot be parried by a lower `parry.defence`."),
        RIPOSTE_FIELD(parry.defence, points, "It parries swings whose `parry.attack` is no higher."),
        RIPOSTE_FIELD(spell.power, rate, "Multiplies the damage of spells cast with it."),
        RIPOSTE_FIELD(spell.element, one_of(elements), "The scaling of this element raises that power."),
    };
    return table;
}

template <> std::span<const Field<ArmourDef>> fields() {
    using Def = ArmourDef;
    static constexpr std::array table{
        RIPOSTE_TAKES_FIELDS,
        RIPOSTE_FIELD(weight, points, "Counts toward the equip load."),
        RIPOSTE_FIELD(statuses, held_statuses, "Always held by its wearer."),
    };
    return table;
}

template <> std::span<const Field<FighterDef>> fields() {
    using Def = FighterDef;
    static constexpr std::array table{
        RIPOSTE_FIELD(side, one_of(sides), "Picks the attack table."),
        RIPOSTE_FIELD(skeleton, reference("skeleton"), "Without one it has stats, but cannot enter a world."),
        RIPOSTE_FIELD(moves, reference("move_set"), "Its own, which follow its weapons'."),
        RIPOSTE_FIELD(opponent, reference("opponent"), "How it fights by itself."),
        RIPOSTE_FIELD(behaviors, first_ids, "As a weapon's, and tried before them."),
        RIPOSTE_FIELD(guesses_points, flag(),
                      "A hit shape's missing points stand at the weapon's farthest point and its grip."),
        RIPOSTE_FIELD(scale, number("x", 0.01, 100),
                      "Of its skeleton, its weapons' points and its root motion."),
        RIPOSTE_FIELD(radius, number("m", 0.01, 100), "Of the capsule that walls and other fighters stop."),
        RIPOSTE_FIELD(height, number("m", 0.02, 1000), "Of that capsule."),
        RIPOSTE_FIELD(turn_rate, number("deg/s", 0, huge), "Outside `turn_speed` and `no_turning` windows."),
        RIPOSTE_FIELD(right.weapon, reference("weapon"), "What the right hand holds."),
        RIPOSTE_FIELD(right.level, number("", 0, 1000), "Its reinforcement."),
        RIPOSTE_FIELD(right.socket, text(), "Where it hangs."),
        RIPOSTE_FIELD(left.weapon, reference("weapon"), "What the left hand holds."),
        RIPOSTE_FIELD(left.level, number("", 0, 1000), "Its reinforcement."),
        RIPOSTE_FIELD(left.socket, text(), "Where it hangs."),
        RIPOSTE_FIELD(armour, reference("armour", 16), "What it wears."),
        RIPOSTE_FIELD(spells, reference("spell"), "What a `cast` window can fire."),
        RIPOSTE_FIELD(statuses, held_statuses, "Always held."),
        RIPOSTE_FIELD(level, score, "Read only under the rule `defence_from_level`."),
        RIPOSTE_FIELD(attributes.vigor, score, "For growth and scaling."),
        RIPOSTE_FIELD(attributes.attunement, score, "For growth and scaling."),
        RIPOSTE_FIELD(attributes.endurance, score, "For growth and scaling."),
        RIPOSTE_FIELD(attributes.vitality, score, "For growth and scaling."),
        RIPOSTE_FIELD(attributes.strength, score, "For growth and scaling."),
        RIPOSTE_FIELD(attributes.dexterity, score, "For growth and scaling."),
        RIPOSTE_FIELD(attributes.intelligence, score, "For growth and scaling."),
        RIPOSTE_FIELD(attributes.faith, score, "For growth and scaling."),
        RIPOSTE_FIELD(attributes.luck, score, "For growth and scaling."),
        RIPOSTE_FIELD(growth, reference("growth"), "Adds to HP, FP, stamina, equip load and defence."),
        RIPOSTE_FIELD(hp, number("", 0, 1.0e9), "The most, before growth."),
        RIPOSTE_FIELD(fp, points, "The most, before growth."),
        RIPOSTE_FIELD(stamina, points, "The most, before growth."),
        RIPOSTE_FIELD(equip_load, points, "Before growth. Zero in all: it is never burdened."),
        RIPOSTE_ELEMENT_FIELDS(defence, points, "Defence before growth"),
        RIPOSTE_TAKES_FIELDS,
        RIPOSTE_FIELD(stamina_regen, number("/s", 0, huge), "Outside `stamina_regen` windows."),
        RIPOSTE_FIELD(resistance.poison, number("", 0, endless), "The build-up at which poison takes hold."),
        RIPOSTE_FIELD(resistance.toxic, number("", 0, endless), "The build-up at which toxic takes hold."),
        RIPOSTE_FIELD(resistance.bleed, number("", 0, endless), "The build-up at which bleed takes hold."),
        RIPOSTE_FIELD(resistance.curse, number("", 0, endless), "The build-up at which curse takes hold."),
        RIPOSTE_FIELD(resistance.frost, number("", 0, endless), "The build-up at which frost takes hold."),
        RIPOSTE_FIELD(toughness, points, "The bar that lets it swing through hits in toughness windows."),
        RIPOSTE_FIELD(super_armour.amount, points,
                      "The bar that lets it ignore hits at any time. Zero: none."),
        RIPOSTE_FIELD(super_armour.recovery, number("", -1, 1000),
                      "It refills after the rule's time, times one plus this."),
        RIPOSTE_FIELD(super_armour.status, reference("status"),
                      "Its rewrites apply while the bar holds. None: no level interrupts."),
        RIPOSTE_FIELD(knockback, reference("knockback"), "How long it is pushed."),
        RIPOSTE_FIELD(knockback_taken, percent, "Of the distance."),
    };
    return table;
}

} // namespace riposte
