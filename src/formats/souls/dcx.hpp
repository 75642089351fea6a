#pragma once

#include "formats/bytes.hpp"

namespace riposte::formats::souls {

/// The file inside a DCX compression wrapper. One larger than `most_bytes` is refused.
Result<Bytes> unpack_dcx(std::string_view file, std::size_t most_bytes);

/// With the header and the method of `model`, a DCX file that can be unpacked. If that is empty, as Dark
/// Souls Remastered packs a BND3 archive, and Dark Souls 3 anything else.
Result<std::string> pack_dcx(std::string_view bytes, std::string_view model);

} // namespace riposte::formats::souls
