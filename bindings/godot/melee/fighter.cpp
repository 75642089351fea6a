#include "melee/fighter.hpp"

#include "engine/direct.hpp"
#include "melee/mannequin.hpp"
#include "world/world.hpp"

namespace riposte::godot {
namespace {

constexpr const char* class_name = "RiposteFighter3D";

} // namespace

void FighterNode::notify(int what) {
    Member::notify(what);
    if (what == notification::created) {
        self().set("physics_interpolation_mode", interpolation_off); // It does that itself.
    } else if (what == notification::children_changed && id_ && !looks_are_stale_) {
        const bool has_own = puppet_ && !mannequin_.is_object();
        looks_are_stale_ = find_skeleton().object() != (has_own ? puppet_->skeleton().object() : nullptr);
    }
}

/// In the editor it enters no world, which would move the scene that is being edited. It only shows itself.
void FighterNode::take_edit() {
    take_looks();
    is_edited_ = world_node() != nullptr && self().call("is_part_of_edited_scene").as<bool>();
    if (is_edited_) {
        update_looks();
    }
}

const FighterDef& FighterNode::definition() {
    Library& library = joined().library();
    const DefId id = library.id_of("fighter", kind_);
    return *library.catalog().row<FighterDef>(id);
}

Anatomy FighterNode::anatomy() {
    const FighterDef& def = definition();
    const auto* skeleton = joined().library().catalog().row<SkeletonDef>(def.skeleton.id);
    if (skeleton == nullptr) {
        refuse(row_place("fighter", def) + " has no skeleton");
    }
    return {*skeleton, def.scale};
}

Pose FighterNode::node_pose() const {
    return joined_poses(pose_of(frame()), about_face);
}

void FighterNode::notice_catalog() {
    WorldNode& node = *world_node();
    static_cast<void>(node.world());
    if (std::exchange(bakes_, node.library().bakes()) != node.library().bakes()) {
        was_refused_ = false;
        take_looks();
        if (id_ && !node.world().fighter(id_)) {
            withdraw(); // Its definition is gone.
        }
    }
}

BodyId FighterNode::body() {
    if (is_edited_) {
        return {};
    }
    notice_catalog();
    if (!id_ && !was_refused_) {
        was_refused_ = !guarded(class_name, [&] { enter(); });
    }
    return id_;
}

void FighterNode::enter() {
    if (is_edited_) {
        refuse("fighters do not run in the editor");
    }
    WorldNode& node = *world_node();
    const Pose pose = node_pose();
    const FighterSpawn spawn{.fighter = definition().id,
                             .position = pose.position,
                             .facing = pose.rotation * Vec3(0.0F, 0.0F, 1.0F),
                             .team = team_,
                             .layers = layers_,
                             .opponent =
                                 opponent_.empty() ? no_def : node.library().id_of("opponent", opponent_),
                             .user_data = node.next_body_number()};
    id_ = must(node.world().add_fighter(spawn));
    node.claim(id_, *this);
    vitals_told_ = node.world().fighter(id_)->vitals;
    take_looks();
    record(true);
}

void FighterNode::withdraw() {
    world_node()->remove(std::exchange(id_, {}));
    was_refused_ = false;
    input_.pressed = 0;
}

void FighterNode::start_afresh() {
    if (world_node() != nullptr) {
        withdraw();
        take_edit();
    }
}

void FighterNode::take_opponent() {
    was_refused_ = false;
    if (id_) {
        const DefId opponent =
            opponent_.empty() ? no_def : world_node()->library().id_of("opponent", opponent_);
        world_node()->world().set_opponent(id_, opponent);
    }
}

Variant FighterNode::find_skeleton() const {
    if (!skeleton_path_.call("is_empty").as<bool>()) {
        Variant named = node_at(skeleton_path_);
        if (!named.is_a("Skeleton3D")) {
            refuse("its `skeleton`, " + skeleton_path_.as<std::string>() + ", is no Skeleton3D");
        }
        return named;
    }
    for (const Variant& below : self().call("find_children", "*", "Skeleton3D", true, false).items()) {
        if (below.object() != mannequin_.object() && !below.call("is_queued_for_deletion").as<bool>()) {
            return below;
        }
    }
    return {};
}

void FighterNode::update_looks() {
    if (!std::exchange(looks_are_stale_, false)) {
        return;
    }
    puppet_.reset();
    if (mannequin_.is_object()) {
        mannequin_.call("hide");
        std::exchange(mannequin_, {}).call("queue_free");
    }
    hands_ = {node_at(right_hand_path_), node_at(left_hand_path_)};
    for (Variant& hand : hands_) {
        hand = hand.is_a("Node3D") ? hand : Variant();
    }
    guarded(class_name, [&] {
        anatomy_ = anatomy();
        if (const Variant skeleton = find_skeleton(); skeleton.is_object()) {
            puppet_.emplace(*anatomy_, skeleton, bone_names_, self());
        } else if (shows_mannequin_) {
            mannequin_ = make_mannequin(*anatomy_, definition(), world_node()->library().catalog());
            self().call("add_child", mannequin_, false, hidden_behind);
            puppet_.emplace(*anatomy_, mannequin_, Variant::make(type::dictionary), self());
        }
    });
}

void FighterNode::teleport() {
    if (id_ && !world_node()->world().teleport_body(id_, node_pose())) {
        place_node(now_.place);
        refuse("the fighter was moved out of the world's range, or its transform is not finite");
    }
    if (id_) {
        record(true);
    }
}

/// A script that moves or turns a fighter that walks by itself means a jump.
void FighterNode::notice_move() {
    if (frame() == shown_frame_) {
        return;
    }
    const Pose pose = node_pose();
    const float rounding = 1.0e-5F * (10.0F + glm::length(shown_.position));
    const bool stayed = glm::distance(pose.position, shown_.position) < rounding;
    if (stayed && std::abs(glm::dot(pose.rotation, shown_.rotation)) > 1.0F - 1.0e-6F) {
        return;
    }
    if (stayed) {
        place_node({now_.place.position, pose.rotation}); // It may be shown between two steps.
    }
    teleport();
}

void FighterNode::before_step() {
    if (!body()) {
        return;
    }
    update_looks();
    World& world = world_node()->world();
    if (!follows_node_) {
        notice_move();
    } else if (!world.move_body(id_, node_pose())) {
        refuse_place();
    }
    if (opponent_.empty()) {
        input_.target = world_node()->body_of(target_);
        world.set_input(id_, input_);
    }
    input_.pressed = 0;

    const bool lends =
        follows_skeleton_ && puppet_ && !mannequin_.is_object() && puppet_->skeleton().is_object();
    if (lends) {
        puppet_->follow(*anatomy_, self(), poses_);
        world.pose_fighter(id_, poses_);
    } else if (lends_poses_) {
        world.pose_fighter(id_, {});
    }
    lends_poses_ = lends;
}

void FighterNode::record(bool jumped) {
    World& world = world_node()->world();
    std::swap(before_, now_);
    now_.place = *world.body_pose(id_);
    now_.bones.clear();
    if (looks_are_stale_ || puppet_ || hands_[0].is_object() || hands_[1].is_object()) {
        world.figure(id_, figure_);
        const Pose inward = inverted(now_.place);
        for (const Pose& bone : figure_.bones) {
            now_.bones.push_back(joined_poses(inward, bone));
        }
        now_.grips = {joined_poses(inward, figure_.grips[0]), joined_poses(inward, figure_.grips[1])};
    }
    if (jumped || before_.bones.size() != now_.bones.size()) {
        before_ = now_;
    }
    // Otherwise a camera that follows it would see it leap ahead on each step and fall back on each frame.
    if (jumped || (last_blends_[0] == 1.0F && last_blends_[1] == 1.0F)) {
        place_node(now_.place);
    }
}

void FighterNode::place_node(const Pose& pose) {
    shown_ = pose;
    shown_frame_ = transform_of(joined_poses(pose, about_face));
    if (!follows_node_ && frame() != shown_frame_) {
        direct::set_transform_3d(object(), RowTransform3::of(shown_frame_));
    }
}

void FighterNode::after_step(Signals& signals) {
    if (!id_) {
        return;
    }
    record(false);
    const Vitals now = world_node()->world().fighter(id_)->vitals;
    const Vitals told = std::exchange(vitals_told_, now);
    if ((now.hp != told.hp || now.fp != told.fp || now.stamina != told.stamina) &&
        is_heard("vitals_changed"_n)) {
        signals.add(*this, "vitals_changed"_n, {now.hp, now.fp, now.stamina});
    }
}

void FighterNode::draw(float blend) {
    last_blends_ = {blend, last_blends_[0]};
    if (!body()) {
        return;
    }
    update_looks();
    if (!follows_node_) {
        notice_move();
        place_node(blended(before_.place, now_.place, blend));
    }
    if (puppet_ && !lends_poses_ && now_.bones.size() == anatomy_->rest.size() &&
        puppet_->skeleton().is_object()) {
        poses_.resize(now_.bones.size());
        for (std::size_t i = 0; i < poses_.size(); ++i) {
            poses_[i] = blended(before_.bones[i], now_.bones[i], blend);
        }
        puppet_->drive(poses_);
    }
    for (std::size_t hand = 0; hand < hands_.size(); ++hand) {
        if (hands_[hand].is_object()) {
            const Pose grip =
                joined_poses(node_pose(), blended(before_.grips[hand], now_.grips[hand], blend));
            place_keeping_scale(hands_[hand], transform_of(joined_poses(grip, about_face)));
        }
    }
}

Variant FighterNode::save() {
    return number_of(body());
}

void FighterNode::restore(const Variant& saved) {
    id_ = saved.is_nil() ? BodyId{} : handle_of<BodyId>(saved.as<std::int64_t>());
    id_ = world_node()->world().fighter(id_) ? id_ : BodyId{};
    input_.pressed = 0;
    if (id_) {
        world_node()->claim(id_, *this);
        record(true);
    }
}

void FighterNode::declare(const Space& space) {
    Class<FighterNode> type(
        class_name, "Node3D",
        "A fighter that swings, guards, parries and rolls. It faces -Z, stands on its origin, "
        "and drives or follows a Skeleton3D. Bullets hit it and seek it.");
    Member::declare(type, space);
    type.property(
        "fighter", &FighterNode::kind_, {},
        "A row of the table `fighter`, by name or id. Setting it, the team or the layers starts it afresh.",
        &FighterNode::start_afresh);
    type.property("opponent", &FighterNode::opponent_, {},
                  "A row of the table `opponent` that plays it, such as duellist. Empty: your script does.",
                  &FighterNode::take_opponent);
    type.property("team", &FighterNode::team_, Hint::range(0, 65'535, 1),
                  "It spares its own team. 0 is no team.", &FighterNode::start_afresh);
    type.property("layers", &FighterNode::layers_, Hint::layers(false), "That bullets find it on.",
                  &FighterNode::start_afresh);
    type.property(
        "follow_node", &FighterNode::follows_node_, {},
        "You move the node, as under a CharacterBody3D. Otherwise it walks by itself, and setting its "
        "transform teleports it.");
    type.group("Skeleton");
    type.property("skeleton", &FighterNode::skeleton_path_, Hint::node("Skeleton3D"),
                  "Empty: the first below this node.", &FighterNode::take_edit);
    type.property("bone_names", &FighterNode::bone_names_, Hint::of(type::dictionary),
                  "From the fighter's bones to the Skeleton3D's, where their names differ.",
                  &FighterNode::take_edit);
    type.property("follow_skeleton", &FighterNode::follows_skeleton_, {},
                  "You animate the skeleton, and blades and hurt capsules follow it. Otherwise the fighter's "
                  "clips drive it.");
    type.property("show_mannequin", &FighterNode::shows_mannequin_, {},
                  "Without a skeleton, it shows its hurt capsules and weapons.", &FighterNode::take_edit);
    type.property("right_hand", &FighterNode::right_hand_path_, Hint::node("Node3D"),
                  "A node to keep at the right grip. A blade points along its -Z.", &FighterNode::take_edit);
    type.property("left_hand", &FighterNode::left_hand_path_, Hint::node("Node3D"),
                  "A node to keep at the left grip. A shield faces its -Z.", &FighterNode::take_edit);
    type.method({"teleport", "With `follow_node`, call it after a jump, so that nothing on the way hits."},
                &FighterNode::teleport);
    declare_input(type);
    declare_state(type);
    declare_signals(type);
}

} // namespace riposte::godot
