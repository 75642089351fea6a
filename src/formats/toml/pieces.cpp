#include "formats/toml/pieces.hpp"

#include "formats/text.hpp"

#include <riposte/limits.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

namespace riposte::formats {
namespace {

constexpr std::size_t most_key_parts = 1000; // toml++ recurses for each, with no limit of its own.
constexpr std::size_t most_depth = 1000;     // toml++ refuses values that are nested far less.

/// The offset after the string that opens at `at`.
std::size_t after_string(std::string_view text, std::size_t at) {
    const char quote = text[at];
    const std::string_view triple = quote == '"' ? R"(""")" : "'''";
    const bool is_long = text.substr(at).starts_with(triple);
    for (at += is_long ? triple.size() : 1; at < text.size(); ++at) {
        if (text[at] == '\\' && quote == '"') {
            ++at;
        } else if (is_long && text.substr(at).starts_with(triple)) {
            return std::min(text.find_first_not_of(quote, at),
                            text.size()); // It may end in quotes of its own.
        } else if (!is_long && (text[at] == quote || text[at] == '\n')) {
            return at + (text[at] == quote ? 1 : 0);
        }
    }
    return text.size();
}

/// Whether a heading's key is that of rows, and not of their parts. A game's lie deeper, in
/// "table.Bullet.row".
bool names_rows(std::string_view key) {
    return std::ranges::count(key, '.') <= (key.starts_with("table.") ? 2 : 0);
}

/// It knows only enough of TOML to find headings and keys. What is wrong with a text is for the parser to
/// say.
class Cutter {
public:
    Cutter(std::string_view text, std::size_t most_searches, std::function<void(const TomlPiece&)> take)
        : text_(text), most_searches_(most_searches), take_(std::move(take)) {}

    /// The searches of the whole text.
    Result<std::size_t> run() && {
        for (std::size_t at = 0; at < text_.size() && levels_.size() <= most_depth;) {
            if (text_[at] == '"' || text_[at] == '\'') {
                at = after_string(text_, at);
            } else if (text_[at] == '#') {
                at = text_.find('\n', at);
            } else if (const Result<> read = read_mark(at++); !read) {
                return tl::unexpected(read.error());
            }
        }
        end_piece(text_.size());
        return searches_;
    }

private:
    /// The text itself, or a bracket or brace that is open.
    struct Level {
        std::string_view opening; ///< With its key, if it has one.
        std::size_t key = 0;      ///< Where its latest key or heading begins.
        bool is_in_value = false; ///< Of that key.

        [[nodiscard]] bool is_list() const { return opening.ends_with('['); }
    };

    Result<> read_mark(std::size_t at) {
        switch (text_[at]) {
        case '.':
            if (++dots_ > most_key_parts) {
                return fail(line_at(text_, at), fmt::format("the key has more than {} parts", most_key_parts),
                            "shorten it");
            }
            break;
        case '=':
            end_key();
            break;
        case '\n':
        case ',':
            end_value(at);
            break;
        case '[':
        case '{':
            open(at);
            break;
        case ']':
        case '}':
            return close(at);
        default:
            break;
        }
        return {};
    }

    void end_key() {
        searches_ += std::exchange(dots_, 0);
        Level& level = levels_.back();
        const bool is_key = !level.is_list() && !level.is_in_value && !piece_.is_heading;
        // Keys that are written again in each opening must not outweigh the piece.
        if (is_key && searches_ - searches_before_ > most_searches_ &&
            level.key > start_ + piece_.opening.size()) {
            cut_before_key();
        }
        level.is_in_value = true;
    }

    void end_value(std::size_t at) {
        dots_ = 0;
        Level& level = levels_.back();
        if (levels_.size() == 1 ? text_[at] == '\n' : text_[at] == ',' && level.is_in_value) {
            level.key = at + 1;
            level.is_in_value = false;
            if (levels_.size() == 1 && piece_.is_heading) {
                end_piece(at + 1);
            }
        }
    }

    void open(std::size_t at) {
        const Level& outer = levels_.back();
        if (levels_.size() == 1 && !outer.is_in_value && !piece_.is_heading) {
            end_piece(outer.key);
            piece_.is_heading = true;
        }
        const std::size_t from = outer.is_list() ? at : outer.key;
        levels_.push_back({text_.substr(from, at + 1 - from), at + 1});
    }

    Result<> close(std::size_t at) {
        if (levels_.size() == 1) {
            return {};
        }
        const std::size_t opened = levels_.back().opening.end() - 1 - text_.begin();
        levels_.pop_back();
        return levels_.size() == 1 && piece_.is_heading ? count_heading(opened, at + 1) : Result<>();
    }

    Result<> count_heading(std::size_t from, std::size_t to) {
        const std::string_view heading = text_.substr(from, to - from);
        // The next item of a list makes the parser's lists no longer.
        searches_ += std::exchange(last_heading_, heading) != heading ? 1 + dots_ : 0;
        std::string key(heading);
        std::erase_if(key, [](char letter) {
            return std::string_view("[] \t\"'").find(letter) != std::string_view::npos;
        });
        if (heading.starts_with("[[") && names_rows(key) && ++rows_[key] > limits::table_rows) {
            return fail(line_at(text_, from),
                        fmt::format("'{}' has more than {} rows", key, limits::table_rows), "keep fewer");
        }
        return {};
    }

    void cut_before_key() {
        std::string opening;
        for (const Level& level : std::span(levels_).subspan(1)) {
            opening += level.opening;
            piece_.closing.insert(0, level.is_list() ? "]" : "}");
        }
        const std::size_t key = levels_.back().key;
        end_piece(text_[key - 1] == ',' ? key - 1 : key);
        start_ = key;
        piece_.opening = std::move(opening);
    }

    void end_piece(std::size_t end) {
        piece_.text = text_.substr(start_, end - start_);
        piece_.closing +=
            end < text_.size() ? "\n" : ""; // The parser peeks, and must not blame the file's end.
        if (!piece_.text.empty()) {
            take_(piece_);
        }
        piece_ = {.lines_before = piece_.lines_before + std::ranges::count(piece_.text, '\n')};
        start_ = end;
        searches_before_ = searches_;
    }

    std::string_view text_;
    std::size_t most_searches_;
    std::function<void(const TomlPiece&)> take_;
    std::vector<Level> levels_{Level{}};
    std::size_t dots_ = 0;     ///< Of what may be a key.
    std::size_t searches_ = 0; ///< The dots of keys, and the parts of headings.
    std::string_view last_heading_;
    std::unordered_map<std::string, std::size_t> rows_;

    TomlPiece piece_;
    std::size_t start_ = 0;           ///< Of that piece.
    std::size_t searches_before_ = 0; ///< Before that piece.
};

} // namespace

Result<> cut_into_pieces(std::string_view text, std::size_t most_searches,
                         const std::function<void(const TomlPiece&)>& take) {
    const auto pass_over = [](const TomlPiece& /*piece*/) {};
    return Cutter(text, most_searches, pass_over).run().and_then([&](std::size_t searches) -> Result<> {
        if (searches <= most_searches) {
            take({.text = text});
            return {};
        }
        return Cutter(text, most_searches, take).run().map([](std::size_t /*searches*/) {});
    });
}

} // namespace riposte::formats
