#pragma once

// A scene: who stands where, and what they do. Units, ranges and help stand in the field tables.

#include <riposte/fields.hpp>
#include <riposte/mesh.hpp>

#include <array>
#include <filesystem>
#include <map>

namespace riposte::formats {

/// What a fighter does by itself.
enum class Script : std::uint8_t { idle, guard, attack, parry, dodge, r1, r2, charged, fight };
inline constexpr auto script_names = std::to_array<std::string_view>(
    {"idle", "guard", "attack", "parry", "dodge", "r1", "r2", "charged", "fight"});

/// Names of tables' rows are plain text here, because a game's rows are imported only once they are wanted.
struct Scene {
    /// A box of the level.
    struct Block {
        Vec3 centre{0.0F};
        Vec3 size{1.0F};
        Quat rotation{1.0F, 0.0F, 0.0F, 0.0F};
        Material material;
    };

    /// While it lasts, it takes the place of the fighter's script.
    struct Step {
        float at = 0.0F;
        float hold = 0.0F;
        Button button = Button::none;
        Vec3 stick{0.0F};
        std::int32_t spell = 0;
    };

    /// An `Input` as it was recorded. It holds until the next.
    struct Control {
        std::int32_t tick = 0;
        Vec3 stick{0.0F};
        std::int32_t held = 0;
        std::int32_t pressed = 0;
        std::int32_t target = -1;
        std::int32_t spell = 0;

        bool operator==(const Control&) const = default;
    };

    struct Fighter {
        std::string name;
        std::string kind;
        std::string weapon;
        std::string moves;
        std::vector<std::string> spells;
        Vec3 position{0.0F};
        Vec3 facing{0.0F, 0.0F, 1.0F};
        std::int32_t team = 0;
        bool locks_on = true;
        Script does = Script::idle;
        std::string opponent;
        std::vector<Step> input;
        std::vector<Control> controls;
    };

    struct Body {
        std::string name;
        Vec3 position{0.0F};
        Vec3 velocity{0.0F};
        float radius = 0.4F;
        float height = 1.8F;
        std::int32_t team = 0;
        bool is_object = false;
    };

    struct Emitter {
        std::string name;
        std::string bullet;
        std::string pattern;
        Vec3 position{0.0F, 1.4F, 0.0F};
        Vec3 direction{0.0F, 0.0F, 1.0F};
        std::string owner;
        std::string target;
        Side side = Side::player;
        std::int32_t team = 0;
        float at = 0.0F;
        float interval = 1.0F;
        std::int32_t shots = 1;
        float hold = 0.0F;
    };

    /// With a hash, the scene is a replay: it runs for all its `seconds`, and should end on that hash.
    struct Replay {
        std::string hash;
        std::string edits;
    };

    std::vector<std::string> sources;
    float seconds = 60.0F;
    float rate = 60.0F;
    std::int32_t seed = 0;
    std::int32_t capacity = 1'000'000;
    bool planar = false;
    bool ground = true;
    Liquid liquid = Liquid::none;
    std::vector<Block> block;
    std::vector<Fighter> fighter;
    std::vector<Body> body;
    std::vector<Emitter> emitter;
    Replay replay;

    /// "file:line" of each key that was read, by paths such as "fighter[1].kind".
    std::map<std::string, std::string> places;

    /// Where a field of an item stands, or else the item. Empty in a scene that was made in code.
    [[nodiscard]] std::string place(std::string_view list, std::size_t index, std::string_view field) const;
};

/// Checks every key, type and range, and that names are unique and targets exist. Items without a name get
/// one. `sources` become paths from the working folder.
[[nodiscard]] Result<Scene> read_scene(const std::filesystem::path& file);
/// The same from bytes. `file` names them in messages, and is where `sources` start from.
[[nodiscard]] Result<Scene> parse_scene(std::string_view bytes, const std::filesystem::path& file);
/// The text that `parse_scene` takes back exactly, if it is given the same `file`.
[[nodiscard]] Result<std::string> write_scene(Scene scene, const std::filesystem::path& file);

} // namespace riposte::formats

template <> std::span<const riposte::Field<riposte::formats::Scene>> riposte::fields();
