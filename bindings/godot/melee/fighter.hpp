#pragma once

// RiposteFighter3D. The private part says which file has what.

#include "melee/puppet.hpp"
#include "nodes/member.hpp"

#include <riposte/world.hpp>

namespace riposte::godot {

class FighterNode : public Member {
public:
    FighterNode() : Member(false) {}
    static void declare(const Space& space);

    void notify(int what) override;
    void on_joined() override { take_edit(); }
    BodyId body() override;
    void before_step() override;
    void on_strike(const StrikeEvent& strike, Signals& signals) override;
    void on_fighter_event(const FighterEvent& event, Signals& signals) override;
    void after_step(Signals& signals) override;
    void draw(float blend) override;
    void withdraw() override;
    Variant save() override;
    void restore(const Variant& saved) override;

private:
    /// Where a step left it. All but `place` are in the fighter's frame.
    struct Stance {
        Pose place;
        std::vector<Pose> bones;
        std::array<Pose, 2> grips;
    };

    // fighter.cpp: its life in the world, and its looks.
    void notice_catalog();
    void enter();
    void start_afresh();
    void take_opponent();
    void take_looks() { looks_are_stale_ = true; }
    void take_edit();
    [[nodiscard]] const FighterDef& definition();
    [[nodiscard]] Anatomy anatomy();
    void update_looks();
    [[nodiscard]] Variant find_skeleton() const;
    [[nodiscard]] Pose node_pose() const;
    void notice_move();
    void teleport();
    void record(bool jumped);
    void place_node(const Pose& pose);

    // fighter_script.cpp: what scripts call and hear.
    static void declare_input(Class<FighterNode>& type);
    static void declare_state(Class<FighterNode>& type);
    static void declare_signals(Class<FighterNode>& type);
    /// Refuses if the fighter could not enter it.
    [[nodiscard]] World& live_world();
    [[nodiscard]] FighterState state() {
        const World& world = live_world();
        return *world.fighter(id_);
    }
    [[nodiscard]] const Figure& figure();
    void press(const std::string& button);
    void hold(const std::string& button, bool is_down);
    void set_stick(Vec3 stick);
    void set_spell(std::uint32_t spell) { input_.spell = spell; }
    void lock_on(const Variant& node);
    [[nodiscard]] Variant target();
    [[nodiscard]] Variant nearest_enemy(float range);
    [[nodiscard]] std::string move() { return std::string(state().move); }
    [[nodiscard]] bool is_in(const std::string& window);
    [[nodiscard]] Variant whole_state();
    void add_status(const Variant& status);
    void remove_status(const Variant& status);
    [[nodiscard]] bool has_status(const Variant& status);
    [[nodiscard]] Variant bone_transform(const std::string& bone);
    [[nodiscard]] std::vector<Vec3> weapon_points(bool left_hand) {
        return figure().points[left_hand ? 1 : 0];
    }
    [[nodiscard]] Variant create_skeleton();
    [[nodiscard]] std::string name_in(const FighterEvent& event) const;

    std::string kind_ = "knight";
    std::string opponent_;
    Team team_ = 0;
    std::uint32_t layers_ = 1;
    bool follows_node_ = false;
    bool follows_skeleton_ = false;
    bool shows_mannequin_ = true;
    Variant skeleton_path_ = Variant::make(type::path);
    Variant bone_names_ = Variant::make(type::dictionary);
    Variant right_hand_path_ = Variant::make(type::path);
    Variant left_hand_path_ = Variant::make(type::path);

    BodyId id_;
    Input input_;
    Variant target_;
    std::uint32_t bakes_ = 0;  ///< Of the library, when it last looked.
    bool was_refused_ = false; ///< It says why once, and waits for a change.
    bool is_edited_ = false;
    Vitals vitals_told_;

    bool looks_are_stale_ = true;
    bool lends_poses_ = false;
    std::optional<Anatomy> anatomy_;
    std::optional<Puppet> puppet_;
    Variant mannequin_;
    std::array<Variant, 2> hands_;
    Figure figure_;
    Stance before_;
    Stance now_;
    Pose shown_;                   ///< What the node was last given, to tell when a script has moved it.
    Transform3 shown_frame_{1.0F}; ///< The same, as the node has it.
    std::array<float, 2> last_blends_{1.0F, 1.0F}; ///< Both are 1 unless it is shown between steps.
    std::vector<Pose> poses_;
};

} // namespace riposte::godot
