#include "formats/csv/reader.hpp"

#include "formats/bytes.hpp"
#include "formats/csv/cells.hpp"
#include "formats/csv/guard.hpp"
#include "formats/text.hpp"

#include <riposte/content.hpp>
#include <riposte/limits.hpp>

#include <fmt/core.h>

namespace riposte::formats::csv {
namespace {

constexpr std::string_view separators = ",;\t|";
constexpr std::string_view unfurled_mark = "UNFURLED";
constexpr std::size_t none = std::string_view::npos;

using Cells = std::vector<std::string>;

bool is_blank(std::string_view cell) {
    return trim(cell).empty();
}

/// Up to the last cell that holds something.
std::size_t width_of(const Cells& cells) {
    return static_cast<std::size_t>(std::find_if_not(cells.rbegin(), cells.rend(), is_blank).base() -
                                    cells.begin());
}

/// Cuts a text into records.
class Scanner {
public:
    Scanner(std::string_view text, char separator) : text_(text), separator_(separator) {}

    [[nodiscard]] bool at_end() const { return at_ >= text_.size(); }
    [[nodiscard]] std::size_t line() const { return line_; }
    [[nodiscard]] std::string_view next_line() const {
        const auto* end = std::find_if(text_.data() + at_, text_.data() + text_.size(), is_line_end);
        return {text_.data() + at_, end};
    }

    void skip_line() {
        at_ += next_line().size();
        at_ = std::min(at_ + (text_.substr(at_).starts_with("\r\n") ? 2 : 1), text_.size());
        ++line_;
    }

    /// Smithbox writes quotes as ordinary characters, so they count only if the record then `fits`.
    template <class Fits> void read(Cells& cells, Fits fits) {
        const Scanner start = *this;
        split(cells, true);
        if (!fits(cells)) {
            *this = start;
            split(cells, false);
        }
    }

private:
    static bool is_line_end(char letter) { return letter == '\n' || letter == '\r'; }
    [[nodiscard]] bool at_cell_end() const {
        return at_end() || text_[at_] == separator_ || is_line_end(text_[at_]);
    }
    void skip_spaces() { at_ = std::min(text_.find_first_not_of(' ', at_), text_.size()); }

    /// Past the limit of columns, the rest of the line is one cell.
    void split(Cells& cells, bool with_quotes) {
        cells.clear();
        for (;; ++at_) {
            if (cells.size() > TextTable::most_columns) {
                at_ += cells.emplace_back(next_line()).size();
            } else if (!with_quotes || !take_quoted(cells)) {
                const std::size_t start = at_;
                while (!at_cell_end()) {
                    ++at_;
                }
                cells.emplace_back(text_.substr(start, at_ - start));
            }
            if (at_end() || text_[at_] != separator_) {
                return skip_line();
            }
        }
    }

    /// False, with nothing taken, unless the cell is wholly in quotes.
    bool take_quoted(Cells& cells) {
        const std::size_t start = at_;
        skip_spaces();
        std::string cell;
        for (std::size_t parts = 0; !at_end() && text_[at_] == '"'; ++parts) {
            const std::size_t close = text_.find('"', at_ + 1);
            if (close == none) {
                break;
            }
            cell.append(parts > 0 ? 1 : 0, '"').append(text_.substr(at_ + 1, close - at_ - 1));
            at_ = close + 1;
            if (at_end() || text_[at_] != '"') {
                skip_spaces();
                if (!at_cell_end()) {
                    break;
                }
                line_ += static_cast<std::size_t>(std::ranges::count(cell, '\n'));
                cells.push_back(std::move(cell));
                return true;
            }
        }
        at_ = start;
        return false;
    }

    std::string_view text_;
    char separator_;
    std::size_t at_ = 0;
    std::size_t line_ = 1;
};

struct Header {
    Scanner rest; ///< Stands at the first row.
    std::size_t line = 1;
    Cells cells;
    std::size_t id = 0;
    std::size_t name = none;
};

std::size_t column_named(const Cells& cells, std::string_view word) {
    const auto found = std::ranges::find_if(cells, [&](const std::string& cell) {
        return same_name(trim(cell), word) || same_name(trim(cell), fmt::format("row{}", word));
    });
    return found != cells.end() ? static_cast<std::size_t>(found - cells.begin()) : none;
}

/// The first of the opening lines that has an id among other columns. Those before it are titles.
std::optional<Header> find_header(std::string_view text) {
    constexpr std::size_t most_lines = 50;
    std::optional<Header> best;
    for (const char separator : separators) {
        Scanner scanner(text, separator);
        while (!scanner.at_end() && scanner.line() < (best ? best->line : most_lines)) {
            const std::size_t line = scanner.line();
            const std::string_view start = trim(scanner.next_line());
            if (start.starts_with("format") && trim(start.substr(6)).starts_with('=')) {
                break; // TOML.
            }
            Cells cells;
            scanner.read(cells, [](const Cells& /*cells*/) { return true; });
            const std::size_t id = column_named(cells, "id");
            if (id != none && cells.size() > 1 && !start.starts_with('#')) {
                cells.resize(width_of(cells));
                const std::size_t name = column_named(cells, "name");
                best = Header{scanner, line, std::move(cells), id, name};
            }
        }
    }
    return best;
}

/// Yapped can leave out the header, and the names too.
std::optional<Header> header_of_bare_rows(std::string_view text) {
    const std::size_t first = text.find_first_of(separators, text.find_first_not_of(" \t\r\n"));
    if (first == none || !whole_number<DefId>(trim(text.substr(0, first)))) {
        return {};
    }
    Header header{Scanner(text, text[first])};
    while (is_blank(header.rest.next_line())) {
        header.rest.skip_line();
    }
    Cells cells;
    Scanner(header.rest).read(cells, [](const Cells& /*cells*/) { return true; });
    header.cells.resize(width_of(cells));
    if (header.cells.size() < 3) {
        return {};
    }
    header.name = parse_number(cells[1], DecimalMark::comma, false) ? none : 1;
    return header;
}

/// In Yapped's "unfurled" form "id;" begins a row, and each line that begins with "~#" adds a cell. The lines
/// that are joined leave empty ones, so that rows keep their line numbers.
std::string furled(std::string_view text) {
    std::string flat;
    std::size_t joined = 0;
    Scanner scanner(text, ';');
    for (scanner.skip_line(); !scanner.at_end(); scanner.skip_line()) {
        std::string_view line = scanner.next_line();
        line.remove_suffix(line.ends_with(';') ? 1 : 0);
        if (line.starts_with("~#")) {
            const std::string_view cell = line.substr(2);
            flat.append(";").append(cell.find(';') == none ? std::string(cell) : guarded(cell));
            ++joined;
        } else {
            flat.append(std::exchange(joined, 0) + 1, '\n').append(line);
        }
    }
    return flat;
}

class RowReader {
public:
    explicit RowReader(Header header) : header_(std::move(header)) {
        table_.header_line = header_.line;
        const bool has_titles = width_of(header_.cells) != 0;
        for (std::size_t index = 0; index < header_.cells.size(); ++index) {
            const std::string_view title = trim(header_.cells[index]);
            const bool is_for_notes = has_titles && (title.empty() || title.starts_with('#'));
            if (index != header_.id && index != header_.name && !is_for_notes) {
                kept_.push_back(index);
                table_.columns.push_back(unguarded(title));
            }
        }
        is_padded_ = header_.name != none && header_.cells[header_.name] != trim(header_.cells[header_.name]);
    }

    Result<TextTable> read() && {
        Cells cells;
        const std::size_t width = header_.cells.size();
        const auto fits = [&](const Cells& record) {
            return record.size() >= width && width_of(record) <= width;
        };
        for (Scanner& scanner = header_.rest;
             !scanner.at_end() && table_.mistakes.size() < TextTable::most_mistakes;) {
            const std::size_t line = scanner.line();
            scanner.read(cells, fits);
            if (is_no_row(cells)) {
                continue;
            }
            if (table_.rows.size() == limits::table_rows) {
                return fail(fmt::format(":{}", line),
                            fmt::format("it has more than {} rows", limits::table_rows), "keep fewer");
            }
            const Result<> added = fits(cells) ? add_row(line, cells) : misfit(cells);
            if (!added) {
                table_.mistakes.push_back(within(fmt::format(":{}", line), added.error()));
            }
        }
        table_.decimal_mark = marks_.verdict();
        return std::move(table_);
    }

private:
    /// An empty line, a note, the end of a code block from a chat, or the header of a second export.
    [[nodiscard]] bool is_no_row(const Cells& cells) const {
        const std::size_t width = width_of(cells);
        return width == 0 || (width == 1 && trim(cells.front()) == "```") ||
               (trim(cells.front()).starts_with('#') && (header_.id == 0 || width == 1)) ||
               std::ranges::equal(std::span(cells).first(width), header_.cells);
    }

    [[nodiscard]] tl::unexpected<Problem> misfit(const Cells& cells) const {
        const bool is_short = cells.size() < header_.cells.size();
        return fail("",
                    fmt::format("the row has {} cells for {} columns",
                                is_short ? cells.size() : width_of(cells), header_.cells.size()),
                    is_short ? "complete it, or begin it with # if it is a note"
                             : "put a name or a number that holds the separator in double quotes");
    }

    Result<> add_row(std::size_t line, const Cells& cells) {
        const std::string_view id_text = trim(cells[header_.id]);
        const Result<DefId> id = parse_id(id_text);
        if (!id) {
            return tl::unexpected(id.error());
        }
        TextTable::Row& row = table_.rows.emplace_back(TextTable::Row{line, *id});
        if (header_.name != none && trim(cells[header_.name]) != "null") { // Smithbox's word for no name.
            row.name = unguarded(is_padded_ ? trim(cells[header_.name]) : cells[header_.name]);
        }
        for (const std::size_t index : kept_) {
            marks_.note(cells[index]);
            row.cells.append(cells[index]).push_back('\0');
        }
        return {};
    }

    Header header_;
    std::vector<std::size_t> kept_;
    bool is_padded_ = false; ///< With blanks around its cells, which are then no part of a name.
    MarkCount marks_;
    TextTable table_;
};

Result<> check_encoding(std::string_view text) {
    if (const std::size_t zero = text.find('\0'); zero != none) {
        return fail(line_at(text, zero), "it has a zero byte, which no text has",
                    "save it again as \"CSV UTF-8\"");
    }
    constexpr std::size_t piece = std::size_t{1} << 20U; // Decoding takes three times the room.
    const auto continues = [&](std::size_t at) { return (load<std::uint8_t>(text, at) & 0xC0U) == 0x80U; };
    for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
        for (end = at + piece; continues(end) && end < at + piece + 3;) {
            ++end;
        }
        const std::string_view part = text.substr(at, end - at);
        const std::string decoded = to_utf8(part, Encoding::utf8);
        if (const auto same =
                static_cast<std::size_t>(std::ranges::mismatch(part, decoded).in1 - part.begin());
            same < part.size()) {
            return fail(line_at(text, at + same), "the text is not UTF-8", "save it as \"CSV UTF-8\"");
        }
    }
    return {};
}

Result<TextTable> read_flat(std::string_view text) {
    std::optional<Header> header = find_header(text);
    header = header ? std::move(header) : header_of_bare_rows(text);
    if (!header) {
        return fail("", is_blank(text) ? "it is empty" : "it has no header with an ID column and another",
                    "begin it with a line such as ID,Name,life");
    }
    if (header->cells.size() > TextTable::most_columns) {
        return fail(fmt::format(":{}", header->line),
                    fmt::format("it has more than {} columns", TextTable::most_columns), "keep fewer");
    }
    return RowReader(std::move(*header)).read();
}

} // namespace

bool is_csv(std::string_view start) {
    const std::size_t semicolon = start.find(';');
    return start.starts_with(unfurled_mark) || find_header(start) ||
           (semicolon != none && whole_number<DefId>(start.substr(0, semicolon)));
}

Result<TextTable> read(std::string_view text) {
    text = without_byte_order_mark(text);
    return check_encoding(text).and_then(
        [&] { return text.starts_with(unfurled_mark) ? read_flat(furled(text)) : read_flat(text); });
}

} // namespace riposte::formats::csv
