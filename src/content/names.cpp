#include "content/names.hpp"

#include "base/hash.hpp"

#include <riposte/content.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <numeric>
#include <utility>

namespace riposte {
namespace {

/// Insertions, deletions and replacements that turn `a` into `b`.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t replace = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = std::exchange(row[j], std::min({replace, row[j] + 1, row[j - 1] + 1}));
        }
    }
    return row.back();
}

} // namespace

std::string fold_name(std::string_view name) {
    std::string folded;
    for (const char letter : name) {
        if (letter != ' ' && letter != '-' && letter != '_') {
            folded += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
        }
    }
    return folded;
}

std::string number_text(double value) {
    std::array<char, 32> text{};
    constexpr int digits = 7;
    return {
        text.data(),
        std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::general, digits).ptr};
}

std::string item_place(std::string_view list, std::size_t index) {
    return std::string(list) + "[" + std::to_string(index) + "]";
}

bool same_name(std::string_view a, std::string_view b) {
    return a == b || fold_name(a) == fold_name(b);
}

DefId id_from_name(std::string_view name) {
    // The upper half of the positive range, clear of the ids that people and games choose.
    constexpr std::uint64_t first = 1U << 30U;
    const std::string folded = fold_name(name);
    return static_cast<DefId>(first + (hash_bytes(std::as_bytes(std::span(folded))) % first));
}

std::string suggest(std::string_view wrong, std::span<const std::string_view> names) {
    constexpr std::size_t most = 3;
    constexpr std::size_t longest_compared = 200;
    const std::string wanted = fold_name(wrong.substr(0, longest_compared));
    const std::size_t tolerance = 1 + (wanted.size() / 3);

    std::vector<std::pair<std::size_t, std::string_view>> near;
    for (const std::string_view name : names) {
        const std::string folded = fold_name(name.substr(0, longest_compared));
        const std::size_t distance = edit_distance(wanted, folded);
        const bool contains = wanted.size() > 2 && folded.find(wanted) != std::string::npos;
        if (!folded.empty() && (distance <= tolerance || contains)) {
            near.emplace_back(distance, name);
        }
    }
    std::ranges::sort(near);
    near.erase(std::unique(near.begin(), near.end()), near.end());
    near.resize(std::min(near.size(), most));

    std::string text;
    for (const auto& [distance, name] : near) {
        text += (text.empty() ? "did you mean '" : "' or '") + std::string(name);
    }
    return text.empty() ? text : text + "'?";
}

} // namespace riposte
