#include "drawing/painter.hpp"

#include <cstring>

namespace riposte::godot {
namespace {

using Form = Style::Form;

constexpr std::size_t trail_pieces = std::tuple_size_v<Trails::Points> - 1;
constexpr float least_width = 0.02F; // So that a ray can be seen.

/// Writes the transform of something `length` long along the unit vector `way`, then its colour.
template <bool Planar>
float* write(float* out, float scale, Vec3 middle, Vec3 way, float length, float width, Colour colour) {
    const auto put = [&](Colour four) {
        std::memcpy(out, &four, sizeof four);
        out += 4;
    };
    if constexpr (Planar) {
        put(Colour(way.x * length, way.y * width, 0.0F, middle.x) * scale);
        put(Colour(-way.y * length, way.x * width, 0.0F, -middle.y) * scale);
    } else {
        const auto [right, above] = across(way);
        for (int row = 0; row < 3; ++row) {
            put({right[row] * width, above[row] * width, -way[row] * length, middle[row]});
        }
    }
    put(colour);
    return out;
}

/// The same for a line with round ends, or with `cap` zero for one with flat ends.
template <bool Planar>
float* write_line(float* out, float scale, Vec3 from, Vec3 to, float width, float cap, Colour colour) {
    const float length = glm::distance(from, to);
    const Vec3 way = length > 0.0F ? (to - from) / length : Vec3(1.0F, 0.0F, 0.0F);
    return write<Planar>(out, scale, (from + to) / 2.0F, way, std::max(length + cap, 1.0e-6F), width, colour);
}

Colour colour_of(const Tint& tint) {
    return {tint.rgb, tint.alpha};
}

Colour colour_at(const BulletLooks& columns, std::size_t i) {
    return {columns.colour[0][i], columns.colour[1][i], columns.colour[2][i], columns.colour[3][i]};
}

} // namespace

void Painter::clear() {
    for (const auto& [style, layer] : layers_) {
        layer.remove();
    }
    layers_.clear();
    looks_.clear();
    atlases_.clear();
    forget_trails();
}

void Painter::forget_looks(const Catalog& catalog, const std::optional<std::vector<RowAddress>>& changes) {
    bool has_other_sheets = !changes;
    for (const RowAddress& row : changes ? *changes : std::span<const RowAddress>()) {
        if (row.table == "bullet") {
            looks_.erase(looks_.lower_bound({row.id, BulletPhase::inactive}),
                         looks_.upper_bound({row.id, BulletPhase::queued_for_removal}));
        } else if (row.table == "sprite_sheet" && atlases_.erase(row.id) > 0) {
            has_other_sheets = true;
        }
    }
    if (!changes) {
        atlases_.clear();
    }
    if (has_other_sheets) {
        looks_.clear();
        std::erase_if(layers_, [&](const auto& entry) {
            const DefId sheet = entry.first.sheet;
            const bool is_gone = sheet != no_def && catalog.row<SpriteSheetDef>(sheet) == nullptr;
            if (is_gone) {
                entry.second.remove();
            }
            return is_gone;
        });
    }
}

void Painter::place(const Space& space) const {
    for (const auto& [style, layer] : layers_) {
        layer.place(space);
    }
}

Layer* Painter::layer_of(const Easel& easel, const Style& style, const Dressing& dressing) {
    Layer& layer = layers_.try_emplace(style, easel.node, easel.space, style).first->second;
    layer.dress(easel.space, dressing);
    return &layer;
}

const Painter::Atlas& Painter::atlas_of(const SpriteSheetDef& def, const Sheet* sheet) {
    const auto [found, is_new] = atlases_.try_emplace(def.id);
    Atlas& atlas = found->second;
    if (!is_new) {
        return atlas;
    }
    if (sheet != nullptr) {
        atlas.texture = sheet->texture;
        atlas.size = atlas.texture.is_object() ? atlas.texture.call("get_size").as<Vec2>() : atlas.size;
        atlas.parts = {{Vec2(0.0F), atlas.size}};
        return atlas;
    }
    glm::uvec2 size(0);
    for (const Image& image : def.images) {
        atlas.parts.push_back({Vec2(0, size.y), Vec2(image.width, image.height)});
        size = {std::max(size.x, image.width), size.y + image.height};
    }
    std::vector<std::byte> texels(std::size_t{4} * size.x * size.y);
    for (std::size_t i = 0; i < def.images.size(); ++i) {
        const Image& image = def.images[i];
        const std::size_t line = std::size_t{4} * image.width;
        for (std::size_t row = 0; row * line < image.texels.size(); ++row) {
            const std::size_t top = static_cast<std::size_t>(atlas.parts[i].position.y) + row;
            std::memcpy(&texels[top * 4 * size.x], &image.texels[row * line], line);
        }
    }
    if (!texels.empty()) {
        atlas.texture = texture_of(size, Texels::bytes, texels);
        atlas.size = size;
    }
    return atlas;
}

const Painter::Look& Painter::look_of(const Easel& easel, const BulletDef& def, BulletPhase phase) {
    const auto [found, is_new] = looks_.try_emplace({def.id, phase});
    Look& look = found->second;
    if (!is_new) {
        return look;
    }
    const Sheet* sheet = sheet_of(def, easel.library);
    Dressing dressing =
        sheet != nullptr ? Dressing{{}, sheet->material, sheet->mesh, sheet->z_index} : Dressing{};
    const auto* row = easel.world.catalog().row<SpriteSheetDef>(def.look.sheet.id);
    const Atlas* found_atlas =
        row != nullptr ? &atlas_of(*row, sheet) : nullptr; // It marks a sheet as drawn.
    if (found_atlas != nullptr && def.laser.length == 0.0F) {
        const Atlas& atlas = *found_atlas;
        dressing.texture = atlas.texture;
        for (const SheetFrame& frame : frames_of(*row, animation_of(def, phase).sequence)) {
            const Rect part = frame.image < std::ssize(atlas.parts) ? atlas.parts[frame.image] : Rect{};
            const Vec2 first = part.position + (part.size * Vec2(frame.left, frame.top));
            const Vec2 last = part.position + (part.size * Vec2(frame.right, frame.bottom));
            const float height = last.x != first.x ? std::abs((last.y - first.y) / (last.x - first.x)) : 1.0F;
            look.pictures.push_back({Colour(first / atlas.size, last / atlas.size),
                                     {0.5F - frame.pivot_x, (frame.pivot_y - 0.5F) * height},
                                     height});
        }
    }
    if (!easel.space.planar && dressing.mesh.is_object() && def.laser.length == 0.0F) {
        look.form = Form::model;
    } else if (dressing.texture.is_object() && !look.pictures.empty()) {
        look.form = Form::picture;
    }
    const bool has_scene = sheet != nullptr && sheet->scene.is_object();
    has_met_scenes_ = has_met_scenes_ || has_scene;
    if (look.form != Form::capsule || !has_scene) {
        const bool faces_up = def.look.upright && look.form == Form::picture && !easel.space.planar;
        look.layer = layer_of(easel, {look.form, def.look.additive, faces_up, def.look.sheet.id}, dressing);
    }
    if (def.look.trail.time > 0.0F) {
        look.trail = layer_of(easel, {Form::trail, def.look.additive}, {});
    }
    return look;
}

template <bool Planar>
void Painter::add_sprites(const Easel& easel, const BulletBatch& batch, const Look& look) {
    const BulletLooks& columns = *columns_;
    const BulletDef::Look& def = batch.def->look;
    const float size = sprite_size(*batch.def);
    const float scale = easel.space.scale;
    const auto each = [&](auto write_one) {
        float* out = look.layer->next(batch.count);
        for (std::uint32_t i = 0; i < batch.count; ++i) {
            out = write_one(out, i, easel.between(batch.previous_position[i], batch.position[i]),
                            Vec3(columns.direction[0][i], columns.direction[1][i], columns.direction[2][i]));
        }
    };
    if (look.form == Form::picture) {
        each([&](float* out, std::uint32_t i, Vec3 at, Vec3 way) {
            const Picture& picture =
                look.pictures[std::min<std::size_t>(columns.frame[i], look.pictures.size() - 1)];
            const float width = size * columns.scale[i];
            const Vec3 left = Planar ? Vec3(-way.y, way.x, 0.0F) : Vec3(0.0F);
            const Vec3 middle = at + ((way * picture.middle.x + left * picture.middle.y) * width);
            out =
                write<Planar>(out, scale, middle, way, width, width * picture.height, colour_at(columns, i));
            std::memcpy(out, &picture.edges, sizeof picture.edges);
            return out + 4;
        });
    } else if (look.form == Form::model) {
        each([&](float* out, std::uint32_t i, Vec3 at, Vec3 way) {
            const float width = (def.size > 0.0F ? def.size : 1.0F) * columns.scale[i];
            return write<Planar>(out, scale, at, way, width, width, colour_at(columns, i));
        });
    } else {
        const float tail = batch.length;
        each([&](float* out, std::uint32_t i, Vec3 at, Vec3 way) {
            const float width =
                def.size > 0.0F ? def.size * columns.scale[i] : std::max(2.0F * batch.radius(i), least_width);
            const float length = batch.scales != nullptr ? tail * batch.scales[i] : tail;
            return write<Planar>(out, scale, at - (way * (length / 2)), way, length + width, width,
                                 colour_at(columns, i));
        });
    }
}

template <bool Planar> void Painter::add_trails(const Easel& easel, const BulletBatch& batch, Layer& layer) {
    const BulletDef::Look::Trail& def = batch.def->look.trail;
    float* out = layer.next(batch.count * trail_pieces);
    for (std::uint32_t i = 0; i < batch.count; ++i) {
        const Trails::Points points = trails_.points(batch, i);
        const Vec3 lag = easel.between(batch.previous_position[i], batch.position[i]) - batch.position[i];
        const float width =
            def.width > 0.0F ? def.width * columns_->scale[i] : std::max(2.0F * batch.radius(i), least_width);
        for (std::size_t piece = 0; piece < trail_pieces; ++piece) {
            out =
                write_line<Planar>(out, easel.space.scale, points.at(piece + 1) + lag, points.at(piece) + lag,
                                   width, 0.0F, colour_at(*columns_, i) * colour_of(def.colour));
            const Vec2 left = 1.0F - (Vec2(piece + 1, piece) / static_cast<float>(trail_pieces));
            out = std::ranges::copy(std::array{left.x, left.y, 0.0F, 0.0F}, out).out;
        }
    }
}

template <bool Planar> void Painter::fill(const Easel& easel) {
    const std::span<const BulletBatch> batches = easel.world.bullets();
    const auto for_each_part = [&](auto sprites, auto trails, auto beams) {
        for (const BulletBatch& batch : batches) {
            const Look& look = look_of(easel, *batch.def, batch.phase);
            const bool has_sprite = look.layer != nullptr && batch.def->laser.length == 0.0F;
            sprites(batch, look, has_sprite);
            if (look.trail != nullptr) {
                trails(batch, *look.trail);
            }
        }
        for (const Beam& beam : easel.world.beams()) {
            const BulletDef* def = easel.world.catalog().bullet(beam.kind);
            if (Layer* layer = def != nullptr ? look_of(easel, *def, BulletPhase::moving).layer : nullptr) {
                beams(beam, *def, *layer);
            }
        }
    };
    for_each_part(
        [](const BulletBatch& batch, const Look& look, bool has_sprite) {
            if (has_sprite) {
                look.layer->expect(batch.count);
            }
        },
        [](const BulletBatch& batch, Layer& layer) { layer.expect(batch.count * trail_pieces); },
        [](const Beam& /*beam*/, const BulletDef& /*def*/, Layer& layer) { layer.expect(1); });
    for (auto& [style, layer] : layers_) {
        layer.open();
    }
    for_each_part(
        [&](const BulletBatch& batch, const Look& look, bool has_sprite) {
            columns_->fill(easel.world, batch);
            if (has_sprite) {
                add_sprites<Planar>(easel, batch, look);
            }
        },
        [&](const BulletBatch& batch, Layer& layer) { add_trails<Planar>(easel, batch, layer); },
        [&](const Beam& beam, const BulletDef& def, Layer& layer) {
            const bool only_warns = beam.warning > 0.0F;
            const float width = only_warns ? least_width : std::max(2.0F * beam.radius, least_width);
            write_line<Planar>(layer.next(1), easel.space.scale, beam.from, beam.to, width, width,
                               colour_of(def.look.colour) * Colour(Vec3(1.0F), only_warns ? 0.5F : 1.0F));
        });
}

void Painter::draw(const Easel& easel) {
    if (easel.space.planar) {
        fill<true>(easel);
    } else {
        fill<false>(easel);
    }
    for (auto& [style, layer] : layers_) {
        layer.upload();
    }
}

} // namespace riposte::godot
