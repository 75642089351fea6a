#include "ui/browser.hpp"

#include "output/terminal.hpp"
#include "ui/widgets.hpp"

#include <iterator>
#include <sstream>
#include <utility>

namespace riposte::studio::ui {
namespace {

/// The other tables follow.
constexpr auto first_shelves = std::to_array<std::string_view>(
    {"spell", "bullet", "pattern", "move", "fighter", "weapon", "effect", "scene"});

std::string plural(std::string_view table) {

    if (table == "status") {
        return "Statuses";
    }
    return spoken(table) + (table.ends_with('s') || table == "armour" ? "" : "s");
}

const char* note_of(const SceneFile& file) {
    if (file.path.empty()) {
        return "built in";
    }
    return file.scene.replay.hash.empty() ? "" : "replay";
}

} // namespace

void Browser::stock(const Document& document) {
    const Tables& tables = document.tables();
    shelves_.clear();
    for (const std::string_view name : first_shelves) {
        shelves_.push_back({name});
    }
    const auto add = [&](std::string_view table, std::string_view name, std::string note,
                         decltype(Entry::what) what) {
        auto shelf = std::ranges::find(shelves_, table, &Shelf::table);
        shelf = shelf != shelves_.end() ? shelf : shelves_.insert(shelf, {tables[table].name});
        std::string letters = folded(name) + " " + folded(note);
        shelf->entries.push_back(
            {cli::printable(name), std::move(note), std::move(what), std::move(letters)});
    };
    for (const auto& table : tables.all()) {
        std::vector<std::size_t> numbered;
        std::multimap<std::string, std::size_t> named;
        for (std::size_t row = 0; row < table->size(); ++row) {
            if (table->id(row) == id_from_name(table->row_name(row))) {
                named.emplace(folded(table->row_name(row)), row);
            } else {
                numbered.push_back(row);
            }
        }
        for (const std::size_t row : numbered) {
            add(table->name, table->row_name(row), std::to_string(table->id(row)),
                RowKey{table->name, table->id(row)});
        }
        for (const auto& [letters, row] : named) {
            add(table->name, table->row_name(row), "", RowKey{table->name, table->id(row)});
        }
    }
    for (const MoveSetDef& set : tables.content().move_sets) {
        for (const Move& move : set.moves) {
            add("move", move.name, tables.label({"move_set", set.id}),
                Subject{Subject::Kind::move, {"move_set", set.id}, move.name});
        }
    }
    for (const SceneFile& file : document.library().scenes) {
        add("scene", file.name, note_of(file), subject_of(file));
    }
    for (const auto& [wanted, info] : document.library().importable) {
        if (wanted.row.starts_with("npc:") || !tables.has({wanted.table, info.id})) {
            add(wanted.table, info.name, wanted.row, wanted);
        }
    }
}

void Browser::lay_out() {
    std::istringstream typed(search_);
    std::vector<std::string> words;
    std::transform(std::istream_iterator<std::string>(typed), {}, std::back_inserter(words), folded);
    lines_.clear();
    for (Shelf& shelf : shelves_) {
        const std::size_t heading = lines_.size();
        lines_.push_back({&shelf, nullptr});
        for (const Entry& entry : shelf.entries) {
            if (std::ranges::all_of(words, [&](const std::string& word) {
                    return entry.letters.find(word) != std::string::npos;
                })) {
                lines_.push_back({&shelf, &entry});
            }
        }
        shelf.matches = lines_.size() - heading - 1;
        if (shelf.matches == 0 || (words.empty() && !open_.contains(shelf.table))) {
            lines_.resize(heading + (shelf.matches == 0 ? 0 : 1));
        }
    }
}

bool Browser::is_shown(const Entry& entry, const Session& session) {
    const auto* row = std::get_if<RowKey>(&entry.what);
    const auto* subject = std::get_if<Subject>(&entry.what);
    return subject != nullptr
               ? *subject == session.subject()
               : row != nullptr && *row == session.subject().row && session.subject().name.empty();
}

/// Opens the shelf of a subject that was chosen elsewhere.
void Browser::reveal(const Session& session) {
    chosen_.reset();
    for (const Shelf& shelf : shelves_) {
        const auto entry =
            std::ranges::find_if(shelf.entries, [&](const Entry& each) { return is_shown(each, session); });
        if (entry != shelf.entries.end()) {
            chosen_.emplace(shelf.table, entry->letters);
            open_ = {shelf.table};
            is_stale_ = wants_scroll_ = true;
        }
    }
}

void Browser::choose(const Line& line, Session& session) {
    chosen_.emplace(line.shelf->table, line.entry->letters);
    const bool keeps_playing =
        session.subject().kind == Subject::Kind::arena; // The fight is what is being tuned.
    if (const auto* row = std::get_if<RowKey>(&line.entry->what)) {
        keeps_playing ? session.inspect(*row) : session.select(*row);
    } else if (const auto* subject = std::get_if<Subject>(&line.entry->what)) {
        const bool is_move = subject->kind == Subject::Kind::move;
        keeps_playing&& is_move ? session.inspect(heart_of(session.tables(), *subject))
                                : session.play(*subject);
    } else {
        session.import(std::get<formats::Wanted>(line.entry->what));
    }
    subjects_ = session.subjects();
}

/// The first whose name or id is just what was typed, or else the first.
void Browser::choose_best_match(Session& session) {
    const std::string typed = folded(search_);
    const auto best = std::ranges::max_element(lines_, {}, [&](const Line& line) {
        if (line.entry == nullptr) {
            return 0;
        }
        return folded(line.entry->name) == typed || folded(line.entry->note) == typed ? 2 : 1;
    });
    if (best != lines_.end() && best->entry != nullptr && !typed.empty()) {
        choose(*best, session);
        wants_scroll_ = true;
    }
}

void Browser::move(Session& session, int lines) {
    std::ptrdiff_t at =
        std::ranges::find_if(lines_, [&](const Line& line) { return is_chosen(line); }) - lines_.begin();
    for (at = at == std::ssize(lines_) ? 0 : at + lines; at >= 0 && at < std::ssize(lines_); at += lines) {
        if (lines_[at].entry != nullptr) {
            choose(lines_[at], session);
            wants_scroll_ = true;
            return;
        }
    }
}

bool Browser::is_chosen(const Line& line) const {
    return line.entry != nullptr && chosen_ && chosen_->first == line.shelf->table &&
           chosen_->second == line.entry->letters;
}

void Browser::draw_line(const Line& line, Session& session) {
    const float width = ImGui::GetContentRegionAvail().x;
    Point at{};
    const bool clicked = list_line(is_chosen(line), at);
    const Point right = at + Point(width - px(4), 0.0F);
    if (line.entry == nullptr) {
        paint_fold(at + px(5, 0), open_.contains(line.shelf->table) || !search_.empty());
        paint(at + px(16, 0), plural(line.shelf->table), colour::text, {0.0F, 0.5F}, Font::strong);
        paint(right, std::to_string(line.shelf->matches), colour::muted, {1.0F, 0.5F});
        if (clicked && open_.erase(line.shelf->table) == 0) {
            open_.insert(line.shelf->table);
        }
        is_stale_ = is_stale_ || clicked;
        return;
    }
    const Entry& entry = *line.entry;
    spot(std::string(line.shelf->table) + ":" + (entry.name.empty() ? entry.note : entry.name));
    const auto* row = std::get_if<RowKey>(&entry.what);
    if (row != nullptr && session.document().is_changed(*row)) {
        ImGui::GetWindowDrawList()->AddCircleFilled(at + px(6, 0), px(3), colour::changed);
    }
    const std::string note = entry.name.empty() ? "" : fitted(entry.note, width * 0.4F);
    const std::string name =
        fitted(entry.name.empty() ? entry.note : entry.name, width - px(28) - size_of(note).x);
    paint(at + px(16, 0), name, colour::text);
    paint(right, note, colour::muted, {1.0F, 0.5F});
    hint(name.ends_with("…") ? entry.name : "");
    if (clicked) {
        choose(line, session);
    }
}

void Browser::draw(Session& session) {
    if (std::exchange(readings_, session.document().readings()) != readings_) {
        stock(session.document());
        is_stale_ = true;
    }
    if (std::exchange(subjects_, session.subjects()) != subjects_) {
        reveal(session);
    }
    if (std::exchange(wants_focus_, false)) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-FLT_MIN);
    const bool entered = search_box("Search by name or id", search_);
    spot("search");
    const bool is_new_search = std::exchange(searched_, search_) != search_;
    if (std::exchange(is_stale_, false) || is_new_search) {
        lay_out();
    }
    if (entered) {
        choose_best_match(session);
    }

    ImGui::BeginChild("lines");
    const float line_height = px(19) + ImGui::GetStyle().ItemSpacing.y;
    const auto chosen = wants_scroll_
                            ? std::ranges::find_if(lines_, [&](const Line& line) { return is_chosen(line); })
                            : lines_.end();
    if (wants_scroll_ = false; chosen != lines_.end()) {
        const float top = static_cast<float>(chosen - lines_.begin()) * line_height;
        ImGui::SetScrollY(
            std::min(std::max(ImGui::GetScrollY(), top + (3 * line_height) - ImGui::GetWindowHeight()),
                     top - line_height));
    } else if (is_new_search) {
        ImGui::SetScrollY(0.0F);
    }
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(lines_.size()), line_height);
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            ImGui::PushID(i);
            draw_line(lines_[i], session);
            ImGui::PopID();
        }
    }
    if (lines_.empty()) {
        wrapped("Nothing has that name or id. A game's tables get English names from a list: drop one on the "
                "window.",
                colour::muted);
    }
    ImGui::EndChild();
}

} // namespace riposte::studio::ui
