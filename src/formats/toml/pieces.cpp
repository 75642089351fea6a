#include "formats/toml/pieces.hpp"

#include "formats/text.hpp"

#include <riposte/limits.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace riposte::formats {
namespace {

constexpr std::size_t most_key_parts = 1000; // toml++ recurses for each, with no limit of its own.
constexpr std::size_t usual_searches = 500;  // In a piece.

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

/// The row or table that a heading begins or adds to: "clip" for "clip.windows". A game's rows lie deeper, in
/// "table.Bullet.row".
std::string owner_of(const std::string& key) {
    std::size_t end = key.find('.');
    for (int more = key.starts_with("table.") ? 2 : 0; more > 0 && end != std::string::npos; --more) {
        end = key.find('.', end + 1);
    }
    return key.substr(0, end);
}

/// It knows only enough of TOML to find headings and keys. What is wrong with a text is for the parser to
/// say.
class Cutter {
public:
    explicit Cutter(std::string_view text) : text_(text) {}

    Result<std::vector<TomlPiece>> run() {
        for (std::size_t at = 0; at < text_.size();) {
            if (text_[at] == '"' || text_[at] == '\'') {
                at = after_string(text_, at);
            } else if (text_[at] == '#') {
                at = text_.find('\n', at);
            } else if (const Result<> taken = take(at++); !taken) {
                return tl::unexpected(taken.error());
            }
        }
        return pieces();
    }

private:
    struct Cut {
        std::size_t at = 0;
        std::size_t searches = 0; ///< Before it.
    };
    struct Owner {
        std::size_t since = 0; ///< Where its last row begins.
        std::size_t rows = 0;
    };

    Result<> take(std::size_t at) {
        switch (text_[at]) {
        case '.':
            if (++dots_ > most_key_parts) {
                return fail(line_at(text_, at), fmt::format("the key has more than {} parts", most_key_parts),
                            "shorten it");
            }
            break;
        case '=':
            searches_ += std::exchange(dots_, 0);
            is_in_value_ = true;
            break;
        case '\n':
            is_in_value_ = depth_ > 0;
            line_start_ = depth_ > 0 ? line_start_ : at + 1;
            [[fallthrough]];
        case ',':
            dots_ = 0;
            break;
        case '[':
        case '{':
            opened_ = depth_++ == 0 ? at : opened_;
            break;
        case ']':
        case '}':
            if (--depth_ == 0 && !is_in_value_) {
                return take_heading(text_.substr(opened_, at + 1 - opened_));
            }
            break;
        default:
            break;
        }
        return {};
    }

    Result<> take_heading(std::string_view heading) {
        std::string key(heading);
        std::erase_if(key, [](char letter) {
            return std::string_view("[] \t\"'").find(letter) != std::string_view::npos;
        });
        const std::string name = owner_of(key);
        Owner& owner = owners_.try_emplace(name, Owner{opened_}).first->second;
        if (name != key || !heading.starts_with("[[")) {
            while (cuts_.back().at > owner.since) {
                cuts_.pop_back();
            }
        } else if (++owner.rows > limits::table_rows) {
            return fail(line_at(text_, opened_),
                        fmt::format("'{}' has more than {} rows", key, limits::table_rows), "keep fewer");
        } else {
            owner.since = opened_;
            if (searches_ - cuts_.back().searches > usual_searches && line_start_ > cuts_.back().at) {
                cuts_.push_back({line_start_, searches_});
            }
        }
        // The next item of a list makes the parser's lists no longer.
        searches_ += std::exchange(last_heading_, heading) != heading ? 1 + dots_ : 0;
        return {};
    }

    std::vector<TomlPiece> pieces() {
        cuts_.push_back({text_.size(), searches_});
        std::vector<TomlPiece> pieces;
        std::size_t lines = 0;
        for (std::size_t next = 1; next < cuts_.size(); ++next) {
            const Cut& start = cuts_[next - 1];
            pieces.push_back({text_.substr(start.at, cuts_[next].at - start.at), lines});
            lines += std::ranges::count(pieces.back().text, '\n');
        }
        return pieces;
    }

    std::string_view text_;
    std::vector<Cut> cuts_{Cut{}};
    std::unordered_map<std::string, Owner> owners_;
    std::string_view last_heading_;
    std::size_t searches_ = 0; ///< The dots of keys, and the parts of headings.
    std::size_t dots_ = 0;     ///< Of what may be a key.
    std::ptrdiff_t depth_ = 0; ///< Of brackets and braces.
    std::size_t opened_ = 0;   ///< Where the outermost of those is.
    std::size_t line_start_ = 0;
    bool is_in_value_ = false;
};

} // namespace

Result<std::vector<TomlPiece>> pieces_of(std::string_view text) {
    return Cutter(text).run();
}

} // namespace riposte::formats
