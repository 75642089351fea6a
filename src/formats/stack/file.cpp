#include "formats/stack/file.hpp"

#include "formats/halo/layouts.hpp"

#include <fmt/core.h>

namespace riposte::formats {
namespace {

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

} // namespace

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

} // namespace riposte::formats
