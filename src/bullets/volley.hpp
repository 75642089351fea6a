#pragma once

#include "base/random.hpp"
#include "bullets/launch.hpp"
#include "bullets/workbench.hpp"

namespace riposte {

/// Works out where each bullet of one volley starts and which way it goes, and puts it in the pool.
class VolleyMaker {
public:
    /// `serial` tells this volley from all others: it seeds the random numbers and may name a hit list.
    VolleyMaker(Workbench& bench, Pool::Group& group, const Launch& launch, std::uint32_t serial);

    /// How many bullets a launch asks for.
    [[nodiscard]] static std::uint32_t size_of(const BulletDef& def, std::int32_t stat);

    /// Adds bullet number `index` of `count`.
    Lane add(std::uint32_t index, std::uint32_t count);

private:
    [[nodiscard]] Vec3 aim_offset(Random& random) const;
    [[nodiscard]] Vec3 start(Random& random);
    [[nodiscard]] Vec3 ground_near(Vec3 centre, Random& random);
    [[nodiscard]] Vec3 orb_position(std::uint32_t index, std::uint32_t count, Vec3 muzzle) const;
    [[nodiscard]] Vec3 line_of_aim(Vec3 from, Vec3 offset) const;
    [[nodiscard]] Vec3 fan_out(Vec3 aim, std::uint32_t index, Random& random, Vec3& facing) const;
    [[nodiscard]] Vec3 fallback_facing() const;
    Vec3 mount(Rare& rare, Vec3 position, Vec3 offset) const;

    Workbench& bench_;
    const Stage& stage_;
    Pool::Group& group_;
    const Kind& kind_;
    const BulletDef& def_;
    const Launch& launch_;
    std::uint32_t serial_;
    float speed_;
    BodyId target_id_;
    const Body* target_;
    const Body* owner_;
};

/// Fills a bullet's extras as they are at launch, with no target, carrier or aim error.
void reset_extras(const Lane& lane, const Stage& stage, Vec3 heading, std::uint32_t list);

} // namespace riposte
