#include "formats/stack/loader.hpp"

#include "formats/csv/reader.hpp"
#include "formats/folder.hpp"
#include "formats/souls/binder.hpp"
#include "formats/souls/dcx.hpp"

#include <riposte/formats/files.hpp>
#include <riposte/limits.hpp>

#include <fmt/core.h>

namespace riposte::formats {
namespace {

namespace fs = std::filesystem;
using State = Sources::State;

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
    Loader(State& state, Purpose purpose, const SourcePaths& options)
        : state_(state), purpose_(purpose), options_(options) {}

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
            if (std::ranges::any_of(options_.except, [&](const fs::path& other) {
                    return fs::equivalent(path, other, absent);
                })) {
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
        if (options_.takes_opaque_archives && opened_archive_) {
            return {};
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
                opened_archive_ = file.was_asked_for;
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
        std::string name =
            is_loose ? souls::loose_table_name(param->type, file.stem(), options_.table) : file.stem();
        state_.layers.emplace_back(
            souls::Table{std::move(name), file.source, std::move(param), is_loose, file.regulation_version});
        found_ = true;
        return {};
    }

    template <class Model> [[nodiscard]] bool has_model(const fs::path& path) const {
        return std::ranges::any_of(state_.all<Model>(), [&](const Model* model) {
            return fs::path(model->source).lexically_normal() == path;
        });
    }

    /// A file that came as bytes has no folder, so its models must have been added before it.
    Result<> add_models(const File& file, const std::vector<ContentFile::Model>& models) {
        Folder folder{file.folder, bytes_left_};
        for (const auto& [path, line] : models) {
            const fs::path given = (fs::path(file.source).parent_path() / path).lexically_normal();
            if (!file.folder && (has_model<Character>(given) || has_model<WeaponModel>(given))) {
                continue;
            }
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
            if (Result<> added = Loader(state_, Purpose::source, options_)
                                     .add_bytes(whole, std::move(*bytes), true, whole.parent_path());
                !added) {
                return added;
            }
        }
        return {};
    }

    void add_text(const File& file, TextTable table) {
        const bool matters = file.was_asked_for || !table.table.empty();
        state_.waiting.push_back({file.source, file.name.substr(0, file.name.rfind('.')), options_.table,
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
    const SourcePaths& options_;
    std::size_t bytes_left_ = 0; ///< For all that is unpacked from one file.
    bool found_ = false;
    bool opened_archive_ = false; ///< One that was given by its own path.
    std::optional<Problem> first_problem_;
};

} // namespace

Result<> load_path(State& state, const fs::path& path, Purpose purpose, const SourcePaths& options) {
    return Loader(state, purpose, options).add_path(path);
}

Result<> load_bytes(State& state, const std::string& name, std::string bytes, const SourcePaths& options) {
    return Loader(state, Purpose::source, options).add_bytes(name, std::move(bytes), true);
}

} // namespace riposte::formats
