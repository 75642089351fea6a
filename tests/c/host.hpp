#pragma once

// What a C++ test needs to use the C library tidily.

#include <riposte/riposte.h>

#include <gmock/gmock.h>

#include <memory>
#include <span>
#include <stdexcept>

namespace riposte::test {

inline void ok(RiposteStatus status) {
    if (status != RIPOSTE_OK) {
        throw std::runtime_error(riposte_error());
    }
}

MATCHER_P2(IsRefused, status, text, "") {
    *result_listener << riposte_error();
    return arg == status && std::string_view(riposte_error()).find(text) != std::string_view::npos;
}

/// The output of a call whose last parameter is its only one.
template <class T, class Call, class... Arguments> T get(Call call, Arguments... arguments) {
    T output{};
    ok(call(arguments..., &output));
    return output;
}

template <class T, class Call, class... Arguments>
std::span<const T> get_all(Call call, Arguments... arguments) {
    const T* items = nullptr;
    std::size_t count = 0;
    ok(call(arguments..., &items, &count));
    return {items, count};
}

/// Destroys a handle. It converts to the handle.
template <class T, RiposteStatus (*destroy)(T*)> class Owned {
public:
    template <class Call, class... Arguments>
    explicit Owned(Call create, Arguments... arguments)
        : handle_(test::get<T*>(create, arguments...), destroy) {}
    operator T*() const { return handle_.get(); }

private:
    std::shared_ptr<T> handle_;
};

using CContent = Owned<RiposteContent, riposte_content_destroy>;
using CCatalog = Owned<RiposteCatalog, riposte_catalog_destroy>;
using CMesh = Owned<RiposteMesh, riposte_mesh_destroy>;
using CWorld = Owned<RiposteWorld, riposte_world_destroy>;
using CSnapshot = Owned<RiposteSnapshot, riposte_snapshot_destroy>;
using CEffects = Owned<RiposteEffects, riposte_effects_destroy>;

inline CContent load(const RiposteSources& sources) {
    return CContent(riposte_content_load, &sources);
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
