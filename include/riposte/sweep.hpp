#pragma once

#include <riposte/body.hpp>
#include <riposte/ids.hpp>
#include <riposte/mesh.hpp>

#include <functional>
#include <span>

namespace riposte {

/// Kinds of level surface, as bits.
namespace surface {
inline constexpr std::uint8_t blocks_bodies = 1;
inline constexpr std::uint8_t blocks_weapons = 2;
inline constexpr std::uint8_t blocks_bullets = 4;
inline constexpr std::uint8_t liquid = 8;
} // namespace surface

/// A sphere or a capsule moving in a straight line. With `from == to` it tests overlap.
struct Sweep {
    Vec3 from{0.0F};
    Vec3 to{0.0F};
    float radius = 0.0F;
    Vec3 tail{0.0F}; ///< From the centre to a capsule's other end. Zero for a sphere.
    std::uint8_t surfaces = surface::blocks_bullets; ///< The level surfaces that it meets.
};

/// The first touch of a sweep.
struct Contact {
    float fraction = unlimited; ///< Of the way from `from` to `to`. Above 1: nothing was touched.
    Vec3 point{0.0F};           ///< On the surface that was touched.
    Vec3 normal{0.0F};          ///< Of unit length, from that surface toward the sweep.
    float depth = 0.0F;         ///< How far it overlapped at the start.
    BodyId body;                ///< None if it touched the level.
    MeshId mesh{};
    std::uint32_t part = 0; ///< The index of the body's shape or of the mesh's triangle.
    Material material;

    explicit operator bool() const { return fraction <= 1.0F; }
};

/// Which bodies a sweep meets.
struct BodyFilter {
    std::uint32_t mask = all_layers;
    Team spared_team = 0;
    BodyId spared_body;
};

/// Lets the host's own physics stand in for the level or add to it. For each sweep that touches something,
/// fill in the contact's fraction, point, normal and material. With several jobs it is called concurrently.
using LevelHook = std::function<void(std::span<const Sweep> sweeps, std::span<Contact> contacts)>;

} // namespace riposte
