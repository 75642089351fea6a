#include "formats/toml/document.hpp"

#include "formats/text.hpp"
#include "formats/toml/pieces.hpp"

#include <fmt/core.h>

namespace riposte::formats {
namespace {

/// A node's line cannot be set, but each shares the "path" of its piece, which holds the lines before that.
std::size_t line_of(const toml::source_region& source) {
    return source.begin.line + (source.path ? whole_number<std::size_t>(*source.path).value_or(0) : 0);
}

/// Whether later headings may add to it.
bool is_open_table(const toml::node& node) {
    return node.is_table() && !node.as_table()->is_inline();
}

bool is_open_list(const toml::node& node) {
    return node.is_array() && !node.as_array()->empty() && is_open_table(node.as_array()->front());
}

/// Takes what `piece` holds.
void join(toml::table& whole, toml::table& piece) {
    for (auto&& [key, node] : piece) {
        toml::node* earlier = whole.get(key);
        if (earlier == nullptr) {
            whole.insert(key, std::move(node));
        } else if (is_open_table(*earlier) && is_open_table(node)) {
            join(*earlier->as_table(), *node.as_table());
        } else if (is_open_list(*earlier) && is_open_list(node)) {
            for (toml::node& row : *node.as_array()) {
                earlier->as_array()->push_back(std::move(row));
            }
        } else {
            refuse(node,
                   fmt::format("it is not valid TOML ('{}' is already at line {})", key.str(),
                               line_of(earlier->source())),
                   "keep one of them");
        }
    }
}

toml::table parse(const TomlPiece& piece) {
    try {
        return toml::parse(piece.text, piece.lines_before != 0 ? std::to_string(piece.lines_before) : "");
    } catch (const toml::parse_error& error) {
        throw Refusal{{fmt::format(":{}", piece.lines_before + error.source().begin.line),
                       fmt::format("it is not valid TOML ({})", error.description()),
                       fmt::format("correct it near column {}", error.source().begin.column)}};
    }
}

} // namespace

std::size_t line_of(const toml::node& node) {
    return line_of(node.source());
}

void refuse(const toml::node& node, std::string cause, std::string fix) {
    throw Refusal{{fmt::format(":{}", line_of(node)), std::move(cause), std::move(fix)}};
}

toml::table parse_document(std::string_view text) {
    const Result<std::vector<TomlPiece>> pieces = pieces_of(text);
    if (!pieces) {
        throw Refusal{pieces.error()};
    }
    toml::table root = parse(pieces->front());
    for (std::size_t next = 1; next < pieces->size(); ++next) {
        toml::table piece = parse((*pieces)[next]);
        join(root, piece);
    }
    return root;
}

} // namespace riposte::formats
