#pragma once

// What changed rows do in play: both sides are fired on the range, and their frame data is worked out.

#include "fight/cast.hpp"
#include "range/range.hpp"
#include "review/changes.hpp"

namespace riposte::cli::review {

struct Measure {
    std::string_view key;
    std::string_view label;
    std::string_view unit;
    std::array<std::optional<double>, 2> values; ///< Before and after. Empty: it never happens.
    std::string move;                            ///< Of a weapon or a fighter.

    /// By more than the two decimals that are printed.
    [[nodiscard]] bool differs() const;
};

using Runs = std::array<std::optional<Run>, 2>;

/// One shot on both sides. A side that lacks it has no order.
struct Trial {
    std::array<std::optional<Order>, 2> orders;
    RangeSettings settings; ///< With the dummy's place and the trigger's time that the hits were counted at.
    std::size_t seeds = 1;  ///< A shot with chance in it is fired with several, and the measures are means.

    [[nodiscard]] Result<Runs> fire(const std::array<Catalog, 2>& catalogs) const;
};

/// Rows that play alike, such as a spell and its bullet.
struct Effect {
    std::vector<RowName> rows;
    std::optional<RowName> because; ///< The nearest changed row, unless it is among `rows`.
    std::optional<Trial> trial;     ///< None in melee.
    std::vector<Measure> measures;

    [[nodiscard]] bool differs() const;
};

struct PlaySettings {
    RangeSettings range;
    std::string defender;
    std::size_t most = 100; ///< Shots, and weapons.
    std::string subject;    ///< Only the rows of this id or name.
};

struct Play {
    std::vector<Effect> effects;
    std::size_t left_out = 0; ///< By `PlaySettings::most`.
    std::string defender;
    std::vector<std::string> notes;
};

/// What is compared.
struct Contest {
    const Editions& editions;
    std::array<Catalog, 2> catalogs;
    /// Each row that leads to a changed one, with the nearest such.
    std::map<RowId, RowId> affected;
    std::vector<Link> links;        ///< Of both sides.
    std::vector<Link> game_weapons; ///< From the first behaviour of a block, and sorted.

    [[nodiscard]] static Contest of(const Editions& editions, std::array<Catalog, 2> catalogs,
                                    std::span<const RowId> changed);
    [[nodiscard]] RowName name(RowId row) const;
    /// The game's weapons that have the behaviour's block, or one of the next `blocks - 1`.
    [[nodiscard]] std::span<const Link> weapons_with(DefId behavior, DefId blocks = 1) const;
};

[[nodiscard]] Result<Play> play_out(const Contest& contest, const PlaySettings& settings);

// The two halves of it. `victims` are casts of the defender alone.
[[nodiscard]] Result<> compare_shots(const Contest& contest, const PlaySettings& settings,
                                     const std::array<Cast, 2>& victims, Play& play);
void compare_melee(const Contest& contest, const PlaySettings& settings,
                   const std::array<formats::Sources, 2>& over_pack, Play& play);

/// Whether the row has that id or name. An empty one is any row's.
[[nodiscard]] bool is_called(const RowName& row, std::string_view id_or_name);

/// An SVG of the paths of both sides, one over the other.
[[nodiscard]] Result<std::string> draw_overlay(const Contest& contest, const Effect& effect);

} // namespace riposte::cli::review
