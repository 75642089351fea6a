#include "content/library.hpp"

#include "content/source_files.hpp"

#include <fmt/format.h>

#include <unordered_set>

namespace riposte::godot {
namespace {

DefId find_id(const Catalog& catalog, std::string_view table, const std::string& name) {
    DefId id = no_def;
    for_each_table(catalog.content(),
                   [&]<class Def>(std::string_view other, const std::vector<Def>& /*rows*/) {
                       if (other == table) {
                           id = must(catalog.find<Def>(name))->id;
                       }
                   });
    return id;
}

} // namespace

void Library::set_sources(std::vector<std::string> paths, bool with_builtin) {
    paths_ = std::move(paths);
    with_builtin_ = with_builtin;
    sources_are_stale_ = true;
}

const Catalog& Library::catalog() {
    if (std::exchange(sources_are_stale_, false)) {
        guarded("sources", [&] { set_base(read_content(paths_, with_builtin_)); });
        base_is_baked_ = false;
        revision_ = 0;
    }
    if (!required_.is_nil()) {
        const Variant list = std::exchange(required_, {});
        // A script may read the array for each shot, and seldom changes it.
        if (!list.equals(last_required_)) {
            last_required_ = list.call("duplicate"_n);
            add_roots(list.items());
        }
    }
    if (!offered_.empty()) {
        add_offered();
    }
    if (revision_ != Definition::revision()) {
        try {
            const std::uint64_t seen = std::exchange(revision_, Definition::revision());
            if (seen == 0 || !last_fault_.empty() || has_changed_since(seen)) {
                rebuild();
            }
            last_fault_.clear();
        } catch (const std::runtime_error& error) {
            if (std::exchange(last_fault_, error.what()) != error.what()) {
                report("definitions", error.what());
            }
        }
    }
    if (!catalog_) {
        catalog_ = must(bake({}));
    }
    return *catalog_;
}

void Library::set_base(Content content) {
    base_ = std::move(content);
    base_rows_.clear();
    for_each_table(base_, [&](std::string_view table, const auto& rows) {
        for (std::size_t i = 0; i < rows.size(); ++i) {
            base_rows_.try_emplace({table, rows[i].name}, i);
        }
    });
}

void Library::add_roots(std::span<const Variant> resources) {
    std::unordered_set<Object> known;
    for (const Variant& root : roots_) {
        known.insert(root.object());
    }
    for (const Variant& resource : resources) {
        const Definition* definition = Instance::of<Definition>(resource);
        if (definition != nullptr && !definition->table().empty() && known.insert(resource.object()).second) {
            roots_.push_back(resource);
            revision_ = 0;
        }
    }
}

void Library::add_offered() {
    const auto is_taken = [&](std::span<const Variant> some) {
        try {
            add(some);
            return true;
        } catch (const std::runtime_error&) {
            return false;
        }
    };
    const std::vector<Variant> all = std::exchange(offered_, {});
    if (!is_taken(all)) {
        for (const Variant& one : all) {
            is_taken({&one, 1});
        }
    }
}

void Library::add(std::span<const Variant> resources) {
    const std::size_t before = roots_.size();
    add_roots(resources);
    if (roots_.size() == before) {
        return;
    }
    try {
        rebuild();
    } catch (const std::runtime_error&) {
        roots_.resize(before); // A faulty one must not keep all others from changing.
        revision_ = 0;
        throw;
    }
}

DefId Library::id_of(std::string_view table, const Variant& what) {
    if (what.is_text() || what.type() == type::integer) {
        const std::string name =
            what.is_text() ? what.as<std::string>() : std::to_string(what.as<std::int64_t>());
        const Catalog& baked = catalog();
        const auto known = by_name_.find({table, name});
        return known != by_name_.end() ? known->second
                                       : by_name_[{table, name}] = find_id(baked, table, name);
    }
    static_cast<void>(catalog());
    if (const auto known = rows_.find(what.object()); known != rows_.end() && known->second.table == table) {
        return known->second.id;
    }
    const Definition* definition = Instance::of<Definition>(what);
    if (definition == nullptr || definition->table() != table) {
        const std::string resource = class_of(table).empty() ? "" : "a " + class_of(table) + ", ";
        refuse(fmt::format("it needs {}a {}'s name or an id, not {}", resource, table, what.kind()));
    }
    add({&what, 1});
    const auto found = rows_.find(what.object());
    if (found == rows_.end()) {
        refuse("the world's definitions have an error, which an earlier message names");
    }
    return found->second.id;
}

void Library::drop_unused() {
    constexpr int our_own = 2; // As a root and as a row.
    const auto is_unused = [](const Variant& root) {
        return root.call("get_reference_count"_n).as<int>() <= our_own &&
               Instance::of<Definition>(root)->name().empty();
    };
    if (std::erase_if(roots_, is_unused) > 0) {
        revision_ = 0;
    }
}

Variant Library::resource_of(std::string_view table, DefId id) const {
    const auto found = by_id_.find({table, id});
    return found != by_id_.end() ? found->second->resource : Variant();
}

std::string Library::name_for(const Variant& resource, Names& taken) {
    const Definition& definition = *Instance::of<Definition>(resource);
    if (const auto known = rows_.find(resource.object());
        known != rows_.end() && known->second.given_name == definition.name()) {
        return known->second.name;
    }
    std::string name =
        definition.name().empty() ? resource.call("get_path").as<std::string>() : definition.name();
    // A duplicate of a Resource has its name, but is a row of its own.
    if (name.empty() || !taken.insert({definition.table(), name}).second) {
        name = fmt::format("{} #{}", name.empty() ? "unnamed" : name, ++unnamed_);
    }
    return name;
}

const Library::Row& Library::collect(const Variant& resource, Collection& all) {
    Rows& rows = all.rows;
    if (const auto found = rows.find(resource.object()); found != rows.end()) {
        return found->second;
    }
    const Definition& definition = *Instance::of<Definition>(resource);
    Row named{resource, definition.table(), definition.name(), name_for(resource, all.names)};
    Row& row = rows.emplace(resource.object(), std::move(named)).first->second;
    all.order.push_back(&row);
    row.draft = definition.draft([&](const Variant& other) { return Ref(collect(other, all).name); });
    return row;
}

/// Most edits are to other Resources, or only read an array, so this drafts as few rows as it can.
bool Library::has_changed_since(std::uint64_t revision) const {
    return std::ranges::any_of(rows_, [&](const Rows::value_type& entry) {
        const Row& row = entry.second;
        const Definition& definition = *Instance::of<Definition>(row.resource);
        if (definition.last_edit() <= revision) {
            return false;
        }
        bool has_new_link = false;
        const Draft draft = definition.draft([&](const Variant& other) {
            const auto known = rows_.find(other.object());
            has_new_link = has_new_link || known == rows_.end();
            return known != rows_.end() ? Ref(known->second.name) : Ref();
        });
        return has_new_link || definition.name() != row.given_name || draft.record != row.draft.record;
    });
}

void Library::rebuild() {
    revision_ = Definition::revision();
    Collection all;
    for (const auto& [object, row] : rows_) {
        all.names.insert({row.table, row.name});
    }
    for (const Variant& root : roots_) {
        collect(root, all);
    }
    const auto is_as_baked = [&](const Row* row) {
        const auto old = rows_.find(row->resource.object());
        return old != rows_.end() && old->second.name == row->name &&
               old->second.draft.record == row->draft.record;
    };
    if (base_is_baked_ && all.rows.size() == rows_.size() && std::ranges::all_of(all.order, is_as_baked)) {
        return;
    }

    Content content = base_;
    for (Row* row : all.order) {
        const auto replaced = base_rows_.find({row->table, row->name});
        const Seat seat{row->name,
                        replaced != base_rows_.end() ? std::optional(replaced->second) : std::nullopt};
        row->id = row->draft.add(content, seat, row->draft.record);
    }
    catalog_ = must(bake(std::move(content)));
    if (!std::exchange(base_is_baked_, true)) {
        warn_of(catalog_->warnings());
    }
    by_id_.clear();
    by_name_.clear();
    for (const Row* row : all.order) {
        by_id_[{row->table, row->id}] = row;
    }
    rows_ = std::move(all.rows);
    ++generation_;
}

} // namespace riposte::godot
