#pragma once

#include "formats/patch.hpp"
#include "formats/text_table.hpp"

#include <riposte/content.hpp>

#include <filesystem>
#include <optional>

namespace riposte::formats {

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

/// Checks every key, type and range. The place of a problem is its line, as ":3".
/// With `mistakes`, a wrong key or row is listed there and left out, and the rest is read.
Result<ContentFile> read_content_file(std::string_view text, std::vector<Problem>* mistakes = nullptr);

/// The same for a file of another kind, such as a "scene", whose keys are the fields of `type`.
Result<Patch> read_record_file(std::string_view text, std::string_view kind, const RecordType& type);

} // namespace riposte::formats
