#include <riposte/looks.hpp>

#include <cmath>

namespace riposte {
namespace {

void add_cells(const SheetFrame& frame, const SheetSequence& grid, std::vector<SheetFrame>& frames) {
    const auto edge = [](float from, float to, std::int32_t cell, std::int32_t cells) {
        return std::lerp(from, to, static_cast<float>(cell) / static_cast<float>(cells));
    };
    for (std::int32_t row = 0; row < grid.rows; ++row) {
        for (std::int32_t column = 0; column < grid.columns; ++column) {
            SheetFrame& cell = frames.emplace_back(frame);
            cell.left = edge(frame.left, frame.right, column, grid.columns);
            cell.right = edge(frame.left, frame.right, column + 1, grid.columns);
            cell.top = edge(frame.top, frame.bottom, row, grid.rows);
            cell.bottom = edge(frame.top, frame.bottom, row + 1, grid.rows);
        }
    }
}

} // namespace

const BulletAnimation& animation_of(const BulletDef& def, BulletPhase phase) {
    const BulletDef::Look& look = def.look;
    const std::array all{&look.moving,   &look.spawning, &look.spawned,
                         &look.shooting, &look.moving,   &look.removal};
    const BulletAnimation& own = *all.at(static_cast<std::size_t>(phase));
    return own.sequence >= 0 ? own : look.moving;
}

float sprite_size(const BulletDef& def) {
    return def.look.size > 0.0F ? def.look.size : 2.0F * def.radius;
}

std::vector<SheetFrame> frames_of(const SpriteSheetDef& sheet, std::int32_t sequence) {
    std::vector<SheetFrame> frames;
    if (sequence >= 0 && sequence < std::ssize(sheet.sequences)) {
        const SheetSequence& grid = sheet.sequences[sequence];
        if (grid.frames.empty() && grid.columns * grid.rows > 1) {
            add_cells({}, grid, frames);
        }
        for (const SheetFrame& frame : grid.frames) {
            add_cells(frame, grid, frames);
        }
    } else if (sequence == 0) {
        for (std::int32_t image = 0; image < std::ssize(sheet.images); ++image) {
            frames.push_back({.image = image});
        }
    }
    return frames;
}

} // namespace riposte
