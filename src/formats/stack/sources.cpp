// Adding to the stack, and what a later file does to the earlier ones.

#include "content/names.hpp"
#include "formats/stack/loader.hpp"
#include "formats/stack/texts.hpp"

#include <fmt/core.h>

#include <ranges>
#include <set>

namespace riposte::formats {
namespace {

namespace fs = std::filesystem;
using State = Sources::State;

void attach_names(State& state) {
    std::unordered_map<std::string, std::vector<std::shared_ptr<const souls::RowNames>>> lists;
    for (const State::NameList& names : state.name_lists) {
        lists[fold_name(names.list->table)].push_back(names.list);
    }
    for (State::Layer& layer : state.layers) {
        if (auto* table = std::get_if<souls::Table>(&layer)) {
            table->name_lists = lists[fold_name(table->name)];
        }
    }
}

void drop_replaced(State& state) {
    std::set<std::pair<std::size_t, std::string>> seen;
    std::vector<State::Layer> kept;
    for (State::Layer& layer : std::views::reverse(state.layers)) {
        const std::string name = fold_name(std::visit([](const auto& held) { return held.name; }, layer));
        const auto* table = std::get_if<souls::Table>(&layer);
        if (std::holds_alternative<ContentFile>(layer) || seen.emplace(layer.index(), name).second) {
            kept.push_back(std::move(layer));
        } else if (table != nullptr && table->param && table->param->edits) {
            state.lost.push_back({table->source,
                                  fmt::format("a later file replaces {}, and the edits to it", table->name),
                                  "give CSV and TOML files after the archive"});
        }
    }
    std::ranges::reverse(kept);
    state.layers = std::move(kept);
}

/// Applies the texts, drops the tables and assets that later ones replace, and gives the rest their names.
Result<> settle(State& state, const Result<>& added) {
    attach_names(state);
    const Result<> applied = added.and_then([&] { return apply_texts(state); });
    state.waiting.clear();
    drop_replaced(state);
    attach_names(state);
    return applied;
}

} // namespace

Sources::Sources() : state_(std::make_unique<State>()) {}
Sources::Sources(Sources&&) noexcept = default;
Sources& Sources::operator=(Sources&&) noexcept = default;
Sources::~Sources() = default;

Result<> Sources::add(const fs::path& path, std::string_view table) {
    return add_all({.sources = {path}, .table = std::string(table)});
}

Result<> Sources::add_all(const SourcePaths& paths) {
    Result<> added;
    for (const fs::path& folder : paths.tags) {
        added = added ? state_->tags.add_folder(folder) : added;
    }
    for (const auto& [purpose, list] :
         {std::pair(Purpose::source, &paths.sources), std::pair(Purpose::definitions, &paths.definitions),
          std::pair(Purpose::names, &paths.names), std::pair(Purpose::rules, &paths.rules)}) {
        for (const fs::path& path : *list) {
            added = added ? load_path(*state_, path, purpose, paths) : added;
        }
    }
    return settle(*state_, added);
}

Result<> Sources::add_bytes(const std::string& name, std::string bytes, std::string_view table) {
    return settle(*state_, load_bytes(*state_, name, std::move(bytes), {.table = std::string(table)}));
}

std::vector<Problem> Sources::skipped() const {
    std::vector<Problem> problems = state_->skipped;
    std::ranges::copy(state_->lost, std::back_inserter(problems));
    const std::vector<const souls::Table*> tables = state_->all<souls::Table>();
    for (const State::NameList& names : state_->name_lists) {
        const auto is_its_table = [&](const souls::Table* table) {
            return same_name(table->name, names.list->table);
        };
        if (names.was_asked_for && std::ranges::none_of(tables, is_its_table)) {
            problems.push_back({names.source,
                                fmt::format("there is no game table '{}' for these names", names.list->table),
                                "name the file after its table, as in Bullet.txt"});
        }
    }
    return problems;
}

void Sources::keep_going() {
    state_->mistakes.emplace();
}

std::vector<Problem> Sources::mistakes() const {
    std::vector<Problem> each_once = state_->mistakes.value_or(std::vector<Problem>());
    std::set<std::string> seen;
    std::erase_if(each_once, [&](const Problem& mistake) { return !seen.insert(mistake.text()).second; });
    return each_once;
}

} // namespace riposte::formats
