#include "content/names.hpp"
#include "content/polyline.hpp"

#include <riposte/links.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace riposte {
namespace {

constexpr auto endless = static_cast<double>(unlimited);

double life_of(const BulletDef& bullet) {
    return bullet.life < 0.0F ? endless : static_cast<double>(bullet.life) + bullet.life_random;
}

/// How often something happens that comes first after `first` seconds, and then every `interval`.
double times_within(double seconds, double first, double interval) {
    if (first > seconds) {
        return 0.0;
    }
    return interval > 0.0 ? 1.0 + std::floor((seconds - first) / interval) : endless;
}

double least_wait(const TriggerRule& rule) {
    double least = rule.match == TriggerMatch::all ? 0.0 : endless;
    for (const TriggerCondition& condition : rule.when) {
        const double wait = condition.on == TriggerOn::time ? condition.time : 0.0;
        least = rule.match == TriggerMatch::all ? std::max(least, wait) : std::min(least, wait);
    }
    return least;
}

/// Each loop around a rule multiplies its passes, and its life bounds them.
double most_passes(const BulletDef& bullet, std::size_t index) {
    double passes = 1.0;
    for (std::size_t later = index; later < bullet.triggers.size(); ++later) {
        const TriggerRule& rule = bullet.triggers[later];
        if (rule.then == TriggerThen::go_to && std::cmp_less_equal(rule.to, index)) {
            passes *= rule.passes > 0 ? rule.passes : endless;
        }
    }
    const double wait = least_wait(bullet.triggers[index]);
    return std::min(passes, times_within(life_of(bullet), wait, wait));
}

} // namespace

std::vector<ChainLink> links_of(const BulletDef& bullet) {
    std::vector<ChainLink> links;
    if (bullet.child.bullet.id != no_def) {
        links.push_back({"bullet", bullet.child.bullet.id, "child.bullet"});
    }
    if (const BulletDef::Drop& drop = bullet.drop; drop.bullet.id != no_def) {
        links.push_back({"bullet", drop.bullet.id, "drop.bullet",
                         times_within(life_of(bullet), drop.first_after, drop.interval)});
    }
    for (std::size_t i = 0; i < bullet.triggers.size(); ++i) {
        for (const Ref& pattern : bullet.triggers[i].fire) {
            if (pattern.id != no_def) {
                links.push_back(
                    {"pattern", pattern.id, item_place("triggers", i) + ".fire", most_passes(bullet, i)});
            }
        }
    }
    return links;
}

std::vector<ChainLink> links_of(const PatternDef& pattern) {
    const double each_volley = most_places(pattern) * pattern.layers.count;
    const double volleys = pattern.iterations < 0 ? endless : pattern.iterations;
    const double all = each_volley > 0.0 ? each_volley * volleys : 0.0;
    const bool takes_turns = pattern.pick == BulletPick::in_turn;
    std::vector<ChainLink> links;
    for (const Ref& bullet : pattern.bullets) {
        if (bullet.id != no_def) {
            const double its_share = std::ceil(each_volley / static_cast<double>(pattern.bullets.size()));
            links.push_back(
                {"bullet", bullet.id, "bullets", takes_turns && all > 0.0 ? its_share * volleys : all});
        }
    }
    return links;
}

} // namespace riposte
