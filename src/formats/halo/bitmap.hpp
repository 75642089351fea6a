#pragma once

#include "formats/halo/tag.hpp"

#include <riposte/particles.hpp>

namespace riposte::formats::halo {

/// A bitmap's sequences, and the largest level of each of its images. Of a cube map or a volume that is the
/// first face or slice.
Result<SpriteSheetDef> sheet_of(const Element& bitmap);

} // namespace riposte::formats::halo
