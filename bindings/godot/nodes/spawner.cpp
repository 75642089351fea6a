#include "engine/direct.hpp"
#include "nodes/classes.hpp"
#include "world/world.hpp"

namespace riposte::godot {
namespace {

class Spawner : public Member {
public:
    using Member::Member;
    static void declare(const Space& space);

    void on_joined() override {
        is_edited_ = self().call("is_part_of_edited_scene").as<bool>();
        take_pattern();
    }

    void before_step() override {
        if (is_edited_) {
            keep_previewing();
        } else if (autostart_ && !has_started_ && !is_paused()) {
            has_started_ = true;
            fire();
        }
        if (casts_.empty()) {
            return;
        }
        const Shot now = aim();
        const SpawnPointChange change{now.muzzle, now.target, now.point, spin_, is_paused()};
        World& world = world_node()->world();
        std::erase_if(casts_, [&](CastId cast) { return !world.change_spawn_point(cast, change); });
    }

    void after_step(Signals& signals) override {
        if (was_firing_ && !is_firing()) {
            was_firing_ = false;
            signals.add(*this, "finished"_n);
        }
    }

    void withdraw() override {
        stop();
        has_started_ = false;
        generation_.reset();
    }

    Variant save() override {
        std::vector<std::int64_t> casts(casts_.size());
        std::ranges::transform(casts_, casts.begin(),
                               [](CastId cast) { return static_cast<std::int64_t>(cast); });
        return Variant::array(std::to_array<Variant>({has_started_, was_firing_, casts}));
    }

    void restore(const Variant& saved) override {
        casts_.clear();
        has_started_ = !saved.is_nil() && saved[0].as<bool>();
        was_firing_ = !saved.is_nil() && saved[1].as<bool>();
        for (const Variant& cast : saved.is_nil() ? std::vector<Variant>() : saved[2].items()) {
            world_node()->set_source(casts_.emplace_back(cast.as<CastId>()), self());
        }
    }

private:
    [[nodiscard]] bool is_paused() const { return paused_ || !direct::can_process(object()); }

    [[nodiscard]] Shot aim() const {
        WorldNode& node = *world_node();
        const Transform3 global = frame();
        Shot shot{.muzzle = {global[3], node.space().facing_of(global)}};
        const Variant aimed_at =
            aims_at_mouse_ ? self().call("get_global_mouse_position"_n) : node_at(target_);
        if (aimed_at.type() == type::vector2 || aimed_at.is_object()) {
            shot.target = node.aim_at(aimed_at, shot.point);
        }
        return shot;
    }

    CastId fire() {
        WorldNode& node = joined();
        if (pattern_.is_nil() && pattern_name_.empty()) {
            refuse(path_of(self()) + " has no pattern", "set `pattern` or `pattern_by_name`");
        }
        Shot shot = aim();
        shot.pattern = node.library().id_of("pattern", pattern_.is_nil() ? Variant(pattern_name_) : pattern_);
        if (!area_.is_nil() || !area_name_.empty()) {
            shot.area = node.library().id_of("area", area_.is_nil() ? Variant(area_name_) : area_);
        }
        shot.owner = node.body_of(node_at(shooter_));
        shot.team = team_ != 0 ? std::optional(team_) : std::nullopt;
        shot.mask = mask_;
        shot.power = power_;
        shot.spin = spin_;
        if (!is_edited_) {
            shot.start = {start_after_,
                          start_distance_ > 0.0F ? start_distance_ / node.space().scale : unlimited,
                          starts_in_view_, start_signal_.empty() ? no_def : id_from_name(start_signal_)};
        }
        if (shot.start.in_view) {
            node.watch_view();
        }
        was_firing_ = true;
        return casts_.emplace_back(node.fire(shot, self()).cast);
    }

    void stop() {
        for (const CastId cast : std::exchange(casts_, {})) {
            world_node()->world().release(cast);
        }
        was_firing_ = false;
        has_started_ = true;
    }

    [[nodiscard]] bool is_firing() const {
        return std::ranges::any_of(casts_,
                                   [&](CastId cast) { return world_node()->world().is_firing(cast); });
    }

    /// In the editor, fires again after a rest, and at once after an edit. A name may be half typed, so a
    /// fault is told only if it outlasts a rest, and then only once.
    void keep_previewing() {
        constexpr int ticks_of_rest = 90;
        const Library& library = world_node()->library();
        const bool was_edited = generation_ != library.generation();
        rested_ = is_firing() ? 0 : rested_ + 1;
        if (!previews_ || !(was_edited || (rested_ > ticks_of_rest && !has_told_fault_))) {
            return;
        }
        stop();
        rested_ = 0;
        has_told_fault_ = false;
        try {
            fire();
        } catch (const std::runtime_error& error) {
            has_told_fault_ = !was_edited;
            if (has_told_fault_) {
                report("preview", error.what());
            }
        }
        generation_ = library.generation();
    }

    /// The world learns of it at once, so that it has the same catalog in each run, and snapshots fit.
    void take_pattern() {
        if (world_node() != nullptr) {
            world_node()->library().offer(pattern_);
            world_node()->library().offer(area_);
        }
        take_preview();
    }

    void take_preview() {
        if (is_edited_ && world_node() != nullptr) {
            const bool was_playing = world_node()->has_begun();
            world_node()->reset();
            world_node()->reload_sources();
            if (previews_ || was_playing) {
                static_cast<void>(world_node()->world());
            }
        }
    }

    Variant pattern_;
    std::string pattern_name_;
    bool autostart_ = true;
    bool paused_ = false;
    bool previews_ = false;
    float spin_ = 0.0F;
    Variant target_ = Variant::make(type::path);
    bool aims_at_mouse_ = false;
    Variant shooter_ = Variant::make(type::path);
    Team team_ = 0;
    std::uint32_t mask_ = all_layers;
    Variant area_;
    std::string area_name_;
    float power_ = 1.0F;
    float start_after_ = 0.0F;
    float start_distance_ = 0.0F;
    bool starts_in_view_ = false;
    std::string start_signal_;

    std::vector<CastId> casts_;
    bool has_started_ = false;
    bool was_firing_ = false;
    bool is_edited_ = false;
    bool has_told_fault_ = false;
    int rested_ = 0;
    std::optional<std::uint32_t> generation_; ///< Of the catalog that the preview was fired with.
};

void Spawner::declare(const Space& space) {
    Class<Spawner> type(space.named("RiposteSpawner"), space.named("Marker"),
                        std::string("A spawn point, which fires a pattern along its ") +
                            (space.planar ? "+X" : "-Z") + ". It can move and turn while it fires.",
                        space.planar);
    const Hint any_node = Hint::node(space.named("Node"));
    type.property("pattern", &Spawner::pattern_, Hint::resource(class_of("pattern")), "What it fires.",
                  &Spawner::take_pattern);
    type.property("pattern_by_name", &Spawner::pattern_name_, {},
                  "Without a `pattern`: one that is built in, or in the world's `sources`.",
                  &Spawner::take_preview);
    type.property("autostart", &Spawner::autostart_, {}, "Fires at its world's next step.");
    type.property("paused", &Spawner::paused_, {}, "It neither fires nor spins.");
    type.property("preview", &Spawner::previews_, {},
                  "Plays in the editor. Turning it on reads the level and the sources again.",
                  &Spawner::take_preview);
    type.property("spin", &Spawner::spin_, Hint::range(-1.0e6, 1.0e6, 0.1, "deg/s"),
                  "Turns its fire to the left, on top of the pattern's own spin.");
    Member::declare(type, space);
    type.group("Aim");
    type.property("target", &Spawner::target_, any_node,
                  "What it aims and homes at: a body, its parent, or any node.");
    if (space.planar) {
        type.property("aim_at_mouse", &Spawner::aims_at_mouse_, {},
                      "The mouse takes the place of the `target`.");
    }
    type.group("Hits");
    type.property("shooter", &Spawner::shooter_, any_node,
                  "The body that its bullets never hit, and whose team they take.");
    type.property("team", &Spawner::team_, Hint::range(0, 65'535, 1),
                  "Its bullets spare this team. 0: the shooter's.");
    type.property("collision_mask", &Spawner::mask_, Hint::layers(space.planar),
                  "The layers of the bodies that they hit.");
    type.property("area", &Spawner::area_, Hint::resource(class_of("area")),
                  "They hit only what its mask allows too.", &Spawner::take_pattern);
    type.property("area_by_name", &Spawner::area_name_, {},
                  "Without an `area`: one in the world's `sources`.");
    type.property("power", &Spawner::power_, Hint::range(0, 1.0e6, 0.01), "Multiplies their damage.");
    type.group("Start", "start_");
    type.property("start_after", &Spawner::start_after_, Hint::range(0, 1.0e6, 0.01, "s"),
                  "It waits this long.");
    type.property("start_distance", &Spawner::start_distance_,
                  Hint::range(0, 1.0e6, 0.1, space.planar ? "px" : "m"),
                  "And until the target, or else an enemy, is this near. 0: any distance.");
    type.property("start_in_view", &Spawner::starts_in_view_, {}, "And until it is in the world's `view`.");
    type.property("start_signal", &Spawner::start_signal_, {},
                  "And for the world's `send_signal` with this name.");
    type.method({"fire", "Starts the pattern, beside any that is running, and returns its cast."},
                &Spawner::fire);
    type.method({"stop", "Fires no more. Its bullets fly on."}, &Spawner::stop);
    type.method({"is_firing", "Whether it has volleys to come."}, &Spawner::is_firing);
    type.signal("finished", "It has fired its last volley.");
}

} // namespace

void declare_spawner(const Space& space) {
    Spawner::declare(space);
}

} // namespace riposte::godot
