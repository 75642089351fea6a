#include "content/pattern_fields.hpp"

namespace riposte {
namespace {

using namespace field_table;

constexpr auto traits =
    std::to_array<std::string_view>({"speed", "scale", "life", "angle", "count", "radius", "interval"});
constexpr auto causes = std::to_array<std::string_view>(
    {"time", "position", "target", "collision", "bounce", "signal", "expiry"});
constexpr auto axes = std::to_array<std::string_view>({"all", "x", "y", "z"});
constexpr auto matches = std::to_array<std::string_view>({"all", "any", "paired"});
constexpr auto jumps = std::to_array<std::string_view>({"next", "go_to", "end", "stop"});
constexpr auto picks =
    std::to_array<std::string_view>({"in_turn", "in_turn_by_volley", "random", "random_by_volley"});
constexpr auto figures =
    std::to_array<std::string_view>({"one", "circle", "line", "shape", "points", "area", "cone", "sphere"});
constexpr auto facings = std::to_array<std::string_view>({"normal", "outward", "listed", "ahead"});
constexpr auto aims = std::to_array<std::string_view>({"none", "figure", "parallel", "converge", "angle"});
constexpr auto symmetries = std::to_array<std::string_view>({"none", "line", "ring"});
constexpr auto easings = std::to_array<std::string_view>(
    {"linear", "sine", "quad", "cubic", "quart", "quint", "expo", "circ", "back", "elastic", "bounce"});

constexpr FieldInfo bound = number("", -endless, endless);
constexpr FieldInfo layer = number("", 1, 32);

} // namespace

template <> std::span<const Field<Variation>> fields() {
    using Def = Variation;
    static constexpr std::array table{
        RIPOSTE_FIELD(of, one_of(traits),
                      "For a bullet one of the first four, and for a pattern of the last four."),
        RIPOSTE_FIELD(choices, signed_points, "One of these takes the place of the value."),
        RIPOSTE_FIELD(spread, points, "Then up to this much is added either way, evenly drawn."),
        RIPOSTE_FIELD(deviation, points, "And a draw from a bell curve with this standard deviation."),
        RIPOSTE_FIELD(least, bound, "The result is at least this."),
        RIPOSTE_FIELD(most, bound, "And at most this."),
        RIPOSTE_FIELD(chance, share, "How often the value is changed at all."),
        RIPOSTE_FIELD(by_volley, flag(), "One draw serves a whole volley. A pattern's always does."),
    };
    return table;
}

template <> std::span<const Field<TriggerCondition>> fields() {
    using Def = TriggerCondition;
    static constexpr std::array table{
        RIPOSTE_FIELD(on, one_of(causes), "What meets it. Once met, it stays so until the rule is left."),
        RIPOSTE_FIELD(time, seconds, "For `time`: since the bullet came to this rule."),
        RIPOSTE_FIELD(position, signed_metres, "For `position`: a place in the world."),
        RIPOSTE_FIELD(distance, metres, "For `position` and `target`: how near the moving bullet must come."),
        RIPOSTE_FIELD(axis, one_of(axes), "Measures that distance along one axis only."),
        RIPOSTE_FIELD(group, text(),
                      "For `target`, `collision` and `bounce`: only this group's members count."),
        RIPOSTE_FIELD(signal, text(), "For `signal`: the name that the host gives."),
    };
    return table;
}

template <> std::span<const Field<TriggerRule>> fields() {
    using Def = TriggerRule;
    static constexpr std::array table{
        RIPOSTE_FIELD(when, at_most(TriggerRule::most_conditions), "Its conditions."),
        RIPOSTE_FIELD(
            match, one_of(matches),
            "How many must be met. `paired` is `any`, and fires only the pattern at that condition's index."),
        RIPOSTE_FIELD(fire, reference("pattern"),
                      "Patterns that start where the bullet is, along its heading."),
        RIPOSTE_FIELD(then, one_of(jumps), "`end` ends the bullet, and `stop` its rules."),
        RIPOSTE_FIELD(to, list_index, "For `go_to`: the index of a rule, from 0."),
        RIPOSTE_FIELD(passes, number("", 0, 65535),
                      "For `go_to`: after this many passes in all it takes the next rule. Zero is endless."),
    };
    return table;
}

template <> std::span<const Field<PatternDef>> fields() {
    using Def = PatternDef;
    static constexpr std::array table{
        RIPOSTE_FIELD(bullets, reference("bullet"), "What it fires: one kind, or several to pick from."),
        RIPOSTE_FIELD(pick, one_of(picks), "How it picks among several."),
        RIPOSTE_FIELD(figure, one_of(figures),
                      "Where the bullets of a volley stand and which way they face."),
        RIPOSTE_FIELD(count, number("", 0, limits::pattern_places),
                      "Places in the figure. `points` and a grid have as many as they have."),
        RIPOSTE_FIELD(iterations, number("", -1, 1.0e9), "Volleys in all. -1 is endless."),
        RIPOSTE_FIELD(interval, seconds, "Between volleys."),
        RIPOSTE_FIELD(spin, number("deg/s", -huge, huge),
                      "Turns the spawn point to the left, which makes spirals."),
        RIPOSTE_FIELD(angle, degrees, "Turns the figure to the left. Of a circle it turns only the places."),
        RIPOSTE_FIELD(pitch, degrees, "Tips the figure up. A planar world ignores it."),
        RIPOSTE_FIELD(roll, degrees, "Raises the figure's left side. A planar world ignores it."),
        RIPOSTE_FIELD(radius, metres, "Of a circle, a cone, a sphere, or an area with no outline."),
        RIPOSTE_FIELD(fixed_offsets, flag(),
                      "The spawn point's direction and spin turn the headings, but not the places."),
        RIPOSTE_FIELD(
            keeps_shape, flag(),
            "Bullets fly outward, the nearer ones slower, so the figure keeps its shape as it grows."),

        RIPOSTE_FIELD(circle.arc, degrees, "How much of a circle. An arc stops one step short of its end."),
        RIPOSTE_FIELD(circle.start, degrees, "The heading of its first bullet."),
        RIPOSTE_FIELD(line.spacing, signed_metres, "Between neighbours, sideways."),
        RIPOSTE_FIELD(line.bend, signed_metres,
                      "How much further back each stands from the centre on, which makes a V."),

        RIPOSTE_FIELD(outline.points, signed_metres,
                      "Of a shape, points or an area: x is ahead, y to the left and z up."),
        RIPOSTE_FIELD(outline.centre, signed_metres, "The place among them where the spawn point is."),
        RIPOSTE_FIELD(outline.closed, flag(), "The last point joins the first. An area's always does."),
        RIPOSTE_FIELD(outline.smooth, flag(), "The outline curves through its points."),
        RIPOSTE_FIELD(outline.facing, one_of(facings),
                      "`normal` is outward on a closed outline, and to the right of an open one. In an area "
                      "it is ahead."),
        RIPOSTE_FIELD(outline.reversed, flag(), "The bullets face the other way."),
        RIPOSTE_FIELD(outline.angles, degrees, "For `listed`: the headings, in turn."),
        RIPOSTE_FIELD(outline.grid, metres, "Fills an area with a grid of this step, not at random."),

        RIPOSTE_FIELD(cone.half_angle, half_turn,
                      "From its axis to its side. In a planar world a cone is a fan."),
        RIPOSTE_FIELD(cone.hollow, flag(), "Only its side has bullets."),

        RIPOSTE_FIELD(layers.count, number("", 1, 1000), "Copies of the figure in a volley."),
        RIPOSTE_FIELD(layers.speed_step, number("x", -100, 100),
                      "Each copy is faster by this share of the bullet's speed."),
        RIPOSTE_FIELD(layers.angle_step, degrees, "And turned this much further."),

        RIPOSTE_FIELD(aim.mode, one_of(aims),
                      "`figure` turns it all toward the target. The last three replace the headings."),
        RIPOSTE_FIELD(aim.angle, degrees, "For `angle`: the heading in the world."),

        RIPOSTE_FIELD(cooldown.next_spawn, seconds, "Between the appearances of a volley's bullets."),
        RIPOSTE_FIELD(cooldown.shoot, seconds, "From the finished figure to its first launch."),
        RIPOSTE_FIELD(cooldown.next_shoot, seconds, "Between their launches."),
        RIPOSTE_FIELD(cooldown.stasis, flag(), "They appear, and wait until the host launches them."),
        RIPOSTE_FIELD(symmetry, one_of(symmetries),
                      "The cooldowns spread both ways from the centre, along a line or round a ring."),
        RIPOSTE_FIELD(centre, number("", -1, limits::pattern_places),
                      "The index of that centre and of a V's tip, from 0. -1 is the middle."),

        RIPOSTE_FIELD(wind_up.distance, signed_metres, "How far a bullet draws back as it is launched."),
        RIPOSTE_FIELD(wind_up.time, seconds, "How long that takes."),
        RIPOSTE_FIELD(wind_up.easing, one_of(easings), "How it slows toward the end of that."),

        RIPOSTE_FIELD(variations, records(),
                      "Seeded changes of each volley's angle, count, radius or interval."),
    };
    return table;
}

template <> std::span<const Field<AreaDef>> fields() {
    using Def = AreaDef;
    static constexpr std::array table{
        RIPOSTE_FIELD(layers, layer, "The layers that its bullets are on, for the host's queries."),
        RIPOSTE_FIELD(mask, layer, "The layers of the bodies that they hit."),
    };
    return table;
}

} // namespace riposte
