#include "source.hpp"

#include <initializer_list>

namespace riposte::cli {
namespace {

struct EmbeddedFile {
    const char* name;
    std::string_view bytes;
};
using Embedded = std::initializer_list<EmbeddedFile>;

constexpr Embedded builtin_pack{
#include "builtin_pack.inc"
};
constexpr Embedded builtin_effects{
#include "builtin_effects.inc"
};
constexpr Embedded demo_scenes{
#include "demo_scene.inc"
};

Result<formats::Sources> open(const formats::SourcePaths& paths, bool with_pack, bool with_effects) {
    formats::Sources sources;
    Result<> added;
    for (const Embedded& files :
         {with_pack ? builtin_pack : Embedded(), with_effects ? builtin_effects : Embedded()}) {
        for (const EmbeddedFile& file : files) {
            added = added.and_then([&] { return sources.add_bytes(file.name, std::string(file.bytes)); });
        }
    }
    return added.and_then([&] { return sources.add_all(paths); }).map([&] { return std::move(sources); });
}

} // namespace

Result<formats::Sources> open_sources(const formats::SourcePaths& paths) {
    return open(paths, paths.sources.empty(), paths.sources.empty());
}

Result<formats::Sources> open_with_effects(const formats::SourcePaths& paths) {
    return open(paths, paths.sources.empty(), true);
}

Result<formats::Sources> open_over_pack(const formats::SourcePaths& paths) {
    return open(paths, true, true);
}

std::string_view demo_scene() {
    return demo_scenes.begin()->bytes;
}

} // namespace riposte::cli
