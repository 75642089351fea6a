#pragma once

#include "model/session.hpp"

namespace riposte::studio::ui {

/// Draws the lines of one field: a label and a widget for its type, and for a list those of each item.
class ValueEditor {
public:
    explicit ValueEditor(Session& session) : session_(session) {}

    /// How a label stands out.
    enum class Emphasis : std::uint8_t { usual, set, changed };

    /// Returns whether `value` was changed.
    bool edit(const FieldInfo& field, std::string_view label, FieldValue& value, Emphasis emphasis);

    /// The innermost field that the mouse was over.
    const FieldInfo* hovered = nullptr;
    /// A link that was clicked.
    std::optional<formats::Wanted> followed;

private:
    void begin_line(const FieldInfo& field, std::string_view label, Emphasis emphasis, float reserved = 0.0F);
    template <class Item>
    bool list(const FieldInfo& field, std::string_view label, std::vector<Item>& items, Emphasis emphasis);
    template <class Value> bool single(const FieldInfo& field, Value& value);
    bool record(const FieldInfo& field, Record& item, bool& is_removed);
    bool fold(const FieldInfo& field, std::string_view label, std::string_view note, Emphasis emphasis,
              float reserved);
    bool reference(const FieldInfo& field, Ref& ref);

    Session& session_;
};

/// "9.8 m/s²", "always" or "3 items".
[[nodiscard]] std::string value_text(const Tables& tables, const FieldInfo& field, const FieldValue& value);
[[nodiscard]] std::string unit_text(std::string_view unit);

/// A box that shows a row of `table` and opens on a search of it. Returns what was chosen: one of `extras`
/// has no table, and its index for an id.
[[nodiscard]] std::optional<RowKey> pick_row(const Tables& tables, std::string_view table,
                                             const std::string& shown,
                                             std::span<const std::string_view> extras);

} // namespace riposte::studio::ui
