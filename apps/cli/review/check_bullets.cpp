#include "review/checks.hpp"

#include <fmt/format.h>

namespace riposte::cli::review {
namespace {

/// Adds the findings of one row.
template <class Def> class RowCheck {
protected:
    RowCheck(std::string_view table, const Def& def, Findings& findings)
        : checked(def), table_(table), findings_(findings) {}

    void add(Kind kind, std::string field, std::string cause, std::string why, std::string fix) {
        findings_.push_back({kind, name_of(table_, checked), std::move(field), std::move(cause),
                             std::move(why), std::move(fix)});
    }

    /// For fields that are read only when `needed` holds, which it does not. They are reported if set.
    void unread(std::initializer_list<std::string_view> names, std::string_view needed,
                std::string_view fix) {
        static const Def usual;
        for (const std::string_view name : names) {
            const Field<Def>& field = field_named(name);
            if (const FieldValue value = field.get(checked);
                value != field.get(usual) && value != FieldValue(0.0F)) {
                add(Kind::no_effect, std::string(name), fmt::format("it is set, but {}", needed),
                    "the value is never read", fmt::format("{}, or clear the field", fix));
            }
        }
    }

    void check_variations() {
        for (std::size_t i = 0; i < checked.variations.size(); ++i) {
            if (const Variation& variation = checked.variations[i]; variation.least > variation.most) {
                add(Kind::min_above_max, fmt::format("variations[{}].least", i),
                    fmt::format("{} is above `most`, {}", variation.least, variation.most),
                    "every draw gives the same number", "swap the two");
            }
        }
    }

    const Def& checked;

private:
    static const Field<Def>& field_named(std::string_view name) {
        static const auto by_name = [] {
            std::unordered_map<std::string_view, const Field<Def>*> all;
            for (const Field<Def>& field : fields<Def>()) {
                all.emplace(field.name, &field);
            }
            return all;
        }();
        return *by_name.at(name);
    }

    std::string_view table_;
    Findings& findings_;
};

std::vector<bool> reached_rules(std::span<const TriggerRule> rules) {
    std::vector<bool> reached(rules.size());
    for (std::vector<std::size_t> open{0}; !open.empty();) {
        const std::size_t at = open.back();
        open.pop_back();
        if (at >= rules.size() || reached[at]) {
            continue;
        }
        reached[at] = true;
        const bool jumps = rules[at].then == TriggerThen::go_to;
        if (jumps) {
            open.push_back(rules[at].to);
        }
        if (rules[at].then == TriggerThen::next || (jumps && rules[at].passes > 0)) {
            open.push_back(at + 1);
        }
    }
    return reached;
}

class BulletCheck : RowCheck<BulletDef> {
public:
    BulletCheck(const BulletDef& def, const Rules& rules, Findings& findings)
        : RowCheck("bullet", def, findings), rules_(rules),
          life_(def.life < 0.0F ? unlimited : def.life + def.life_random) {}

    void run() {
        check_speed();
        check_forces();
        check_homing();
        check_emission();
        check_shape();
        check_child();
        check_drop();
        check_triggers();
        check_variations();
    }

private:
    /// For a field that waits for an age.
    void check_in_life(std::string field, float age, std::string why) {
        if (age > life_ && std::ranges::count(checked.variations, Trait::life, &Variation::of) == 0) {
            add(Kind::no_effect, std::move(field),
                fmt::format("{} s is more than its life of {} s", age, life_), std::move(why),
                "shorten it, or raise `life`");
        }
    }

    [[nodiscard]] bool is_capped() const {
        return checked.flight.max_speed > 0.0F || rules_.zero_max_speed_is_a_cap;
    }

    void check_speed() {
        const BulletDef::Flight& flight = checked.flight;
        const float speed = std::abs(flight.speed);
        if (checked.speed_curve.is_on()) {
            unread({"flight.acceleration"}, "`speed_curve` gives the speed", "put it into the curve");
        } else if (is_capped() && flight.min_speed > flight.max_speed) {
            add(Kind::min_above_max, "flight.min_speed",
                fmt::format("{} m/s is above `flight.max_speed`, {} m/s", flight.min_speed, flight.max_speed),
                "the two limits fight over its speed on every tick",
                "raise `flight.max_speed`, or lower `flight.min_speed`");
        } else if (is_capped() && speed > flight.max_speed) {
            add(Kind::no_effect, "flight.speed",
                fmt::format("{} m/s is above `flight.max_speed`, {} m/s", speed, flight.max_speed),
                "it is slowed to the maximum before it moves", "raise `flight.max_speed` too");
        } else if (speed > 0.0F && speed < flight.min_speed) {
            add(Kind::no_effect, "flight.speed",
                fmt::format("{} m/s is below `flight.min_speed`, {} m/s", speed, flight.min_speed),
                "it is raised to the minimum before it moves", "lower `flight.min_speed` too");
        }
    }

    void check_forces() {
        const BulletDef::Flight& flight = checked.flight;
        if (flight.range == 0.0F && flight.gravity != flight.gravity_past_range) {
            unread({"flight.gravity"}, "with a `flight.range` of 0 it is past its range from the start",
                   "set `flight.gravity_past_range` instead");
        }
        if (flight.range == 0.0F && flight.acceleration != flight.acceleration_past_range) {
            unread({"flight.acceleration"}, "with a `flight.range` of 0 it is past its range from the start",
                   "set `flight.acceleration_past_range` instead");
        }
        if (flight.acceleration != 0.0F || flight.acceleration_past_range != 0.0F) {
            check_in_life("flight.acceleration_delay", flight.acceleration_delay, "it never accelerates");
        } else if (!rules_.gravity_waits_for_delay) {
            unread({"flight.acceleration_delay"}, "it has no acceleration", "set `flight.acceleration`");
        }
        if (checked.bounce.count == 0 && checked.bounce.group.empty()) {
            unread({"bounce.off_bodies", "bounce.speed_kept"}, "it has no bounces", "set `bounce.count`");
        }
        if (checked.path.points.empty()) {
            unread({"path.smooth", "path.end"}, "it has no path", "give `path.points`");
        }
    }

    void check_homing() {
        const BulletDef::Homing& homing = checked.homing;
        if (homing.turn_rate == 0.0F && homing.steer == 0.0F) {
            unread({"homing.start_distance", "homing.stop_distance", "homing.delay", "homing.duration",
                    "homing.group", "homing.points"},
                   "it does not home", "set `homing.turn_rate`");
        } else {
            check_in_life("homing.delay", homing.delay, "it never homes");
        }
    }

    void check_emission() {
        const BulletDef::Emit& emit = checked.emit;
        if (!emit.count_by_stat.empty()) {
            return;
        }
        if (emit.count == 0) {
            add(Kind::never_happens, "emit.count", "a volley has 0 bullets", "nothing is fired",
                "use 1 or more");
        } else if (emit.count == 1) {
            unread({"emit.yaw_step", "emit.pitch_step"}, "a volley has only one bullet",
                   "raise `emit.count`");
        }
    }

    void check_shape() {
        if (checked.growth.time == 0.0F && checked.growth.radius != checked.radius) {
            unread({"growth.radius"}, "`growth.time` is 0", "give it a time to grow in");
        } else if (checked.growth.radius != checked.radius) {
            check_in_life("growth.time", checked.growth.time,
                          "it ends before it has reached `growth.radius`");
        }
        if (checked.laser.length == 0.0F) {
            unread({"laser.extend_speed", "laser.delay"}, "it is no laser", "set `laser.length`");
        } else {
            check_in_life("laser.delay", checked.laser.delay, "the beam never hits");
        }
        if (!checked.pierce.characters && !checked.pierce.objects && !checked.hit.shared_list &&
            checked.laser.length == 0.0F && !checked.bounce.off_bodies && checked.bounce.group.empty()) {
            unread({"hit.repeat_after"}, "it ends at its first hit", "set `pierce.characters`");
        }
    }

    /// Why it cannot end as `child.when` asks, if it cannot.
    [[nodiscard]] std::string_view obstacle() const {
        const BulletDef::Pierce& pierce = checked.pierce;
        const bool passes_bodies = pierce.characters && !rules_.piercing_spawns_child;
        switch (checked.child.when) {
        case ChildWhen::water:
        case ChildWhen::water_or_swamp:
            return pierce.level || pierce.water ? "ends on water, but it passes through water" : "";
        case ChildWhen::character:
            return passes_bodies ? "ends on a character, but it pierces them" : "";
        case ChildWhen::impact:
            return passes_bodies && pierce.objects && pierce.level
                       ? "strikes something, but it pierces everything"
                       : "";
        case ChildWhen::expired:
            return life_ == unlimited ? "expires, but its life is endless" : "";
        default:
            return "";
        }
    }

    void check_child() {
        if (!checked.child.bullet) {
            unread({"child.when", "child.delay"}, "it has no child", "set `child.bullet`");
        } else if (const std::string_view reason = obstacle();
                   !reason.empty() && checked.seek.range == 0.0F) {
            add(Kind::never_happens, "child.when", fmt::format("it has a child only if it {}", reason),
                "the rest of its chain is never launched", "change `child.when`, or let it end in that way");
        }
    }

    void check_drop() {
        const BulletDef::Drop& drop = checked.drop;
        if (!drop.bullet) {
            unread({"drop.interval"}, "it drops nothing", "set `drop.bullet`");
            return;
        }
        check_in_life("drop.first_after", drop.first_after, "it never drops a bullet");
        if (drop.interval_max > 0.0F && drop.interval > drop.interval_max) {
            add(Kind::min_above_max, "drop.interval",
                fmt::format("{} s is above `drop.interval_max`, {} s", drop.interval, drop.interval_max),
                "Riposte always waits for `drop.interval`", "swap the two, or make them equal");
        }
    }

    void check_triggers() {
        const std::vector<bool> reached = reached_rules(checked.triggers);
        for (std::size_t i = 0; i < checked.triggers.size(); ++i) {
            if (!reached[i]) {
                add(Kind::never_happens, fmt::format("triggers[{}]", i), "no rule leads to it",
                    "its patterns are never fired", "change `then` of the rule before it, or remove it");
            }
            for (std::size_t k = 0; k < checked.triggers[i].when.size(); ++k) {
                check_condition(fmt::format("triggers[{}].when[{}]", i, k), checked.triggers[i].when[k]);
            }
        }
    }

    void check_condition(const std::string& place, const TriggerCondition& condition) {
        const auto never = [&](const char* cause, const char* fix) {
            add(Kind::never_happens, place, cause, "the condition is never met", fix);
        };
        if (condition.on == TriggerOn::time) {
            check_in_life(place + ".time", condition.time, "the condition is never met");
        } else if (condition.on == TriggerOn::expiry && life_ == unlimited) {
            never("it waits for the end of an endless life", "give it a `life`");
        } else if (condition.on == TriggerOn::bounce && checked.bounce.count == 0 &&
                   checked.bounce.group.empty()) {
            never("it waits for a bounce, but has none", "set `bounce.count`");
        }
    }

    const Rules& rules_;
    float life_; ///< The longest that it can have.
};

class PatternCheck : RowCheck<PatternDef> {
public:
    PatternCheck(const PatternDef& def, Findings& findings) : RowCheck("pattern", def, findings) {}

    void run() {
        if (checked.iterations == 0 ||
            (checked.count == 0 && checked.figure != PatternFigure::one && checked.variations.empty() &&
             checked.figure != PatternFigure::points && checked.outline.grid == 0.0F)) {
            add(Kind::never_happens, checked.iterations == 0 ? "iterations" : "count", "it is 0",
                "nothing is fired", "use 1 or more");
        }
        check_figure();
        if (checked.iterations == 1) {
            unread({"interval", "spin"}, "it fires only one volley", "raise `iterations`");
        }
        if (checked.layers.count == 1) {
            unread({"layers.speed_step", "layers.angle_step"}, "it has only one layer",
                   "raise `layers.count`");
        }
        if (checked.bullets.size() < 2) {
            unread({"pick"}, "there is only one bullet to pick", "list more `bullets`");
        }
        if (checked.aim.mode != PatternAim::angle) {
            unread({"aim.angle"}, "`aim.mode` is not \"angle\"", "change the mode");
        }
        if (checked.wind_up.time == 0.0F) {
            unread({"wind_up.distance", "wind_up.easing"}, "`wind_up.time` is 0", "give it a time");
        }
        check_variations();
    }

private:
    void only_for(std::initializer_list<PatternFigure> figures,
                  std::initializer_list<std::string_view> names) {
        if (std::ranges::find(figures, checked.figure) == figures.end()) {
            unread(names, "its `figure` does not use it", "choose another figure");
        }
    }

    void check_figure() {
        using enum PatternFigure;
        only_for({circle, line, shape, area, cone, sphere}, {"count"});
        only_for({circle, area, cone, sphere}, {"radius"});
        only_for({circle}, {"circle.arc", "circle.start"});
        only_for({line}, {"line.spacing", "line.bend"});
        only_for({shape, points, area}, {"outline.points"});
        only_for({area}, {"outline.grid"});
        only_for({cone}, {"cone.half_angle", "cone.hollow"});
        if (checked.outline.facing != OutlineFacing::listed) {
            unread({"outline.angles"}, "`outline.facing` is not \"listed\"", "change the facing");
        }
    }
};

} // namespace

void check_bullets(const Content& content, Findings& findings) {
    for (const BulletDef& bullet : content.bullets) {
        BulletCheck(bullet, content.rules, findings).run();
    }
    for (const PatternDef& pattern : content.patterns) {
        PatternCheck(pattern, findings).run();
    }
}

} // namespace riposte::cli::review
