#include "source.hpp"

namespace riposte::cli {
namespace {

constexpr std::pair<const char*, std::string_view> demo_scenes[]{
#include "demo_scene.inc"
};

Result<formats::Sources> open(const formats::SourcePaths& paths, bool with_combat, bool with_effects) {
    formats::Sources sources;
    return sources.add_builtin({.combat = with_combat, .effects = with_effects})
        .and_then([&] { return sources.add_all(paths); })
        .map([&] { return std::move(sources); });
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
    return demo_scenes[0].second;
}

} // namespace riposte::cli
