#pragma once

#include "base/random.hpp"
#include "bullets/contact/workbench.hpp"
#include "bullets/launch/launch.hpp"

namespace riposte {

/// Works out where each bullet of one volley starts and which way it goes, and puts it in the pool.
class VolleyMaker {
public:
    /// `serial` tells this volley from all others: it seeds the random numbers and may name a hit list.
    VolleyMaker(Workbench& bench, Pool::Group& group, const Launch& launch, std::uint32_t serial,
                const PatternPlace* placement);

    /// How many bullets a launch asks for.
    [[nodiscard]] static std::uint32_t size_of(const BulletDef& def, std::int32_t stat);

    /// Adds bullet number `index` of `count`.
    Lane add(std::uint32_t index, std::uint32_t count);

private:
    /// What is drawn for one bullet.
    struct Start {
        Vec3 position;
        Vec3 heading;
        Vec3 facing{0.0F};
        Vec3 aim_offset;
        float speed;
        float size = 1.0F;
        float life;
    };

    /// Applies the variations and the placement, and returns the group of the phase that it starts in.
    Pool::Group& elaborate(Start& start, Random& random);
    void fill_extras(const Lane& lane, Start& start, Random& random) const;
    [[nodiscard]] Vec3 aim_offset(Random& random) const;
    [[nodiscard]] Vec3 first_place(Random& random);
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
    const PatternPlace* placement_;
    BodyId goal_; ///< A body, or `point_target`.
    const Body* target_;
    const Body* owner_;
};

/// What a bullet was like before its kind or its definition changed.
struct Former {
    bool had_extras;
    bool had_script;
    bool kept_heading;

    [[nodiscard]] static Former of(const Page& page) {
        return {page.extras != nullptr, page.script != nullptr, page.kind->keeps_heading()};
    }
};

/// Fills in the columns that a bullet has gained.
void refit(const Lane& lane, const Former& former, const Stage& stage);
/// Moves a bullet to another kind or phase, which begins now.
Lane change_kind(Pool& pool, const Lane& lane, Pool::Group& group, const Stage& stage);
/// Gives a bullet with a `Script` the scale with which it appears.
void begin_scale(const Lane& lane);

} // namespace riposte
