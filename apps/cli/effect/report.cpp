#include "effect/effect.hpp"
#include "output/json.hpp"
#include "output/terminal.hpp"
#include "output/words.hpp"

#include <riposte/fields.hpp>

#include <fmt/core.h>

namespace riposte::cli {
namespace {

constexpr std::size_t timeline_rows = 12;

std::string seconds_text(Bounds bounds) {
    return bounds.min == bounds.max ? fmt::format("{:.3g} s", bounds.min)
                                    : fmt::format("{:.3g} to {:.3g} s", bounds.min, bounds.max);
}

/// The word for a state's blend function, as TOML has it.
std::string blend_text(BlendFunction blend) {
    const auto inner = [](std::span<const FieldInfo> infos, std::string_view name) -> const FieldInfo& {
        return *std::ranges::find(infos, name, &FieldInfo::name);
    };
    const FieldInfo& types = *std::ranges::find(fields<ParticleSystemDef>(), "types", &FieldInfo::name);
    const FieldInfo& states = inner(types.record().fields, "particle_states");
    return std::string(inner(states.record().fields, "blend").choices[static_cast<std::size_t>(blend)]);
}

std::string births_text(const ParticleType& type) {
    if (type.disabled) {
        return "disabled";
    }
    float rate = 0.0F;
    for (const TypeState& state : type.states) {
        rate = std::max(rate, state.creation_rate);
    }
    return fmt::format("{} at once, then {}", type.initial_count,
                       rate > 0.0F ? fmt::format("up to {:g} a second", rate) : "none");
}

void print_type(const Catalog& catalog, const ParticleType& type, std::size_t index) {
    fmt::print("\n{}: {}\n", type.name.empty() ? fmt::format("type {}", index) : printable(type.name),
               births_text(type));
    std::vector<Row> rows{{"  state", "holds", "turns in", "blend", "sheet"}};
    for (const ParticleState& state : type.particle_states) {
        const auto* sheet = catalog.row<SpriteSheetDef>(state.sheet.id);
        const bool turns =
            &state != &type.particle_states.back() || type.particle_states_loop != Looping::none;
        rows.push_back({"  " + (state.name.empty() ? std::to_string(rows.size() - 1) : printable(state.name)),
                        seconds_text(state.duration), turns ? seconds_text(state.transition) : "",
                        blend_text(state.blend), sheet != nullptr ? label(sheet->id, sheet->name) : "plain"});
    }
    print_table("<<<<", rows);
}

void print_timeline(const EffectRun& run) {
    constexpr std::size_t bar_width = 30;
    const std::size_t most = std::max<std::size_t>(std::ranges::max(run.alive), 1);
    const std::size_t last = run.alive.size() - 1;
    const std::size_t steps = std::min(last, timeline_rows);
    std::vector<Row> rows{{"time", "reach", "alive", ""}};
    for (std::size_t step = 0; step <= steps; ++step) {
        const std::size_t update = step * last / std::max<std::size_t>(steps, 1);
        rows.push_back({fmt::format("{:.2f} s", run.seconds_at(update)),
                        fmt::format("{:.1f} m", run.reach[update]), std::to_string(run.alive[update]),
                        std::string((run.alive[update] * bar_width + most - 1) / most, '#')});
    }
    print_table(">>>", rows);
}

} // namespace

void print_effect(const Catalog& catalog, const EffectRun& run) {
    fmt::print("{}\n", run.title);
    for (const ParticleSystemDef* system : run.systems) {
        for (std::size_t index = 0; index < system->types.size(); ++index) {
            print_type(catalog, system->types[index], index);
        }
    }
    fmt::print("\n");
    print_timeline(run);
    fmt::print("\nUp to {}, reaching {:.1f} m{}{}. It {} after {:.2f} s.\n",
               counted(std::ranges::max(run.alive), "particle"), std::ranges::max(run.reach),
               run.collisions != 0 ? ", with " + counted(run.collisions, "collision") : "",
               run.dropped != 0 ? fmt::format("; {} more found no room", run.dropped) : "",
               run.has_ended ? "ends" : "still plays", run.seconds_at(run.alive.size() - 1));
}

void print_effect_json(const EffectRun& run) {
    Json systems = Json::array();
    for (const ParticleSystemDef* system : run.systems) {
        systems.push_back({{"id", system->id}, {"name", system->name}});
    }
    print_json({{"systems", std::move(systems)},
                {"rate_hz", json_number(run.rate)},
                {"ended_s", run.has_ended ? Json(json_number(run.seconds_at(run.alive.size() - 1))) : Json()},
                {"reach_m", json_number(std::ranges::max(run.reach))},
                {"collisions", run.collisions},
                {"dropped", run.dropped},
                {"alive", run.alive}});
}

} // namespace riposte::cli
