#include "content/library.hpp"

#include <riposte/formats/sources.hpp>

#include <fmt/format.h>

namespace riposte::godot {
namespace {

template <class... Arguments>
Variant call_static(const char* class_name, const char* method, const Arguments&... arguments) {
    return Variant::singleton("ClassDB").call("class_call_static", class_name, method, arguments...);
}

bool is_folder(const std::string& path) {
    return call_static("DirAccess", "dir_exists_absolute", path).as<bool>();
}

bool is_godots_own(const Variant& file) {
    constexpr std::array<std::string_view, 12> extensions{"import", "uid",  "remap", "gd", "gdc",      "tscn",
                                                          "scn",    "tres", "res",   "md", "gdshader", "py"};
    return std::ranges::count(extensions, file.call("get_extension").as<std::string>()) > 0;
}

/// Through the engine, which finds it in an exported pack too.
std::string read(const std::string& path) {
    constexpr int for_reading = 1;
    const Variant file = call_static("FileAccess", "open", path, for_reading);
    if (!file.is_object()) {
        refuse(path + ": there is no such file, or it cannot be read",
               "if this is an exported game, add it to the preset's filter for non-resource files");
    }
    const auto length = file.call("get_length").as<std::size_t>();
    if (length > limits::file_bytes) {
        refuse(fmt::format("{}: it is larger than {} MiB", path, limits::file_bytes >> 20U), "split it");
    }
    const Variant bytes = file.call("get_buffer", length);
    const std::span<std::byte> view = bytes.view<std::byte>();
    return {reinterpret_cast<const char*>(view.data()), view.size()};
}

void list_folder(const std::string& folder, std::size_t depth, std::vector<std::string>& files) {
    constexpr std::size_t deepest = 32; // Links can make a circle.
    const auto inside = [&](const Variant& name) {
        return Variant(folder).call("path_join", name).as<std::string>();
    };
    for (const Variant& name : call_static("DirAccess", "get_files_at", folder).items()) {
        if (!is_godots_own(name)) {
            files.push_back(inside(name));
        }
    }
    for (const Variant& name : call_static("DirAccess", "get_directories_at", folder).items()) {
        if (depth < deepest) {
            list_folder(inside(name), depth + 1, files);
        }
    }
}

std::vector<std::string> pictures_named_in(const std::string& toml) {
    std::vector<std::string> pictures;
    const Variant quoted = call_static("RegEx", "create_from_string", R"((?i)["']([^"'\n]+\.png)["'])");
    for (const Variant& match : quoted.call("search_all", read(toml)).items()) {
        const Variant path = Variant(toml)
                                 .call("get_base_dir")
                                 .call("path_join", match.call("get_string", 1))
                                 .call("simplify_path");
        if (call_static("FileAccess", "file_exists", path).as<bool>()) {
            pictures.push_back(path.as<std::string>());
        }
    }
    return pictures;
}

/// In one warning, since a shipped game's files have dozens.
void warn_of(std::span<const Problem> problems) {
    if (problems.size() == 1) {
        warn(problems[0].text());
    } else if (problems.size() > 1) {
        warn(fmt::format("{}\nand {} more, which `riposte check` lists", problems[0].text(),
                         problems.size() - 1));
    }
}

Content read_content(const std::vector<std::string>& paths, bool with_builtin) {
    formats::Sources sources;
    std::vector<Problem> warnings;
    if (with_builtin) {
        must(sources.add_builtin());
    }
    for (const std::string& source : paths) {
        for (const std::string& file : files_of(source)) {
            const Result<> added = sources.add_bytes(file, read(file));
            if (!added && (file == source || file.ends_with(".toml"))) {
                must(added);
            } else if (!added) {
                warnings.push_back(added.error());
            }
        }
    }
    Content content = must(sources.content(warnings));
    warn_of(warnings);
    return content;
}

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

std::vector<std::string> files_of(const std::string& source) {
    std::vector<std::string> files;
    if (is_folder(source)) {
        list_folder(source, 0, files);
        std::ranges::sort(files);
        return files;
    }
    if (source.ends_with(".toml")) {
        files = pictures_named_in(source);
    }
    files.push_back(source);
    return files;
}

void Library::set_sources(std::vector<std::string> paths, bool with_builtin) {
    paths_ = std::move(paths);
    with_builtin_ = with_builtin;
    sources_are_stale_ = true;
}

const Catalog& Library::catalog() {
    if (std::exchange(sources_are_stale_, false)) {
        guarded("sources", [&] { base_ = read_content(paths_, with_builtin_); });
        base_is_baked_ = false;
        revision_ = 0;
    }
    if (!required_.is_nil()) {
        add_roots(std::exchange(required_, {}).items());
    }
    if (!offered_.empty()) {
        add_offered();
    }
    if (revision_ != Definition::revision()) {
        try {
            rebuild();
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

void Library::add_roots(std::span<const Variant> resources) {
    for (const Variant& resource : resources) {
        const Definition* definition = Instance::of<Definition>(resource);
        if (definition != nullptr && !definition->table().empty() &&
            std::ranges::count(roots_, resource.object(), &Variant::object) == 0) {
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
    const Definition* definition = Instance::of<Definition>(what);
    if (definition == nullptr || definition->table() != table) {
        const std::string resource = class_of(table).empty() ? "" : "a " + class_of(table) + ", ";
        refuse(fmt::format("it needs {}a {}'s name or an id, not {}", resource, table, what.kind()));
    }
    static_cast<void>(catalog());
    if (!rows_.contains(what.object())) {
        add({&what, 1});
    }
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

std::string Library::name_for(const Variant& resource, const Rows& rows) {
    const Definition& definition = *Instance::of<Definition>(resource);
    if (const auto known = rows_.find(resource.object());
        known != rows_.end() && known->second.given_name == definition.name()) {
        return known->second.name;
    }
    std::string name =
        definition.name().empty() ? resource.call("get_path").as<std::string>() : definition.name();
    const auto has_it = [&](const Rows::value_type& other) {
        return same_name(other.second.name, name) &&
               Instance::of<Definition>(other.second.resource)->table() == definition.table();
    };
    // A duplicate of a Resource has its name, but is a row of its own.
    if (name.empty() || std::ranges::any_of(rows_, has_it) || std::ranges::any_of(rows, has_it)) {
        name = fmt::format("{} #{}", name.empty() ? "unnamed" : name, ++unnamed_);
    }
    return name;
}

const Library::Row& Library::collect(const Variant& resource, Rows& rows, std::vector<Row*>& order) {
    if (const auto found = rows.find(resource.object()); found != rows.end()) {
        return found->second;
    }
    const Definition& definition = *Instance::of<Definition>(resource);
    Row named{resource, definition.name(), name_for(resource, rows)};
    Row& row = rows.emplace(resource.object(), std::move(named)).first->second;
    order.push_back(&row);
    row.draft = definition.draft([&](const Variant& other) { return Ref(collect(other, rows, order).name); });
    return row;
}

void Library::rebuild() {
    revision_ = Definition::revision();
    Rows rows;
    std::vector<Row*> order;
    for (const Variant& root : roots_) {
        collect(root, rows, order);
    }
    const auto is_as_baked = [&](const Row* row) {
        const auto old = rows_.find(row->resource.object());
        return old != rows_.end() && old->second.name == row->name &&
               old->second.draft.record == row->draft.record;
    };
    if (base_is_baked_ && rows.size() == rows_.size() && std::ranges::all_of(order, is_as_baked)) {
        return;
    }

    Content content = base_;
    for (Row* row : order) {
        row->id = row->draft.add(content, row->name, row->draft.record);
    }
    catalog_ = must(bake(std::move(content)));
    if (!std::exchange(base_is_baked_, true)) {
        warn_of(catalog_->warnings());
    }
    by_id_.clear();
    by_name_.clear();
    for (const Row* row : order) {
        by_id_[{Instance::of<Definition>(row->resource)->table(), row->id}] = row;
    }
    rows_ = std::move(rows);
    ++generation_;
}

} // namespace riposte::godot
