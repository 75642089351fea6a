#pragma once

// The members of the plain records that make up a world's state, for checking and for naming them.

#include <riposte/ids.hpp>
#include <riposte/math.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <ranges>
#include <string>
#include <tuple>

/// Lists all members of a record in their order. For a private one, put `friend` before it in the class.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define RIPOSTE_MEMBERS(Record, ...)                                                                         \
    inline auto members_of(const Record& record) {                                                           \
        const auto& [__VA_ARGS__] = record;                                                                  \
        return std::pair(#__VA_ARGS__, std::tie(__VA_ARGS__));                                               \
    }
// NOLINTEND(bugprone-macro-parentheses)

namespace riposte {

inline auto members_of(const Vec3& v) {
    return std::pair("x, y, z", std::tie(v.x, v.y, v.z));
}
inline auto members_of(const Quat& q) {
    return std::pair("x, y, z, w", std::tie(q.x, q.y, q.z, q.w));
}
template <class Tag>
RIPOSTE_MEMBERS(Handle<Tag>, index, generation)
RIPOSTE_MEMBERS(Pose, position, rotation)

    template <class T>
    concept has_members = requires(const T& record) { members_of(record); };

/// The bytes that hold a value. If a record is larger, it has padding, which a hash would take for state.
template <class T> constexpr std::size_t used_bytes() {
    if constexpr (has_members<T>) {
        return []<class... Member>(std::tuple<const Member&...>* /*types*/) {
            return (used_bytes<Member>() + ...);
        }(static_cast<decltype(members_of(std::declval<T>()).second)*>(nullptr));
    } else if constexpr (std::ranges::range<T>) {
        using Item = std::ranges::range_value_t<T>;
        return sizeof(T) / sizeof(Item) * used_bytes<Item>();
    } else {
        return sizeof(T);
    }
}

/// Far beyond any number that play makes, and small enough to be multiplied by another.
inline constexpr float largest_state = 1.0e15F;

/// Whether bytes from outside hold only real numbers and true booleans.
template <class T> bool is_well_formed(const T& value) {
    if constexpr (has_members<T>) {
        return std::apply([](const auto&... member) { return (is_well_formed(member) && ...); },
                          members_of(value).second);
    } else if constexpr (std::ranges::range<T>) {
        return std::ranges::all_of(value, [](const auto& item) { return is_well_formed(item); });
    } else if constexpr (std::is_floating_point_v<T>) {
        return std::abs(value) <= largest_state;
    } else if constexpr (std::is_same_v<T, bool>) {
        return *reinterpret_cast<const unsigned char*>(&value) <= 1;
    } else {
        return true;
    }
}

[[nodiscard]] inline bool bytes_differ(const void* one, const void* other, std::size_t size) {
    return std::memcmp(one, other, size) != 0;
}
/// In their bits, so that 0 and -0 do.
template <class T> bool differ(const T& one, const T& other) {
    return bytes_differ(&one, &other, sizeof one);
}

/// The first number in which two values differ.
struct Mismatch {
    std::string path; ///< Such as ".pose.position.x".
    std::string ours;
    std::string theirs;
};

[[nodiscard]] std::string member_name(std::string_view names, std::size_t index);
[[nodiscard]] std::string spelled(float value);

/// Their bytes must differ.
template <class T> void locate_mismatch(const T& ours, const T& theirs, Mismatch& found) {
    if constexpr (has_members<T>) {
        const auto mine = members_of(ours);
        const auto others = members_of(theirs).second;
        const auto enter = [&](std::size_t index, const auto& one, const auto& other) {
            found.path += "." + member_name(mine.first, index);
            locate_mismatch(one, other, found);
            return true;
        };
        [&]<std::size_t... I>(std::index_sequence<I...> /*indices*/) {
            std::ignore = ((differ(std::get<I>(mine.second), std::get<I>(others)) &&
                            enter(I, std::get<I>(mine.second), std::get<I>(others))) ||
                           ...);
        }(std::make_index_sequence<std::tuple_size_v<decltype(others)>>());
    } else if constexpr (std::ranges::range<T>) {
        std::size_t index = 0;
        while (!differ(ours[index], theirs[index])) {
            ++index;
        }
        found.path += "[" + std::to_string(index) + "]";
        locate_mismatch(ours[index], theirs[index], found);
    } else if constexpr (std::is_floating_point_v<T>) {
        found.ours = spelled(ours);
        found.theirs = spelled(theirs);
    } else if constexpr (std::is_enum_v<T>) {
        locate_mismatch(static_cast<std::int64_t>(ours), static_cast<std::int64_t>(theirs), found);
    } else if constexpr (std::is_integral_v<T>) {
        found.ours = std::to_string(ours);
        found.theirs = std::to_string(theirs);
    }
}

} // namespace riposte
