#pragma once

#include "formats/bytes.hpp"

#include <optional>
#include <vector>

namespace riposte::formats::souls {

/// A BND3 or BND4 archive.
struct Binder {
    struct Member {
        std::string name; ///< The last part of the stored path.
        Result<Bytes> bytes;
    };

    std::optional<std::uint64_t> version; ///< Of a regulation. Definitions can depend on it.
    std::vector<Member> members;
};

Result<Binder> read_binder(const Bytes& file);

} // namespace riposte::formats::souls
