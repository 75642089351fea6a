#include "formats/toml/document.hpp"

#include "formats/text.hpp"
#include "formats/toml/pieces.hpp"

#include <fmt/core.h>

#include <algorithm>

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

/// A dotted key's table begins where its name does, and a heading's at the bracket.
bool is_dotted(const toml::key& key, const toml::node& table) {
    return key.source().begin == table.source().begin;
}

/// A table that only longer headings have named is kept under a key that has no place.
bool has_heading(const toml::key& key, const toml::node& table) {
    return key.source().begin && !is_dotted(key, table);
}

void move_keys(toml::table& from, toml::table& to) {
    for (auto&& [key, node] : from) {
        to.insert(key, std::move(node));
    }
    from.clear();
}

/// Columns count letters, and not bytes.
std::size_t letters_in(std::string_view text) {
    return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

/// Parses the pieces of a text, and makes of them the tree that the whole would give. It allows one thing
/// more, which files rely on: outside rows, a table may have both a heading and dotted keys that lead to it.
class Joiner {
public:
    explicit Joiner(std::string_view text) : text_(text) {}

    void add(const TomlPiece& piece) {
        piece_ = &piece;
        opening_letters_ = letters_in(piece.opening);
        toml::table parsed = parse();
        if (piece.is_heading) {
            section_ = &root_;
            is_in_row_ = false;
            follow_heading(parsed);
        } else if (root_.empty() && piece.lines_before == 0) {
            root_ = std::move(parsed);
        } else {
            join(*section_, parsed);
        }
    }

    toml::table take() { return std::move(root_); }

private:
    [[nodiscard]] toml::table parse() const {
        std::string path = piece_->lines_before != 0 ? std::to_string(piece_->lines_before) : "";
        try {
            return toml::parse(std::string(piece_->opening).append(piece_->text).append(piece_->closing),
                               std::move(path));
        } catch (const toml::parse_error& error) {
            refuse_at(error.source().begin, error.description());
        }
    }

    /// `rest` holds one name of the heading, under which is the next.
    void follow_heading(toml::table& rest) {
        const auto only = rest.begin();
        const toml::key& key = only->first;
        toml::node& node = only->second;
        if (toml::array* rows = node.as_array()) {
            begin_row(key, *rows);
        } else if (node.as_table()->empty()) {
            begin_table(key, *node.as_table());
        } else {
            toml::table inner;
            move_keys(*node.as_table(), inner);
            pass_through(key, *node.as_table());
            follow_heading(inner);
        }
    }

    void pass_through(const toml::key& key, toml::table& fresh) {
        toml::node& node = section_->insert(key.str(), std::move(fresh)).first->second;
        if (!is_open_list(node) && !is_open_table(node)) {
            refuse_repeat(key, node);
        }
        is_in_row_ = is_in_row_ || node.is_array();
        section_ = (node.is_array() ? node.as_array()->back() : node).as_table();
    }

    void begin_row(const toml::key& key, toml::array& fresh) {
        toml::node* rows = section_->get(key);
        if (rows == nullptr) {
            rows = &section_->insert(key, std::move(fresh)).first->second;
        } else if (is_open_list(*rows)) {
            rows->as_array()->push_back(std::move(fresh.front()));
        } else {
            refuse_repeat(key, *rows);
        }
        is_in_row_ = true;
        section_ = rows->as_array()->back().as_table();
    }

    void begin_table(const toml::key& key, toml::table& fresh) {
        if (const auto found = section_->find(key); found != section_->end()) {
            toml::node& earlier = found->second;
            if (!is_open_table(earlier) || has_heading(found->first, earlier) ||
                (is_in_row_ && is_dotted(found->first, earlier))) {
                refuse_repeat(key, earlier);
            }
            move_keys(*earlier.as_table(), fresh);
            section_->erase(found);
        }
        section_ = section_->insert(key, std::move(fresh)).first->second.as_table();
    }

    /// Takes what `part` holds.
    void join(toml::table& whole, toml::table& part) const {
        for (auto&& [key, node] : part) {
            const auto found = whole.find(key);
            if (found == whole.end()) {
                whole.insert(key, std::move(node));
            } else if (is_reopened(node) || (is_open_table(node) && is_open_table(found->second) &&
                                             !(is_in_row_ && has_heading(found->first, found->second)))) {
                go_on(found->second, node);
            } else {
                refuse_repeat(key, found->second);
            }
        }
    }

    void go_on(toml::node& earlier, toml::node& node) const {
        if (node.is_table()) {
            join(*earlier.as_table(), *node.as_table());
            return;
        }
        for (toml::node& item : *node.as_array()) {
            if (is_reopened(item)) {
                go_on(earlier.as_array()->back(), item);
            } else {
                earlier.as_array()->push_back(std::move(item));
            }
        }
    }

    [[nodiscard]] bool is_reopened(const toml::node& node) const {
        return node.source().begin.line == 1 && node.source().begin.column <= opening_letters_;
    }

    [[noreturn]] void refuse_repeat(const toml::key& key, const toml::node& earlier) const {
        refuse_at(key.source().begin,
                  fmt::format("'{}' is already at line {}", key.str(), line_of(earlier.source())));
    }

    [[noreturn]] void refuse_at(toml::source_position at, std::string_view cause) const {
        std::size_t column = at.column;
        if (at.line == 1) {
            const std::string_view before(text_.begin(), piece_->text.begin());
            column += letters_in(before.substr(before.rfind('\n') + 1)) - opening_letters_;
        }
        throw Refusal{{fmt::format(":{}", piece_->lines_before + at.line),
                       fmt::format("it is not valid TOML ({})", cause),
                       fmt::format("correct it near column {}", column)}};
    }

    std::string_view text_;
    toml::table root_ = toml::parse(std::string_view()); ///< So that it has a line.
    toml::table* section_ = &root_;                      ///< What the last heading named.
    bool is_in_row_ = false;
    const TomlPiece* piece_ = nullptr;
    std::size_t opening_letters_ = 0;
};

} // namespace

std::size_t line_of(const toml::node& node) {
    return line_of(node.source());
}

void refuse(const toml::node& node, std::string cause, std::string fix) {
    throw Refusal{{fmt::format(":{}", line_of(node)), std::move(cause), std::move(fix)}};
}

toml::table parse_document(std::string_view text, std::size_t most_searches) {
    text = without_byte_order_mark(text);
    Joiner joiner(text);
    const Result<> cut =
        cut_into_pieces(text, most_searches, [&](const TomlPiece& piece) { joiner.add(piece); });
    if (!cut) {
        throw Refusal{cut.error()};
    }
    return joiner.take();
}

} // namespace riposte::formats
