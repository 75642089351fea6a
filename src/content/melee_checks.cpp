#include "content/melee_checks.hpp"

#include "content/anatomy.hpp"
#include "content/lookup.hpp"
#include "content/names.hpp"
#include "content/repertoire.hpp"

#include <set>

namespace riposte {
namespace {

/// Names of one kind, to look up many times.
class Names {
public:
    explicit Names(std::string_view kind) : kind_(kind) {}

    /// False if it was there already.
    bool add(std::string_view name) {
        listed_.push_back(name);
        return folded_.insert(fold_name(name)).second;
    }
    [[nodiscard]] Result<> require(std::string_view name) const {
        if (folded_.contains(fold_name(name))) {
            return {};
        }
        return missing("", kind_, name, listed_);
    }

private:
    std::string_view kind_;
    std::vector<std::string_view> listed_;
    std::set<std::string> folded_;
};

/// Lists the problems, one for each place.
class Checker {
public:
    Checker(const Catalog& catalog, std::vector<Problem>& errors) : catalog_(catalog), errors_(errors) {}

    template <class Def> void check_rows(std::string_view table, const std::vector<Def>& rows) {
        for (const Def& row : rows) {
            row_ = row_place(table, row);
            check(row);
        }
    }

    void check_whole(const FighterDef& fighter) {
        row_ = row_place("fighter", fighter);
        const auto* skeleton = catalog_.row<SkeletonDef>(fighter.skeleton.id);
        const Result<Repertoire> all = Repertoire::of(catalog_, fighter);
        if (skeleton == nullptr) {
            refuse("skeleton", "it has none", "give it the name or the id of one");
        } else if (!all) {
            add(all.error());
        } else {
            check_fit(fighter, *skeleton, *all);
        }
    }

private:
    void add(Problem problem) {
        if (places_.insert(problem.place).second) {
            errors_.push_back(std::move(problem));
        }
    }
    void refuse(const std::string& field, std::string cause, std::string fix) {
        add({row_ + ", " + field, std::move(cause), std::move(fix)});
    }
    template <class T> void expect(const std::string& field, const Result<T>& result) {
        if (!result) {
            refuse(field, result.error().cause, result.error().fix);
        }
    }
    void expect_new(const std::string& field, Names& names, const std::string& name) {
        if (fold_name(name).empty()) {
            refuse(field, "it has no name", "give it one");
        } else if (!names.add(name)) {
            refuse(field, "the name '" + name + "' is used twice", "rename one");
        }
    }
    void expect_keys(const std::string& field, const std::vector<float>& times, std::size_t values) {
        if (values != times.size()) {
            refuse(field,
                   "it has " + std::to_string(values) + " keys for " + std::to_string(times.size()) +
                       " times",
                   "give one for each time");
        } else if (!std::ranges::is_sorted(times)) {
            refuse(field, "its times are out of order", "put the earliest first");
        }
    }

    void check(const CurveDef& curve) {
        if (!std::ranges::is_sorted(curve.points, {}, &CurvePoint::x)) {
            refuse("points", "they are out of order", "put the lowest x first");
        }
    }

    void check(const SkeletonDef& skeleton) {
        if (skeleton.bones.empty()) {
            refuse("bones", "it has none", "give it at least one");
        }
        Names bones("bone");
        for (std::size_t i = 0; i < skeleton.bones.size(); ++i) {
            const Bone& bone = skeleton.bones[i];
            if (!bone.parent.empty() && !bones.require(bone.parent)) {
                const bool is_later = index_of(skeleton.bones, bone.parent) < skeleton.bones.size();
                expect(item_place("bones", i) + ".parent",
                       is_later
                           ? fail("", "'" + bone.parent + "' does not come before it", "list parents first")
                           : bones.require(bone.parent));
            }
            expect_new(item_place("bones", i), bones, bone.name);
        }
        Names sockets("socket");
        for (std::size_t i = 0; i < skeleton.sockets.size(); ++i) {
            expect_new(item_place("sockets", i), sockets, skeleton.sockets[i].name);
            expect(item_place("sockets", i) + ".bone", bones.require(skeleton.sockets[i].bone));
        }
        for (std::size_t i = 0; i < skeleton.capsules.size(); ++i) {
            expect(item_place("capsules", i) + ".bone", bones.require(skeleton.capsules[i].bone));
        }
        if (!skeleton.upper_body.empty()) {
            expect("upper_body", bones.require(skeleton.upper_body));
        }
    }

    void check(const ClipDef& clip) {
        for (std::size_t i = 0; i < clip.windows.size(); ++i) {
            check(item_place("windows", i), clip.windows[i], clip);
        }
        for (std::size_t i = 0; i < clip.tracks.size(); ++i) {
            const Track& track = clip.tracks[i];
            if (!track.rotations.empty() || track.positions.empty()) {
                expect_keys(item_place("tracks", i) + ".rotations", track.times, track.rotations.size());
            }
            if (!track.positions.empty()) {
                expect_keys(item_place("tracks", i) + ".positions", track.times, track.positions.size());
            }
        }
        expect_keys("root.positions", clip.root.times, clip.root.positions.size());
        const auto* lender = catalog_.row<ClipDef>(clip.poses_from.id);
        if (lender != nullptr && lender->poses_from.id != no_def) {
            refuse("poses_from", row_place("clip", *lender) + " borrows its poses too",
                   "name the clip that has them");
        } else if (lender != nullptr && !clip.tracks.empty()) {
            refuse("poses_from", "the clip has tracks of its own", "keep one of the two");
        }
    }

    void check(const std::string& field, const Window& window, const ClipDef& clip) {
        if (window.end < window.start) {
            refuse(field,
                   "it ends at " + number_text(window.end) + " s, before it starts at " +
                       number_text(window.start) + " s",
                   "make its end later");
        } else if (clip.duration > 0.0F && window.start > clip.duration) {
            refuse(field, "it starts after the clip's end at " + number_text(clip.duration) + " s",
                   "give its times in seconds, or make the clip longer");
        }
    }

    void check(const MoveSetDef& set) {
        const std::vector<const MoveSetDef*> lineage = lineage_of(catalog_, set.id);
        if (lineage.back()->base.id == set.id) {
            refuse("base", "its bases lead back to it", "take one of them out");
        }
        if (lineage.size() > most_bases + 1) {
            refuse("base", "it has more than " + std::to_string(most_bases) + " bases", "join some of them");
            return;
        }
        Names moves("move");
        Names sources("move or group");
        for (const MoveSetDef* each : lineage) {
            for (const Move& move : each->moves) {
                moves.add(move.name);
                sources.add(move.name);
                sources.add(move.group.empty() ? move.name : move.group);
            }
        }
        Names own("move");
        for (std::size_t i = 0; i < set.moves.size(); ++i) {
            const Move& move = set.moves[i];
            expect_new(item_place("moves", i), own, move.name);
            expect(item_place("moves", i) + ".next",
                   moves.require(move.next.empty() ? move.name : move.next));
        }
        for (std::size_t i = 0; i < set.transitions.size(); ++i) {
            expect(item_place("transitions", i) + ".to", moves.require(set.transitions[i].to));
            for (const std::string& from : set.transitions[i].from) {
                expect(item_place("transitions", i) + ".from", sources.require(from));
            }
        }
        for (std::size_t i = 0; i < set.answers.size(); ++i) {
            expect(item_place("answers", i) + ".move", moves.require(set.answers[i].move));
        }
    }

    void check(const FighterDef& fighter) {
        for (const Hand hand : {Hand::right, Hand::left}) {
            const FighterDef::Held& held = held_in(hand, fighter);
            const auto* upgrades = catalog_.row<ReinforcementDef>(weapon_of(catalog_, held).reinforcement.id);
            const auto most = upgrades != nullptr ? std::ssize(upgrades->levels) - 1 : 0;
            if (held.level > 0 && held.level > most && held.weapon.id != no_def) {
                refuse(hand == Hand::right ? "right.level" : "left.level",
                       "its weapon has no level " + std::to_string(held.level),
                       "use at most " + std::to_string(std::max<std::ptrdiff_t>(most, 0)));
            }
        }
    }

    void check_fit(const FighterDef& fighter, const SkeletonDef& skeleton, const Repertoire& all) {
        const Anatomy anatomy(catalog_, fighter, skeleton);
        if (fighter.right.weapon.id != no_def) {
            expect("right.socket", anatomy.socket(fighter.right.socket));
        }
        if (fighter.left.weapon.id != no_def) {
            expect("left.socket", anatomy.socket(fighter.left.socket));
        }
        Names bones("bone");
        for (const Bone& bone : skeleton.bones) {
            bones.add(bone.name);
        }
        for (const MoveData& data : all.moves) {
            const std::string user = " for move '" + data.move->name + "' of " + row_;
            check_bones(user, *data.clip, bones);
            if (const auto* legs = catalog_.row<ClipDef>(data.move->legs.id)) {
                check_bones(user, *legs, bones);
                if (skeleton.upper_body.empty()) {
                    expect_for(user, row_place("skeleton", skeleton), "upper_body",
                               Result<>(fail("", "it has no upper body", "name the bone where that begins")));
                }
            }
            for (const WindowData& window : data.windows) {
                check_points(user, *data.clip, window, anatomy, hand_of(*data.move, fighter));
            }
        }
    }

    /// For a fault that lies in another row, and shows only with this fighter.
    template <class T>
    void expect_for(const std::string& user, const std::string& row, const std::string& field,
                    const Result<T>& result) {
        if (!result) {
            add({row + ", " + field, result.error().cause + user, result.error().fix});
        }
    }

    void check_bones(const std::string& user, const ClipDef& clip, const Names& bones) {
        const auto* lender = catalog_.row<ClipDef>(clip.poses_from.id);
        const ClipDef& poses = lender != nullptr ? *lender : clip;
        const std::string row = row_place("clip", poses);
        for (std::size_t i = 0; i < poses.tracks.size(); ++i) {
            if (const Result<> found = bones.require(poses.tracks[i].bone); !found) {
                expect_for(user, row, item_place("tracks", i) + ".bone", found);
            }
        }
        if (!poses.root.bone.empty()) {
            expect_for(user, row, "root.bone", bones.require(poses.root.bone));
        }
    }

    void check_points(const std::string& user, const ClipDef& clip, const WindowData& data,
                      const Anatomy& anatomy, Hand hand) {
        if (!data.window->point.empty()) {
            expect_for(user, row_place("clip", clip),
                       item_place("windows", data.window - clip.windows.data()) + ".point",
                       anatomy.point(data.window->point, hand));
        }
        if (data.window->type == WindowType::attack && data.attack != nullptr) {
            expect_for(user, row_place("attack", *data.attack), "shapes", anatomy.shapes(*data.attack, hand));
        }
    }

    const Catalog& catalog_;
    std::vector<Problem>& errors_;
    std::set<std::string> places_;
    std::string row_;
};

} // namespace

void check_melee(const Catalog& catalog, std::vector<Problem>& errors) {
    const Content& content = catalog.base();
    Checker checker(catalog, errors);
    checker.check_rows("curve", content.curves);
    checker.check_rows("skeleton", content.skeletons);
    checker.check_rows("clip", content.clips);
    checker.check_rows("move_set", content.move_sets);
    checker.check_rows("fighter", content.fighters);
    if (!errors.empty()) {
        return; // A fighter can be put together only from sound parts.
    }
    for (const FighterDef& fighter : content.fighters) {
        if (fighter.skeleton.id != no_def && !fighter.guesses_points) {
            checker.check_whole(fighter);
        }
    }
}

Result<> check_fighter(const Catalog& catalog, const FighterDef& fighter) {
    std::vector<Problem> errors;
    Checker(catalog, errors).check_whole(fighter);
    return errors.empty() ? Result<>() : tl::unexpected(errors.front());
}

} // namespace riposte
