#pragma once

#include "calls.hpp"

#include <gmock/gmock.h>

namespace riposte::test {

MATCHER_P2(is_refused, status, text, "") {
    *result_listener << riposte_error();
    return arg == status && std::string_view(riposte_error()).find(text) != std::string_view::npos;
}

inline CCatalog pack() {
    static const CCatalog catalog(riposte_bake, load({.builtin = true}));
    return catalog;
}

inline RiposteDefId find(const char* table, const char* name) {
    return get<RiposteDefId>(riposte_catalog_find, pack(), table, name);
}

/// Level ground at y = 0.
inline constexpr std::array<RiposteVec3, 3> ground_corners{{{-500, 0, -500}, {0, 0, 500}, {500, 0, -500}}};
inline constexpr std::array<std::uint32_t, 3> ground_indices{0, 1, 2};
inline CMesh ground() {
    const RiposteMaterial stone{.id = 7};
    const RiposteMeshDef def{ground_corners.data(), 3, ground_indices.data(), 1, &stone, 1};
    return CMesh(riposte_mesh_create, &def);
}

inline RiposteBodyId add_ball(RiposteWorld* world, RiposteVec3 position) {
    const RiposteShape ball{.radius = 1};
    const RiposteBodyDef def{.shapes = &ball, .shape_count = 1, .pose = {position}, .user_data = 42};
    return get<RiposteBodyId>(riposte_body_add, world, &def);
}

} // namespace riposte::test
