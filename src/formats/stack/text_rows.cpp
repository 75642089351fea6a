#include "formats/stack/text_rows.hpp"

#include "content/lookup.hpp"
#include "formats/csv/cells.hpp"
#include "formats/csv/guard.hpp"
#include "formats/souls/param_editor.hpp"
#include "formats/stack/patch_writer.hpp"

#include <riposte/limits.hpp>

#include <fmt/format.h>

#include <cmath>

namespace riposte::formats {
namespace {

using souls::Layout;
using souls::Storage;
using State = Sources::State;

/// Finds the narrowest kind of field that holds every cell of a column that no layout has.
class ColumnShape {
public:
    void note(std::string_view cell, DecimalMark mark) {
        longest_ = std::max(longest_, cell.size());
        cell = trim(cell);
        if (cell.empty() || cell == csv::lost_bytes) {
            return;
        }
        const bool may_be_bytes = cell.starts_with('[') || cell.starts_with('0');
        const std::size_t bytes =
            may_be_bytes ? csv::parse_bytes(cell, cell.size() / 2).value_or("").size() : 0;
        bytes_ = bytes_.value_or(bytes) == bytes ? bytes : 0;
        const Result<double> number = csv::parse_number(cell, mark, false);
        is_number_ = is_number_ && number;
        if (const double value = number.value_or(0.0); std::isfinite(value)) {
            const bool is_whole = value == std::trunc(value);
            is_s32_ = is_s32_ && is_whole && value >= INT32_MIN && value <= INT32_MAX;
            is_f32_ = is_f32_ && ((is_whole && std::abs(value) < 1.0e7) || is_float(value));
        } else {
            is_s32_ = false;
        }
    }

    /// Nothing if no cell has a value.
    [[nodiscard]] std::optional<souls::Slot> slot(std::size_t offset) const {
        if (!bytes_) {
            return {};
        }
        if (*bytes_ != 0 || !is_number_) {
            return souls::Slot{*bytes_ != 0 ? Storage::padding : Storage::wide_text, offset, 0, 0,
                               *bytes_ != 0 ? *bytes_ : longest_};
        }
        const Storage real = is_f32_ ? Storage::f32 : Storage::f64;
        return souls::Slot{is_s32_ ? Storage::s32 : real, offset};
    }

private:
    static bool is_float(double value) {
        return std::abs(value) <= std::numeric_limits<float>::max() &&
               whole_number<double>(fmt::to_string(static_cast<float>(value))) == value;
    }

    std::optional<std::size_t> bytes_; ///< Of padding. Zero if it is none.
    std::size_t longest_ = 0;
    bool is_number_ = true;
    bool is_s32_ = true;
    bool is_f32_ = true;
};

class RowWriter {
public:
    RowWriter(State& state, const State::Text& text, TextMatch match, bool is_new)
        : state_(state), source_(text.source), text_(text.table), table_(std::move(match.table)),
          fields_(std::move(match.fields)), columns_(std::move(match.columns)), is_new_(is_new) {}

    Result<souls::Table> run() && {
        return check_columns()
            .and_then([&] { return is_new_ ? make_room() : Result<>{}; })
            .and_then([&] { return write_rows(); })
            .map([&] { return std::move(table_); });
    }

private:
    [[nodiscard]] std::string header_place() const {
        return fmt::format("{}:{}", source_, text_.header_line);
    }

    /// Columns that are no field of the table.
    Result<> check_columns() {
        std::vector<std::string_view> unknown;
        for (std::size_t index = 0; index < columns_.size(); ++index) {
            if (!columns_[index]) {
                unknown.push_back(text_.columns[index]);
            }
        }
        if (unknown.empty() || (is_new_ && !fields_.is_complete && !unknown.front().empty())) {
            return {};
        }
        if (unknown.front().empty()) {
            return fail(
                source_,
                fmt::format("it has no header, and no table that is known has {} fields", columns_.size()),
                "export it with the names of its columns, or give the game's definitions with --defs");
        }
        const std::string listed =
            fmt::format("'{}'{}", unknown.front(),
                        unknown.size() > 1 ? fmt::format(" and {} more", unknown.size() - 1) : "");
        if (!fields_.is_complete) {
            state_.lost.push_back(
                {header_place(),
                 fmt::format("the place of the column {} in {} is not known", listed, table_.name),
                 "give the game's definitions with --defs"});
            return {};
        }
        const std::vector<std::string_view> names = names_of(fields_.layout.fields);
        if (std::ranges::any_of(names,
                                [&](std::string_view name) { return same_name(name, unknown.front()); })) {
            return state_.tolerate(fail(
                header_place(), fmt::format("the column '{}' is given twice", unknown.front()), "keep one"));
        }
        const std::string near = suggest(unknown.front(), names);
        Problem problem{
            header_place(), fmt::format("{} has no column {}", table_.name, listed),
            near.empty() ? "check that the file is for this game, or begin the title with # if it holds notes"
                         : near};
        if (is_new_) { // It may be of a game that is not built in.
            problem.cause = fmt::format("the column {} is not known, and has no effect", listed);
            problem.fix = near;
            state_.skipped.push_back(std::move(problem));
            return {};
        }
        return state_.tolerate(tl::unexpected(std::move(problem)));
    }

    /// A table from text alone keeps the columns that its game lacks, after the game's own.
    Result<> make_room() {
        std::vector<ColumnShape> shapes(columns_.size());
        std::vector<std::string_view> cells;
        for (std::size_t row = 0;
             row < text_.rows.size() && std::ranges::count(columns_, false, &Column::has_value) != 0; ++row) {
            text_.rows[row].split(cells);
            for (std::size_t index = 0; index < cells.size(); ++index) {
                if (!columns_[index]) {
                    shapes[index].note(cells[index], text_.decimal_mark);
                }
            }
        }
        std::vector<Layout::Field>& listed = table_.text->columns.fields;
        for (std::size_t index = 0; index < columns_.size(); ++index) {
            if (const auto slot = shapes[index].slot(fields_.row_size)) {
                columns_[index] = {std::string(souls::without_repeat(text_.columns[index])), *slot};
                fields_.row_size = slot->end_bit() / 8;
            }
            if (const Column& column = columns_[index]) {
                listed.push_back({std::string(souls::without_repeat(column->name)), column->slot});
            }
        }
        souls::number_repeats(listed, &Layout::Field::name);
        table_.source = source_;
        return {};
    }

    Result<> write_rows() {
        if ((table_.param->rows.size() + text_.rows.size()) * fields_.row_size > limits::file_bytes) {
            return fail(source_,
                        fmt::format("its rows would take more than {} MiB", limits::file_bytes >> 20U),
                        "split it");
        }
        std::ranges::transform(columns_, std::back_inserter(styles_),
                               [&](const Column& column) { return style_of(column); });
        souls::ParamEditor editor(*table_.param, fields_.row_size);
        const std::size_t known_mistakes = state_.mistakes ? state_.mistakes->size() : 0;
        for (const TextTable::Row& row : text_.rows) {
            if (Result<> written = state_.tolerate(write_row(row, editor)); !written) {
                return written;
            }
            if (state_.mistakes && state_.mistakes->size() > known_mistakes + TextTable::most_mistakes) {
                break;
            }
        }
        table_.param = std::move(editor).finish();
        if (table_.param->rows.size() > limits::table_rows) {
            return fail(source_,
                        fmt::format("it gives {} more than {} rows", table_.name, limits::table_rows),
                        "keep fewer");
        }
        if (table_.text && !is_new_) {
            list_changed_columns(table_, fields_);
        }
        warn_of_defaults();
        return {};
    }

    using Column = std::optional<Layout::Field>;

    /// The community's definitions of Dark Souls 3 guess at signs.
    [[nodiscard]] csv::CellStyle style_of(const Column& column) const {
        const auto disagrees = [&](const souls::BuiltInColumn& known) {
            return column && known.slot != column->slot && souls::with_other_sign(known.slot) == column->slot;
        };
        const bool is_guess = table_.text && !fields_.is_complete && (fields_.game & souls::ds3_melee) != 0;
        return {text_.decimal_mark, is_guess || std::ranges::any_of(fields_.built_in, disagrees),
                table_.text.has_value()};
    }

    Result<> write_row(const TextTable::Row& text, souls::ParamEditor& editor) {
        const auto place = [&](std::string_view column) {
            return fmt::format("{}:{}, {} {}{}{}", source_, text.line, table_.name, text.id,
                               column.empty() ? "" : ", ", column);
        };
        const Result<souls::ParamEditor::Row*> found = row_for(text, editor);
        if (!found) {
            return tl::unexpected(within(place(""), found.error()));
        }
        souls::ParamEditor::Row& row = **found;
        text.split(cells_);
        for (std::size_t index = 0; index < cells_.size(); ++index) {
            const Column& column = columns_[index];
            if (column && !column->slot.is_text() && first_gap_.empty() && trim(cells_[index]).empty() &&
                row.id == last_added_) {
                first_gap_ = place(column->name);
            }
            Result<> written =
                column ? csv::write_cell(row.data, column->slot, cells_[index], styles_[index]) : Result<>{};
            if (!written &&
                !(written = state_.tolerate(tl::unexpected(within(place(column->name), written.error()))))) {
                return written;
            }
        }
        if (is_new_name(text, row) && !editor.rename(row, text.name)) {
            return tl::unexpected(within(place("Name"), souls::unfit_name(*table_.param)));
        }
        return {};
    }

    /// The second row of an id in the text is the second of that id in the table.
    Result<souls::ParamEditor::Row*> row_for(const TextTable::Row& text, souls::ParamEditor& editor) {
        auto& [first_line, earlier] = uses_.try_emplace(text.id, text.line, 0).first->second;
        if (souls::ParamEditor::Row* row = editor.find(text.id, earlier++)) {
            return row;
        }
        if (!is_new_ && earlier > 1) {
            return fail("", fmt::format("the id is already at line {}", first_line),
                        "give one of the rows another");
        }
        if (!is_new_ && !table_.text && fields_.layout.fields.empty()) {
            return fail("", "there is no such row, and the table's fields are not known",
                        "give the game's definitions with --defs");
        }
        if (!new_row_) {
            new_row_ = new_row(table_, fields_);
            first_new_ = &text;
        }
        last_added_ = text.id;
        return &editor.add(text.id, *new_row_);
    }

    [[nodiscard]] bool is_new_name(const TextTable::Row& text, const souls::ParamEditor::Row& row) const {
        if (!row.stored_name && table_.name_lists.empty()) {
            return !text.name.empty();
        }
        const std::string stored = row.stored_name.value_or("");
        const auto is_its = [&](const std::string& name) { return csv::is_worn_form(text.name, name); };
        return !trim(text.name).empty() && !is_its(to_utf8(stored, table_.param->encoding)) &&
               !is_its(table_.row_name({row.id, row.data, stored}));
    }

    void warn_of_defaults() {
        if (!first_gap_.empty() && text_.table.empty()) {
            state_.skipped.push_back(
                {first_gap_, "the cell is empty", "it takes the default, as do others in new rows"});
        }
        std::vector<Layout::Field> given;
        given.reserve(columns_.size());
        for (const Column& column : columns_) {
            given.push_back(column.value_or(Layout::Field{.slot{.count = 0}}));
        }
        const bool gives_all =
            fields_.is_complete && souls::mask_of(given, fields_.row_size, false) ==
                                       souls::mask_of(fields_.layout.fields, fields_.row_size, false);
        if (first_new_ != nullptr && !table_.text && !gives_all &&
            (text_.table.empty() || !fields_.is_complete)) {
            state_.skipped.push_back(defaults_taken(
                fmt::format("{}:{}, {} {}", source_, first_new_->line, table_.name, first_new_->id),
                fields_));
        }
    }

    State& state_;
    const std::string& source_;
    const TextTable& text_;
    souls::Table table_;
    ExchangeFields fields_;
    std::vector<Column> columns_;
    bool is_new_; ///< There is no earlier table of its name.
    std::vector<csv::CellStyle> styles_;
    std::vector<std::string_view> cells_;
    std::unordered_map<DefId, std::pair<std::size_t, std::size_t>>
        uses_; ///< An id's first line, and its rows so far.
    std::optional<std::string> new_row_;
    const TextTable::Row* first_new_ = nullptr;
    std::optional<DefId> last_added_;
    std::string first_gap_; ///< The place of an empty cell in a new row.
};

} // namespace

Result<souls::Table> write_text_rows(State& state, const State::Text& text, TextMatch match, bool is_new) {
    return RowWriter(state, text, std::move(match), is_new).run();
}

} // namespace riposte::formats
