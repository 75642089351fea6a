#pragma once

// RiposteWorld2D and RiposteWorld3D. The private part says which file has what.

#include "content/library.hpp"
#include "drawing/attachments.hpp"
#include "drawing/painter.hpp"
#include "level/installed.hpp"
#include "level/level.hpp"
#include "nodes/member.hpp"

#include <riposte/rollback.hpp>

namespace riposte::godot {

class Options;

class WorldNode : public Instance {
public:
    static constexpr const char* group = "_riposte_worlds";

    explicit WorldNode(bool planar);
    ~WorldNode() override;
    static void declare(const Space& space);
    void notify(int what) override;

    /// Made at its first use, and given the present catalog at each. Ask for ids before you ask for this.
    [[nodiscard]] World& world();
    [[nodiscard]] bool has_begun() const { return world_.has_value(); }
    [[nodiscard]] Library& library() { return library_; }
    [[nodiscard]] const Space& space() const { return space_; }
    /// As of the last step or shot.
    [[nodiscard]] const Patches& level() const { return level_.patches(); }
    /// What the content calls a cue or a move, which events know only by its id.
    [[nodiscard]] std::string cue_name(DefId cue) const;
    [[nodiscard]] std::string move_name(DefId move) const;

    void admit(Member& member);
    void dismiss(Member& member);
    /// Tells which member a new body belongs to. Its `user_data` should be `next_body_number()`.
    void claim(BodyId body, Member& member);
    [[nodiscard]] std::uint64_t next_body_number() const { return bodies_made_; }
    /// Removes a body that was claimed.
    void remove(BodyId body);
    [[nodiscard]] Member* member_of(BodyId body) const;
    /// The member's node, or nil.
    [[nodiscard]] Variant node_of(BodyId body) const;
    /// Of a member of this world, or of the first such child of the node. None if there is neither.
    [[nodiscard]] BodyId body_of(const Variant& node);
    /// A body, or else the place of a node or a vector.
    [[nodiscard]] GroupMember target_of(const Variant& node_or_point);
    /// The same as a shot holds it: it returns the body, or else sets `point`.
    [[nodiscard]] BodyId aim_at(const Variant& node_or_point, std::optional<Vec3>& point);

    /// `source` is what the bullets' data and signals give as theirs.
    Volley fire(const Shot& shot, const Variant& source);
    void set_source(CastId cast, const Variant& source);
    /// From now on the world is told what is in view.
    void watch_view();
    void reset();
    void reload_sources();

private:
    // world.cpp
    void take_catalog(const Catalog& catalog, bool is_new);
    void advance(double seconds);
    void step(std::int32_t ticks);
    void step_once();
    void draw();
    [[nodiscard]] std::uint64_t hash() { return world().hash(); }
    [[nodiscard]] std::uint64_t tick() { return world().tick(); }

    // settings.cpp
    static void declare_settings(Class<WorldNode>& type, const Space& space);
    Variant definitions();
    [[nodiscard]] Vec3 to_metres(const Variant& point) const { return space_.point_in(point); }
    [[nodiscard]] Variant source_files(const std::string& source) const;

    // members.cpp
    [[nodiscard]] BodyId own_body(const Variant& node);

    // surroundings.cpp
    void add_level(const Variant& node);
    void remove_level(const Variant& node);
    void refresh_level(const Variant& node);
    void refresh_whole_level() { level_is_stale_ = true; }
    [[nodiscard]] Variant level_node() const;
    void update_level();
    void update_groups();
    void update_view();
    void set_targets(const std::string& name, const Variant& targets);

    // snapshot.cpp
    static void declare_snapshots(Class<WorldNode>& type, const Space& space);
    struct Kept;
    [[nodiscard]] Variant save_members();
    [[nodiscard]] std::vector<Variant> resources_in_use();
    [[nodiscard]] Variant save();
    [[nodiscard]] Variant checkpoint();
    [[nodiscard]] bool is_replaying() const { return is_replaying_; }
    bool restore(const Variant& saved);
    void restore_bytes(const Variant& bytes);
    void restore_checkpoint(const Kept& kept);
    void restore_members(const Variant& saved);

    // bullets.cpp
    static void declare_bullets(Class<WorldNode>& type, const Space& space);
    [[nodiscard]] Shot shot_of(const Variant& position, const Variant& direction, const Options& options);
    std::int64_t fire_bullet(const Variant& bullet, const Variant& position, const Variant& direction,
                             const Variant& options);
    CastId fire_pattern(const Variant& pattern, const Variant& position, const Variant& direction,
                        const Variant& options);
    bool stop(CastId cast) { return world().release(cast); }
    [[nodiscard]] bool is_firing(CastId cast) { return world().is_firing(cast); }
    [[nodiscard]] BulletId live(std::int64_t bullet);
    [[nodiscard]] bool has_bullet(std::int64_t bullet);
    [[nodiscard]] std::optional<BulletState> last_state_of(BulletId id);
    [[nodiscard]] Variant get_bullet(std::int64_t bullet);
    bool set_bullet(std::int64_t bullet, const Variant& changes);
    bool remove_bullet(std::int64_t bullet) { return world().remove_bullet(live(bullet)); }
    void attach(std::int64_t bullet, const Variant& node);
    void set_in_group(std::int64_t bullet, const std::string& name, bool is_member);
    [[nodiscard]] bool is_in_group(std::int64_t bullet, const std::string& name);
    [[nodiscard]] BulletFilter filter_of(const Variant& filter);
    [[nodiscard]] std::vector<std::int64_t> find_bullets(const Variant& filter);
    std::uint32_t clear_bullets(const Variant& filter);
    std::uint32_t launch_bullets(const Variant& filter);
    std::uint32_t send_signal(const std::string& name, const Variant& filter);
    [[nodiscard]] std::uint32_t bullet_count() { return world().bullet_count(); }
    [[nodiscard]] std::uint64_t dropped_count() const { return dropped_; }
    void count_dropped(std::uint32_t count);
    void forget_old_sources();

    // signals.cpp
    static void declare_signals(Class<WorldNode>& type, const Space& space);
    void tell(Signals& signals);
    void tell_hits(Signals& signals);
    [[nodiscard]] Variant collider_of(const HitEvent& hit) const;
    [[nodiscard]] Variant hits();
    void learn_names(const std::optional<std::vector<RowAddress>>& changes);
    void learn_names_in(const BulletDef& def);

    Space space_;
    WorldSettings settings_;
    Variant sources_ = Variant::make(type::strings);
    Variant definitions_ = Variant::make(type::array);
    Variant level_path_ = Variant::make(type::path);
    Variant view_;
    std::uint32_t level_mask_ = all_layers;
    float cull_margin_ = 0.0F;
    float time_scale_ = 1.0F;
    bool uses_builtin_ = true;
    bool culls_ = false;
    bool paused_ = false;
    bool interpolates_ = true;

    Library library_;
    std::optional<World> world_;
    std::uint32_t generation_ = 0;           ///< Of the catalog that the world has.
    std::map<std::uint64_t, Catalog> saved_; ///< The catalogs that snapshots were made with, by hash.
    std::unordered_map<Object, Variant> saved_resources_; ///< Those that were in use then.
    std::shared_ptr<bool> run_; ///< Made by the first snapshot or checkpoint. The run's checkpoints share it.
    std::map<DefId, std::string> cue_names_;
    std::map<DefId, std::string> move_names_;
    std::map<std::string, Variant> groups_; ///< Those that definitions name. Nil: Godot's group of that name.

    std::list<Member*> members_;
    std::map<BodyId, Member*> bodies_;
    std::uint64_t bodies_made_ = 0;
    Level level_;
    Installed installed_;
    bool level_is_stale_ = true;
    bool watches_view_ = false;
    bool has_fired_ = false;

    std::unordered_map<CastId, Variant> shooters_;
    std::size_t shooters_kept_ = 0;
    std::optional<std::map<BulletId, BulletState>> just_ended_; ///< Made on the first request after a step.
    std::uint64_t dropped_ = 0;
    FreshEvents fresh_;
    bool is_replaying_ = false;

    double ticks_owed_ = 0.0;
    double ticks_per_call_ = 0.0; ///< Zero while it is stepped by hand.
    bool needs_drawing_ = false;
    Painter painter_;
    Attachments attachments_;
};

} // namespace riposte::godot
