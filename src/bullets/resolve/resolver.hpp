#pragma once

#include "bullets/contact/workbench.hpp"
#include "bullets/resolve/outcomes.hpp"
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
    Resolver(const Workbench& bench, HitLists& lists, Outcomes& out)
        : stage_(bench.stage), pool_(bench.pool), field_(bench.field), lists_(lists), out_(out) {}

    /// Whether resolving these writes to the hit lists, which only one thread may do.
    [[nodiscard]] bool needs_lists(const Lane& lane, std::span<const Incident> incidents) const {
        return std::ranges::any_of(incidents, [&](const Incident& incident) {
            return incident.type == Incident::Type::graze ||
                   (incident.type == Incident::Type::body &&
                    (lane.kind().keeps_list ||
                     stage_.bodies.at(incident.contact.body.index).state.is_invulnerable));
        });
    }

    void resolve(const Lane& lane, std::span<const Incident> incidents);

private:
    // Each returns whether the bullet's step goes on.
    bool meet(const Lane& lane, const Incident& incident);
    bool meet_body(const Lane& lane, const Contact& contact);
    bool meet_level(const Lane& lane, const Contact& contact);
    bool meet_repeller(const Lane& lane, const Contact& contact);
    bool graze(const Lane& lane, const Contact& contact);
    bool bounce(const Lane& lane, const Contact& contact);
    bool meet_beam_surface(const Lane& lane, const Contact& contact, bool bounces);
    bool sight(const Lane& lane, BodyId enemy);
    bool drop(const Lane& lane);
    bool expire(const Lane& lane);

    [[nodiscard]] bool will_bounce(const Lane& lane, BodyId body) const;
    void report_bounce(const Lane& lane, const Contact& contact);
    // Each of these returns whether a rule ends the bullet, and leaves that to the caller.
    bool trigger_by_contact(const Lane& lane, const Contact& contact, bool bounced);
    bool obey(const Lane& lane, float fraction, Vec3 position);
    /// Returns whether the bullet's step goes on.
    bool end_if(bool is_triggered, const Lane& lane, float fraction);

    HitEvent& add_hit(const Lane& lane, const Contact& contact);
    void report_hit(const Lane& lane, const Contact& contact, bool ends);
    void report_stuck(const Lane& lane, const Contact& contact);
    void cue(const Lane& lane, CueType type, const Ref& ref, float fraction, Vec3 position, Vec3 direction);
    [[nodiscard]] Launch launch_from(const Lane& lane, DefId kind, const Muzzle& muzzle) const;
    Launch& launch(const Lane& lane, DefId kind, float fraction);
    /// Null if the bullet has no child for this end.
    Launch* launch_child(const Lane& lane, EndReason reason, float fraction);
    void end(const Lane& lane, EndReason reason, float fraction);
    [[nodiscard]] Vec3 position_at(const Lane& lane, float fraction) const;

    const Stage& stage_;
    Pool& pool_;
    const Playfield& field_;
    HitLists& lists_;
    Outcomes& out_;
    bool has_bounced_ = false; ///< The present bullet has, so it never came to its later contacts.
};

} // namespace riposte
