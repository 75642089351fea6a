#include "world/world.hpp"

namespace riposte::godot {
namespace {

constexpr float usual_pixels_per_metre = 100.0F; // As in Godot's own 2D gravity.
constexpr int late = 100;                        // After the game has moved its nodes.
constexpr double most_ticks_per_call = 1'000.0;
constexpr std::uint64_t ticks_between_drops = 4; // Of unused Resources.

} // namespace

WorldNode::WorldNode(bool planar)
    : space_{planar, planar ? usual_pixels_per_metre : 1.0F}, settings_{.planar = planar},
      view_(planar ? Variant(Rect{}) : Variant(Box{})), cull_margin_(ViewBox{}.margin * space_.scale) {
    library_.require(definitions_);
}

WorldNode::~WorldNode() {
    for (Member* member : members_) {
        member->world_ = nullptr;
    }
}

void WorldNode::notify(int what) {
    if (what == notification::created) {
        self().call("set_physics_process_priority", late);
        self().call("set_process_priority", late);
    } else if (what == notification::enter_tree) {
        self().call("add_to_group", group);
        self().call("set_physics_process_internal", true);
        self().call("set_process_internal", true);
        refresh_whole_level();
    } else if (what == notification::exit_tree) {
        while (!members_.empty()) {
            Member& member = *members_.back();
            dismiss(member);
            member.has_warned_ = true;
            member.self().call("set_physics_process_internal", true); // So that it looks for a world again.
        }
    } else if (what == notification::physics && !paused_) {
        // In the editor only a preview starts it.
        if (has_begun() || !self().call("is_part_of_edited_scene").as<bool>()) {
            advance(self().call("get_physics_process_delta_time"_n).as<double>());
        }
    } else if (what == notification::frame && has_begun()) {
        draw();
    }
}

World& WorldNode::world() {
    const Catalog& catalog = library_.catalog();
    const bool is_new = !world_;
    if (is_new) {
        world_.emplace(must(World::create(catalog, settings_)));
    }
    if (std::exchange(generation_, library_.generation()) != library_.generation() || is_new) {
        take_catalog(catalog, is_new);
    }
    needs_drawing_ = true;
    return *world_;
}

void WorldNode::take_catalog(const Catalog& catalog, bool is_new) {
    const auto changes = is_new ? std::nullopt : catalog.changes_since(world_->catalog());
    world_->set_catalog(catalog);
    learn_names(changes);
    painter_.forget_looks(catalog, changes);
}

void WorldNode::reset() {
    if (!has_begun()) {
        return;
    }
    for (Member* member : members_) {
        member->withdraw();
    }
    world_.reset();
    bodies_.clear();
    shooters_.clear();
    saved_.clear();
    saved_resources_.clear();
    run_.reset();
    fresh_ = FreshEvents();
    just_ended_.reset();
    installed_ = {};
    level_is_stale_ = true;
    bodies_made_ = 0;
    has_fired_ = false;
    dropped_ = 0;
    ticks_owed_ = 0.0;
    painter_.clear();
    attachments_.clear();
}

void WorldNode::advance(double seconds) {
    constexpr double rounding = 1.0e-4;
    const double ticks = std::min(seconds * time_scale_ * settings_.tick_rate, most_ticks_per_call);
    const double due = std::floor(ticks_owed_ + ticks + rounding);
    ticks_owed_ += ticks - due;
    ticks_owed_ = std::abs(ticks_owed_) < rounding ? 0.0 : ticks_owed_;
    const Variant node = self();
    step(static_cast<std::int32_t>(due));
    if (node.is_object()) {
        ticks_per_call_ = std::max(ticks, std::numeric_limits<double>::min());
    }
}

void WorldNode::step(std::int32_t ticks) {
    if (ticks < 0) {
        refuse("it cannot step backwards", "use `save` and `restore`");
    }
    ticks_per_call_ = 0.0;
    const Variant node = self();
    for (std::int32_t i = 0; i < ticks && node.is_object(); ++i) {
        step_once();
    }
}

void WorldNode::step_once() {
    library_.recall_required();
    update_level();
    for (Member* member : members_) {
        guarded("RiposteWorld", [&] { member->before_step(); });
    }
    update_groups();
    update_view();
    const StepReport report = world().step();
    just_ended_.reset();
    is_replaying_ = report.is_replayed;
    count_dropped(report.dropped);
    painter_.record(*world_);

    Signals signals;
    tell(signals);
    for (Member* member : members_) {
        guarded("RiposteWorld", [&] { member->after_step(signals); });
    }
    if (report.dropped > 0) {
        signals.add(*this, "bullets_dropped"_n, {report.dropped});
    }
    if (is_heard("stepped"_n)) {
        signals.add(*this, "stepped"_n);
    }
    if (world_->tick() % ticks_between_drops == 0) {
        library_.drop_unused([&] { return world_->rows_in_use(); });
    }
    forget_old_sources();
    signals.emit();
}

void WorldNode::draw() {
    const bool moves = interpolates_ && ticks_per_call_ > 0.0;
    const double fraction =
        paused_ ? 1.0
                : Variant::singleton("Engine"_n).call("get_physics_interpolation_fraction"_n).as<double>();
    // It is shown one of Godot's ticks late, as Godot shows its own bodies.
    const auto blend = static_cast<float>(
        moves ? ticks_owed_ + (fraction * ticks_per_call_) - std::max(ticks_per_call_ - 1.0, 0.0) : 1.0);
    for (Member* member : members_) {
        guarded("RiposteWorld", [&] { member->draw(blend); });
    }
    painter_.place(space_);
    if (needs_drawing_ || (!paused_ && world_->bullet_count() > 0)) {
        const Easel easel{self(), space_, library_, world(), blend};
        needs_drawing_ = false;
        painter_.draw(easel);
        attachments_.update(easel, painter_.has_met_scenes()); // Last, since it runs scripts.
    }
}

} // namespace riposte::godot
