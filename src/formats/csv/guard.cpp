#include "formats/csv/guard.hpp"

#include "formats/text.hpp"

#include <riposte/content.hpp>

#include <algorithm>
#include <array>

namespace riposte::formats::csv {
namespace {

/// Small forms and control pictures, which no separator setting takes for a separator.
constexpr auto stand_ins = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{",", "\uFE50"}, {";", "\uFE54"}, {"\t", "\u2409"}, {"\n", "\u240A"}, {"\r", "\u240D"}});

constexpr auto formula_starts =
    std::to_array<std::string_view>({"=", "+", "-", "@", "\"", "\uFF1D", "\uFF0B", "\uFF0D", "\uFF20"});

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    if (text.find(from) == std::string::npos) {
        return text;
    }
    std::string result;
    std::size_t start = 0;
    for (std::size_t at = 0; (at = text.find(from, start)) != std::string::npos; start = at + from.size()) {
        result.append(text, start, at - start).append(to);
    }
    return result.append(text, start);
}

/// A formula, a quotation, a number, a date, or a word that stands for a value. Apostrophes before one count
/// as part of it, so that a name such as 'Tis needs no guard and keeps its own.
bool needs_apostrophe(std::string_view text) {
    text = trim(text.substr(std::min(text.find_first_not_of('\''), text.size())));
    return std::ranges::any_of(formula_starts,
                               [&](std::string_view start) { return text.starts_with(start); }) ||
           (!text.empty() && text.find_first_not_of("0123456789 .:/%-+eE") == std::string_view::npos) ||
           text == "null" || same_name(text, "true") || same_name(text, "false");
}

/// With "?" for each character past ASCII, as a spreadsheet saves what its code page lacks.
std::string in_ascii(std::string_view text) {
    std::string ascii;
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        if (byte < 0x80 || byte >= 0xC0) {
            ascii += byte < 0x80 ? letter : '?';
        }
    }
    return ascii;
}

} // namespace

std::string guarded(std::string_view text) {
    std::string cell(text);
    for (const auto& [separator, stand_in] : stand_ins) {
        cell = replaced(std::move(cell), separator, stand_in);
    }
    return needs_apostrophe(cell) ? "'" + cell : cell;
}

std::string unguarded(std::string_view cell) {
    std::string text(cell.substr(cell.starts_with('\'') && needs_apostrophe(cell) ? 1 : 0));
    for (const auto& [separator, stand_in] : stand_ins) {
        text = replaced(std::move(text), stand_in, separator);
    }
    return text;
}

bool is_worn_form(std::string_view cell, std::string_view name) {
    cell = trim(cell);
    const std::string plain(trim(name));
    return cell == plain || cell == trim(unguarded(guarded(name))) ||
           '"' + std::string(cell) + '"' == plain || cell == replaced(plain, ",", "-") ||
           cell == replaced(plain, ";", "-") || cell == in_ascii(plain);
}

} // namespace riposte::formats::csv
