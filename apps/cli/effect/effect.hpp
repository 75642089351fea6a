#pragma once

#include "range/range.hpp"

#include <riposte/effects.hpp>
#include <riposte/formats/sources.hpp>

namespace riposte::cli {

struct EffectOptions {
    formats::SourcePaths source;
    std::optional<std::string> name;
    bool attached = false;
    std::optional<float> hold; ///< Seconds after which an attached effect is stopped.
    bool midpoint = false;
    bool third_person = false;
    float scale = 1.0F;
    Ground ground = Ground::none;
    float height = 1.4F; ///< Of the origin.
    std::optional<float> seconds;
    float rate = 60.0F;
    std::uint64_t seed = 0;
    std::filesystem::path picture;
    bool json = false;
};

[[nodiscard]] Result<> effect(const EffectOptions& options);

/// What an effect did. The lists have an entry for each update, from the short one that it starts with.
struct EffectRun {
    std::string title;
    std::vector<const ParticleSystemDef*> systems;
    float rate = 0.0F;
    std::vector<std::uint32_t> alive;
    std::vector<float> reach; ///< From the origin to the farthest particle.
    std::size_t collisions = 0;
    std::uint64_t dropped = 0;
    bool has_ended = false;

    [[nodiscard]] float seconds_at(std::size_t update) const { return static_cast<float>(update) / rate; }
};

void print_effect(const Catalog& catalog, const EffectRun& run);
void print_effect_json(const EffectRun& run);

} // namespace riposte::cli
