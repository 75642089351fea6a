#include "content/effect_checks.hpp"

#include <riposte/looks.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "looks/looks.cpp"
#include <hwy/foreach_target.h>

#include "content/curves-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace riposte::HWY_NAMESPACE {
namespace {

HWY_INLINE Floats seconds_since(const std::uint32_t* ticks, const World& world) {
    return from_ticks(hn::Set(words, static_cast<std::uint32_t>(world.tick())) - hn::Load(words, ticks)) *
           all(world.tick_seconds());
}

void fill_directions(const World& world, const BulletBatch& batch, BulletLooks& looks) {
    const std::array heading{batch.heading.x, batch.heading.y, batch.heading.z};
    const Vectors forward = all(world.is_planar() ? Vec3(1.0F, 0.0F, 0.0F) : Vec3(0.0F, 0.0F, 1.0F));
    const Vectors axis = all(world.is_planar() ? Vec3(0.0F, 0.0F, 1.0F) : up);
    const BulletDef& def = *batch.def;
    for (std::size_t lane = 0; lane < batch.count; lane += width) {
        Vectors direction = def.look.upright ? forward : unit_or(load(heading, lane), forward);
        if (def.spin != 0.0F) {
            direction = turned_about(direction, axis,
                                     seconds_since(batch.born + lane, world) * all(def.spin / 360.0F));
        }
        store(direction, looks.direction, lane);
        store(batch.scales != nullptr ? load(batch.scales + lane) : all(1.0F), &looks.scale[lane]);
        if (batch.radii != nullptr && def.growth.time > 0.0F && def.radius > 1.0e-9F &&
            batch.phase == BulletPhase::moving) {
            store(load(batch.radii + lane) * all(1.0F / def.radius), &looks.scale[lane]);
        }
    }
}

void fill_colours(const World& world, const BulletBatch& batch, BulletLooks& looks) {
    const BulletDef::Look& look = batch.def->look;
    const bool changes = look.colour_time > 0.0F && (look.colours.size() > 1 || look.alphas.size() > 1);
    for (std::size_t lane = 0; lane < batch.count; lane += width) {
        const Floats progress = changes ? progress_of(seconds_since(batch.born + lane, world),
                                                      look.colour_time, look.colour_loops ? -1 : 1)
                                        : zero();
        Vectors rgb = all(look.colour.rgb);
        if (!look.colours.empty()) {
            const Between between = Between::at(progress, look.colours.size());
            const Vec3& first = look.colours.front();
            rgb = {rgb.x * between.of(&first.x, 3), rgb.y * between.of(&first.y, 3),
                   rgb.z * between.of(&first.z, 3)};
        }
        const Floats alpha = look.alphas.empty()
                                 ? all(1.0F)
                                 : Between::at(progress, look.alphas.size()).of(look.alphas.data());
        store(rgb, looks.colour, lane);
        store(alpha * all(look.colour.alpha), &looks.colour[3][lane]);
    }
}

void fill_frames(const World& world, const BulletBatch& batch, BulletLooks& looks) {
    const BulletAnimation& animation = animation_of(*batch.def, batch.phase);
    const auto* sheet = world.catalog().row<SpriteSheetDef>(batch.def->look.sheet.id);
    const std::size_t frames = sheet != nullptr ? frame_count(*sheet, std::max(animation.sequence, 0)) : 0;
    if (frames <= 1) {
        std::fill_n(looks.frame.begin(), batch.count, 0);
        return;
    }
    const Floats count = all(static_cast<float>(frames));
    for (std::size_t lane = 0; lane < batch.count; lane += width) {
        Floats frame =
            floor_of((seconds_since(batch.since + lane, world) * all(animation.frame_rate)) + all(0.001F));
        if (animation.loops) {
            frame = greater(frame - (count * floor_of(frame / count)), zero());
        }
        hn::Store(hn::BitCast(words, hn::ConvertTo(ints, lesser(frame, count - all(1.0F)))), words,
                  &looks.frame[lane]);
    }
}

} // namespace

void fill_looks(const World& world, const BulletBatch& batch, BulletLooks& looks) {
    fill_directions(world, batch, looks);
    fill_colours(world, batch, looks);
    fill_frames(world, batch, looks);
}

} // namespace riposte::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace riposte {

HWY_EXPORT(fill_looks);

void BulletLooks::fill(const World& world, const BulletBatch& batch) {
    HWY_DYNAMIC_DISPATCH(fill_looks)(world, batch, *this);
}

} // namespace riposte
#endif
