#pragma once

#include <riposte/catalog.hpp>
#include <riposte/formats/listing.hpp>

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace riposte::formats {

/// What to read. Each path is a file or a folder.
struct SourcePaths {
    std::vector<std::filesystem::path> sources;
    /// The name of a loose game table whose shape and file name do not tell it, such as "AtkParam_Npc".
    std::string table;
    std::vector<std::filesystem::path> definitions; ///< Field definitions: binary or XML.
    std::vector<std::filesystem::path> names;       ///< Row-name lists: Paramdex text or Smithbox JSON.
    std::vector<std::filesystem::path> rules;       ///< TOML files whose rules override those of the sources.
    /// Where the references of Halo tags are sought, after the "tags" folder that a tag lies in.
    std::vector<std::filesystem::path> tags;
    std::vector<std::filesystem::path> except; ///< Files to pass over in folders.
    /// An archive of which no member is read is then no error. `convert` can still write it back.
    bool takes_opaque_archives = false;
};

/// A row to import, such as {"weapon", "2010000"}, {"fighter", "3000"} or {"fighter", "npc:511000"}.
struct Wanted {
    std::string table; ///< One of `Content`'s.
    std::string row;   ///< An id or a name.
};

struct Selection {
    Catalog catalog;
    std::vector<DefId> ids;         ///< One for each wanted row.
    std::vector<std::string> notes; ///< Whose timelines the game's fighters and weapons play.
};

/// The parts of the built-in pack.
struct Builtin {
    bool combat = true; ///< Spells, patterns, the mannequin, weapons and fighters.
    bool effects = true;
};

/// Where a TOML file gives or changes a row.
struct RowOrigin {
    std::string file;
    std::string_view table;
    DefId id = no_def; ///< Made from the name if the file gives none.
    std::size_t line = 0;
    std::vector<std::pair<std::string, std::size_t>> lines; ///< Of its parts, by paths such as "windows[2]".
};

/// A stack of files, recognised by their content. Later ones override earlier ones.
class Sources {
public:
    Sources();
    Sources(Sources&&) noexcept;
    Sources& operator=(Sources&&) noexcept;
    ~Sources();

    /// Adds a file, or every file under a folder that can be recognised, in the order of their paths.
    [[nodiscard]] Result<> add(const std::filesystem::path& path, std::string_view table = {});
    /// Adds sources, definitions, names and rules.
    [[nodiscard]] Result<> add_all(const SourcePaths& paths);
    /// `name` stands for the file's name, in messages too. A TOML file finds the PNG files that it names
    /// among those added, by their names relative to its own.
    [[nodiscard]] Result<> add_bytes(const std::string& name, std::string bytes, std::string_view table = {});

    /// Adds the pack that is compiled into the library.
    [[nodiscard]] Result<> add_builtin(Builtin parts = {});

    /// Imports the games' tables of bullets whole, but none of melee, and applies the TOML files. Appends to
    /// `warnings`.
    [[nodiscard]] Result<Content> content(std::vector<Problem>& warnings) const;
    /// `content`, baked. The warnings of baking stay in the catalog.
    [[nodiscard]] Result<Catalog> catalog(std::vector<Problem>& warnings) const;
    /// For melee. Of the game tables it imports only the wanted rows, those that TOML files change or name,
    /// and all that these refer to. A game's fighters borrow their bodies from the built-in pack, if that is
    /// a source.
    [[nodiscard]] Result<Selection> select(const std::vector<Wanted>& wanted,
                                           std::vector<Problem>& warnings) const;

    /// From now on a wrong key, cell or row is left out and listed among the `mistakes`, and is no error.
    void keep_going();
    /// Some show only once `content` has been called.
    [[nodiscard]] std::vector<Problem> mistakes() const;
    [[nodiscard]] std::vector<RowOrigin> origins() const;

    /// Files that are of no use: damaged ones in a folder or an archive, and names for no table.
    /// `content` reports them too.
    [[nodiscard]] std::vector<Problem> skipped() const;

    [[nodiscard]] Result<std::vector<TableInfo>> tables() const;
    /// Here `rows` counts the fields of a definition, and the names of a list.
    [[nodiscard]] std::vector<TableInfo> definitions() const;
    [[nodiscard]] std::vector<TableInfo> name_lists() const;
    /// In the file's order, repeated ids included. A wrong name suggests the nearest ones.
    [[nodiscard]] Result<std::vector<RowInfo>> rows(std::string_view table) const;
    [[nodiscard]] Result<TableListing> table(std::string_view name) const;
    [[nodiscard]] Result<RowListing> row(std::string_view table, std::string_view id_or_name) const;

    struct State;
    /// For the library's own functions, such as `convert`.
    [[nodiscard]] const State& state() const { return *state_; }

private:
    std::unique_ptr<State> state_;
};

/// From files to a catalog in one call. Use `Sources` to see the warnings of reading.
[[nodiscard]] Result<Catalog> load_catalog(const std::vector<std::filesystem::path>& sources);

} // namespace riposte::formats
