#pragma once

// Small valid files of every kind that Riposte reads, made from nothing.

#include <riposte/catalog.hpp>

#include <string>
#include <vector>

namespace riposte::fuzz::seeds {

using Files = std::vector<std::string>;

/// A file of the folder "seeds".
std::string stored(const std::string& name);

Files archives();
Files params();
/// Each has the player 1 and the NPC 1, with all that they refer to.
Files regulations();
/// Field definitions and row names for the Bullet table of `params().front()`.
Files definitions();
/// Timelines and a weapon's model for the fighters of `regulations`.
Files animations();
Files gltf_models();

struct Tags {
    std::string effect; ///< It plays "system".
    std::string system; ///< It uses "physics" and "bitmap".
    std::string physics;
    std::string bitmap;
};
Tags tags();
/// Those, bitmaps of each pixel format, and a PNG file.
Files tags_and_images();

/// Edits of the table `params().front()`, in each dialect, and a whole table.
Files csv_files();

Files content_files();
/// Content files with patterns, and bare equations.
Files patterns();
/// The fighters, bullets, patterns and effects of those files together.
const Catalog& catalog();
/// Of a world that plays that catalog, at several ticks.
Files snapshots();

} // namespace riposte::fuzz::seeds
