#pragma once

#include <riposte/math.hpp>
#include <riposte/result.hpp>

#include <cstdint>
#include <memory>
#include <span>

namespace riposte {

enum class Liquid : std::uint8_t { none, water, swamp };

struct Material {
    std::int32_t id = 0; ///< The host's own number, handed back in events.
    bool blocks_bodies = true;
    bool blocks_weapons = true;
    bool blocks_bullets = true;
    /// A liquid's surface blocks nothing. It stops only those bullets that do not pierce water.
    Liquid liquid = Liquid::none;

    bool operator==(const Material&) const = default;
};

struct MeshDef {
    std::span<const Vec3> vertices;         ///< In world space.
    std::span<const std::uint32_t> indices; ///< Three a triangle. Both sides are solid.
    std::span<const Material> materials;    ///< Empty: all is solid.
    /// For each triangle, an index into `materials`. Empty: all have the first.
    std::span<const std::uint16_t> triangle_materials;
};

struct MeshData;

/// Immutable triangles with their search structure. Copies share them. Any thread may build one.
class Mesh {
public:
    /// Copies what it needs from `def`. Triangles without area are left out.
    [[nodiscard]] static Result<Mesh> build(const MeshDef& def);

    [[nodiscard]] const MeshData& data() const { return *data_; }

private:
    explicit Mesh(std::shared_ptr<const MeshData> data) : data_(std::move(data)) {}

    std::shared_ptr<const MeshData> data_;
};

} // namespace riposte
