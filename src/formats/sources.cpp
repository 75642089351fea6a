#include "content/names.hpp"
#include "formats/csv/reader.hpp"
#include "formats/folder.hpp"
#include "formats/recognise.hpp"
#include "formats/souls/binder.hpp"
#include "formats/souls/dcx.hpp"
#include "formats/source_stack.hpp"

#include <riposte/formats/files.hpp>
#include <riposte/limits.hpp>

#include <fmt/core.h>

#include <ranges>
#include <set>

namespace riposte::formats {
namespace {

namespace fs = std::filesystem;
using State = Sources::State;

/// What the user gave a path as.
enum class Purpose : std::uint8_t { source, definitions, names, rules };

struct File {
    std::string name;   ///< Without its folders.
    std::string source; ///< How messages name it.
    Bytes bytes;
    bool was_asked_for = true; ///< False in a folder or an archive, where strangers are passed over.
    std::size_t depth = 0;     ///< The archives around it.
    std::optional<std::uint64_t> regulation_version;
    std::optional<fs::path> folder; ///< None for bytes, and in an archive.
    bool is_inside = false;         ///< A DCX file or an archive.

    [[nodiscard]] std::string stem() const { return name.substr(0, name.find('.', 1)); }
    [[nodiscard]] bool has_extension(std::string_view extension) const {
        return same_name(name.substr(std::min(name.rfind('.'), name.size())), extension);
    }
};

std::optional<FileKind> kind_by_extension(const File& file, Purpose purpose, FileKind kind) {
    for (const auto& [extension, meant] :
         {std::pair(".param", FileKind::param), std::pair(".paramdef", FileKind::paramdef),
          std::pair(".tae", FileKind::tae), std::pair(".flver", FileKind::flver),
          std::pair(".glb", FileKind::gltf), std::pair(".gltf", FileKind::gltf)}) {
        // The games' own archives have empty TAE members.
        if (file.has_extension(extension) &&
            (meant != FileKind::tae || !file.bytes.view.empty() || file.was_asked_for)) {
            return meant;
        }
    }
    if (file.was_asked_for && purpose == Purpose::source &&
        (file.has_extension(".csv") || file.has_extension(".tsv"))) {
        return FileKind::csv;
    }
    if (kind == FileKind::other_binary || file.bytes.view.empty()) {
        for (const halo::Group& group : halo::groups()) {
            if (file.has_extension(group.extension)) {
                return FileKind::tag;
            }
        }
    }
    return std::nullopt;
}

/// The kind that a file is read as. Where its content does not tell, its purpose or its extension may,
/// so that a damaged file is reported by the reader that it was meant for.
FileKind kind_of(const File& file, Purpose purpose) {
    const FileKind kind = recognise(file.bytes.view);
    if (kind == FileKind::csv && (file.has_extension(".toml") || purpose == Purpose::names)) {
        return purpose == Purpose::names && file.has_extension(".txt") ? FileKind::names_text
                                                                       : FileKind::other_text;
    }
    if (kind != FileKind::other_text && kind != FileKind::other_binary && kind != FileKind::names_text) {
        return kind;
    }
    if (const std::optional<FileKind> meant = kind_by_extension(file, purpose, kind)) {
        return *meant;
    }
    if (kind == FileKind::other_text && file.was_asked_for) {
        if (purpose == Purpose::definitions) {
            return FileKind::paramdef_xml;
        }
        if (purpose == Purpose::names) {
            return file.has_extension(".json") ? FileKind::names_json : FileKind::names_text;
        }
    }
    return kind;
}

bool serves(FileKind kind, Purpose purpose) {
    switch (purpose) {
    case Purpose::definitions:
        return kind == FileKind::dcx || kind == FileKind::binder || kind == FileKind::paramdef ||
               kind == FileKind::paramdef_xml;
    case Purpose::names:
        return kind == FileKind::names_text || kind == FileKind::names_json;
    case Purpose::rules:
        return kind == FileKind::other_text;
    default:
        return kind != FileKind::utf16_text && kind != FileKind::other_binary;
    }
}

Problem why_not_read(const File& file, FileKind kind, Purpose purpose) {
    constexpr std::array wanted{
        "a TOML content file, CSV, a glTF model, or a game's archive, table, TAE, FLVER or tag",
        "a binary or XML definition, or an archive or a folder of them",
        "a Paramdex or Smithbox list of row names, or a folder of them", "a TOML file with [rules]"};
    if (kind == FileKind::utf16_text) {
        return {file.source, "the text is UTF-16", "save the file as UTF-8"};
    }
    if (kind == FileKind::other_binary && looks_encrypted(file.name, file.bytes.view)) {
        return {file.source, "it is an encrypted regulation, and Riposte holds no keys",
                "decrypt or unpack it with a tool such as WitchyBND, and give the result"};
    }
    std::string cause = "it is another kind of file";
    if (kind == FileKind::other_binary) {
        cause = "it is of no known kind, or it is encrypted or damaged";
    }
    return {file.source, cause, fmt::format("give {}", wanted[static_cast<std::size_t>(purpose)])};
}

/// Editors and mod tools leave copies beside a file. Read after it, they would override it.
bool is_hidden_or_backup(const fs::path& path) {
    const std::string name = path.filename().string();
    return name.starts_with('.') || name.ends_with('~') || name.ends_with(".bak") || name.ends_with(".prev");
}

Result<std::vector<fs::path>> files_under(const fs::path& folder) {
    std::vector<fs::path> paths;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
         !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
        std::error_code broken_link;
        if (is_hidden_or_backup(entry->path())) {
            entry.disable_recursion_pending();
        } else if (entry->is_regular_file(broken_link)) {
            paths.push_back(entry->path());
        }
    }
    if (error) {
        return fail(folder.string(), "cannot list it: " + error.message(), "check the path");
    }
    std::ranges::sort(paths);
    return paths;
}

/// Adds what one path or one run of bytes holds.
class Loader {
public:
    Loader(State& state, Purpose purpose, std::string_view table, std::span<const fs::path> except = {})
        : state_(state), purpose_(purpose), table_(table), except_(except) {}

    Result<> add_path(const fs::path& path) {
        std::error_code error;
        if (fs::is_directory(path, error)) {
            return add_folder(path);
        }
        return add_file(path, true);
    }

    Result<> add_bytes(const fs::path& path, std::string bytes, bool was_asked_for,
                       std::optional<fs::path> folder = {}) {
        if (bytes.size() > limits::file_bytes) {
            return fail(path.string(), fmt::format("it is larger than {} MiB", limits::file_bytes >> 20U),
                        "split it");
        }
        bytes_left_ = limits::file_bytes;
        return add({.name = path.filename().string(),
                    .source = path.string(),
                    .bytes = Bytes::own(std::move(bytes)),
                    .was_asked_for = was_asked_for,
                    .folder = std::move(folder)})
            .and_then([&] { return was_asked_for ? check_found(path) : Result<>{}; });
    }

private:
    Result<> add_file(const fs::path& path, bool was_asked_for) {
        return read_file(path).and_then([&](std::string bytes) {
            return add_bytes(path, std::move(bytes), was_asked_for, path.parent_path());
        });
    }

    Result<> add_folder(const fs::path& folder) {
        const Result<std::vector<fs::path>> paths = files_under(folder);
        if (!paths) {
            return tl::unexpected(paths.error());
        }
        for (const fs::path& path : *paths) {
            std::error_code absent;
            if (std::ranges::any_of(
                    except_, [&](const fs::path& other) { return fs::equivalent(path, other, absent); })) {
                continue;
            }
            Result<> added = add_file(path, false);
            if (!added && path.extension() == ".toml") {
                return added; // Going on without the user's own edits would mislead.
            }
            skip_if_failed(added);
        }
        return check_found(folder);
    }

    Result<> check_found(const fs::path& path) {
        if (found_) {
            return {};
        }
        if (first_problem_) {
            return tl::unexpected(*first_problem_);
        }
        Problem problem = why_not_read({.source = path.string()}, FileKind::binder, purpose_);
        problem.cause = "it holds nothing that can be used here";
        return tl::unexpected(problem);
    }

    void skip_if_failed(const Result<>& added) {
        if (!added) {
            state_.skipped.push_back(added.error());
            first_problem_ = first_problem_.value_or(added.error());
        }
    }

    Result<> add(const File& file) {
        const FileKind kind = kind_of(file, purpose_);
        const bool is_meant_as_toml = file.has_extension(".toml") && serves(FileKind::other_text, purpose_);
        if (!serves(kind, purpose_)) {
            const bool matters = file.was_asked_for || is_meant_as_toml ||
                                 (purpose_ == Purpose::source && kind == FileKind::other_binary &&
                                  looks_encrypted(file.name, file.bytes.view));
            return matters ? tl::unexpected(why_not_read(file, kind, purpose_)) : Result<>{};
        }
        const std::string_view bytes = file.bytes.view;
        switch (kind) {
        case FileKind::dcx:
        case FileKind::binder:
            if (purpose_ == Purpose::source && !file.is_inside) {
                state_.archives.push_back({file.source, file.bytes});
            }
            return add_nested(file, kind);
        case FileKind::csv:
            return file.depth == 0 ? keep(file, csv::read(bytes)) : Result<>{};
        case FileKind::param:
            return add_table(file, souls::read_param(file.bytes));
        case FileKind::paramdef:
            return keep(file, souls::read_paramdef(bytes));
        case FileKind::paramdef_xml:
            return keep(file, souls::read_paramdef_xml(bytes));
        case FileKind::tae:
            return keep(file, souls::read_tae(file.bytes));
        case FileKind::flver:
            return keep(file, souls::read_flver(bytes));
        case FileKind::gltf:
            return keep(file, gltf::read_gltf(bytes, file.folder).and_then([&](const gltf::Model& model) {
                return gltf::character_of(model, file.stem());
            }));
        case FileKind::tag:
        case FileKind::other_tag:
            return file.was_asked_for || kind == FileKind::tag ? keep(file, halo::read_tag(file.bytes))
                                                               : Result<>{};
        case FileKind::png: // In a folder it waits on the disk until a TOML file names it.
            return file.was_asked_for ? keep(file, Result<Bytes>(file.bytes)) : Result<>{};
        case FileKind::names_json:
            return keep(file, souls::read_names_json(bytes));
        case FileKind::names_text:
            return keep(file, souls::read_names_text(bytes));
        default:
            return file.was_asked_for || is_meant_as_toml ? add_content(file) : Result<>{};
        }
    }

    Result<> add_content(const File& file) {
        std::vector<Problem> mistakes;
        Result<ContentFile> read = read_content_file(file.bytes.view, state_.mistakes ? &mistakes : nullptr);
        for (const Problem& mistake : mistakes) {
            state_.mistakes->push_back(within(file.source, mistake));
        }
        return keep(file, std::move(read));
    }

    Result<> add_nested(File file, FileKind kind) {
        file.is_inside = true;
        if (kind == FileKind::dcx) {
            const Result<Bytes> unpacked = souls::unpack_dcx(file.bytes.view, bytes_left_);
            if (!unpacked) {
                return tl::unexpected(within(file.source, unpacked.error()));
            }
            bytes_left_ -= unpacked->view.size();
            file.bytes = *unpacked;
            if (recognise(file.bytes.view) != FileKind::dcx) {
                return add(file);
            }
        }
        if (++file.depth > limits::archive_depth) {
            return fail(file.source,
                        fmt::format("archives are nested more than {} deep", limits::archive_depth),
                        "unpack the outer ones");
        }
        return kind == FileKind::dcx ? add(file) : add_members(file);
    }

    Result<> add_members(const File& archive) {
        const Result<souls::Binder> binder = souls::read_binder(archive.bytes);
        if (!binder) {
            return tl::unexpected(within(archive.source, binder.error()));
        }
        for (const auto& [name, bytes] : binder->members) {
            const File member{name,
                              archive.source + ", " + name,
                              bytes.value_or(Bytes{}),
                              false,
                              archive.depth,
                              binder->version,
                              {},
                              true};
            if (bytes) {
                skip_if_failed(add(member));
            } else if (member.has_extension(".param") && purpose_ == Purpose::source) {
                skip_if_failed(add_table(member, tl::unexpected(bytes.error())));
            } else {
                skip_if_failed(tl::unexpected(within(member.source, bytes.error())));
            }
        }
        return {};
    }

    /// Among others, a table that cannot be read is kept with its problem.
    Result<> add_table(const File& file, Result<souls::Param> param) {
        if (!param) {
            param.error() = within(file.source, param.error());
            if (file.was_asked_for) {
                return tl::unexpected(param.error());
            }
        }
        if (file.is_inside) {
            state_.archives.back().has_tables = true;
        }
        const bool is_loose = file.depth == 0 && param;
        std::string name = is_loose ? souls::loose_table_name(param->type, file.stem(), table_) : file.stem();
        state_.layers.emplace_back(
            souls::Table{std::move(name), file.source, std::move(param), is_loose, file.regulation_version});
        found_ = true;
        return {};
    }

    Result<> add_models(const File& file, const std::vector<ContentFile::Model>& models) {
        Folder folder{file.folder, bytes_left_};
        for (const auto& [path, line] : models) {
            const std::string place = fmt::format("{}:{}", file.source, line);
            Result<std::string> bytes = folder.read(path);
            const FileKind kind = bytes ? recognise(*bytes) : FileKind::other_binary;
            if (kind != FileKind::gltf && kind != FileKind::flver) {
                return fail(
                    place,
                    fmt::format("cannot take the model '{}': {}", path,
                                bytes ? "it is neither glTF nor FLVER" : bytes.error().cause),
                    "give a path in or under this file's folder, or give the model as a source of its own");
            }
            const fs::path whole = *file.folder / path;
            if (Result<> added = Loader(state_, Purpose::source, "")
                                     .add_bytes(whole, std::move(*bytes), true, whole.parent_path());
                !added) {
                return added;
            }
        }
        return {};
    }

    void add_text(const File& file, TextTable table) {
        const bool matters = file.was_asked_for || !table.table.empty();
        state_.waiting.push_back({file.source, file.name.substr(0, file.name.rfind('.')), std::string(table_),
                                  std::move(table), state_.layers.size(), matters});
    }

    template <class Read> Result<> keep(const File& file, Result<Read> read) {
        if (!read) {
            return tl::unexpected(within(file.source, read.error()));
        }
        if constexpr (std::is_same_v<Read, souls::Paramdef>) {
            state_.definitions.push_back({file.source, std::move(*read)});
        } else if constexpr (std::is_same_v<Read, souls::RowNames>) {
            read->table = souls::loose_table_name("", read->table.empty() ? file.stem() : read->table, "");
            state_.name_lists.push_back(
                {file.source, std::make_shared<const souls::RowNames>(std::move(*read)), file.was_asked_for});
        } else if constexpr (std::is_same_v<Read, ContentFile>) {
            if (Result<> added = add_models(file, read->models); !added) {
                return added;
            }
            read->name = file.source;
            read->folder = file.folder;
            read->is_for_rules = purpose_ == Purpose::rules;
            for (TextTable& table : std::exchange(read->game_tables, {})) {
                add_text(file, std::move(table));
            }
            state_.layers.emplace_back(std::move(*read));
        } else if constexpr (std::is_same_v<Read, TextTable>) {
            add_text(file, std::move(*read));
        } else if constexpr (std::is_same_v<Read, halo::Tag>) {
            state_.tags.add(file.source, file.folder.has_value(), file.was_asked_for, std::move(*read));
        } else if constexpr (std::is_same_v<Read, Bytes>) {
            state_.pictures[fs::path(file.source).lexically_normal()] = std::move(*read);
        } else {
            state_.layers.emplace_back(Asset<Read>{file.stem(), file.source, std::move(*read)});
        }
        found_ = true;
        return {};
    }

    State& state_;
    Purpose purpose_;
    std::string_view table_;
    std::span<const fs::path> except_;
    std::size_t bytes_left_ = 0; ///< For all that is unpacked from one file.
    bool found_ = false;
    std::optional<Problem> first_problem_;
};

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
            added = added ? Loader(*state_, purpose, paths.table, paths.except).add_path(path) : added;
        }
    }
    return settle(*state_, added);
}

Result<> Sources::add_bytes(const std::string& name, std::string bytes, std::string_view table) {
    Result<> added = Loader(*state_, Purpose::source, table).add_bytes(name, std::move(bytes), true);
    return settle(*state_, added);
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

Result<Catalog> Sources::catalog(std::vector<Problem>& warnings) const {
    return content(warnings).and_then([&](Content all) { return bake_with_lines(*state_, std::move(all)); });
}

Result<Catalog> load_catalog(const std::vector<fs::path>& sources) {
    Sources stack;
    std::vector<Problem> warnings;
    return stack.add_all({.sources = sources}).and_then([&] { return stack.catalog(warnings); });
}

} // namespace riposte::formats
