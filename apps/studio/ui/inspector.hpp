#pragma once

#include "ui/value_editor.hpp"

namespace riposte::studio::ui {

/// The inspected row: what it is linked to, its fields in groups, and help for the one under the mouse.
class Inspector {
public:
    void draw(Session& session);
    void focus_filter() { wants_focus_ = true; }

private:
    /// Fields whose names begin alike.
    struct Group {
        std::string_view name; ///< Empty for those whose names have one part.
        std::vector<std::size_t> fields;
        std::size_t set = 0; ///< How many differ from their defaults.
    };

    void learn(Session& session);
    void draw_heading(Session& session);
    void draw_links(std::string_view heading, std::span<const Link> links, Session& session);
    void draw_group(const Group& group, ValueEditor& editor, Session& session);
    void draw_field(const Group& group, std::size_t index, ValueEditor& editor, Session& session);
    void draw_help(Session& session) const;
    [[nodiscard]] bool passes_filter(const Table& table, std::size_t field) const;

    RowKey row_;
    std::size_t revision_ = 0;
    std::vector<Link> uses_;
    std::vector<Link> used_by_;
    std::vector<Group> groups_;
    std::set<std::string_view> open_groups_;
    std::vector<std::vector<std::string>> game_names_; ///< By field.
    std::string filter_;
    bool shows_game_names_ = false;
    bool wants_focus_ = false;
    std::size_t explained_ = 0;
    const FieldInfo* explained_part_ = nullptr; ///< That field, or one of its records'.
};

} // namespace riposte::studio::ui
