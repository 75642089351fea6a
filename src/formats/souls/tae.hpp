#pragma once

#include "formats/bytes.hpp"
#include "formats/souls/layout.hpp"

#include <riposte/ids.hpp>

#include <optional>
#include <span>
#include <vector>

namespace riposte::formats::souls {

/// A TAE file: the timelines of some of a character's clips, without their motion.
struct Tae {
    /// The types of event whose arguments are known. A file holds many others.
    enum Type : std::int32_t {
        flag = 0,
        attack = 1,
        bullet = 2,
        common_behavior = 5,
        blend = 16,
        hold_effect = 66,
        hold_own_effect = 67,
        visual = 96,
        floor_visual = 112,
        sound = 128,
        placed_sound = 129,
        turn_speed = 224,
        stamina_regeneration = 225,
        knockback_share = 226,
        ragdoll = 228,
        early_flag = 300,
        throw_damage = 304,
        hold_shared_effect = 401,
        toughness = 795
    };
    struct Event {
        Type type = flag;
        float start = 0.0F; ///< Seconds, as stored.
        float end = 0.0F;
        std::string_view arguments; ///< Their length is not stored, so this runs to the end of the file.
    };
    struct Clip {
        DefId id = no_def;
        std::vector<Event> events; ///< In the file's order, which is not that of time.
        /// The clip whose events are used in place of these: its file's number * 1,000,000 + its id.
        std::optional<std::int32_t> same_as;
    };
    struct Argument {
        Type type;
        std::string_view name;
        Slot slot;
        bool in_ds1 = true;
    };

    Bytes file;
    bool is_ds3 = false;
    /// 2023 for the player's a23.tae, and 202080 for the enemy's c2080.tae.
    std::int32_t id = 0;
    std::vector<Clip> clips;

    /// Null if there is none.
    [[nodiscard]] const Clip* clip(DefId clip_id) const;
    /// The known arguments of an event, in the order of their offsets.
    [[nodiscard]] std::vector<Argument> arguments(Type type) const;
    /// Zero if this game's event has no such argument.
    [[nodiscard]] double argument(const Event& event, std::string_view name) const;
};

/// "attack", or "event 605" for a type that is not known.
std::string event_name(Tae::Type type);

bool is_tae(std::string_view file);
Result<Tae> read_tae(const Bytes& file);

} // namespace riposte::formats::souls
