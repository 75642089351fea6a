#include "model/document.hpp"

#include <riposte/formats/files.hpp>
#include <riposte/formats/toml.hpp>

#include <utility>

namespace riposte::studio {
namespace {

/// A row of the pack gives its id up to a game's row, and gets it back when the game's files go.
std::optional<RowKey> follow(RowKey row, const Tables& before, const Tables& after) {
    const std::string_view name = before.has(row) ? before.name_of(row) : "";
    const Table& table = after[row.table];
    const RowKey by_name{row.table, id_from_name(name)};
    const bool keeps_name = after.has(row) && after.name_of(row) == name;
    if (!keeps_name && !name.empty() && (after.has(by_name) ? !before.has(by_name) : by_name == row)) {
        const std::optional<std::size_t> named = table.find(name);
        return named ? std::optional(RowKey{row.table, table.id(*named)}) : std::nullopt;
    }
    return after.has(row) ? std::optional(row) : std::nullopt;
}

/// Notes that `key` went from `was` to `is`, where `values` keeps what it held at first.
void track(std::map<FieldKey, FieldValue>& values, FieldKey key, const FieldValue& was,
           const FieldValue& is) {
    if (const auto first = values.try_emplace(key, was).first; first->second == is) {
        values.erase(first);
    }
}

} // namespace

Result<> Document::read(Files files) {
    files.add_sources_of_scenes();
    const std::size_t stamp = files.stamp();
    // What was imported may have come from a file that is being closed.
    std::vector<formats::Wanted> wanted =
        files.all().size() < files_.all().size() ? std::vector<formats::Wanted>() : wanted_;
    return read_library(files, wanted).and_then([&](Library library) -> Result<> {
        for (const auto& [key, value] : saved_values_) {
            if (!follow(key.row, tables(), library.saved)) {
                return fail(std::string(key.row.table) + " " + tables().label(key.row),
                            "it has unsaved changes, and the files no longer hold it",
                            "undo the changes, or bring the row back");
            }
        }
        files_ = std::move(files);
        wanted_ = std::move(wanted);
        stamp_ = stamp;
        take(std::move(library));
        return {};
    });
}

void Document::take(Library library) {
    close_step();
    const Library old = std::exchange(library_, std::move(library));
    for (std::vector<Values>* history : {&done_, &undone_}) {
        for (Values& step : *history) {
            for (auto& [key, value] : std::exchange(step, {})) {
                if (const std::optional<RowKey> row = follow(key.row, old.saved, tables())) {
                    step.emplace(FieldKey{*row, key.field}, std::move(value));
                }
            }
        }
        std::erase_if(*history, [](const Values& step) { return step.empty(); });
    }
    changed_.clear();
    for (const FieldKey key :
         files_.overlay.empty() ? std::vector<FieldKey>() : tables().differences(library_.base)) {
        changed_.emplace(key, library_.base.get(key));
    }
    for (const auto& [key, value] : std::exchange(saved_values_, {})) {
        assign({*follow(key.row, old.saved, tables()), key.field}, old.saved.get(key));
    }
    ++readings_;
    ++revision_;
}

bool Document::files_changed() {
    const std::size_t stamp = files_.stamp();
    return std::exchange(stamp_, stamp) != stamp;
}

Result<RowKey> Document::provide(const formats::Wanted& wanted) {
    const std::string_view table = tables()[wanted.table].name;
    if (const auto known = library_.imported.find({wanted.table, wanted.row});
        known != library_.imported.end()) {
        return RowKey{table, known->second};
    }
    if (const std::optional<std::size_t> row = tables()[table].find(wanted.row)) {
        return RowKey{table, tables()[table].id(*row)};
    }
    wanted_.push_back(wanted);
    if (const Result<> done = read(files_); !done) {
        wanted_.pop_back();
        return tl::unexpected(done.error());
    }
    return provide(wanted);
}

void Document::assign(FieldKey key, const FieldValue& value) {
    const FieldValue was = tables().get(key);
    library_.saved.set(key, value);
    track(changed_, key, was, value);
    track(saved_values_, key, was, value);
    ++revision_;
}

void Document::set(FieldKey key, const FieldValue& value) {
    track(open_step_, key, tables().get(key), value);
    assign(key, value);
}

void Document::close_step() {
    if (is_in_step()) {
        done_.push_back(std::exchange(open_step_, {}));
        undone_.clear();
    }
}

Result<std::size_t> Document::adopt(const std::string& text, bool spares_unsaved) {
    return read_library(files_, wanted_, text).and_then([&](const Library& other) {
        for (const auto& [row, id] : other.imported) {
            if (!library_.imported.contains(row)) {
                wanted_.push_back({row.first, row.second});
            }
        }
        return (other.imported.size() > library_.imported.size() ? read(files_) : Result<>()).map([&] {
            close_step();
            std::vector<FieldKey> keys = tables().differences(other.saved);
            std::erase_if(keys, [&](FieldKey key) { return spares_unsaved && saved_values_.contains(key); });
            for (const FieldKey key : keys) {
                set(key, other.saved.get(key));
            }
            close_step();
            return keys.size();
        });
    });
}

std::optional<RowKey> Document::travel(std::vector<Values>& from, std::vector<Values>& to) {
    close_step();
    if (from.empty()) {
        return std::nullopt;
    }
    Values& step = to.emplace_back(std::move(from.back()));
    from.pop_back();
    for (auto& [key, value] : step) {
        assign(key, std::exchange(value, tables().get(key)));
    }
    return step.begin()->first.row;
}

std::optional<RowKey> Document::undo() {
    return travel(done_, undone_);
}

std::optional<RowKey> Document::redo() {
    return travel(undone_, done_);
}

std::optional<FieldValue> Document::original(FieldKey key) const {
    const auto found = changed_.find(key);
    return found != changed_.end() ? std::optional(found->second) : std::nullopt;
}

bool Document::is_changed(RowKey row) const {
    const auto first = changed_.lower_bound({row, 0});
    return first != changed_.end() && first->first.row == row;
}

Result<std::string> Document::changes() const {
    return formats::write_toml(tables().content(), library_.base.content());
}

Result<> Document::save(const std::filesystem::path& file) {
    std::error_code unreadable;
    const bool is_own = is_same_file(file, files_.overlay) && is_overlay(file);
    if (!is_own && std::filesystem::exists(std::filesystem::symlink_status(file, unreadable))) {
        return fail(file.string(), "there is such a file already, and it would be lost",
                    is_overlay(file) ? "open it to go on with it, or choose another name"
                                     : "choose another name");
    }
    if (file.extension() != ".toml") {
        return fail(file.string(), "changes are saved as TOML", "end the name in .toml");
    }
    return changes()
        .and_then([&](const std::string& text) {
            return formats::write_file(file, std::string(overlay_heading) + text);
        })
        .map([&] {
            files_.overlay = file;
            stamp_ = files_.stamp();
            saved_values_.clear();
            ++revision_;
        });
}

} // namespace riposte::studio
