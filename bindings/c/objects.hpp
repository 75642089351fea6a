#pragma once

// What the handles stand for: a C++ object, and the buffers that its calls hand out.

#include "values.hpp"

#include <riposte/looks.hpp>
#include <riposte/rollback.hpp>

namespace riposte::c {

/// Strings, as an array for C.
struct Texts {
    std::vector<std::string> strings;
    std::vector<const char*> pointers;

    std::span<const char* const> hold(std::vector<std::string> texts) {
        strings = std::move(texts);
        return fill(pointers, strings, [](const std::string& text) { return text.c_str(); });
    }
};

} // namespace riposte::c

struct RiposteContent {
    static constexpr const char* what = "content";
    riposte::Content content;
    std::vector<riposte::Problem> warnings; ///< Of loading.
    std::vector<double> numbers;
    riposte::c::Texts texts;
};

struct RiposteCatalog {
    static constexpr const char* what = "catalog";
    riposte::Catalog catalog;
    riposte::c::Texts warnings;
};

struct RiposteMesh {
    static constexpr const char* what = "mesh";
    riposte::Mesh mesh;
};

struct RiposteSnapshot {
    static constexpr const char* what = "snapshot";
    riposte::Snapshot snapshot;
};

struct RiposteCheckpoint {
    static constexpr const char* what = "checkpoint";
    riposte::Checkpoint checkpoint;
};

struct RiposteWorld {
    static constexpr const char* what = "world";
    RiposteWorld(riposte::Catalog catalog, const RiposteWorldSettings& settings);

    riposte::c::Callbacks callbacks;
    riposte::World world;
    std::optional<riposte::FreshEvents> fresh;
    bool shows_fresh = false;

    [[nodiscard]] const riposte::Events& shown_events() const {
        return shows_fresh ? fresh->events() : world.events();
    }

    std::vector<riposte::Muzzle> muzzles;
    std::vector<riposte::Shape> shapes;
    std::vector<riposte::Pose> bones;
    std::vector<riposte::GroupMember> members;
    std::vector<riposte::Sweep> sweeps;
    std::vector<riposte::Contact> contacts;

    std::vector<RiposteBulletId> bullet_ids;
    std::vector<RiposteBulletBatch> batches;
    std::vector<RiposteBulletId> found_ids;
    std::vector<RiposteBeam> beams;
    struct BatchLooks {
        riposte::BulletLooks columns;
        std::vector<RiposteVec3> trails;
    };
    std::vector<BatchLooks> batch_looks;
    std::vector<RiposteLooks> looks;
    riposte::Trails trails;
    std::string move;
    std::string plan;
    struct Figure {
        riposte::Figure drawn;
        std::vector<RipostePose> bones;
        std::vector<RiposteShape> capsules;
        std::array<std::vector<RiposteVec3>, 2> points;
        std::vector<RiposteShape> hit_shapes;
    } figure;
    std::tuple<std::vector<RiposteHitEvent>, std::vector<RiposteSpawnEvent>, std::vector<RiposteEndEvent>,
               std::vector<RiposteCueEvent>, std::vector<RiposteStickEvent>,
               std::vector<RiposteShooterEffectEvent>, std::vector<RiposteGrazeEvent>,
               std::vector<RiposteBounceEvent>, std::vector<RiposteTriggerEvent>,
               std::vector<RiposteStrikeEvent>, std::vector<RiposteFighterEvent>>
        events;
};

namespace riposte::c {

inline constexpr const char* is_gone = "it is gone, or was never in this world";
inline constexpr const char* not_finite = "a number is out of range or not finite";

[[noreturn]] inline void refuse_stale(const char* what, std::uint64_t id) {
    refuse(RIPOSTE_ERROR_STALE, {what + (" " + std::to_string(id)), is_gone});
}

/// The runtime answers only that a change was not made. Whether its subject is there tells the two causes
/// apart.
[[noreturn]] inline void refuse_change(const char* what, std::uint64_t id, bool is_there, const char* cause) {
    if (!is_there) {
        refuse_stale(what, id);
    }
    refuse(RIPOSTE_ERROR_INVALID, {what + (" " + std::to_string(id)), cause});
}

/// Refuses an id for which the catalog gave no row.
inline void need_row(const void* row, const char* table, DefId id) {
    if (row == nullptr) {
        refuse(RIPOSTE_ERROR_NOT_FOUND, {"", "the catalog has no " + (table + (" " + std::to_string(id))),
                                         "look its id up with riposte_catalog_find"});
    }
}

/// For a world or effects.
template <class Owner> void remove_mesh(Owner& owner, RiposteMeshId id) {
    if (!owner.remove_mesh(MeshId{id})) {
        refuse_stale("mesh", id);
    }
}

} // namespace riposte::c
