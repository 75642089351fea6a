#pragma once

// The `moves` command: a fighter's frame data.

#include "fight/cast.hpp"

#include <riposte/frame_data.hpp>

namespace riposte::cli {

struct MovesOptions {
    formats::SourcePaths source;
    formats::Scene::Fighter attacker;
    formats::Scene::Fighter defender;
    bool json = false;
    std::filesystem::path picture;
};

[[nodiscard]] Result<> moves(const MovesOptions& options);

/// Tables and charts count in these.
inline constexpr float frames_a_second = 30.0F;

/// What the attacker's buttons can do to the defender.
struct MoveSheet {
    struct Line {
        MoveData data;
        const WindowData* active = nullptr; ///< Its first window that strikes or fires, or else that saves.
        std::optional<Matchup> matchup;     ///< Of that window's attack.

        /// The seconds from which it can be cut short by `act`.
        [[nodiscard]] float free_for(Act act) const;
    };

    Cast cast;
    std::vector<Line> lines;

    [[nodiscard]] std::string title() const;
    [[nodiscard]] std::string summary() const;
};

/// Of the cast's first fighter, against its second.
[[nodiscard]] Result<MoveSheet> move_sheet(const Cast& cast);

void print_moves_json(const MoveSheet& sheet);
[[nodiscard]] std::string draw_chart(const MoveSheet& sheet);

} // namespace riposte::cli
