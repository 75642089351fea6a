#pragma once

#include <riposte/result.hpp>

#include <cstdint>
#include <string_view>

namespace riposte::formats {

enum class FileKind : std::uint8_t {
    dcx,
    binder,
    param,
    paramdef,
    paramdef_xml,
    tae,
    flver,
    gltf,
    tag,
    other_tag, ///< Of a group that is not read.
    png,
    names_json,
    names_text,
    csv,
    utf16_text,
    other_text, ///< TOML has no mark of its own.
    other_binary
};

FileKind recognise(std::string_view bytes);

/// Whether the file has the name and the size of an encrypted regulation, which has no mark either.
bool looks_encrypted(std::string_view file_name, std::string_view bytes);

} // namespace riposte::formats
