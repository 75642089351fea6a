#pragma once

#include "formats/bytes.hpp"

namespace riposte::formats::souls {

/// The file inside a DCX compression wrapper. One larger than `most_bytes` is refused.
Result<Bytes> unpack_dcx(std::string_view file, std::size_t most_bytes);

} // namespace riposte::formats::souls
