#pragma once

// A scene's parts, for the C library.

#include "c/calls.hpp"
#include "support/triangles.hpp"

#include <riposte/formats/toml.hpp>

namespace riposte::bench {

inline RiposteVec3 for_c(Vec3 v) {
    return {v.x, v.y, v.z};
}

inline RipostePose for_c(const Pose& pose) {
    const Quat& turn = pose.rotation;
    return {for_c(pose.position), {turn.x, turn.y, turn.z, turn.w}};
}

inline test::CMesh create_mesh(const test::Triangles& level) {
    std::vector<RiposteVec3> vertices;
    std::ranges::transform(level.vertices, std::back_inserter(vertices), [](Vec3 v) { return for_c(v); });
    const RiposteMeshDef def{vertices.data(), vertices.size(), level.indices.data(), level.size()};
    return test::CMesh(riposte_mesh_create, &def);
}

inline test::CCatalog create_catalog(const Content& content) {
    return test::CCatalog(riposte_bake, test::load_toml(formats::write_toml(content).value()));
}

} // namespace riposte::bench
