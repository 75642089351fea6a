#include "fuzz/targets.hpp"

#include "formats/png.hpp"
#include "formats/souls/flver.hpp"
#include "fuzz/host.hpp"
#include "fuzz/play.hpp"
#include "fuzz/seeds.hpp"

#include <riposte/formats/sources.hpp>
#include <riposte/limits.hpp>

#include <array>

namespace riposte::fuzz {
namespace {

using formats::Sources;

struct File {
    std::string name;
    std::string_view bytes;
};

/// Reads some rows of each table.
void list(const Sources& sources) {
    for (const formats::TableInfo& table : sources.tables().value_or(std::vector<formats::TableInfo>())) {
        if (const auto rows = sources.rows(table.name); rows && !rows->empty()) {
            std::ignore = sources.row(table.name, std::to_string(rows->front().id));
            std::ignore = sources.row(table.name, rows->back().name);
        }
    }
}

Result<Sources> stack(std::initializer_list<File> files) {
    Sources sources;
    for (const auto& [name, bytes] : files) {
        if (const Result<> added = sources.add_bytes(name, std::string(bytes)); !added) {
            return tl::unexpected(added.error());
        }
    }
    return sources;
}

Result<> load(std::initializer_list<File> files) {
    return stack(files).and_then([](const Sources& sources) {
        list(sources);
        std::vector<Problem> warnings;
        return sources.catalog(warnings).map([](const Catalog& catalog) { play(catalog); });
    });
}

/// A game's fighters, on the bodies of a small pack.
Result<> fight(std::string_view regulation, const File& animation) {
    static const std::string pack = seeds::stored("fighters.toml");
    return stack({animation, {"pack.toml", pack}, {"regulation.bnd", regulation}})
        .and_then([](const Sources& sources) {
            std::vector<Problem> warnings;
            return sources.select({{"fighter", "1"}, {"fighter", "npc:1"}}, warnings);
        })
        .map([](const formats::Selection& chosen) { play(chosen.catalog, chosen.ids); });
}

Result<> archive(std::string_view bytes) {
    return load({{"game.parambnd", bytes}});
}

Result<> param(std::string_view bytes) {
    return load({{"AtkParam_Pc BehaviorParam.param", bytes}}); // The name settles what the type leaves open.
}

Result<> regulation(std::string_view bytes) {
    static const std::string timelines = seeds::animations().front();
    return fight(bytes, {"a00.tae", timelines});
}

Result<> definition(std::string_view bytes) {
    static const std::string table = seeds::params().front();
    return stack({{"Bullet.txt", bytes}, {"Bullet.param", table}}).map([](const Sources& all) { list(all); });
}

Result<> animation(std::string_view bytes) {
    static const std::string tables = seeds::regulations().front();
    const File file{formats::souls::is_flver(bytes) ? "WP_A_0001.flver" : "a00.tae", bytes};
    return stack({file}).and_then([&](const Sources& sources) {
        list(sources);
        // A fight takes fifty times as long as reading, so only some inputs get one.
        return std::hash<std::string_view>()(bytes) % 8 == 0 ? fight(tables, file) : Result<>();
    });
}

Result<> gltf(std::string_view bytes) {
    static const std::string fighter = seeds::stored("model.toml");
    return load({{"model.glb", bytes}, {"model.toml", fighter}});
}

Result<> tag(std::string_view bytes) {
    if (std::size_t bytes_left = std::size_t{1} << 20U; formats::is_png(bytes)) {
        return formats::read_png(bytes, bytes_left).map([](const Image& /*image*/) {});
    }
    // It takes the place of the tag of its group among four that refer to each other.
    static const seeds::Tags usual = seeds::tags();
    const std::string_view code = bytes.substr(std::min<std::size_t>(bytes.size(), 0x24), 4);
    const bool is_other = code != "effe" && code != "pphy" && code != "bitm";
    return load({{"system.particle_system", is_other ? bytes : usual.system},
                 {"effect.effect", code == "effe" ? bytes : usual.effect},
                 {"physics.point_physics", code == "pphy" ? bytes : usual.physics},
                 {"bitmap.bitmap", code == "bitm" ? bytes : usual.bitmap}});
}

Result<> toml(std::string_view bytes) {
    return load({{"content.toml", bytes}});
}

constexpr auto all = std::to_array<Target>({
    {"archive", archive, seeds::archives},
    {"param", param, seeds::params},
    {"regulation", regulation, seeds::regulations},
    {"definition", definition, seeds::definitions},
    {"animation", animation, seeds::animations},
    {"gltf", gltf, seeds::gltf_models},
    {"tag", tag, seeds::tags_and_images},
    {"toml", toml, seeds::content_files},
    {"host", misuse, [] { return seeds::Files{'\0' + careless_script(1), std::string(99, '\0')}; }},
});

} // namespace

std::span<const Target> targets() {
    return all;
}

const Target& target_named(std::string_view name) {
    const auto* found = std::ranges::find(all, name, &Target::name);
    if (found == all.end()) {
        throw std::invalid_argument("there is no fuzz target '" + std::string(name) + "'");
    }
    return *found;
}

} // namespace riposte::fuzz
