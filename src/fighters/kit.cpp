#include "fighters/kit.hpp"

#include "content/melee_checks.hpp"
#include "content/repertoire.hpp"

namespace riposte {
namespace {

constexpr Acts acts_of(Act act) {
    if (act == Act::any) {
        return every_act;
    }
    unsigned acts = 0;
    for (auto each = static_cast<unsigned>(Act::light); each <= static_cast<unsigned>(Act::other); ++each) {
        acts |= lets(act, static_cast<Act>(each)) ? 1U << each : 0U;
    }
    return static_cast<Acts>(acts);
}

Acts gate_of(const Transition& transition) {
    static_assert(static_cast<int>(Gate::light) == static_cast<int>(Act::light) &&
                  static_cast<int>(Gate::other) == static_cast<int>(Act::other));
    if (transition.gate != Gate::usual) {
        return transition.gate == Gate::none ? Acts{0} : acts_of(static_cast<Act>(transition.gate));
    }
    const Button button = transition.press != Button::none ? transition.press : transition.hold;
    return button == Button::none && transition.release != Button::none ? Acts{0} : riposte::acts_of(button);
}

/// The windows in which a clip strikes, earliest first. Those that overlap count as one.
std::vector<std::pair<float, float>> strikes_of(const ClipDef& clip, float duration) {
    std::vector<std::pair<float, float>> all;
    for (const Window& window : clip.windows) {
        if (window.type <= WindowType::cast && window.start <= duration) {
            all.emplace_back(window.start, std::min(window.end, duration));
        }
    }
    std::ranges::sort(all);
    std::vector<std::pair<float, float>> apart;
    for (const auto& [start, end] : all) {
        if (apart.empty() || start > apart.back().second) {
            apart.emplace_back(start, end);
        }
        apart.back().second = std::max(apart.back().second, end);
    }
    return apart;
}

/// Rounds times to steps. It forgives half a millisecond, so that 0.467 s is frame 14 of 30 a second.
class Steps {
public:
    explicit Steps(const Clock& clock) : rate_(clock.rate()), slack_(std::min(0.0005 * rate_, 0.25)) {}

    [[nodiscard]] std::uint32_t from(float time) const {
        return static_cast<std::uint32_t>(std::ceil((time * rate_) - slack_) + 0.0);
    }
    [[nodiscard]] std::uint32_t containing(float time) const {
        return static_cast<std::uint32_t>((time * rate_) + slack_);
    }

private:
    double rate_;
    double slack_;
};

Angle turn_in_a_step(float rate, const Clock& clock) {
    return Angle::degrees(std::min(rate * clock.dt(), 180.0F));
}

TimedWindow timed(const WindowData& data, const Anatomy& anatomy, Hand hand, const Clock& clock) {
    const Window& window = *data.window;
    const Steps steps(clock);
    TimedWindow ready{.first = window.type == WindowType::attack ? steps.containing(window.start)
                                                                 : steps.from(window.start),
                      .type = window.type,
                      .is_conditional = window.state > 0,
                      .acts = acts_of(window.allows),
                      .value = window.value / 100.0F,
                      .turn = turn_in_a_step(window.value, clock),
                      .data = data};
    ready.last = std::max(steps.from(data.end), ready.first + 1);
    if (!window.point.empty()) {
        ready.point = *anatomy.point(window.point, hand);
    }
    if (data.attack != nullptr && window.type == WindowType::attack) {
        ready.shapes = *anatomy.shapes(*data.attack, hand);
    } else if (data.attack != nullptr && window.type == WindowType::guard) {
        ready.value *= 1.0F + (data.attack->guard_bonus / 100.0F);
    }
    return ready;
}

/// Where rounding has put a cancel into the step of an earlier window, that window gets its step first.
void let_earlier_windows_open(TimedWindow& cancel, std::span<const TimedWindow> all) {
    for (const TimedWindow& other : all) {
        if (other.type != WindowType::cancel && other.type != WindowType::buffer &&
            other.data.window->start < cancel.data.window->start) {
            cancel.first = std::max(cancel.first, other.first + 1);
        }
    }
    cancel.last = std::max(cancel.last, cancel.first + 1);
}

TimedMove timed(const MoveData& data, const FighterDef& fighter, const Anatomy& anatomy, Rig& rig,
                const Stage& stage) {
    const float dt = stage.clock.dt();
    TimedMove move{.def = data.move,
                   .clip = data.clip,
                   .id = id_from_name(data.move->name),
                   .hand = hand_of(*data.move, fighter),
                   .length = std::max(Steps(stage.clock).from(data.duration), 1U),
                   .blend_step = dt / std::max(data.clip->blend_in, dt),
                   .body = {stage.catalog, rig, *data.clip}};
    if (const auto* legs = stage.catalog.row<ClipDef>(data.move->legs.id)) {
        move.legs = {stage.catalog, rig, *legs};
    }
    for (const WindowData& window : data.windows) {
        move.windows.push_back(timed(window, anatomy, move.hand, stage.clock));
        move.length = std::max(move.length, move.windows.back().last);
    }
    for (TimedWindow& window : move.windows) {
        if (window.type == WindowType::cancel) {
            let_earlier_windows_open(window, move.windows);
        }
        window.last = window.data.end >= data.duration ? move.length : window.last;
    }
    const auto root_at = [&](std::uint32_t tick) {
        return move.body.root(tick == move.length ? data.duration : static_cast<float>(tick) * dt);
    };
    for (std::uint32_t tick = 0; tick < move.length; ++tick) {
        move.root_steps.push_back(root_at(tick + 1) - root_at(tick));
        move.has_root_motion = move.has_root_motion || move.root_steps.back() != Vec3(0.0F);
    }
    return move;
}

float least_stamina(const Transition& transition, const MoveData& to) {
    // A second's worth, or a spent sprinter would start and stop on every other tick.
    if (const float asked = std::max(transition.min_stamina, to.move->stamina_per_second); asked > 0.0F) {
        return asked;
    }
    const bool costs = to.stamina > 0.0F || std::ranges::any_of(to.windows, [](const WindowData& data) {
                           return data.window->type == WindowType::cast;
                       });
    return costs && transition.release == Button::none ? std::numeric_limits<float>::min() : -unlimited;
}

void add_exits(TimedMove& move, std::span<const Repertoire::Link> links, const Repertoire& all, float load) {
    for (const auto& [transition, to] : links) {
        if (load >= transition->min_load) {
            move.exits.push_back({transition->press, bit(transition->hold), bit(transition->release),
                                  gate_of(*transition), least_stamina(*transition, all.moves[to]), to,
                                  transition});
            move.first_exit_without_press += transition->press != Button::none ? 1 : 0;
        }
    }
}

Reaction milder_than(Reaction reaction) {
    switch (reaction) {
    case Reaction::middle:
    case Reaction::large:
    case Reaction::guard_middle:
    case Reaction::guard_large:
        return static_cast<Reaction>(static_cast<int>(reaction) - 1);
    case Reaction::wall:
        return Reaction::flicked;
    case Reaction::none:
    case Reaction::small:
    case Reaction::guard_small:
    case Reaction::riposted:
    case Reaction::backstabbed:
    case Reaction::death:
        return Reaction::none;
    default:
        return Reaction::large;
    }
}

} // namespace

Acts acts_of(Button button) {
    constexpr std::array acts{Act::move, Act::light, Act::heavy, Act::guard, Act::left_hand, Act::dodge,
                              Act::move, Act::heavy, Act::light, Act::other, Act::cast,      Act::item};
    return acts_of(acts[static_cast<std::size_t>(button)]);
}

Playing::Playing(const Catalog& catalog, Rig& rig, const ClipDef& clip) {
    const auto* lender = catalog.row<ClipDef>(clip.poses_from.id);
    motion = &rig.motion(lender != nullptr ? *lender : clip);
    duration_ = duration_of(clip, lender);
    if (lender == nullptr) {
        return;
    }
    const auto own = strikes_of(clip, duration_);
    const auto lent = strikes_of(*lender, motion->duration);
    float lap_start = 0.0F;
    knots_.push_back({0.0F, 0.0F});
    for (std::size_t i = 0; i < own.size() && !lent.empty(); ++i) {
        lap_start += i > 0 && i % lent.size() == 0 ? motion->duration : 0.0F;
        knots_.push_back({own[i].first, lap_start + lent[i % lent.size()].first});
        knots_.push_back({own[i].second, lap_start + lent[i % lent.size()].second});
    }
    knots_.push_back({duration_, lap_start + motion->duration});
}

float Playing::stretched(float time) const {
    const auto to = std::ranges::find_if(knots_, [&](const Knot& knot) { return knot.time > time; });
    if (to == knots_.end()) {
        return knots_.back().played;
    }
    const Knot& from = *(to - 1);
    return from.played + ((to->played - from.played) * (time - from.time) / (to->time - from.time));
}

/// The laps that are over, and the time into the next. An end belongs to its own lap.
std::pair<float, float> Playing::lap_of(float played) const {
    if (played <= motion->duration) {
        return {0.0F, played};
    }
    const float laps = std::ceil((played / motion->duration) - 1.0e-4F) - 1.0F;
    return {laps, played - (laps * motion->duration)};
}

Vec3 Playing::root(float time) const {
    const auto [laps, rest] = lap_of(played(std::min(time, duration_)));
    const auto [frame, share] = motion->frame_at(rest);
    const std::vector<Vec3>& path = motion->root;
    return ((path.back() - path.front()) * laps) + path[frame] + ((path[frame + 1] - path[frame]) * share);
}

std::uint32_t Kit::answer(Reaction reaction, Bearing from) const {
    for (; reaction != Reaction::none; reaction = milder_than(reaction)) {
        std::uint32_t from_elsewhere = no_index;
        for (const auto& [answer, move] : answers) {
            if (answer->to == reaction && (answer->from == from || answer->from == Bearing::any)) {
                return move;
            }
            from_elsewhere = answer->to == reaction && from_elsewhere == no_index ? move : from_elsewhere;
        }
        if (from_elsewhere != no_index) {
            return from_elsewhere;
        }
    }
    return no_index;
}

Result<const Kit*> Kits::of(DefId fighter) {
    if (const auto found = kits_.find(fighter); found != kits_.end()) {
        return &found->second;
    }
    const auto* def = stage_.catalog.row<FighterDef>(fighter);
    if (def == nullptr) {
        return fail("fighter", "the catalog has no fighter " + std::to_string(fighter),
                    "look its id up with Catalog::find");
    }
    return check_fighter(stage_.catalog, *def).map([&]() -> const Kit* {
        return &kits_.emplace(fighter, build(*def)).first->second;
    });
}

Kit Kits::build(const FighterDef& fighter) {
    const Catalog& catalog = stage_.catalog;
    const SkeletonDef& skeleton = *catalog.row<SkeletonDef>(fighter.skeleton.id);
    Rig& rig = rigs_.try_emplace({skeleton.id, fighter.scale}, skeleton, fighter.scale).first->second;
    const Repertoire all = *Repertoire::of(catalog, fighter);
    Kit kit{.constitution = {catalog, fighter},
            .rig = &rig,
            .idle = all.idle,
            .turn = turn_in_a_step(fighter.turn_rate, stage_.clock)};
    const Anatomy anatomy(catalog, fighter, skeleton);
    for (const Hand hand : {Hand::right, Hand::left}) {
        kit.grips[static_cast<std::size_t>(hand)] = {
            anatomy.socket(held_in(hand, fighter).socket).value_or(Mount{}), anatomy.points(hand)};
    }
    for (std::size_t i = 0; i < all.moves.size(); ++i) {
        TimedMove& move = kit.moves.emplace_back(timed(all.moves[i], fighter, anatomy, rig, stage_));
        move.next = all.next[i];
        add_exits(move, all.links[i], all, kit.constitution.stats.load);
        for (const Exit& exit : move.exits) {
            kit.pressable |= bit(exit.press);
        }
    }
    for (const auto& [answer, move] : all.answers) {
        kit.answers.emplace_back(answer, move);
    }
    return kit;
}

} // namespace riposte
