#pragma once

#include <compare>
#include <cstdint>
#include <string_view>

namespace riposte {

/// Names a definition within its table. It survives edits, reloads and catalog swaps.
using DefId = std::int32_t;
inline constexpr DefId no_def = -1;

/// The id of a definition, cue or status effect that was given only a name. Equal for equal names.
[[nodiscard]] DefId id_from_name(std::string_view name);

/// Names something in a world. Once that is gone the handle is stale, and every call detects it.
template <class Tag> struct Handle {
    std::uint32_t index = 0;      ///< Small and reused, so a host can index its own arrays with it.
    std::uint32_t generation = 0; ///< Zero in a handle to nothing.

    explicit operator bool() const { return generation != 0; }
    auto operator<=>(const Handle&) const = default;
};

using BulletId = Handle<struct BulletTag>;
using BodyId = Handle<struct BodyTag>;

/// One pull of the trigger: its volleys and all their descendants. Zero is no cast.
enum class CastId : std::uint32_t {};

/// A mesh that was added to a world's level. Zero is no mesh.
enum class MeshId : std::uint32_t {};

} // namespace riposte
