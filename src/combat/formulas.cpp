#include "combat/formulas.hpp"

#include "base/power.hpp"
#include "content/repertoire.hpp"

#include <numeric>

namespace riposte {
namespace {

/// No stat passes it, however many rates pile up, so no product of two overflows.
constexpr float most = 1.0e12F;

void multiply(float& value, float rate) {
    value = std::min(value * rate, most);
}

void multiply(Elements& values, const Elements& rates) {
    for (const Element element : all_elements) {
        multiply(values[element], rates[element]);
    }
}

void multiply(DamageRates& values, const DamageRates& rates) {
    using Rates = DamageRates;
    for (const auto member : {&Rates::standard, &Rates::slash, &Rates::strike, &Rates::thrust, &Rates::magic,
                              &Rates::fire, &Rates::lightning, &Rates::dark, &Rates::poise}) {
        multiply(values.*member, rates.*member);
    }
}

float score_of(const FighterDef& fighter, Attribute attribute) {
    const FighterDef::Attributes& a = fighter.attributes;
    const std::array scores{a.vigor,     a.attunement,   a.endurance, a.vitality, a.strength,
                            a.dexterity, a.intelligence, a.faith,     a.luck};
    return static_cast<float>(attribute == Attribute::sum ? std::accumulate(scores.begin(), scores.end(), 0)
                                                          : scores[static_cast<std::size_t>(attribute)]);
}

double curve_at(const Catalog& catalog, const Ref& curve, double x) {
    const auto* found = catalog.row<CurveDef>(curve.id);
    return found != nullptr ? value_at(*found, x) : 0.0;
}

double growth_of(const Catalog& catalog, const FighterDef& fighter, Stat stat) {
    const auto* growth = catalog.row<GrowthDef>(fighter.growth.id);
    const Rules& rules = catalog.rules();
    double total = 0.0;
    for (const GrowthTerm& term : growth != nullptr ? growth->terms : std::span<const GrowthTerm>()) {
        if (term.stat == stat) {
            const bool by_level = term.attribute == Attribute::sum && rules.defence_from_level;
            const float score =
                by_level ? static_cast<float>(fighter.level) : score_of(fighter, term.attribute);
            total += stat == Stat::stamina && rules.stamina_base > 0.0F
                         ? rules.stamina_base + score
                         : curve_at(catalog, term.curve, score);
        }
    }
    return total;
}

float scaling_rate(const Upgrade& upgrade, Attribute attribute) {
    switch (attribute) {
    case Attribute::strength:
        return upgrade.scaling.strength;
    case Attribute::dexterity:
        return upgrade.scaling.dexterity;
    case Attribute::intelligence:
        return upgrade.scaling.intelligence;
    case Attribute::faith:
        return upgrade.scaling.faith;
    default:
        return 1.0F;
    }
}

Arm arm_of(const Catalog& catalog, const FighterDef& fighter, const FighterDef::Held& held, bool two_handed) {
    const WeaponDef& weapon = weapon_of(catalog, held);
    const auto* upgrades = catalog.row<ReinforcementDef>(weapon.reinforcement.id);
    const Upgrade upgrade = upgrades != nullptr && held.level < std::ssize(upgrades->levels)
                                ? upgrades->levels[static_cast<std::size_t>(held.level)]
                                : Upgrade{};
    Elements scaled = Elements::all(1.0F);
    for (const Scaling& scaling : weapon.scaling) {
        float score = score_of(fighter, scaling.attribute);
        if (two_handed && scaling.attribute == Attribute::strength) {
            score *= catalog.rules().two_handed_strength;
            score = catalog.rules().two_handed_strength_floors ? std::floor(score) : score;
        }
        scaled[scaling.element] +=
            static_cast<float>(scaling.percent * scaling_rate(upgrade, scaling.attribute) *
                               curve_at(catalog, scaling.curve, score) / 1.0e4);
    }
    for (const Element element : all_elements) {
        scaled[element] = std::max(scaled[element], 0.0F);
    }
    Arm arm{.weapon = &weapon,
            .rating = weapon.attack,
            .stamina_damage = weapon.stamina_damage * upgrade.stamina_damage,
            .poise_damage = weapon.poise_damage * upgrade.poise_damage,
            .stability = std::min(weapon.guard.stability * upgrade.stability, 100.0F),
            .spell_power = weapon.spell.power * scaled[weapon.spell.element]};
    multiply(arm.rating, upgrade.attack);
    multiply(arm.rating, scaled);
    return arm;
}

float absorption(const DamageRates& takes, Element element, PhysicalClass physical_class) {
    const std::array physical{1.0F, takes.slash, takes.strike, takes.thrust, takes.standard};
    return Elements{physical[static_cast<std::size_t>(physical_class)], takes.magic, takes.fire,
                    takes.lightning, takes.dark}[element];
}

/// What is left after a guard of this strength has stopped its percentage.
float left_by(float percent, float strength) {
    return std::max(1.0F - (percent * strength / 100.0F), 0.0F);
}

std::optional<std::uint32_t> hits_to_empty(float bar, float each) {
    if (!(each > 0.0F) || bar / each > 1.0e9F) {
        return std::nullopt;
    }
    return static_cast<std::uint32_t>(std::max(std::ceil(bar / each), 1.0F));
}

} // namespace

double value_at(const CurveDef& curve, double x) {
    const std::vector<CurvePoint>& points = curve.points;
    const auto after =
        std::ranges::upper_bound(points, x, {}, [](const CurvePoint& point) -> double { return point.x; });
    if (after == points.begin() || after == points.end()) {
        return points.empty() ? 0.0 : (after == points.begin() ? *after : points.back()).y;
    }
    const CurvePoint& before = *(after - 1);
    const double run = static_cast<double>(after->x) - before.x;
    const double rise = static_cast<double>(after->y) - before.y;
    const double exponent = before.exponent;
    if (exponent == 0.0 || std::abs(exponent) == 1.0) {
        return before.y + (rise * (x - before.x) / run); // Exact at whole results, which are then floored.
    }
    const double t = (x - before.x) / run;
    return before.y + (rise * (exponent > 0.0 ? power_of(t, exponent) : 1.0 - power_of(1.0 - t, -exponent)));
}

float share_through(float attack, float defence) {
    if (attack >= 8.0F * defence) {
        return 0.9F;
    }
    const float ratio = attack / defence;
    const auto squared = [](float value) { return value * value; };
    if (ratio < 1.0F) {
        return 0.1F + (0.3F * squared(std::max(ratio - 0.125F, 0.0F) / 0.875F));
    }
    return ratio < 2.5F ? 0.7F - (0.3F * squared((2.5F - ratio) / 1.5F))
                        : 0.9F - (0.2F * squared((8.0F - ratio) / 5.5F));
}

const Arm& Stats::arm(Hand hand, bool two_handed) const {
    if (two_handed) {
        return both;
    }
    return hand == Hand::left && left.weapon->id != no_def ? left : right;
}

void Stats::add(const StatusDef& status) {
    multiply(max_hp, status.max_hp_rate);
    multiply(max_fp, status.max_fp_rate);
    multiply(max_stamina, status.max_stamina_rate);
    stamina_regen += status.stamina_regen;
    multiply(attack_rate, status.attack_rate);
    multiply(defence, status.defence_rate);
    multiply(takes, status.takes);
}

std::vector<const StatusDef*> lasting_statuses(const Catalog& catalog, const FighterDef& fighter) {
    std::vector<const StatusDef*> all;
    const auto add = [&](const std::vector<Ref>& refs) {
        for (const Ref& ref : refs) {
            all.push_back(catalog.row<StatusDef>(ref.id));
        }
    };
    add(fighter.statuses);
    add(weapon_of(catalog, fighter.right).statuses);
    add(weapon_of(catalog, fighter.left).statuses);
    for (const Ref& ref : fighter.armour) {
        if (const auto* piece = catalog.row<ArmourDef>(ref.id)) {
            add(piece->statuses);
        }
    }
    std::erase(all, nullptr);
    return all;
}

Stats stats_of(const Catalog& catalog, const FighterDef& fighter) {
    const auto grown = [&](float base, Stat stat) {
        return std::max(base + growth_of(catalog, fighter, stat), 0.0);
    };
    Stats stats{.max_hp = static_cast<float>(std::floor(grown(fighter.hp, Stat::hp))),
                .max_fp = static_cast<float>(std::floor(grown(fighter.fp, Stat::fp))),
                .max_stamina = static_cast<float>(std::floor(grown(fighter.stamina, Stat::stamina))),
                .stamina_regen = fighter.stamina_regen,
                .takes = fighter.takes,
                .right = arm_of(catalog, fighter, fighter.right, false),
                .left = arm_of(catalog, fighter, fighter.left, false),
                .both = arm_of(catalog, fighter, fighter.right, true)};
    for (const Element element : all_elements) {
        const auto own =
            static_cast<Stat>(static_cast<int>(Stat::physical_defence) + static_cast<int>(element));
        stats.defence[element] =
            static_cast<float>(grown(fighter.defence[element], own) + grown(0.0F, Stat::all_defence));
    }

    float weight = stats.right.weapon->weight + stats.left.weapon->weight;
    for (const Ref& ref : fighter.armour) {
        if (const auto* piece = catalog.row<ArmourDef>(ref.id)) {
            multiply(stats.takes, piece->takes);
            weight += piece->weight;
        }
    }
    const double bearable = grown(fighter.equip_load, Stat::equip_load);
    stats.load = bearable > 0.0 ? static_cast<float>(100.0 * weight / bearable) : 0.0F;
    stats.stamina_regen *= stats.load > catalog.rules().heavy_load ? catalog.rules().heavy_load_regen : 1.0F;

    for (const StatusDef* status : lasting_statuses(catalog, fighter)) {
        stats.add(*status);
    }
    for (float* bar : {&stats.max_hp, &stats.max_fp, &stats.max_stamina}) {
        *bar = std::floor(*bar);
    }
    return stats;
}

Blow blow_of(const AttackDef& attack, const Stats& attacker, const Arm& arm) {
    const Damage& flat = attack.damage;
    const AttackDef::Percent& percent = attack.percent;
    const auto sum = [](float own, float weapons, float share) { return own + (weapons * share / 100.0F); };
    Blow blow{.attack = &attack,
              .power = {sum(flat.physical, arm.rating.physical, percent.physical),
                        sum(flat.magic, arm.rating.magic, percent.magic),
                        sum(flat.fire, arm.rating.fire, percent.fire),
                        sum(flat.lightning, arm.rating.lightning, percent.lightning),
                        sum(flat.dark, arm.rating.dark, percent.dark)},
              .physical_class = attack.physical_class,
              .stamina = sum(flat.stamina, arm.stamina_damage, percent.stamina),
              .poise = sum(attack.poise_damage, arm.poise_damage, percent.poise),
              .repel = sum(attack.repel, arm.weapon->repel, percent.repel),
              .parry = arm.weapon->parry.attack,
              .knockback = flat.knockback};
    multiply(blow.power, attacker.attack_rate);
    return blow;
}

Blow as_critical(Blow blow, const WeaponDef& weapon) {
    for (const Element element : all_elements) {
        blow.power[element] *= weapon.critical / 100.0F;
    }
    return blow;
}

DamageSteps steps_of(const Blow& blow, const Stats& victim, const Arm* guard, float strength) {
    DamageSteps steps{blow.power, victim.defence};
    for (const Element element : all_elements) {
        steps.takes[element] = absorption(victim.takes, element, blow.physical_class);
        steps.guard[element] = guard != nullptr ? left_by(guard->weapon->guard_cut[element], strength) : 1.0F;
    }
    return steps;
}

float damage_of(const Blow& blow, const Stats& victim, const Arm* guard, float strength) {
    return damage_of(steps_of(blow, victim, guard, strength));
}

float damage_of(const DamageSteps& steps) {
    float total = 0.0F;
    for (const Element element : all_elements) {
        if (const float power = steps.power[element]; power > 0.0F) {
            total += power * share_through(power, steps.defence[element]) * steps.takes[element] *
                     steps.guard[element];
        }
    }
    return total;
}

float stamina_damage_of(const Blow& blow, const Arm& guard, float strength) {
    return blow.stamina * left_by(guard.stability, strength);
}

bool flicks(const Arm& guard, const Blow& blow, const Rules& rules) {
    const float repel = guard.weapon->guard.repel;
    return repel > blow.repel || (rules.equal_repel_flicks && repel == blow.repel);
}

Reaction level_of(const AttackDef& attack) {
    return attack.reaction_level <= static_cast<int>(Reaction::breath)
               ? static_cast<Reaction>(attack.reaction_level)
               : Reaction::small;
}

Reaction rewritten(Reaction level, const StatusDef& status) {
    const auto found = std::ranges::find(status.rewrites, level, &Rewrite::from);
    return found != status.rewrites.end() ? found->to : level;
}

float toughness_in(const Window& window, const FighterDef& fighter, const WeaponDef& weapon) {
    return fighter.toughness * window.value / 100.0F * (window.by_weapon ? weapon.toughness_rate : 1.0F);
}

Matchup matchup(const Catalog& catalog, const Blow& blow, const FighterDef& victim) {
    const Rules& rules = catalog.rules();
    const Stats stats = stats_of(catalog, victim);
    const Arm& guard = stats.arm(Hand::left, false);
    const bool can_guard = !blow.attack->ignores_guard;
    Matchup result{.damage = rounded(damage_of(blow, stats), rules),
                   .poise_damage = blow.poise * stats.takes.poise,
                   .guarded_damage = rounded(damage_of(blow, stats, can_guard ? &guard : nullptr), rules),
                   .guarded_stamina = can_guard ? stamina_damage_of(blow, guard, 1.0F) : 0.0F,
                   .is_flicked = can_guard && flicks(guard, blow, rules)};
    result.hits_to_kill = hits_to_empty(stats.max_hp, result.damage);
    result.hits_to_break_guard = hits_to_empty(stats.max_stamina, result.guarded_stamina);

    Reaction level = level_of(*blow.attack);
    if (victim.super_armour.amount > 0.0F) {
        level = held_back(level, catalog.row<StatusDef>(victim.super_armour.status.id));
        result.hits_to_stagger = hits_to_empty(victim.super_armour.amount, result.poise_damage);
    }
    for (const StatusDef* status : lasting_statuses(catalog, victim)) {
        level = rewritten(level, *status);
    }
    result.hits_to_stagger = interrupts(level) ? 1 : result.hits_to_stagger;
    return result;
}

} // namespace riposte
