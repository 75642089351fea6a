#pragma once

#include "formats/bytes.hpp"

#include <map>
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

/// The archive with other bytes for the members of those indices, which must be readable. The members after
/// one that changes its size move, and stay aligned.
Result<std::string> replace_members(std::string_view file, const std::map<std::size_t, std::string>& members);

} // namespace riposte::formats::souls
