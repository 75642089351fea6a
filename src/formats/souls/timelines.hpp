#pragma once

#include "formats/souls/melee_rows.hpp"
#include "formats/souls/tae.hpp"

namespace riposte::formats::souls {

/// A clip, in the file that holds its events.
struct Timeline {
    const Tae* file = nullptr;
    const Tae::Clip* clip = nullptr;
};

/// Finds clips among TAE files, and turns their events into windows.
class TimelineReader {
public:
    /// Of files with one id, the last counts.
    TimelineReader(const std::vector<const Tae*>& files, Regulation& regulation, const Rules& rules);

    /// The player's file a23 is 23. Null if it was not given.
    [[nodiscard]] const Tae* player_file(std::int32_t number) const;
    /// An enemy's file c2080 is 2080.
    [[nodiscard]] const Tae* enemy_file(std::int32_t number) const;
    /// Follows a clip that takes its events from another. Nothing if that ends nowhere or goes in a circle.
    [[nodiscard]] std::optional<Timeline> find(const Tae& file, DefId clip) const;

    /// A clip with no name and no poses. `charge` takes the place of the game's status for a held heavy
    /// attack.
    [[nodiscard]] ClipDef read(const Timeline& timeline, Side side, const Ref& charge) const;

private:
    [[nodiscard]] std::optional<Window> window_of(const Tae& file, const Tae::Event& event, Side side,
                                                  const Ref& charge) const;
    [[nodiscard]] std::optional<Window> status_window(DefId id, const Ref& charge) const;
    [[nodiscard]] std::optional<Window> toughness_window(DefId id, bool by_weapon) const;

    std::map<std::int64_t, const Tae*> files_;
    Regulation& regulation_;
    const Rules& rules_;
};

} // namespace riposte::formats::souls
