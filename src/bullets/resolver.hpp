#pragma once

#include "bullets/incidents.hpp"
#include "bullets/outcomes.hpp"
#include "bullets/pool.hpp"
#include "combat/hit_lists.hpp"

namespace riposte {

// The names of hit lists. A shared one has a number below 2^32. A bullet's own two are named by its id:
// one by its generation, which is odd, and the list of those who dodged it by the next number.

[[nodiscard]] inline HitLists::List own_list(BulletId id) {
    return (HitLists::List{id.generation} << 32U) | id.index;
}
[[nodiscard]] inline HitLists::List dodge_list(BulletId id) {
    return own_list({id.index, id.generation + 1});
}
[[nodiscard]] inline bool is_shared_list(HitLists::List list) {
    return list >> 32U == 0;
}
[[nodiscard]] inline BulletId holder_of(HitLists::List list) {
    return {static_cast<std::uint32_t>(list), static_cast<std::uint32_t>((list >> 32U) - 1) | 1U};
}

/// Turns a bullet's incidents into events, launches and its end.
class Resolver {
public:
    Resolver(const Stage& stage, Pool& pool, HitLists& lists, Outcomes& out)
        : stage_(stage), pool_(pool), lists_(lists), out_(out) {}

    /// Whether resolving these writes to the hit lists, which only one thread may do.
    [[nodiscard]] bool needs_lists(const Lane& lane, std::span<const Incident> incidents) const {
        return std::ranges::any_of(incidents, [&](const Incident& incident) {
            return incident.type == Incident::Type::body &&
                   (lane.kind().keeps_list ||
                    stage_.bodies.at(incident.contact.body.index).state.is_invulnerable);
        });
    }

    void resolve(const Lane& lane, std::span<const Incident> incidents);

private:
    // Each returns whether the bullet's step goes on.
    bool meet(const Lane& lane, const Incident& incident);
    bool meet_body(const Lane& lane, const Contact& contact);
    bool meet_level(const Lane& lane, const Contact& contact);
    bool meet_repeller(const Lane& lane, const Contact& contact);
    bool sight(const Lane& lane, BodyId enemy);
    bool drop(const Lane& lane);
    bool expire(const Lane& lane);

    HitEvent& add_hit(const Lane& lane, const Contact& contact);
    void report_hit(const Lane& lane, const Contact& contact, bool ends);
    void report_stuck(const Lane& lane, const Contact& contact);
    void cue(const Lane& lane, CueType type, const Ref& ref, float fraction, Vec3 position, Vec3 direction);
    Launch& launch(const Lane& lane, DefId kind, float fraction);
    /// Null if the bullet has no child for this end.
    Launch* launch_child(const Lane& lane, EndReason reason, float fraction);
    void end(const Lane& lane, EndReason reason, float fraction);
    [[nodiscard]] Vec3 position_at(const Lane& lane, float fraction) const;

    const Stage& stage_;
    Pool& pool_;
    HitLists& lists_;
    Outcomes& out_;
};

} // namespace riposte
