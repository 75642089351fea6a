#pragma once

#include "formats/csv/text_table.hpp"

#include <riposte/content.hpp>
#include <riposte/fields.hpp>

#include <filesystem>
#include <optional>

namespace riposte::formats {

/// One row of a TOML file: only the fields that it gives.
struct Patch {
    struct Value {
        std::size_t index; ///< Into `fields<Def>()`.
        const FieldInfo* field;
        FieldValue value;
    };
    /// Under a game's name. Its meaning waits for the rules and the other files.
    struct GameValue {
        std::size_t index; ///< Into `souls::aliases<Def>(table)`.
        std::string_view column;
        double value;
        std::size_t line;
    };

    std::string_view table;
    std::size_t line = 0;
    DefId id = no_def;
    std::string name;
    std::vector<Value> values;
    std::vector<GameValue> game_values; ///< In the order of the columns.
    /// Of each key and each record, by paths such as "windows[2]".
    std::vector<std::pair<std::string, std::size_t>> lines;
};

template <class Def> void set_values(const Patch& patch, Def& def) {
    for (const Patch::Value& given : patch.values) {
        fields<Def>()[given.index].set(def, given.value);
    }
}

struct ContentFile {
    struct Model {
        std::string path;
        std::size_t line;
    };

    std::string name;
    std::optional<std::filesystem::path> folder; ///< None if it was given as bytes.
    std::vector<Model> models;
    std::vector<Patch> patches;
    std::vector<std::string_view> tables; ///< Those that it has rows for, "rules" among them.
    std::vector<TextTable> game_tables;
    bool is_for_rules = false; ///< It was given to say how to read the rest.
};

/// Whether the rows of a game's table are written with our fields, as rows of its `content_table`.
bool is_written_as_ours(std::string_view content_table);

/// Checks every key, type and range. The place of a problem is its line, as ":3".
/// With `mistakes`, a wrong key or row is listed there and left out, and the rest is read.
Result<ContentFile> read_content_file(std::string_view text, std::vector<Problem>* mistakes = nullptr);

/// The same for a file of another kind, such as a "scene", whose keys are the fields of `type`.
Result<Patch> read_record_file(std::string_view text, std::string_view kind, const RecordType& type);

} // namespace riposte::formats
