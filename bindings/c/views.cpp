// What a host draws bullets from.

#include "objects.hpp"

namespace riposte::c {
namespace {

RiposteColumns columns(const Vec3Columns& of) {
    return {of.x, of.y, of.z};
}

RiposteBulletBatch batch_for_c(const BulletBatch& batch) {
    return {.kind = batch.kind,
            .count = batch.count,
            .position = columns(batch.position),
            .previous_position = columns(batch.previous_position),
            .velocity = columns(batch.velocity),
            .radii = batch.radii,
            .constant_radius = batch.constant_radius,
            .indices = batch.indices,
            .phase = number(batch.phase),
            .length = batch.length,
            .scales = batch.scales};
}

RiposteBeam beam_for_c(const Beam& beam) {
    return {to_c(beam.bullet), beam.kind,   to_c(beam.from), to_c(beam.to),
            to_c(beam.normal), beam.radius, beam.warning};
}

RiposteLooks looks_for_c(const RiposteWorld& self, const BulletBatch& batch,
                         RiposteWorld::BatchLooks& buffers) {
    buffers.columns.fill(self.world, batch);
    buffers.trails.clear();
    for (std::uint32_t i = 0; i < batch.count && batch.def->look.trail.time > 0.0F; ++i) {
        for (const Vec3 point : self.trails.points(batch, i)) {
            buffers.trails.push_back(to_c(point));
        }
    }
    const auto& [direction, scale, colour, frame] = buffers.columns;
    return {.direction = {direction[0].data(), direction[1].data(), direction[2].data()},
            .size = sprite_size(*batch.def),
            .scale = scale.data(),
            .colour = {colour[0].data(), colour[1].data(), colour[2].data(), colour[3].data()},
            .sequence = animation_of(*batch.def, batch.phase).sequence,
            .frame = frame.data(),
            .trails = buffers.trails.empty() ? nullptr : buffers.trails.data()};
}

} // namespace
} // namespace riposte::c

using namespace riposte;
using namespace riposte::c;

RiposteStatus riposte_bullets(RiposteWorld* world, const RiposteBulletBatch** batches, size_t* count) {
    return call(__func__, [&] {
        RiposteWorld& self = use(world);
        ArrayOutput(batches, count).give(fill(self.batches, self.world.bullets(), batch_for_c));
    });
}

RiposteStatus riposte_bullet_looks(RiposteWorld* world, const RiposteLooks** looks, size_t* count) {
    return call(__func__, [&] {
        RiposteWorld& self = use(world);
        const std::span batches = self.world.bullets();
        self.batch_looks.resize(std::max(self.batch_looks.size(), batches.size()));
        ArrayOutput(looks, count).give(fill(self.looks, batches, [&](const BulletBatch& batch) {
            return looks_for_c(self, batch, self.batch_looks[&batch - batches.data()]);
        }));
    });
}

RiposteStatus riposte_world_record_trails(RiposteWorld* world) {
    return call(__func__, [&] {
        RiposteWorld& self = use(world);
        self.trails.record(self.world);
    });
}

RiposteStatus riposte_beams(RiposteWorld* world, const RiposteBeam** beams, size_t* count) {
    return call(__func__, [&] {
        RiposteWorld& self = use(world);
        ArrayOutput(beams, count).give(fill(self.beams, self.world.beams(), beam_for_c));
    });
}
