#include "range/caption.hpp"

#include "output/terminal.hpp"

#include <fmt/format.h>

namespace riposte::cli {
namespace {

std::string vector_text(Vec3 v) {
    return fmt::format("{},{},{}", v.x, v.y, v.z);
}

} // namespace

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

} // namespace riposte::cli
