#include "fuzz/targets.hpp"

#include "formats/csv/cells.hpp"
#include "formats/csv/guard.hpp"
#include "formats/csv/reader.hpp"
#include "formats/png.hpp"
#include "formats/souls/flver.hpp"
#include "fuzz/host.hpp"
#include "fuzz/play.hpp"
#include "fuzz/seeds.hpp"
#include "world/snapshot.hpp"

#include <riposte/formats/convert.hpp>
#include <riposte/formats/scene.hpp>
#include <riposte/limits.hpp>

#include <array>
#include <cstring>

namespace riposte::fuzz {
namespace {

using formats::Sources;

struct File {
    std::string name;
    std::string_view bytes;
};

/// For what takes many times as long as reading, and so is done with only some inputs.
bool is_sampled(std::string_view bytes) {
    return std::hash<std::string_view>()(bytes) % 8 == 0;
}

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

Result<Catalog> catalog_of(const Sources& sources) {
    std::vector<Problem> warnings;
    return sources.catalog(warnings);
}

Result<std::string> converted(const Sources& sources, const std::string& file_name) {
    std::vector<Problem> warnings;
    return formats::convert(sources, {file_name}, warnings).map([](formats::Conversion made) {
        return std::move(made.files.front().bytes);
    });
}

Result<> use(const Sources& sources) {
    list(sources);
    return catalog_of(sources).map([](const Catalog& catalog) { play(catalog); });
}

Result<> load(std::initializer_list<File> files) {
    return stack(files).and_then(use);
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
    return stack({{"game.parambnd", bytes}}).and_then([&](const Sources& sources) {
        const Result<std::string> written = converted(sources, "new.parambnd");
        require(!written || !bytes.starts_with("BND") || *written == bytes,
                "an archive is written as it was");
        return use(sources);
    });
}

Result<> param(std::string_view bytes) {
    const File file{"AtkParam_Pc BehaviorParam.param", bytes}; // The name settles what the type leaves open.
    return stack({file}).and_then([&](const Sources& sources) {
        if (const Result<std::string> text = converted(sources, "table.csv")) {
            const Result<std::string> back =
                stack({file, {"table.csv", *text}}).and_then([](const Sources& both) {
                    return converted(both, "new.param");
                });
            require(!back || bytes.starts_with("DCX") || *back == bytes, "a table's own CSV changes nothing");
        }
        return use(sources);
    });
}

Result<> apply_csv(std::string_view bytes) {
    static const std::string table = seeds::params().front();
    std::ignore = stack({{"Bullet.csv", bytes}}).map(list);
    return stack({{"Bullet.param", table}, {"edits.csv", bytes}})
        .and_then([](const Sources& sources) {
            std::ignore = catalog_of(sources);
            return converted(sources, "new.param");
        })
        .map([](const std::string& written) {
            require(stack({{"Bullet.param", written}}).has_value(), "an edited table can be read");
        });
}

Result<> csv(std::string_view bytes) {
    return formats::csv::read(bytes).and_then([&](const formats::TextTable& table) {
        std::vector<std::string_view> cells;
        for (const formats::TextTable::Row& row : table.rows) {
            require(formats::csv::unguarded(formats::csv::guarded(row.name)) == row.name,
                    "a name comes back");
            row.split(cells);
            for (const std::string_view cell : cells) {
                std::ignore = formats::csv::parse_number(cell, table.decimal_mark, cell.size() % 2 == 0);
            }
        }
        return is_sampled(bytes) ? apply_csv(bytes) : Result<>();
    });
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
        return is_sampled(bytes) ? fight(tables, file) : Result<>();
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

Result<> pattern(std::string_view bytes) {
    if (bytes.find('=') != std::string_view::npos) {
        return toml(bytes);
    }
    Content content;
    content.bullets.push_back({.id = 1, .life = 0.5F});
    content.bullets.front().equation.sideways = bytes;
    return bake(std::move(content)).map([](const Catalog& catalog) { play(catalog); });
}

Result<> scene(std::string_view bytes) {
    const auto rewrite = [](std::string_view text) {
        return formats::parse_scene(text, "scene.toml").and_then([](formats::Scene read) {
            std::ignore = stack({{"edits.toml", read.replay.edits}});
            return formats::write_scene(std::move(read), "scene.toml");
        });
    };
    return rewrite(bytes).map([&](const std::string& written) {
        require(rewrite(written).value_or("") == written, "a scene is read as it was written");
    });
}

/// A forger mends the checksum, so this does too.
Result<> snapshot(std::string_view bytes) {
    static const std::vector<BodyId> fighters = [] {
        World first = make_world(seeds::catalog());
        return populate(first);
    }();
    const auto given = std::as_bytes(std::span(bytes));
    Snapshot forged{{given.begin(), given.end()}};
    if (SnapshotHeader header; bytes.size() >= sizeof header) {
        std::memcpy(&header, bytes.data(), sizeof header);
        header.seal(forged.bytes);
    }
    World world = make_world(seeds::catalog());
    const std::uint64_t before = world.hash();
    const Result<> restored = world.restore(forged);
    require(restored || world.hash() == before, "a refused snapshot changes nothing");
    return restored.map([&] {
        for (int step = 0; step < 8; ++step) {
            step_soundly(world, fighters);
        }
    });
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
    {"csv", csv, seeds::csv_files},
    {"pattern", pattern, seeds::patterns},
    {"scene", scene, [] { return seeds::Files{seeds::stored("scene.toml")}; }},
    {"snapshot", snapshot, seeds::snapshots},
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
