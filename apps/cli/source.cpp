#include "source.hpp"

#include <initializer_list>

namespace riposte::cli {
namespace {

struct EmbeddedFile {
    const char* name;
    const char* text;
};

constexpr std::initializer_list<EmbeddedFile> builtin_pack{
#include "builtin_pack.inc"
};

Result<formats::Sources> open(const formats::SourcePaths& paths, bool with_pack) {
    formats::Sources sources;
    Result<> added;
    if (with_pack) {
        for (const EmbeddedFile& file : builtin_pack) {
            added = added.and_then([&] { return sources.add_bytes(file.name, file.text); });
        }
    }
    return added.and_then([&] { return sources.add_all(paths); }).map([&] { return std::move(sources); });
}

} // namespace

Result<formats::Sources> open_sources(const formats::SourcePaths& paths) {
    return open(paths, paths.sources.empty());
}

Result<formats::Sources> open_over_pack(const formats::SourcePaths& paths) {
    return open(paths, true);
}

} // namespace riposte::cli
