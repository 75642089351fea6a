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

    struct Fighter {
        std::string name;
        std::string kind;
        std::string weapon;
        Vec3 position{0.0F};
        Vec3 facing{0.0F, 0.0F, 1.0F};
        std::int32_t team = 0;
        bool locks_on = true;
        Script does = Script::idle;
        std::string opponent;
        std::vector<Step> input;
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
        Vec3 position{0.0F, 1.4F, 0.0F};
        Vec3 direction{0.0F, 0.0F, 1.0F};
        std::string target;
        std::int32_t team = 0;
        float at = 0.0F;
        float interval = 1.0F;
        std::int32_t shots = 1;
        float hold = 0.0F;
    };

    std::vector<std::string> sources;
    float seconds = 60.0F;
    float rate = 60.0F;
    std::int32_t seed = 0;
    bool ground = true;
    std::vector<Block> block;
    std::vector<Fighter> fighter;
    std::vector<Body> body;
    std::vector<Emitter> emitter;

    /// "file:line" of each key that was read, by paths such as "fighter[1].kind".
    std::map<std::string, std::string> places;

    /// Where a field of an item stands, or else the item. Empty in a scene that was made in code.
    [[nodiscard]] std::string place(std::string_view list, std::size_t index, std::string_view field) const;
};

/// Checks every key, type and range, and that names are unique and targets exist. Items without a name get
/// one. `sources` become paths from the working folder.
[[nodiscard]] Result<Scene> read_scene(const std::filesystem::path& file);

} // namespace riposte::formats

template <> std::span<const riposte::Field<riposte::formats::Scene>> riposte::fields();
