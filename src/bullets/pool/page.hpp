#pragma once

#include "base/columns.hpp"
#include "bullets/pool/kind.hpp"

#include <riposte/bullets.hpp>

#include <memory>

namespace riposte {

inline constexpr std::uint32_t page_size = BulletBatch::most;

/// Where a bullet lies: its page's index times `page_size`, plus its lane. It changes as others end.
using Place = std::uint32_t;

/// Who fired a bullet. Its descendants inherit this.
struct Allegiance {
    BodyId owner;
    CastId cast{};
    std::uint32_t mask = all_layers;
    float power = 1.0F;
    Team team = 0;
    Side side = Side::player;
    std::uint8_t is_ghost = 0; ///< The host has turned its collision off. This alone is not inherited.
};

[[nodiscard]] inline bool passes(const Allegiance& allegiance, DefId area, const BulletFilter& filter) {
    return (filter.cast == CastId{} || filter.cast == allegiance.cast) &&
           (!filter.owner || filter.owner == allegiance.owner) &&
           (filter.area == no_def || filter.area == area) &&
           filter.team.value_or(allegiance.team) == allegiance.team;
}

/// What no flight or hit reads. A plain bullet with no area needs none until it is changed; see
/// `Pool::marks`.
struct Marks {
    std::uint32_t generation = 0; ///< Of the bullet that they are for.
    Vec3 origin{0.0F};
    DefId area = no_def;
    std::uint32_t changed_groups = 0; ///< Where it differs from its definition; see `Playfield::group_bit`.
};

/// In place of a body: the target is a point. No body has an even generation.
inline constexpr BodyId point_target{0, 2};

/// What a bullet is after.
struct Goal {
    BodyId body;
    Vec3 point{0.0F}; ///< If the body is `point_target`.
};

/// What a bullet's id leads to. Ids are scattered, so this is kept small enough to stay in the cache.
struct Whereabouts {
    std::uint32_t generation = 0;
    Place place = 0;
};

/// When a bullet must next be checked against the level, and how; see look_ahead.hpp. It is packed into a
/// word with the tick on top, so ticks are compared by the sign of the words' difference.
struct Alarm {
    static constexpr int tick_shift = 4;
    static constexpr std::uint32_t most_waits = 3;

    std::uint32_t tick;
    std::uint32_t horizon; ///< How far it will look ahead, from 0 to 3.
    std::uint32_t waits;   ///< For how many ticks it is just swept before it looks ahead again.

    [[nodiscard]] std::uint32_t packed() const { return (tick << tick_shift) | (horizon << 2U) | waits; }
    [[nodiscard]] static Alarm unpacked(std::uint32_t word) {
        return {word >> tick_shift, (word >> 2U) & 3U, word & 3U};
    }
};

/// Stands for `unlimited` in the state, which holds only real numbers.
inline constexpr float boundless = 1.0e14F;

inline constexpr std::int32_t no_stat = -1;

/// State that no kernel reads.
struct Rare {
    Vec3 facing{0.0F}; ///< The launch direction without its pitch, which a vertical flight cannot tell.
    BodyId carrier;
    Vec3 seat{0.0F}; ///< In the carrier's frame. With no carrier: how far its spawn point moves in this step.
    Vec3 last_seat{0.0F};        ///< In the world, after the last step.
    std::uint32_t list = 0;      ///< Names its shared hit list.
    std::uint32_t next_drop = 0; ///< An age.
    std::int32_t stat = no_stat;
    std::uint32_t is_grounded = 0;
};

/// The further columns of a page whose kind is not plain.
struct Extras {
    template <class T> using Of = Column<T, page_size>;

    PointColumns<page_size> heading{};    ///< At launch.
    PointColumns<page_size> aim_offset{}; ///< From its target, or from the origin for a `point_target`.
    Of<std::uint32_t> since{};            ///< The tick at which its phase began.
    Of<std::uint32_t> target_index{};
    Of<std::uint32_t> target_generation{};
    Of<float> homing_stopped{}; ///< One once it has, if that is for good.
    Of<float> ticks_past_range{};
    Of<float> radius{};
    Of<std::uint32_t> life{};
    Of<Rare> rare{};

    // The tube that was swept ahead of it; see look_ahead.hpp.
    PointColumns<page_size> bend{};      ///< The change of its step in the last tick.
    PointColumns<page_size> tube_end{};  ///< Where it should be when it wakes.
    PointColumns<page_size> tube_step{}; ///< How far it should go in each tick.
    Of<float> tube_radius{};
};

/// How a bullet of a pattern waits.
struct Wait {
    Vec3 aimed{0.0F};  ///< The line of aim that its heading rests on, if it is to aim anew at its launch.
    Vec3 offset{0.0F}; ///< From where it aims to itself.
    CastId anchor{};   ///< The spawn point that it goes along with.
    DefId pattern = no_def;
    std::uint32_t launch_age = 0;
};

/// The state of a `Script` that no kernel reads. Whatever indexes a list is checked against it when read.
struct Notes {
    enum class Search : std::uint32_t { to_come, found, over };

    Wait wait;
    std::uint32_t bounces = 0; ///< Of a laser: the surfaces that its beam has come to.
    Search search = Search::to_come;
    std::uint32_t stop = 0; ///< Which member it homes on, or how many it has visited.
    std::uint32_t rule = 0;
    std::uint32_t rule_since = 0; ///< An age.
    std::uint32_t met = 0;        ///< A bit for each of the rule's conditions.
    std::array<std::uint16_t, TriggerRule::most_counted_loops> passes{};
};

/// The columns of a page whose bullets wait, follow curves, change their scale or have rules.
struct Script {
    template <class T> using Of = Column<T, page_size>;

    // Its own velocity, without what an equation or a path makes of it, if its kind `keeps_heading`.
    PointColumns<page_size> ahead{};
    Of<float> speed{};
    Of<float> pace{};  ///< Multiplies its speed curve.
    Of<float> size{};  ///< Multiplies its scale curve.
    Of<float> scale{}; ///< That product.
    Of<float> owed{};  ///< The share of the last step that a bounce cut off.
    Of<float> along{}; ///< Its path.
    PointColumns<page_size> on_path{};
    Of<std::uint32_t> phase_lasts{}; ///< Ticks.
    Of<std::uint32_t> rule_due{};    ///< The age at which its rule must next be looked at.
    Of<Notes> notes{};
};

/// Bullets of one kind, as columns. The live ones fill the first lanes.
struct Page {
    template <class T> using Of = Column<T, page_size>;

    /// The positions at even and at odd ticks: a step writes one from the other, and both are there to draw.
    std::array<PointColumns<page_size>, 2> positions{};
    PointColumns<page_size> velocity{};
    Of<std::uint32_t> born{};  ///< A tick.
    Of<std::uint32_t> alarm{}; ///< See `Alarm`.
    Of<std::uint32_t> slot{};  ///< The index of its id.
    /// Metres flown. A straight flight leaves it alone, and adds speed times age when asked.
    Of<float> path{};
    Of<Allegiance> allegiance{};

    const Kind* kind = nullptr;
    std::unique_ptr<Extras> extras;
    std::unique_ptr<Script> script;
    std::uint64_t serial = 0; ///< Higher in each later page of a group.
    Place first_place = 0;
    std::uint32_t count = 0;
    std::uint32_t row = 0;                             ///< Among the pages that one thread is working on.
    std::array<std::uint64_t, page_size / 64> ended{}; ///< Lanes to clear away at the end of this step.

    [[nodiscard]] PointColumns<page_size>& at(std::uint32_t tick) { return positions[tick % 2]; }
    [[nodiscard]] const PointColumns<page_size>& at(std::uint32_t tick) const { return positions[tick % 2]; }
};

template <class Visit, class... Points>
void for_each_axis(Visit& visit, const std::array<const char*, 3>& names, Points&... points) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        visit(names[axis], points[axis]...);
    }
}

/// Calls `visit(name, column...)` with the same column of each page, if all have it: for those that decide
/// the game.
template <class Visit, class... Pages> void for_each_state_column(Visit visit, Page& page, Pages&... others) {
    for_each_axis(visit, {"velocity.x", "velocity.y", "velocity.z"}, page.velocity, others.velocity...);
    for_each_axis(visit, {"even_position.x", "even_position.y", "even_position.z"}, page.positions[0],
                  others.positions[0]...);
    for_each_axis(visit, {"odd_position.x", "odd_position.y", "odd_position.z"}, page.positions[1],
                  others.positions[1]...);
    visit("born", page.born, others.born...);
    visit("slot", page.slot, others.slot...);
    visit("path", page.path, others.path...);
    visit("allegiance", page.allegiance, others.allegiance...);
    if ((page.extras && ... && others.extras)) {
        for_each_axis(visit, {"heading.x", "heading.y", "heading.z"}, page.extras->heading,
                      others.extras->heading...);
        for_each_axis(visit, {"aim_offset.x", "aim_offset.y", "aim_offset.z"}, page.extras->aim_offset,
                      others.extras->aim_offset...);
        visit("since", page.extras->since, others.extras->since...);
        visit("target_index", page.extras->target_index, others.extras->target_index...);
        visit("target_generation", page.extras->target_generation, others.extras->target_generation...);
        visit("homing_stopped", page.extras->homing_stopped, others.extras->homing_stopped...);
        visit("ticks_past_range", page.extras->ticks_past_range, others.extras->ticks_past_range...);
        visit("radius", page.extras->radius, others.extras->radius...);
        visit("life", page.extras->life, others.extras->life...);
        visit("rare", page.extras->rare, others.extras->rare...);
    }
    if ((page.script && ... && others.script)) {
        for_each_axis(visit, {"ahead.x", "ahead.y", "ahead.z"}, page.script->ahead, others.script->ahead...);
        for_each_axis(visit, {"on_path.x", "on_path.y", "on_path.z"}, page.script->on_path,
                      others.script->on_path...);
        visit("speed", page.script->speed, others.script->speed...);
        visit("pace", page.script->pace, others.script->pace...);
        visit("size", page.script->size, others.script->size...);
        visit("scale", page.script->scale, others.script->scale...);
        visit("owed", page.script->owed, others.script->owed...);
        visit("along", page.script->along, others.script->along...);
        visit("phase_lasts", page.script->phase_lasts, others.script->phase_lasts...);
        visit("rule_due", page.script->rule_due, others.script->rule_due...);
        visit("notes", page.script->notes, others.script->notes...);
    }
}

/// Likewise for the columns that only save work.
template <class Visit, class... Pages> void for_each_cache_column(Visit visit, Page& page, Pages&... others) {
    visit("alarm", page.alarm, others.alarm...);
    if ((page.extras && ... && others.extras)) {
        for_each_axis(visit, {"tube_end.x", "tube_end.y", "tube_end.z"}, page.extras->tube_end,
                      others.extras->tube_end...);
        for_each_axis(visit, {"tube_step.x", "tube_step.y", "tube_step.z"}, page.extras->tube_step,
                      others.extras->tube_step...);
        visit("tube_radius", page.extras->tube_radius, others.extras->tube_radius...);
    }
}

} // namespace riposte
