#pragma once

#include "model/library.hpp"

namespace riposte::studio {

/// The content being worked on: the files, the edits on top of them, and their history.
/// A call that fails leaves it as it was.
class Document {
public:
    [[nodiscard]] const Files& files() const { return files_; }
    [[nodiscard]] const Library& library() const { return library_; }
    [[nodiscard]] const Tables& tables() const { return library_.saved; }
    /// These count up: whenever the files are read, and at that and each edit.
    [[nodiscard]] std::size_t readings() const { return readings_; }
    [[nodiscard]] std::size_t revision() const { return revision_; }

    /// Reads the files, and makes the unsaved edits again on what they now hold.
    [[nodiscard]] Result<> read(Files files);
    /// Whether a file has changed since this was last asked, or since the files were read.
    [[nodiscard]] bool files_changed();
    /// The row, which is first imported if it is one of a game's rows of melee.
    [[nodiscard]] Result<RowKey> provide(const formats::Wanted& wanted);

    /// Changes join one step of the history until `close_step`, so a drag is undone at once.
    void set(FieldKey key, const FieldValue& value);
    void close_step();
    [[nodiscard]] bool is_in_step() const { return !open_step_.empty(); }
    /// Makes the content that of the sources with this file over them, as one step. Returns the fields
    /// changed.
    [[nodiscard]] Result<std::size_t> adopt(const std::string& text, bool spares_unsaved);
    /// Each returns the row that it changed, if there was anything to do.
    std::optional<RowKey> undo();
    std::optional<RowKey> redo();
    [[nodiscard]] bool can_undo() const { return !done_.empty() || is_in_step(); }
    [[nodiscard]] bool can_redo() const { return !undone_.empty(); }

    /// What the sources give it, if it now holds something else.
    [[nodiscard]] std::optional<FieldValue> original(FieldKey key) const;
    [[nodiscard]] bool is_changed(RowKey row) const;
    [[nodiscard]] std::size_t changed_fields() const { return changed_.size(); }
    [[nodiscard]] std::size_t unsaved_fields() const { return saved_values_.size(); }

    /// All changes to the sources, as a content file.
    [[nodiscard]] Result<std::string> changes() const;
    /// Refuses to replace any file but its own overlay.
    [[nodiscard]] Result<> save(const std::filesystem::path& file);

private:
    /// Fields with the values that they go back to.
    using Values = std::map<FieldKey, FieldValue>;

    void assign(FieldKey key, const FieldValue& value);
    std::optional<RowKey> travel(std::vector<Values>& from, std::vector<Values>& to);
    void take(Library library);

    Files files_;
    std::vector<formats::Wanted> wanted_;
    Library library_;
    std::size_t stamp_ = 0;
    std::size_t readings_ = 0;
    std::size_t revision_ = 0;
    Values changed_;      ///< To the sources'.
    Values saved_values_; ///< To the overlay's.
    Values open_step_;
    std::vector<Values> done_;
    std::vector<Values> undone_;
};

} // namespace riposte::studio
