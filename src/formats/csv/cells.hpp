#pragma once

// Between the text of a cell and the bytes of a field. Problems have no place.

#include "formats/souls/layout.hpp"
#include "formats/text_table.hpp"

namespace riposte::formats::csv {

/// Finds the decimal mark of a file by the numbers in which a mark can be nothing else.
class MarkCount {
public:
    void note(std::string_view cell);
    [[nodiscard]] DecimalMark verdict() const;

private:
    bool has_point_ = false;
    bool has_comma_ = false;
};

/// Takes decimal commas, grouped digits, exponents, TRUE and FALSE. One such as "1,234" is refused unless
/// `mark` tells how to read it.
Result<double> parse_number(std::string_view cell, DecimalMark mark, bool is_whole);
Result<DefId> parse_id(std::string_view cell);

/// From "[0|1]", or from "0001" if that is `count` bytes. Nothing if it is neither.
std::optional<std::string> parse_bytes(std::string_view cell, std::size_t count);
/// What a careless export leaves of an array.
inline constexpr std::string_view lost_bytes = "System.Byte[]";

/// As Smithbox writes it. Text is not yet guarded.
std::string cell_text(std::string_view row, const souls::Slot& slot);

struct CellStyle {
    DecimalMark mark = DecimalMark::point;
    bool any_sign = false;  ///< The tools disagree on which fields are signed, so 246 and -10 are one byte.
    bool takes_nan = false; ///< Otherwise only where the row has one already.
};

/// A cell that is empty, or says what the row holds, leaves its bits as they are.
Result<> write_cell(std::string& row, const souls::Slot& slot, std::string_view cell, CellStyle style);

} // namespace riposte::formats::csv
