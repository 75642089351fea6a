#pragma once

#include "engine/classes.hpp"
#include "nodes/space.hpp"

#include <riposte/events.hpp>

#include <list>

namespace riposte::godot {

class WorldNode;

/// Signals that wait until a step is over. A handler may then do anything, even free the world.
class Signals {
public:
    void add(const Instance& sender, const Name& signal, std::initializer_list<Variant> arguments = {});
    void emit() const;

private:
    std::vector<Variant> values_;    ///< For each: the sender, the signal's name, and its arguments.
    std::vector<std::size_t> sizes_; ///< How many values each has.
};

/// A node that takes part in a world: the one that `world` names, or the nearest above it, or the first in
/// its viewport. Members are served in the order in which they joined.
class Member : public Instance {
public:
    explicit Member(bool planar) : planar_(planar) {}
    void notify(int what) override;

    /// Null until it has found one.
    [[nodiscard]] WorldNode* world_node() const { return world_; }
    /// The body that it stands for, which is made if need be. Hits on it name this node.
    [[nodiscard]] virtual BodyId body() { return {}; }

    // None of these may run a user's script, by a signal or otherwise.
    virtual void on_joined() {}
    /// Hands the node's state to the world.
    virtual void before_step() {}
    virtual void on_hit(const HitEvent& /*hit*/, Signals& /*signals*/) {}
    virtual void on_graze(const GrazeEvent& /*graze*/, Signals& /*signals*/) {}
    /// For the attacker and for the victim.
    virtual void on_strike(const StrikeEvent& /*strike*/, Signals& /*signals*/) {}
    virtual void on_fighter_event(const FighterEvent& /*event*/, Signals& /*signals*/) {}
    virtual void after_step(Signals& /*signals*/) {}
    /// On each frame. `blend` is how far to go from the last step but one to the last.
    virtual void draw(float /*blend*/) {}
    /// Takes what it made out of the world, which is still there, and forgets it.
    virtual void withdraw() {}
    /// What a snapshot must hold for it, such as ids. Only plain values.
    [[nodiscard]] virtual Variant save() { return {}; }
    /// Takes what `save` gave, or nil if it joined later. It claims its bodies again.
    virtual void restore(const Variant& /*saved*/) {}

protected:
    template <class T> static void declare(Class<T>& type, const Space& space) {
        type.property("world", &Member::world_path_, Hint::node(space.named("RiposteWorld")),
                      "Empty: the nearest world above this node, or else the first in its viewport.",
                      &T::rejoin);
    }
    /// Refuses if it is in no world.
    [[nodiscard]] WorldNode& joined();
    /// The node's global transform.
    [[nodiscard]] Transform3 frame() const;
    /// Refuses because the world did not take that.
    [[noreturn]] void refuse_place() const;
    /// The node at a path, or nil.
    [[nodiscard]] Variant node_at(const Variant& path) const;
    void rejoin();

private:
    friend class WorldNode;
    void join();
    void leave();
    /// From its world's node. Snapshots know it by this.
    [[nodiscard]] const Variant& path();

    bool planar_;
    bool has_warned_ = false;
    Variant world_path_ = Variant::make(type::path);
    WorldNode* world_ = nullptr;
    std::list<Member*>::iterator seat_; ///< Among its world's members.
    Variant path_;                      ///< Nil until it is asked for.
};

} // namespace riposte::godot
