#include "formats/souls/mannequin.hpp"

#include <riposte/limits.hpp>

#include <fmt/format.h>

namespace riposte::formats::souls {
namespace {

/// A move of the built-in pack, and what stands for it in the games.
struct KnownMove {
    std::string_view name;
    DefId clip;
    DefId ds1_clip;
    std::int32_t judge;
    std::int32_t two_handed_judge;
};

constexpr auto known_moves = std::to_array<KnownMove>({
    {"light 1", 30'000, 3'000, 0, 200},
    {"light 2", 30'010, 3'001, 10, 210},
    {"light 3", 30'020, 3'002, 20, 220},
    {"heavy 1", 30'320, no_def, 105, 305},
    {"heavy 1 release", 30'321, 3'300, 100, 300},
    {"heavy 2", 30'340, no_def, 115, 315},
    {"heavy 2 release", 30'341, 3'310, 110, 310},
    {"running attack", 30'500, 3'500, 520, 530},
    {"rolling attack", 30'900, 3'900, 540, 580},
    {"jumping attack", 30'600, 3'600, 30, 230},
    {"plunge", no_def, no_def, 40, 240}, // It lasts as long as the fall.
    {"plunge landing", 30'810, 3'810, 50, 250},
    {"kick", 30'100, no_def, 410, 420},
    {"riposte", 30'201, no_def, 510, 510},
    {"backstab", 30'400, no_def, 500, 500},
    {"parry", 32'100, no_def, 450, 450},
    {"roll", 27'110, no_def, -1, -1},
    {"backstep", 27'000, no_def, -1, -1},
});
constexpr KnownMove wall_bounce{"", 30'150, no_def, -1, -1};
constexpr DefId two_handed_step = 4'000;
constexpr DefId ds1_two_handed_step = 1'000;
constexpr DefId first_enemy_attack = 3'000;
constexpr DefId enemy_death = 10'000;

template <class Def> const Def* find_row(const std::vector<Def>& rows, const Ref& ref) {
    const auto found = std::ranges::find_if(rows, [&](const Def& row) {
        return ref.id != no_def ? row.id == ref.id : !ref.name.empty() && same_name(row.name, ref.name);
    });
    return found != rows.end() ? &*found : nullptr;
}

template <class Def> std::string label_of(const Def& row) {
    return row.name.empty() ? std::to_string(row.id) : row.name;
}

bool takes_judge(const Window& window) {
    return window.type == WindowType::attack || window.type == WindowType::critical ||
           window.type == WindowType::parry;
}

bool strikes(const ClipDef* clip) {
    return clip != nullptr && std::ranges::any_of(clip->windows, takes_judge);
}

bool answers(const MoveSetDef& set, const Move& move, Reaction reaction) {
    return std::ranges::any_of(set.answers, [&](const Answer& answer) {
        return answer.to == reaction && same_name(answer.move, move.name);
    });
}

std::string file_name(const Tae& file) {
    return file.id >= 200'000 ? fmt::format("c{:04}", file.id - 200'000)
                              : fmt::format("a{:02}", file.id - 2'000);
}

/// From the end of the last strike to when the fighter may walk away.
std::pair<float, float> recovery_of(const ClipDef& clip) {
    const float duration = duration_of(clip, nullptr);
    std::pair span(0.0F, duration);
    for (const Window& window : clip.windows) {
        if (window.type == WindowType::attack || window.type == WindowType::critical) {
            span.first = std::max(span.first, std::min(window.end, duration));
        } else if (window.type == WindowType::cancel &&
                   (window.allows == Act::move || window.allows == Act::any)) {
            span.second = std::min(span.second, window.start);
        }
    }
    return span;
}

/// A game's clip goes on long after its move is over. Stretched over all that, a roll would crawl, so the
/// motion is given a still tail that makes it recover when the real clip does.
ClipDef with_tail(ClipDef motion, const ClipDef& real) {
    const auto [struck, recovered] = recovery_of(motion);
    const auto [really_struck, really_recovered] = recovery_of(real);
    if (recovered > struck && really_recovered > really_struck) {
        const float pace = (recovered - struck) / (really_recovered - really_struck);
        motion.duration =
            std::min(std::max(struck + (real.duration - really_struck) * pace, duration_of(motion, nullptr)),
                     limits::clip_seconds);
    }
    return motion;
}

Vec3 farthest_point(const WeaponDef& weapon) {
    Vec3 farthest(0.0F);
    for (const WeaponPoint& point : weapon.points) {
        farthest = length(point.position) > length(farthest) ? point.position : farthest;
    }
    return farthest;
}

/// The built-in weapon that moves most like a row of EquipParamWeapon.
std::string_view kind_of(const StoredRow& row) {
    constexpr std::array long_and_heavy{25, 26, 29, 32, 35, 36, 38};
    constexpr double catalysts = 8;
    constexpr double shields = 12;
    if (row["weaponCategory"] == shields) {
        return "shield";
    }
    if (row["weaponCategory"] == catalysts) {
        return "staff";
    }
    return std::ranges::count(long_and_heavy, row.whole("wepmotionCategory")) != 0 ? "greatsword" : "sword";
}

} // namespace

Mannequin::Mannequin(const Content& pack, const TimelineReader& timelines, Regulation& regulation,
                     Content& made, std::vector<std::string>& notes)
    : pack_(pack), timelines_(timelines), regulation_(regulation), made_(made), notes_(notes),
      body_(player_casting("player", {timelines.player_file(0)})) {}

Mannequin::Casting Mannequin::player_casting(std::string name, std::vector<const Tae*> files) const {
    std::erase(files, nullptr);
    const auto part_of = [&timelines = timelines_, files](const MoveSetDef& set, const Move& move) -> Part {
        const auto is_two_handed = [&](const KnownMove& known) {
            return same_name(move.name, fmt::format("two-handed {}", known.name));
        };
        const auto* known = std::ranges::find_if(known_moves, [&](const KnownMove& one) {
            return same_name(move.name, one.name) || is_two_handed(one);
        });
        if (known == known_moves.end() && !answers(set, move, Reaction::wall)) {
            return {};
        }
        known = known != known_moves.end() ? known : &wall_bounce;
        const bool two_handed = is_two_handed(*known);
        Part part{two_handed ? known->two_handed_judge : known->judge};
        for (const Tae* file : files) {
            const DefId clip = file->is_ds3 ? known->clip : known->ds1_clip;
            const DefId step = file->is_ds3 ? two_handed_step : ds1_two_handed_step;
            if (clip != no_def && !part.timeline) {
                part.timeline = timelines.find(*file, clip + (two_handed ? step : 0));
            }
        }
        return part;
    };
    return {std::move(name), Side::player, part_of};
}

std::vector<const MoveSetDef*> Mannequin::with_bases(const Ref& set) const {
    std::vector<const MoveSetDef*> chain;
    for (const MoveSetDef* next = find_row(pack_.move_sets, set);
         next != nullptr && std::ranges::count(chain, next) == 0;
         next = find_row(pack_.move_sets, next->base)) {
        chain.push_back(next);
    }
    return chain;
}

Ref Mannequin::charge_status() const {
    for (const MoveSetDef& set : pack_.move_sets) {
        for (const Transition& transition : set.transitions) {
            if (transition.release != Button::none && transition.status) {
                return transition.status;
            }
        }
    }
    return {};
}

void Mannequin::recast(const MoveSetDef& set, Move& move, const Casting& casting,
                       const std::string& set_name) {
    const ClipDef* built_in = find_row(pack_.clips, move.clip);
    const Part part = built_in != nullptr ? casting.part_of(set, move) : Part{};
    ClipDef clip = part.timeline ? timelines_.read(*part.timeline, casting.side, charge_status()) : ClipDef{};
    const std::string name = fmt::format("{} of {}", move.name, set_name);
    if (clip.duration > 0.0F && strikes(&clip) == strikes(built_in)) {
        const ClipDef* lender = find_row(pack_.clips, built_in->poses_from);
        ClipDef& motion = made_.clips.emplace_back(with_tail(lender != nullptr ? *lender : *built_in, clip));
        motion.id = no_def;
        motion.name = "motion for " + name;
        clip.poses_from = motion.name;
        origins_[name] = file_name(*part.timeline->file);
    } else if (part.judge >= 0 && strikes(built_in)) {
        clip = *built_in;
        for (Window& window : clip.windows) {
            window.judge = takes_judge(window) ? part.judge : window.judge;
        }
    } else {
        return;
    }
    move.stamina = strikes(&clip) ? 0.0F : move.stamina; // Its behaviour has the cost.
    move.clip = name;
    clip.id = no_def;
    clip.name = name;
    made_.clips.push_back(std::move(clip));
}

/// The pack has one bounce off a wall for all weapons, and the game one for each.
void Mannequin::add_own_bounce(const std::vector<const MoveSetDef*>& sets, const Casting& casting,
                               MoveSetDef& copy) {
    for (const MoveSetDef* set : sets) {
        for (Move move : set->moves) {
            const auto is_it = [&](const Move& own) { return same_name(own.name, move.name); };
            if (answers(*set, move, Reaction::wall) && casting.part_of(*set, move).timeline &&
                std::ranges::none_of(copy.moves, is_it)) {
                recast(*set, move, casting, copy.name);
                copy.moves.push_back(std::move(move));
            }
        }
    }
}

Ref Mannequin::copy_set(const Ref& set, const Casting& casting) {
    const FighterDef* knight = find_row(pack_.fighters, "knight");
    const std::vector<const MoveSetDef*> shared = with_bases(knight != nullptr ? knight->moves : Ref{});
    const std::vector<const MoveSetDef*> chain = with_bases(set);
    Ref base;
    for (auto next = chain.rbegin(); next != chain.rend(); ++next) {
        const MoveSetDef& original = **next;
        const bool is_shared = casting.side == Side::player && std::ranges::count(shared, &original) != 0;
        const Casting& user = is_shared ? body_ : casting;
        const std::string name = fmt::format("{} ({})", label_of(original), user.name);
        if (copies_.emplace(name, made_.move_sets.size()).second) {
            MoveSetDef copy{no_def, name, base, original.moves, original.transitions, original.answers};
            for (Move& move : copy.moves) {
                recast(original, move, user, name);
            }
            if (!is_shared && casting.side == Side::player) {
                add_own_bounce(chain, casting, copy);
            }
            made_.move_sets.push_back(std::move(copy));
        }
        base = name;
    }
    return base;
}

Ref Mannequin::stand_in_points(const WeaponDef& lender) {
    const std::string name = label_of(lender) + " with numbered points";
    if (lenders_.insert(&lender).second) {
        const Vec3 tip = farthest_point(lender);
        WeaponDef& weapon = made_.weapons.emplace_back(WeaponDef{.name = name, .points = lender.points});
        weapon.points.insert(weapon.points.end(),
                             {{"120", Vec3(0.0F)}, {"110", tip * 0.5F}, {"100", tip}, {"130", tip}});
    }
    return name;
}

void Mannequin::dress(const StoredRow& row, const Flver* model, WeaponDef& weapon) {
    if (model != nullptr) {
        weapon.points = model->weapon_points();
    }
    const WeaponDef* lender = find_row(pack_.weapons, std::string(kind_of(row)));
    lender = lender != nullptr ? lender : find_row(pack_.weapons, "sword");
    if (lender == nullptr) {
        return;
    }
    const std::int32_t category = row.whole("wepmotionCategory");
    const std::int32_t special = pack_.rules.weapon_overrides_clips ? row.whole("spAtkCategory") : 0;
    const Tae* overrides = special > 0 ? timelines_.player_file(special) : nullptr;
    const Casting casting = player_casting(
        fmt::format("a{}{}", category, overrides != nullptr ? "+" + file_name(*overrides) : ""),
        {overrides, timelines_.player_file(category), timelines_.player_file(0)});
    weapon.moves = copy_set(lender->moves, casting);
    weapon.left_moves = copy_set(lender->left_moves, casting);
    weapon.points_from = stand_in_points(*lender);
    report(row_place("weapon", weapon), {weapon.moves, weapon.left_moves}, fmt::format("a{}.tae", category));
}

bool Mannequin::take_body(std::string_view name, FighterDef& fighter) {
    const FighterDef* body = find_row(pack_.fighters, std::string(name));
    if (body == nullptr) {
        note(fmt::format(
            "no source has the fighter '{}' of the built-in pack, so the game's have numbers but no body",
            name));
        return false;
    }
    fighter.skeleton = body->skeleton;
    fighter.moves = body->moves;
    fighter.opponent = body->opponent;
    fighter.right.socket = body->right.socket;
    fighter.left.socket = body->left.socket;
    fighter.scale = std::clamp(body->scale * fighter.height / body->height, 0.1F, 100.0F);
    return true;
}

void Mannequin::dress_player(FighterDef& fighter) {
    if (take_body("knight", fighter)) {
        fighter.moves = copy_set(fighter.moves, body_);
        report("the player's body", {fighter.moves}, "a00.tae");
    }
}

std::vector<Mannequin::Part> Mannequin::npc_attacks(const StoredRow& row, const Tae* file) const {
    // An enemy's attacks count up in tens, and the further blows of one attack in ones.
    std::vector<Part> parts;
    const std::int32_t block = behavior_block(Side::npc, row.whole("behaviorVariationId"));
    for (std::int32_t judge = 0; judge < judges_in_block; judge += 10) {
        const auto behavior = regulation_.row("BehaviorParam", block + judge);
        const auto attack = behavior && (*behavior)["refType"] == 0
                                ? regulation_.row("AtkParam_Npc", behavior->whole("refId"))
                                : std::nullopt;
        if (attack && (attack->game & ds3_melee) != 0 && (*attack)["Hit0_Radius"] > 0 &&
            !attack->ids("atkPhys").empty()) {
            parts.push_back({judge});
        }
    }
    std::size_t count = 0;
    for (DefId clip = first_enemy_attack; file != nullptr && clip < first_enemy_attack + 100; ++clip) {
        const std::optional<Timeline> timeline = timelines_.find(*file, clip);
        if (timeline && std::ranges::count(timeline->clip->events, Tae::attack, &Tae::Event::type) != 0) {
            parts.resize(std::max(parts.size(), count + 1));
            parts[count++].timeline = timeline;
        }
    }
    parts.resize(count != 0 ? count : parts.size());
    return parts;
}

void Mannequin::dress_npc(const StoredRow& row, WeaponDef weapon, FighterDef& fighter) {
    const std::string kind = fighter.super_armour.amount > 0.0F ? "boss" : "hollow";
    if (!take_body(kind, fighter)) {
        return;
    }
    const std::int32_t character = row.whole("behaviorVariationId") / 10;
    const Tae* file = timelines_.enemy_file(character);
    const std::vector<Part> attacks = npc_attacks(row, file);
    std::size_t used = 0;
    const auto part_of = [&](const MoveSetDef& set, const Move& move) -> Part {
        if (file != nullptr && answers(set, move, Reaction::death)) {
            return {.timeline = timelines_.find(*file, enemy_death)};
        }
        const ClipDef* clip = find_row(pack_.clips, move.clip);
        const bool swings = std::ranges::count(clip->windows, WindowType::attack, &Window::type) != 0;
        return swings && !attacks.empty() ? attacks[used++ % attacks.size()] : Part{};
    };
    const Casting casting{fighter.name, Side::npc, part_of};
    if (const WeaponDef* lender = find_row(pack_.weapons, find_row(pack_.fighters, kind)->right.weapon)) {
        weapon.moves = copy_set(lender->moves, casting);
        weapon.points = lender->points;
        weapon.points_from = lender->points_from;
    }
    fighter.moves = copy_set(fighter.moves, casting);
    weapon.id = no_def;
    weapon.name = fighter.name;
    fighter.right.weapon = weapon.name;
    report(casting.name, {weapon.moves, fighter.moves}, fmt::format("c{:04}.tae", character));
    if (attacks.empty()) {
        note(fmt::format("{} has no melee attack in the regulation, and strikes as the built-in {}",
                         casting.name, kind));
    }
    made_.weapons.push_back(std::move(weapon));
}

void Mannequin::report(const std::string& place, const std::vector<Ref>& sets,
                       const std::string& wanted_file) {
    std::set<std::string> clips;
    std::set<std::string> files;
    for (const Ref& ref : sets) {
        for (std::string name = ref.name; !name.empty();) {
            const MoveSetDef& set = made_.move_sets[copies_.at(name)];
            const bool is_the_bodys = sets.size() > 1 && name.ends_with(fmt::format("({})", body_.name));
            for (const Move& move : set.moves) {
                if (const auto origin = origins_.find(move.clip.name);
                    origin != origins_.end() && !is_the_bodys) {
                    clips.insert(origin->first);
                    files.insert(origin->second);
                }
            }
            name = set.base.name;
        }
    }
    if (clips.empty()) {
        note(fmt::format(
            "{} plays the built-in timelines with the regulation's numbers; give {} for the game's", place,
            wanted_file));
        return;
    }
    note(
        fmt::format("{} plays the game's timelines from {} in {} of its moves, and built-in ones in the rest",
                    place, fmt::join(files, " and "), clips.size()));
    note("the game's timelines play on the built-in mannequin, with each swing retimed to strike within the "
         "real window");
}

void Mannequin::note(std::string text) {
    if (noted_.insert(text).second) {
        notes_.push_back(std::move(text));
    }
}

} // namespace riposte::formats::souls
