#pragma once

// A fighter's definition, made ready for one world's tick rate.

#include "combat/combatant.hpp"
#include "content/anatomy.hpp"
#include "fighters/rig.hpp"

namespace riposte {

inline constexpr std::uint32_t no_index = ~0U;

/// A set of `Act`s.
using Acts = std::uint16_t;
inline constexpr Acts every_act = 0xFFFF;
[[nodiscard]] Acts acts_of(Button button);

[[nodiscard]] constexpr std::uint32_t bit(WindowType type) {
    return 1U << static_cast<unsigned>(type);
}

/// A motion, stretched to fit a clip.
class Playing {
public:
    const Motion* motion = nullptr;

    Playing() = default;
    Playing(const Catalog& catalog, Rig& rig, const ClipDef& clip);

    [[nodiscard]] float duration() const { return duration_; }
    /// How much of the motion has been played at a time of the clip. It may go round more than once.
    [[nodiscard]] float played(float time) const { return knots_.empty() ? time : stretched(time); }
    [[nodiscard]] float motion_time(float time) const {
        return knots_.empty() ? time : lap_of(stretched(time)).second;
    }
    [[nodiscard]] Vec3 root(float time) const;

private:
    struct Knot {
        float time;
        float played;
    };

    [[nodiscard]] float stretched(float time) const;
    [[nodiscard]] std::pair<float, float> lap_of(float played) const;

    std::vector<Knot> knots_;
    float duration_ = 0.0F;
};

/// A window is open in the steps of its move from `first` up to `last`, which is left out.
struct TimedWindow {
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    WindowType type = WindowType::attack;
    bool is_conditional = false;
    Acts acts = 0;
    float value = 0.0F; ///< As a rate, where the window's is a percentage.
    Angle turn;         ///< In a step.
    WindowData data;
    std::optional<Mount> point;
    std::vector<MountedShape> shapes;

    [[nodiscard]] bool spans(std::uint32_t tick) const { return tick >= first && tick < last; }
};

/// A transition, in the form that is quickest to refuse.
struct Exit {
    Button press = Button::none;
    Buttons down = 0;
    Buttons lifted = 0;
    Acts gate = 0; ///< Empty: always open.
    float least_stamina = -unlimited;
    std::uint32_t to = 0;
    const Transition* transition = nullptr;
};

struct TimedMove {
    const Move* def = nullptr;
    const ClipDef* clip = nullptr;
    DefId id = no_def;
    Hand hand = Hand::right;
    std::uint32_t length = 1; ///< In steps.
    std::uint32_t next = 0;
    float blend_step = 1.0F;
    bool has_root_motion = false;
    Playing body;
    Playing legs;
    std::vector<Vec3> root_steps;
    std::vector<TimedWindow> windows;
    std::vector<Exit> exits;
    std::size_t first_exit_without_press = 0;
};

struct Kit {
    struct Held {
        Mount mount;
        std::vector<WeaponPoint> points;
    };

    Constitution constitution;
    const Rig* rig = nullptr;
    std::array<Held, 2> grips{}; ///< By `Hand`.
    std::vector<TimedMove> moves;
    std::uint32_t idle = 0;
    Buttons pressable = 0; ///< Those whose press some transition wants.
    Angle turn;            ///< In a step.
    std::vector<std::pair<const Answer*, std::uint32_t>> answers;

    [[nodiscard]] const FighterDef& def() const { return *constitution.def; }
    /// The move that answers a reaction or the nearest milder one, or `no_index`.
    [[nodiscard]] std::uint32_t answer(Reaction reaction, Bearing from) const;
};

/// Builds kits on first use, and shares rigs among them.
class Kits {
public:
    explicit Kits(const Stage& stage) : stage_(stage) {}

    [[nodiscard]] Result<const Kit*> of(DefId fighter);
    void swap(Kits& other) noexcept {
        rigs_.swap(other.rigs_);
        kits_.swap(other.kits_);
    }

private:
    [[nodiscard]] Kit build(const FighterDef& fighter);

    const Stage& stage_;
    std::map<std::pair<DefId, float>, Rig> rigs_;
    std::map<DefId, Kit> kits_;
};

} // namespace riposte
