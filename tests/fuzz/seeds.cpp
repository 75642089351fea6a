#include "fuzz/seeds.hpp"

#include "../formats/tags.hpp"
#include "formats/souls/columns.hpp"
#include "fuzz/play.hpp"

#include <riposte/formats/convert.hpp>
#include <riposte/formats/files.hpp>

#include <sstream>

namespace riposte::fuzz::seeds {
namespace {

using namespace formats::samples;
namespace souls = formats::souls;

using Values = std::map<std::string, double>;

std::filesystem::path path_of(const std::string& name) {
    return RIPOSTE_SOURCE_DIR "/tests/fuzz/seeds/" + name;
}

void append32(std::string& bytes, std::size_t value) {
    put(bytes, bytes.size(), static_cast<std::uint32_t>(value));
}

/// A table of the game with that index. Fields that are not given hold one if they are floats, or else zero.
File table(std::string_view name, std::size_t game, const std::map<DefId, Values>& rows) {
    const souls::Table named{.name = std::string(name), .param = fail("", "")};
    const souls::KnownTable& known = *named.known();
    const souls::Layout layout =
        souls::built_in_layout(known.role, (1U << game) | (game == 2 ? souls::ds3_melee : 0));
    std::vector<Row> made;
    for (const auto& [id, values] : rows) {
        std::string data(known.row_sizes[game], '\0');
        for (const auto& [field, slot] : layout.fields) {
            const bool is_float = slot.storage == souls::Storage::f32;
            const auto given = values.find(field);
            if (is_float) {
                put(data, slot.offset, given != values.end() ? static_cast<float>(given->second) : 1.0F);
            } else if (given != values.end()) {
                const auto whole = static_cast<std::int32_t>(given->second);
                std::memcpy(&data[slot.offset], &whole, souls::size_of(slot.storage));
            }
        }
        made.push_back({id, data, game < 2 ? "row" : std::string("r\0", 2)});
    }
    return {named.name + ".param",
            param(std::string(known.type), made, static_cast<Era>(std::min<std::size_t>(game, 2)))};
}

File bullets(std::size_t game) {
    return table("Bullet", game,
                 {{1, {{"numShoot", 3}, {"initVellocity", 9}, {"maxVellocity", 20}, {"HitBulletID", 2}}},
                  {2, {{"numShoot", 1}, {"homingAngle", 90}, {"HitBulletID", -1}}}});
}

std::string binary_definition(bool wide) {
    const std::vector<std::tuple<std::string, std::string, std::uint32_t>> fields{{"s32", "attack", 4},
                                                                                  {"u8", "flag:1", 1},
                                                                                  {"dummy8", "pad[7]", 7},
                                                                                  {"fixstr", "text", 144},
                                                                                  {"f32", "life", 4}};
    const std::size_t record_size = wide ? 0xD0 : 0xB0;
    std::string bytes(wide ? 0x38 : 0x30, '\0');
    put<std::uint16_t>(bytes, 0x04, wide ? 0xFF : 0x30);
    put<std::uint16_t>(bytes, 0x06, 2);
    put(bytes, 0x08, static_cast<std::uint16_t>(fields.size()));
    bytes.replace(0x0C, 15, "BULLET_PARAM_ST");
    put<std::uint16_t>(bytes, 0x2E, wide ? 201 : 104);
    for (const auto& [type, name, size] : fields) {
        std::string record(record_size, '\0');
        record.replace(0x40, type.size(), type).replace(wide ? 0x90 : 0x8C, name.size(), name);
        put(record, 0x64, size);
        bytes += record;
    }
    put(bytes, 0, static_cast<std::uint32_t>(bytes.size()));
    return bytes;
}

/// A clip with a window of each kind, and the clip `clip + 1`, which takes its events from the first.
std::string tae(bool wide, std::int32_t id, DefId clip) {
    const std::vector<std::array<std::int32_t, 2>> events{{1, 0},   {0, 87},  {0, 4},   {2, 0},   {16, 0},
                                                          {66, 1},  {96, 1},  {224, 0}, {225, 9}, {226, 9},
                                                          {300, 4}, {304, 0}, {795, 1}};
    const std::size_t word = wide ? 8 : 4;
    std::string bytes = "TAE ";
    bytes.resize(0x60 + 4 * word);
    const auto reserve = [&](std::size_t size) {
        bytes.resize(bytes.size() + size);
        return bytes.size() - size;
    };
    const auto link = [&](std::size_t at, std::size_t size) {
        const std::size_t block = reserve(size);
        put(bytes, at, static_cast<std::uint32_t>(block));
        return block;
    };
    bytes[7] = wide ? 1 : 0;
    put<std::uint32_t>(bytes, 0x08, wide ? 0x1000C : 0x1000B);
    put(bytes, 0x50, std::array<std::int32_t, 3>{id, 2, 0x60});
    put(bytes, 0x60, clip);
    const std::size_t record = link(0x60 + word, 0x28);
    put(bytes, record + (wide ? 0x20 : 0), static_cast<std::uint32_t>(events.size()));
    link(record + 0x18, 2 * word);
    for (std::size_t entry = link(record + (wide ? 0 : 4), events.size() * 3 * word);
         const auto& [type, argument] : events) {
        put(bytes, link(entry, 4), 0.1F);
        put(bytes, link(entry + word, 4), 0.4F);
        const std::size_t body = link(entry + 2 * word, 2 * word + 16);
        put(bytes, body, type);
        put(bytes, body + 2 * word, argument);
        entry += 3 * word;
    }
    put(bytes, 0x60 + 2 * word, clip + 1);
    const std::size_t info = link(link(0x60 + 3 * word, 0x28) + 0x18, 2 * word);
    put(bytes, info, 1);
    put(bytes, link(info + word, word + 4) + word, clip);
    put(bytes, 0x0C, static_cast<std::uint32_t>(bytes.size()));
    return bytes;
}

std::string flver() {
    std::string bytes("FLVER\0L\0", 8);
    put(bytes, 0x08, std::array<std::uint32_t, 6>{0x20014, 0x184, 4, 2, 0, 1});
    put(bytes, 0x80 + 0x1C, std::int16_t{120});
    put(bytes, 0xC0, Vec3(0, -1, 0));
    put(bytes, 0xC0 + 0x1C, std::int16_t{100});
    put(bytes, 0x100 + 0x0C, 0x180);
    put(bytes, 0x180, std::array<std::uint32_t, 2>{'b', 0});
    return bytes;
}

/// A row that spells out every number and switch, so that the fuzzer need not guess their names.
template <class Def> std::string spelled_out(std::string_view header) {
    std::ostringstream text;
    text << "format = 1\n" << header << '\n' << std::boolalpha;
    for (const Field<Def>& field : fields<Def>()) {
        std::visit(
            [&]<class T>(const T& value) {
                if constexpr (std::is_arithmetic_v<T>) {
                    text << field.name << " = " << value << '\n';
                } else if constexpr (std::is_same_v<T, Choice>) {
                    text << field.name << " = \"" << field.choices[value.index] << "\"\n";
                }
            },
            field.get(Def{}));
    }
    return text.str();
}

} // namespace

std::string stored(const std::string& name) {
    return must(formats::read_file(path_of(name)));
}

Files archives() {
    const std::vector<File> members{bullets(0), {"Bullet.paramdef", binary_definition(false)}};
    return {bnd3(members), bnd4({bullets(2)}), dcx(bnd3(members)), dcx(bnd4({bullets(3)}), "ZSTD"),
            bnd4({{"inner.bnd", bnd3({{"Bullet.param.dcx", dcx(bullet_table())}})}})};
}

Files params() {
    Files files;
    for (std::size_t game = 0; game < 4; ++game) {
        files.push_back(bullets(game).bytes);
        for (const char* name :
             {"AtkParam_Pc", "Magic", "EquipParamGoods", "BehaviorParam", "NpcThinkParam"}) {
            files.push_back(table(name, game, {{1, {}}, {2, {}}}).bytes);
        }
    }
    return files;
}

Files regulations() {
    const auto one = [](std::string_view name, DefId id, const Values& values) {
        return table(name, 2, {{id, values}});
    };
    const Values attack{{"Hit0_DmyPoly1", 120}, {"Hit0_DmyPoly2", 100},     {"atkPhys", 50},
                        {"spEffect0", 1},       {"atkPhysCorrection", 100}, {"dmgLevel", 1}};
    return {
        bnd4({one("CharaInitParam", 1,
                  {{"equip_Wep_Right", 101}, {"equip_Armor", 1}, {"equip_Spell_01", 1}, {"baseVit", 10}}),
              one("NpcParam", 1, {{"Hp", 300}, {"stamina", 50}, {"hitRadius", 0.4}, {"spEffectId0", 1}}),
              one("EquipParamWeapon", 100, {{"atkBasePhysics", 90}, {"equipModelId", 1}}),
              one("EquipParamProtector", 1, {}), table("ReinforceParamWeapon", 2, {{0, {}}, {1, {}}}),
              one("AttackElementCorrectParam", 0, {{"enabled", 3}}),
              one("CalcCorrectGraph", 0,
                  {{"stageMaxVal1", 9}, {"stageMaxVal2", 20}, {"stageMaxVal3", 40}, {"stageMaxVal4", 99}}),
              one("BehaviorParam_PC", 100'000'000, {{"refId", 1}}),
              one("BehaviorParam", 200'000'000, {{"refId", 1}}), one("AtkParam_Pc", 1, attack),
              one("AtkParam_Npc", 1, attack), one("KnockBackParam", 0, {}), one("ToughnessParam", 1, {}),
              one("SpEffectParam", 1, {{"conditionHp", -1}, {"conditionMaxHp", -1}}),
              one("Magic", 1, {{"refCategory1", 1}, {"refId1", 1}}), bullets(2)})};
}

Files definitions() {
    return {binary_definition(false), binary_definition(true),
            xml_def("BULLET_PARAM_ST", {"s32 attack = -1", R"(u16 a:3" FirstVersion="1)", "s16 b:13",
                                        "s8 c[2]", R"(f64 old" RemovedVersion="9)", "fixstrW text[8]",
                                        "f64 wide", "dummy8 pad[124]", "f32 life"}),
            "1 Dart\r\n2\tSecond dart\n",
            R"({"Name": "Bullet", "Entries": [{"ID": 1, "Entries": ["Dart"]}, {"ID": 2, "Entries": []}]})"};
}

Files animations() {
    return {tae(true, 2'000, 30'000), tae(false, 2'000, 3'000), tae(true, 200'000, 3'000), flver()};
}

Files gltf_models() {
    const std::string text = stored("model.gltf");
    // The same with its buffer in a chunk: two times, then six keys.
    std::string json = text.substr(0, text.find(", \"uri\"")) + "}]}";
    json.resize((json.size() + 3) / 4 * 4, ' ');
    std::string buffer;
    put(buffer, 0, std::array<float, 26>{0, 1, 0, 0, 0, 1, 0, 1, 0, 0, 1, 1, 1, 1});
    std::string glb = "glTF";
    append32(glb, 2);
    append32(glb, 28 + json.size() + buffer.size());
    append32(glb, json.size());
    glb += "JSON" + json;
    append32(glb, buffer.size());
    return {text, glb + std::string("BIN\0", 4) + buffer};
}

Tags tags() {
    SystemTag system;
    system.root.reference(0x38, "pphy", "physics").constants(0x50, {1});
    system.type.u16(0x54, 1).constants(0x5C, {1, 1, 1});
    system.type_state.floats(0x54, {2, 20}).constants(0xB4, {1, 1, 1});
    system.particle_state.reference(0x30, "bitm", "bitmap")
        .reference(0x84, "pphy", "physics")
        .reference(0x104, "bitm", "bitmap")
        .floats(0x28, {0.1F, 0.2F})
        .floats(0x50, {1, 9, 1, 2})
        .floats(0x80, {1});
    const Struct part = Struct(104).reference(0x18, "pctl", "system").floats(0x40, {1, 2, 0.5F, 0, 1, 1, 1});
    const Struct event = Struct(68)
                             .floats(0x08, {0, 0.1F, 0.1F, 0.2F})
                             .block(0x2C, {part})
                             .block(0x38, {Struct(232).reference(0x54, "part", "spark")});
    return {Struct(64).block(0x28, {Struct(32).text(0, "tip")}).block(0x34, {event, event}).tag("effe", 4),
            system.bytes(), Struct(64).u32(0, 6).floats(0x20, {1, 1, 1, 0.5F, 0.5F}).tag("pphy", 1),
            bitmap_tag(11, 2, 2, std::string(16, 'x'))};
}

Files tags_and_images() {
    const auto [effect, system, physics, bitmap] = tags();
    Files files{effect, system, physics, bitmap,
                must(formats::read_file(RIPOSTE_SOURCE_DIR "/content/effects/streak.png"))};
    for (const int format : {0, 3, 6, 9, 14, 15, 16}) {
        files.push_back(bitmap_tag(format, 5, 3, std::string(32, 'x')));
    }
    return files;
}

Files csv_files() {
    std::vector<Problem> warnings;
    return {"ID,Name,life,numShoot,isPenetrate,\n1,Dart,1.5,2,1,\n3,New,2,1,0,\n",
            "\xEF\xBB\xBF"
            "My edits;;\r\n\r\nRow ID;Row Name;LIFE;isPenetrate\r\n2;\"a;\"\"b\"\"\";1,5E+1;TRUE\r\n;;;\r\n",
            "ID\tName\tdist\tsfxId_Bullet\n1\t'=A1\t1 000.5\t-1\n4\tagain\t\t7\n",
            must(formats::convert(must(stack({bullets(0)})), {.file_name = "Bullet.csv"}, warnings))
                .files.front()
                .bytes};
}

Files patterns() {
    return {stored("patterns.toml"), stored("paths.toml"), "2 * t * cos(7 * x) - -sin(pi / t) ^ 2",
            "mod(exp(t), tau) + pow(min(t, 1e3), max(sign(t), floor(.5))) ** abs(log(sqrt(tan(t))))"};
}

Files content_files() {
    Files files{stored("fighters.toml"), stored("bullets.toml"), stored("effects.toml"),
                spelled_out<Rules>("[rules]")};
    const Content none;
    for_each_table(none, [&]<class Def>(std::string_view name, const std::vector<Def>& /*rows*/) {
        if (name != "skeleton") { // It has no numbers of its own.
            files.push_back(spelled_out<Def>("[[" + std::string(name) + "]]\nname = \"row\""));
        }
    });
    return files;
}

const Catalog& catalog() {
    static const Catalog all = must(
        formats::load_catalog({path_of("fighters.toml"), path_of("bullets.toml"), path_of("patterns.toml"),
                               path_of("paths.toml"), path_of("effects.toml")}));
    return all;
}

Files snapshots() {
    World world = make_world(catalog());
    const std::vector<BodyId> fighters = populate(world);
    Files files;
    for (const int steps : {0, 2, 4, 24}) {
        play(world, fighters, steps);
        Snapshot snapshot;
        world.save(snapshot);
        files.emplace_back(reinterpret_cast<const char*>(snapshot.bytes.data()), snapshot.bytes.size());
    }
    return files;
}

} // namespace riposte::fuzz::seeds
