#pragma once

#include "drawing/easel.hpp"
#include "drawing/layer.hpp"

#include <riposte/looks.hpp>

namespace riposte::godot {

/// Draws a world's bullets, trails and beams, with one upload for each style.
class Painter {
public:
    /// After each step.
    void record(World& world) { trails_.record(world); }
    void forget_trails() { trails_ = {}; }
    /// After those rows have changed, or with none after any may have.
    void forget_looks(const Catalog& catalog, const std::optional<std::vector<RowAddress>>& changes);
    void clear();

    void place(const Space& space) const;
    void draw(const Easel& easel);
    /// Whether it has ever met a bullet that carries a scene.
    [[nodiscard]] bool has_met_scenes() const { return has_met_scenes_; }

private:
    /// A frame of a sheet.
    struct Picture {
        Colour edges{0.0F, 0.0F, 1.0F, 1.0F}; ///< Left, top, right and bottom.
        Vec2 middle{0.0F};                    ///< From the bullet, ahead and to the left, in sprite widths.
        float height = 1.0F;                  ///< In sprite widths.
    };
    /// How one kind is drawn in one phase.
    struct Look {
        Layer* layer = nullptr; ///< Null if it has no sprite.
        Layer* trail = nullptr;
        Style::Form form = Style::Form::capsule;
        std::vector<Picture> pictures;
    };
    /// A sheet's images, one below the other.
    struct Atlas {
        Variant texture;
        std::vector<Rect> parts; ///< In texels.
        Vec2 size{1.0F};
    };

    const Look& look_of(const Easel& easel, const BulletDef& def, BulletPhase phase);
    const Atlas& atlas_of(const SpriteSheetDef& def, const Sheet* sheet);
    Layer* layer_of(const Easel& easel, const Style& style, const Dressing& dressing);
    template <bool Planar> void fill(const Easel& easel);
    template <bool Planar> void add_sprites(const Easel& easel, const BulletBatch& batch, const Look& look);
    template <bool Planar> void add_trails(const Easel& easel, const BulletBatch& batch, Layer& layer);

    std::map<Style, Layer> layers_;
    std::map<std::pair<DefId, BulletPhase>, Look> looks_;
    std::map<DefId, Atlas> atlases_;
    bool has_met_scenes_ = false;
    Trails trails_;
    std::unique_ptr<BulletLooks> columns_ = std::make_unique<BulletLooks>();
};

} // namespace riposte::godot
