#include "content/compiled.hpp"

#include "base/float_mode.hpp"
#include "content/names.hpp"

namespace riposte {
namespace {

constexpr std::size_t path_steps = 1024;
/// Places times corners: each place of an area is tested against every side of its outline.
constexpr double most_area_work = 1.0e8;

/// Notes the mistakes of one row.
template <class Def> struct Marker {
    std::string_view table;
    const Def& row;
    std::vector<Problem>& errors;

    void operator()(const std::string& field, std::string cause, std::string fix) const {
        errors.push_back({row_place(table, row) + ", " + field, std::move(cause), std::move(fix)});
    }
};

template <class Def>
void check_variations(const Marker<Def>& mark, Trait first, Trait last, const char* fix) {
    for (std::size_t i = 0; i < mark.row.variations.size(); ++i) {
        const Variation& variation = mark.row.variations[i];
        if (variation.of < first || variation.of > last) {
            mark(item_place("variations", i) + ".of", "a " + std::string(mark.table) + " has no such value",
                 fix);
        }
        if (variation.least > variation.most) {
            mark(item_place("variations", i) + ".least", "it is above `most`", "swap the two");
        }
    }
}

void check_triggers(const Marker<BulletDef>& mark) {
    const std::vector<TriggerRule>& rules = mark.row.triggers;
    std::size_t counted_loops = 0;
    for (std::size_t i = 0; i < rules.size(); ++i) {
        const TriggerRule& rule = rules[i];
        const std::string place = item_place("triggers", i);
        if (rule.then == TriggerThen::go_to && rule.to >= std::ssize(rules)) {
            mark(place + ".to", "there is no rule " + std::to_string(rule.to),
                 "use 0 to " + std::to_string(rules.size() - 1));
        }
        if (rule.passes > 0 && rule.then != TriggerThen::go_to) {
            mark(place + ".passes", "the rule does not jump", "set then = \"go_to\"");
        } else if (rule.passes > 0 && ++counted_loops == TriggerRule::most_counted_loops + 1) {
            mark(place + ".passes", "too many rules count their passes",
                 "keep to " + std::to_string(TriggerRule::most_counted_loops));
        }
        if (rule.match == TriggerMatch::paired && rule.fire.size() != rule.when.size()) {
            mark(place + ".fire", "the patterns do not pair up with the conditions", "give one for each");
        }
        for (std::size_t j = 0; j < rule.when.size(); ++j) {
            if (rule.when[j].on == TriggerOn::signal && rule.when[j].signal.empty()) {
                mark(place + item_place(".when", j) + ".signal", "it names no signal", "give a name");
            }
        }
    }
}

Course course_of(const Marker<BulletDef>& mark) {
    const auto compiled = [&](const char* field, const std::string& text) {
        return Equation::compile(text)
            .or_else([&](const Problem& problem) { mark(field, problem.cause, problem.fix); })
            .value_or(Equation{});
    };
    Course course{compiled("equation.sideways", mark.row.equation.sideways),
                  compiled("equation.upward", mark.row.equation.upward)};

    const BulletDef::Path& path = mark.row.path;
    const Polyline line(path.points, false, path.smooth);
    if (line.length() >= 0.001F) {
        course.path_length = line.length();
        for (std::size_t i = 0; i <= path_steps; ++i) {
            course.path.push_back(line.at(line.length() * static_cast<float>(i) / path_steps) -
                                  path.points.front());
        }
    } else if (!path.points.empty()) {
        mark("path.points", "the path has no length", "give at least two different points");
    }
    return course;
}

void check_figure(const Marker<PatternDef>& mark, const Polyline& outline) {
    const PatternDef& pattern = mark.row;
    const bool is_area = pattern.figure == PatternFigure::area;
    const bool is_outline = pattern.figure == PatternFigure::shape || pattern.figure == PatternFigure::points;
    const std::size_t points = pattern.outline.points.size();
    if (is_outline && points == 0) {
        mark("outline.points", "the figure has no points", "give some, as in [[0, 0, 0], [0, 1, 0]]");
    }
    if (is_area && (points == 1 || points == 2)) {
        mark("outline.points", "they enclose no area", "give three or more, or none for a disc");
    }
    if (is_outline && pattern.outline.facing == OutlineFacing::listed && pattern.outline.angles.empty()) {
        mark("outline.angles", "the facing is `listed`, but the list is empty", "give the headings");
    }
    const double places = most_places(pattern);
    const char* field = is_area && pattern.outline.grid > 0.0F ? "outline.grid" : "count";
    if (places * pattern.layers.count > limits::pattern_places) {
        mark(field, "a volley may have " + number_text(places * pattern.layers.count) + " places",
             "keep to " + std::to_string(limits::pattern_places));
    } else if (is_area && places * static_cast<double>(outline.corner_count()) > most_area_work) {
        mark(field, "the outline is too detailed for so many places", "use fewer of either");
    }
}

} // namespace

Catalog::Compiled compile(const Content& content, std::vector<Problem>& errors) {
    const StandardFloatMode mode;
    Catalog::Compiled compiled;
    for (const BulletDef& bullet : content.bullets) {
        const Marker<BulletDef> mark{"bullet", bullet, errors};
        check_variations(mark, Trait::speed, Trait::angle, "use speed, scale, life or angle");
        check_triggers(mark);
        if (Course course = course_of(mark);
            !course.sideways.code.empty() || !course.upward.code.empty() || !course.path.empty()) {
            compiled.courses.emplace(bullet.id, std::move(course));
        }
    }
    for (const PatternDef& pattern : content.patterns) {
        const Marker<PatternDef> mark{"pattern", pattern, errors};
        check_variations(mark, Trait::angle, Trait::interval, "use angle, count, radius or interval");
        check_figure(mark, compiled.outlines[pattern.id] = outline_of(pattern));
    }
    return compiled;
}

} // namespace riposte
