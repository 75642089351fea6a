#pragma once

#include "formats/halo/library.hpp"

#include <riposte/content.hpp>

namespace riposte::formats::halo {

/// Adds the library's tags and all that they refer to, in metres and degrees, each named by its path. Of
/// its bitmaps only those are decoded that are used or were asked for.
Result<> import_tags(const Library& library, Content& content, std::vector<Problem>& warnings);

} // namespace riposte::formats::halo
