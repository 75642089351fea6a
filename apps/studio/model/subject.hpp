#pragma once

// What the viewport plays. Whatever it is, it becomes a scene.

#include "fight/fight.hpp"
#include "model/document.hpp"

namespace riposte::studio {

struct Subject {
    enum class Kind : std::uint8_t { shot, effect, move, duel, scene, arena };

    Kind kind = Kind::shot;
    RowKey row;       ///< Of a move, its set.
    std::string name; ///< Of a move. Of a scene, its path or else its name.

    bool operator==(const Subject&) const = default;
};

/// What shows a row at work: itself, or the nearest row that leads to it and can be played.
[[nodiscard]] std::optional<Subject> subject_for(const Tables& tables, RowKey row);
/// The row that is worth editing first: of a spell its bullet, and of a move its clip.
[[nodiscard]] RowKey heart_of(const Tables& tables, const Subject& subject);
[[nodiscard]] std::string title_of(const Document& document, const Subject& subject);
[[nodiscard]] Subject subject_of(const SceneFile& file);
/// Null unless the subject is one of the document's scenes.
[[nodiscard]] const SceneFile* scene_of(const Document& document, const Subject& subject);

enum class Floor : std::uint8_t { ground, water, swamp, none };
enum class Foe : std::uint8_t { idle, guard, attack, parry, hollows, boss, knight };

/// What surrounds the subject.
struct Setup {
    Floor floor = Floor::ground;
    std::optional<float> wall; ///< How far ahead.
    std::optional<RowKey> target =
        RowKey{"fighter", id_from_name("knight")}; ///< With no table, a plain dummy.
    Vec3 target_at{0.0F, 0.0F, 10.0F};
    formats::Script target_does = formats::Script::idle;
    float hold = 0.0F;
    bool attached = false; ///< Of an effect.

    RowKey player{"fighter", id_from_name("knight")};
    Foe foe = Foe::attack;
    std::vector<RowKey> spells{{"spell", id_from_name("Wisp Dart")},
                               {"spell", id_from_name("Shard Fan")},
                               {"spell", id_from_name("Fireball")},
                               {"spell", id_from_name("Storm Javelin")}};

    bool operator==(const Setup&) const = default;
};

struct Staging {
    formats::Scene scene;
    cli::Cast cast;
    std::optional<EffectStart> effect;
};

/// `inspected` is checked along with the rest, so that no edit goes unchecked. It may import a game's rows.
[[nodiscard]] Result<Staging> stage(Document& document, const Subject& subject, const Setup& setup,
                                    RowKey inspected);

} // namespace riposte::studio
