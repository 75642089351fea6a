#pragma once

#include "formats/souls/flver.hpp"
#include "formats/souls/timelines.hpp"

#include <riposte/content.hpp>

#include <functional>
#include <set>

namespace riposte::formats::souls {

/// Gives a game's fighters and weapons the bodies, move sets and motion of the built-in pack. The sets are
/// copied, and the copies get the game's judges and, where TAE files have them, its timelines.
class Mannequin {
public:
    /// Copies go to `made`, and what a user should know of them to `notes`.
    Mannequin(const Content& pack, const TimelineReader& timelines, Regulation& regulation, Content& made,
              std::vector<std::string>& notes);

    /// `model` may be null.
    void dress(const StoredRow& row, const Flver* model, WeaponDef& weapon);
    void dress_player(FighterDef& fighter);
    /// `weapon` has only the row's values so far.
    void dress_npc(const StoredRow& row, WeaponDef weapon, FighterDef& fighter);

private:
    /// What the game has for one move.
    struct Part {
        std::int32_t judge = -1;
        std::optional<Timeline> timeline;
    };
    /// One user of copied sets: a kind of weapon, the player's body or an NPC.
    struct Casting {
        std::string name;
        Side side = Side::player;
        std::function<Part(const MoveSetDef&, const Move&)> part_of;
    };

    Ref copy_set(const Ref& set, const Casting& casting);
    void add_own_bounce(const std::vector<const MoveSetDef*>& sets, const Casting& casting, MoveSetDef& copy);
    void recast(const MoveSetDef& set, Move& move, const Casting& casting, const std::string& set_name);
    [[nodiscard]] Casting player_casting(std::string name, std::vector<const Tae*> files) const;
    [[nodiscard]] std::vector<const MoveSetDef*> with_bases(const Ref& set) const;
    [[nodiscard]] Ref charge_status() const;
    [[nodiscard]] std::vector<Part> npc_attacks(const StoredRow& row, const Tae* file) const;
    bool take_body(std::string_view name, FighterDef& fighter);
    Ref stand_in_points(const WeaponDef& lender);
    void report(const std::string& place, const std::vector<Ref>& sets, const std::string& wanted_file);
    void note(std::string text);

    const Content& pack_;
    const TimelineReader& timelines_;
    Regulation& regulation_;
    Content& made_;
    std::vector<std::string>& notes_;
    Casting body_;
    std::map<std::string, std::size_t> copies_; ///< Indices into `made_.move_sets`.
    std::set<const WeaponDef*> lenders_;
    std::set<std::string> noted_;
    std::map<std::string, std::string> origins_; ///< The TAE file of each copied clip that has one.
};

} // namespace riposte::formats::souls
