#pragma once

#include "engine/variant.hpp"

#include <riposte/mesh.hpp>

#include <map>
#include <memory>
#include <set>

namespace riposte::godot {

/// The triangles of one node.
struct Part {
    Variant node;
    std::vector<Vec3> corners;
    std::uint64_t cell = 0; ///< Where its middle is, along a curve that fills space.

    Part(Variant of, std::vector<Vec3> its_corners);
};

/// One mesh of parts that lie near each other.
struct Patch {
    Mesh mesh;
    std::uint64_t digest; ///< Of its triangles.
    std::vector<Variant> nodes;
    std::vector<std::size_t> ends; ///< For each node, the number of the first triangle after its own.
};

/// Sorts parts into patches, so that a change builds only one small mesh. Space is halved until each piece
/// has few triangles or one part. The same parts make the same patches, in whatever order they came.
class Patches {
public:
    /// It must stay where it is until it is removed.
    void add(const Part& part);
    void remove(const Part& part);
    /// After those.
    void build();

    /// By their first cells.
    [[nodiscard]] const std::map<std::uint64_t, std::shared_ptr<const Patch>>& all() const {
        return patches_;
    }
    [[nodiscard]] std::vector<Mesh> meshes() const;
    /// Grows when they change. It is never zero.
    [[nodiscard]] std::uint64_t version() const { return version_; }

private:
    struct Piece {
        std::uint64_t cells;
        std::vector<const Part*> parts;
        std::size_t corners;

        void add(const Part& part);
    };
    using Pieces = std::map<std::uint64_t, Piece>;

    [[nodiscard]] Pieces::iterator piece_of(const Part& part) {
        return std::prev(pieces_.upper_bound(part.cell));
    }
    void split(Pieces::iterator piece);
    void merge(Pieces::iterator piece);

    Pieces pieces_{{0, Piece{std::uint64_t{1} << 63U, {}, 0}}}; ///< By their first cells. They cover all.
    std::set<std::uint64_t> changed_;
    std::map<std::uint64_t, std::shared_ptr<const Patch>> patches_;
    std::uint64_t version_ = 1;
};

} // namespace riposte::godot
