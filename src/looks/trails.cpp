#include <riposte/looks.hpp>

#include <algorithm>
#include <cmath>

namespace riposte {

void Trails::record(World& world) {
    const auto now = static_cast<std::uint32_t>(world.tick());
    for (const BulletBatch& batch : world.bullets()) {
        const float time = batch.def->look.trail.time;
        const auto spacing = static_cast<std::uint32_t>(
            std::clamp(std::round(time / (3.0F * world.tick_seconds())), 1.0F, 1.0e9F));
        for (std::size_t i = 0; time > 0.0F && i < batch.count; ++i) {
            const BulletId id = world.bullet_at(batch.indices[i]);
            by_index_.resize(std::max<std::size_t>(by_index_.size(), id.index + 1));
            Trail& trail = by_index_[id.index];
            // It starts anew after a restore, and after a jump, which changes where the bullet came from.
            const bool is_same = trail.generation == id.generation;
            if (is_same && trail.tick == now) {
                continue;
            }
            if (!is_same || trail.tick + 1 != now || trail.last != batch.previous_position[i]) {
                trail = {.generation = id.generation};
                trail.samples.fill(batch.previous_position[i]);
            }
            trail.tick = now;
            trail.last = batch.position[i];
            trail.ticks_between_samples = spacing;
            if (++trail.ticks_since_sample >= spacing) {
                trail.samples = {trail.last, trail.samples[0], trail.samples[1], trail.samples[2]};
                trail.ticks_since_sample = 0;
            }
        }
    }
}

Trails::Points Trails::points(const BulletBatch& batch, std::size_t i) const {
    Points points;
    points.fill(batch.position[i]);
    if (batch.indices[i] < by_index_.size() && by_index_[batch.indices[i]].last == points.front()) {
        const Trail& trail = by_index_[batch.indices[i]];
        const float share =
            static_cast<float>(trail.ticks_since_sample) / static_cast<float>(trail.ticks_between_samples);
        for (std::size_t k = 1; k < points.size() && trail.generation != 0; ++k) {
            points[k] = trail.samples[k] + ((trail.samples[k - 1] - trail.samples[k]) * share);
        }
    }
    return points;
}

} // namespace riposte
