#pragma once

#include "model/session.hpp"

namespace riposte::studio::ui {

/// Everything that the files hold, on shelves that fold, under one search.
class Browser {
public:
    void draw(Session& session);
    void focus_search() { wants_focus_ = true; }
    /// Chooses the entry so many lines further down.
    void move(Session& session, int lines);

private:
    struct Entry {
        std::string name;
        std::string note; ///< Its id, or whose move it is.
        std::variant<RowKey, Subject, formats::Wanted> what;
        std::string letters; ///< Of both, folded.
    };
    struct Shelf {
        std::string_view table;
        std::vector<Entry> entries;
        std::size_t matches = 0;
    };
    /// With no entry, the shelf's heading.
    struct Line {
        const Shelf* shelf;
        const Entry* entry;
    };

    void stock(const Document& document);
    void lay_out();
    [[nodiscard]] static bool is_shown(const Entry& entry, const Session& session);
    [[nodiscard]] bool is_chosen(const Line& line) const;
    void draw_line(const Line& line, Session& session);
    void choose(const Line& line, Session& session);
    void choose_best_match(Session& session);
    void reveal(const Session& session);

    std::vector<Shelf> shelves_;
    std::vector<Line> lines_;
    std::set<std::string_view> open_;
    std::string search_;
    std::string searched_;
    std::size_t readings_ = 0;
    std::size_t subjects_ = 0;
    std::optional<std::pair<std::string_view, std::string>> chosen_; ///< A shelf, and an entry's letters.
    bool is_stale_ = true;
    bool wants_focus_ = false;
    bool wants_scroll_ = false;
};

} // namespace riposte::studio::ui
