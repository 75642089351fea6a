#include "content/library.hpp"

#include "content/source_files.hpp"

#include <fmt/format.h>

namespace riposte::godot {
namespace {

DefId find_id(const Catalog& catalog, std::string_view table, const std::string& name) {
    DefId id = no_def;
    for_each_table(catalog.base(), [&]<class Def>(std::string_view other, const std::vector<Def>& /*rows*/) {
        if (other == table) {
            id = must(catalog.find<Def>(name))->id;
        }
    });
    return id;
}

RowAddress by_name(std::string_view table, const std::string& name) {
    return {table, id_from_name(name)};
}

bool is_row(const Variant& resource) {
    const Definition* definition = Instance::of<Definition>(resource);
    return definition != nullptr && !definition->table().empty();
}

} // namespace

RowAddress Library::Row::address() const {
    return seat.id != no_def ? RowAddress{table, seat.id} : by_name(table, seat.name);
}

void Library::set_sources(std::vector<std::string> paths, bool with_builtin) {
    paths_ = std::move(paths);
    with_builtin_ = with_builtin;
    sources_are_stale_ = true;
}

void Library::require(const Variant& list) {
    required_ = list;
    required_read_ = 0;
    may_be_longer_ = true;
}

bool Library::recall_required() {
    if (is_lent_) {
        require(required_);
    }
    return std::exchange(is_lent_, false);
}

const Catalog& Library::catalog() {
    if (sources_are_stale_ || may_be_longer_ || !offered_.empty() || edits_.any()) {
        take_changes();
    }
    if (!catalog_) {
        catalog_ = must(bake({}));
    }
    return *catalog_;
}

void Library::set_base(Content content) {
    base_ = std::move(content);
    base_seats_.clear();
    for_each_table(base_, [&](std::string_view table, const auto& rows) {
        for (std::size_t i = 0; i < rows.size(); ++i) {
            base_seats_.try_emplace(by_name(table, rows[i].name), Seat{rows[i].name, rows[i].id, i});
        }
    });
}

void Library::wait_for(const Variant& resource) {
    if (are_waiting_.insert(resource.object()).second) {
        waiting_.push_back(resource);
    }
}

void Library::take_changes() {
    bool has_news = edits_.any();
    if (std::exchange(sources_are_stale_, false)) {
        guarded("sources", [&] { set_base(read_content(paths_, with_builtin_)); });
        base_is_baked_ = false;
        has_news = true;
        recall_required();
    }
    has_news = take_required() || has_news;
    for (const Object edited : edits_.take()) {
        if (const auto row = rows_.find(edited); row != rows_.end()) {
            wait_for(row->second.resource());
        }
    }
    add_offered();
    try {
        if (has_news) {
            add({});
        }
    } catch (const std::runtime_error& error) {
        if (std::exchange(last_fault_, error.what()) != error.what()) {
            report("definitions", error.what());
        }
    }
}

/// True if it has a new one.
bool Library::take_required() {
    const std::size_t waited = waiting_.size();
    for (const std::size_t size = required_.size(); required_read_ < size; ++required_read_) {
        if (const Variant resource = required_[required_read_];
            !rows_.contains(resource.object()) && is_row(resource)) {
            wait_for(resource);
        }
    }
    required_read_ = required_.size();
    may_be_longer_ = false;
    return waiting_.size() > waited;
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
    std::vector<Variant> all = std::exchange(offered_, {});
    std::erase_if(all, [&](const Variant& one) { return rows_.contains(one.object()) || !is_row(one); });
    if (!all.empty() && !is_taken(all)) {
        std::set<Object> tried;
        for (const Variant& one : all) {
            if (tried.insert(one.object()).second) {
                is_taken({&one, 1});
            }
        }
    }
}

void Library::add(std::span<const Variant> resources) {
    // Other rows may have the old name in them, or a file's row may come back under it.
    const bool is_whole = !base_is_baked_ || std::ranges::any_of(waiting_, [&](const Variant& resource) {
        const auto row = rows_.find(resource.object());
        return row != rows_.end() && row->second.given_name != Instance::of<Definition>(resource)->name();
    });
    Batch batch;
    std::optional<Catalog> baked;
    try {
        for (auto row = by_id_.begin(); is_whole && row != by_id_.end(); ++row) {
            collect(row->second->resource(), batch);
        }
        for (const std::span<const Variant> some : {std::span<const Variant>(waiting_), resources}) {
            for (const Variant& resource : some) {
                collect(resource, batch);
            }
        }
        baked = baked_with(batch, is_whole);
    } catch (const std::runtime_error&) {
        if (resources.empty()) {
            refused_ = std::move(batch);
        }
        throw;
    }
    keep(batch);
    if (baked) {
        take(*baked);
    }
    if (!std::exchange(base_is_baked_, true)) {
        warn_of(catalog_.value().warnings());
    }
}

/// Drafts it, and the new Resources that it leads to.
const Library::Row& Library::collect(const Variant& resource, Batch& batch) {
    const auto [found, is_new] = batch.rows.try_emplace(resource.object());
    Row& row = found->second;
    if (!is_new) {
        return row;
    }
    const Definition& definition = *Instance::of<Definition>(resource);
    row.watches.emplace_back(resource, resource.object(), edits_);
    row.table = definition.table();
    row.given_name = definition.name();
    row.seat = seat_for(resource, batch);
    batch.order.push_back(&row);
    row.draft = definition.draft([&](const Variant& other) {
        if (!is_row(other)) {
            row.watches.emplace_back(other, resource.object(), edits_);
            return Ref();
        }
        row.links.push_back(other);
        const auto known = rows_.find(other.object());
        const bool is_as_known = known != rows_.end() && !are_waiting_.contains(other.object());
        return Ref((is_as_known ? known->second : collect(other, batch)).seat.name);
    });
    return row;
}

Seat Library::seat_for(const Variant& resource, Batch& batch) {
    const Definition& definition = *Instance::of<Definition>(resource);
    const auto key_of = [&](const std::string& name) { return by_name(definition.table(), name); };
    const auto known = rows_.find(resource.object());
    std::string name;
    if (known != rows_.end() && known->second.given_name == definition.name()) {
        name = known->second.seat.name;
    } else {
        const auto is_taken = [&] {
            return names_.contains(key_of(name)) || batch.names.contains(key_of(name));
        };
        name = definition.name().empty() ? resource.call("get_path"_n).as<std::string>() : definition.name();
        // A duplicate of a Resource has its name, but is a row of its own.
        if (const std::string stem = name.empty() ? "unnamed" : name; name.empty() || is_taken()) {
            do {
                name = fmt::format("{} #{}", stem, ++unnamed_);
            } while (is_taken() || base_seats_.contains(key_of(name)));
        }
        batch.names.insert(key_of(name));
    }
    const auto file = base_seats_.find(key_of(name));
    const bool replaces = file != base_seats_.end() && same_name(file->second.name, name);
    return replaces ? Seat{name, file->second.id, file->second.replaces} : Seat{name};
}

/// None if nothing has changed, as when a script has only read an array.
std::optional<Catalog> Library::baked_with(const Batch& batch, bool is_whole) const {
    Content content = is_whole ? base_ : Content{};
    bool has_changed = false;
    for (const Row* row : batch.order) {
        const auto old = rows_.find(row->resource().object());
        if (is_whole || old == rows_.end() || old->second.draft.record != row->draft.record) {
            row->draft.add(content, is_whole ? row->seat : Seat{row->seat.name, row->seat.id},
                           row->draft.record);
            has_changed = true;
        }
    }
    if (is_whole) {
        return must(bake(std::move(content)));
    }
    return has_changed && catalog_ ? std::optional(must(amend(*catalog_, content))) : std::nullopt;
}

void Library::keep(Batch& batch) {
    for (const Row* row : batch.order) {
        if (const auto old = rows_.find(row->resource().object()); old != rows_.end()) {
            unlist(old->second);
        } else {
            round_.push_back(row->resource().object());
            ++newcomers_;
        }
    }
    for (Row* made : batch.order) {
        Row& row = rows_[made->resource().object()];
        std::swap(row, *made);
        by_id_[row.address()] = &row;
        names_.insert(by_name(row.table, row.seat.name));
    }
    waiting_.clear();
    are_waiting_.clear();
    refused_ = {};
    last_fault_.clear();
}

void Library::unlist(const Row& row) {
    by_id_.erase(row.address());
    names_.erase(by_name(row.table, row.seat.name));
}

void Library::take(Catalog catalog) {
    bakes_ += catalog_ && &catalog.base() == &catalog_->base() ? 0 : 1;
    ++generation_;
    catalog_ = std::move(catalog);
    by_name_.clear();
}

DefId Library::id_of(std::string_view table, const Variant& what) {
    try {
        return find_or_add(table, what);
    } catch (const std::runtime_error&) {
        if (!recall_required()) {
            throw;
        }
        return find_or_add(table, what);
    }
}

DefId Library::find_or_add(std::string_view table, const Variant& what) {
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
        return known->second.address().id;
    }
    const Definition* definition = Instance::of<Definition>(what);
    if (definition == nullptr || definition->table() != table) {
        const std::string resource = class_of(table).empty() ? "" : "a " + class_of(table) + ", ";
        refuse(fmt::format("it needs {}a {}'s name or an id, not {}", resource, table, what.kind()));
    }
    add({&what, 1});
    return rows_.at(what.object()).address().id;
}

void Library::drop_unused(const std::function<std::vector<RowAddress>()>& rows_in_use) {
    constexpr std::size_t fewest = 64;
    constexpr std::size_t per_newcomer = 3; // So that those that are done with stay the fewer.
    std::optional<std::vector<RowAddress>> in_use;
    std::vector<RowAddress> dropped;
    const std::size_t turns = std::min(fewest + (per_newcomer * std::exchange(newcomers_, 0)), round_.size());
    for (std::size_t turn = 0; turn < turns; ++turn) {
        const auto found = rows_.find(round_.front());
        round_.pop_front();
        const Row& row = found->second;
        const bool may_go = row.seat.name != row.given_name && !row.seat.replaces &&
                            !Instance::of<Definition>(row.resource())->is_held();
        if (may_go && !in_use) {
            in_use = rows_in_use();
        }
        if (may_go && !std::ranges::binary_search(*in_use, row.address())) {
            dropped.push_back(row.address());
            unlist(row);
            static_cast<void>(rows_.extract(found)); // Freeing it can run a script.
        } else {
            round_.push_back(found->first);
        }
    }
    if (!dropped.empty()) {
        take(must(amend(catalog_.value(), {}, dropped)));
    }
}

Variant Library::resource_of(std::string_view table, DefId id) const {
    const auto found = by_id_.find({table, id});
    return found != by_id_.end() ? found->second->resource() : Variant();
}

} // namespace riposte::godot
