#include "formats/gltf/character.hpp"

#include "base/geometry.hpp"
#include "content/names.hpp"

#include <fmt/core.h>

#include <unordered_map>

namespace riposte::formats::gltf {
namespace {

using Channel = Model::Channel;
using Value = glm::vec4;

constexpr float step_seconds = 1.0e-4F;  ///< How long a jump from one value to the next takes.
constexpr float cubic_rate = 120.0F;     ///< Keys a second that stand for a spline.
constexpr float near_rotations = 0.997F; ///< 9 degrees apart: a straight blend then keeps to the arc's pace.
constexpr std::size_t most_keys = 16'000'000;

struct Key {
    float time;
    Value value;
};

Value unit(Value rotation) {
    const float squared = dot(rotation, rotation);
    return squared > tiny_squared ? rotation / std::sqrt(squared) : Value(0, 0, 0, 1);
}

/// Halving follows the arc between two rotations exactly, and needs no trigonometry.
void add_arc(Key from, Key to, std::vector<Key>& keys) {
    to.value *= dot(from.value, to.value) < 0.0F ? -1.0F : 1.0F;
    if (dot(from.value, to.value) < near_rotations && to.time - from.time > 4 * step_seconds) {
        const Key middle{(from.time + to.time) * 0.5F, unit(from.value + to.value)};
        add_arc(from, middle, keys);
        add_arc(middle, to, keys);
    } else {
        keys.push_back(to);
    }
}

void add_spline(const Channel& channel, std::size_t last, std::vector<Key>& keys) {
    const float start = channel.times[last - 1];
    const float span = channel.times[last] - start;
    const Value* values = &channel.values[3 * (last - 1) + 1]; // From, slope out, slope in, to.
    const int parts = static_cast<int>(std::ceil(span * cubic_rate));
    for (int part = 1; part < parts; ++part) {
        const float t = static_cast<float>(part) / static_cast<float>(parts);
        const float u = 1.0F - t;
        keys.push_back({start + span * t, u * u * ((1 + 2 * t) * values[0] + t * span * values[1]) +
                                              t * t * ((1 + 2 * u) * values[3] - u * span * values[2])});
    }
}

/// Keys that, joined linearly, follow the channel's curve.
std::vector<Key> linear_keys(const Channel& channel) {
    const bool turns = channel.path == Channel::Path::rotation;
    const bool is_cubic = channel.curve == Channel::Curve::cubic;
    std::vector<Key> keys;
    for (std::size_t index = 0; index < channel.times.size(); ++index) {
        const Value value = channel.values[is_cubic ? 3 * index + 1 : index];
        const Key key{channel.times[index], turns ? unit(value) : value};
        if (keys.empty() || key.time <= keys.back().time) {
            keys.resize(std::max<std::size_t>(keys.size(), 1));
            keys.back() = key;
            continue;
        }
        if (is_cubic) {
            add_spline(channel, index, keys);
        } else if (channel.curve == Channel::Curve::step && key.time - step_seconds > keys.back().time) {
            keys.push_back({key.time - step_seconds, keys.back().value});
        }
        if (turns && channel.curve == Channel::Curve::linear) {
            add_arc(keys.back(), key, keys);
        } else {
            keys.push_back(key);
        }
    }
    if (std::ranges::all_of(keys, [&](const Key& key) { return key.value == keys.front().value; })) {
        keys.resize(1);
    }
    return keys;
}

bool is_near(Vec3 a, Vec3 b) {
    return largest(abs(a - b)) <= 0.01F * largest(abs(b));
}

/// Gives repeated names "#2" and so on, since rows and bones are found by name.
class UniqueNames {
public:
    std::string take(const std::string& name) {
        const int use = ++uses_[fold_name(name)];
        return use == 1 ? name : take(fmt::format("{}#{}", name, use));
    }

private:
    std::unordered_map<std::string, int> uses_;
};

class Builder {
public:
    Builder(const Model& model, const std::string& name) : model_(model), nodes_(model.nodes.size()) {
        made_.skeleton.name = name;
    }

    Result<Character> run() {
        choose_bones();
        add_nodes();
        if (made_.skeleton.bones.size() > limits::bones) {
            return fail("", fmt::format("it has more than {} bones", limits::bones),
                        "export only those that deform");
        }
        UniqueNames names;
        for (const Model::Animation& animation : model_.animations) {
            const std::string name = names.take(clip_name(made_.skeleton.name, animation.name));
            if (animation.length > limits::clip_seconds) {
                warn(fmt::format("'{}' is longer than {} s, and is left out", name, limits::clip_seconds),
                     "split it");
            } else if (!add_clip(animation, name)) {
                return fail("", fmt::format("its clips need more than {} keys", most_keys),
                            "export fewer animations");
            }
        }
        if (!scaled_.empty()) {
            warn(fmt::format("'{}' is scaled unevenly or by a clip, which bones cannot be", scaled_),
                 "its children may stand elsewhere than in the model, so apply the scale before exporting");
        }
        return std::move(made_);
    }

private:
    struct Node {
        std::string name;
        bool is_bone = false;
        int bone = -1; ///< The node of the nearest bone, itself included.
        Pose in_bone;  ///< Its place in that bone's frame.
        Vec3 scale{
            1.0F};    ///< With its ancestors'. Bones have none, so it goes into their children's positions.
        Pose at_rest; ///< In the model's frame.
    };

    void warn(std::string cause, std::string fix) {
        made_.warnings.push_back({"", std::move(cause), std::move(fix)});
    }

    /// Joints, animated nodes and their ancestors. In a model with none of these, every node.
    void choose_bones() {
        for (const Model::Animation& animation : model_.animations) {
            for (const Channel& channel : animation.channels) {
                nodes_[channel.node].is_bone = true;
            }
        }
        const bool is_rigid =
            model_.animations.empty() && std::ranges::none_of(model_.nodes, &Model::Node::is_joint);
        for (std::size_t index = nodes_.size(); index-- > 0;) {
            nodes_[index].is_bone = nodes_[index].is_bone || model_.nodes[index].is_joint || is_rigid;
            if (const int parent = model_.nodes[index].parent; parent >= 0 && nodes_[index].is_bone) {
                nodes_[parent].is_bone = true;
            }
        }
    }

    [[nodiscard]] const Node& parent_of(std::size_t index) const {
        static const Node world;
        return model_.nodes[index].parent >= 0 ? nodes_[model_.nodes[index].parent] : world;
    }

    /// The other nodes under a bone are sockets, but for meshes that the skin moves.
    void add_nodes() {
        UniqueNames names;
        for (std::size_t index = 0; index < nodes_.size(); ++index) {
            const Model::Node& stored = model_.nodes[index];
            const Node& parent = parent_of(index);
            const Pose local{stored.rest.translation * parent.scale, stored.rest.rotation};
            const auto placed_in = [&](const Pose& frame) {
                return Pose{to_world(frame, local.position), frame.rotation * local.rotation};
            };
            Node& node = nodes_[index];
            node.name = names.take(stored.name);
            node.scale = parent.scale * stored.rest.scale;
            node.at_rest = placed_in(parent.at_rest);
            node.bone = node.is_bone ? static_cast<int>(index) : parent.bone;
            node.in_bone = node.is_bone ? Pose{} : placed_in(parent.in_bone);
            if (node.is_bone) {
                made_.skeleton.bones.push_back({node.name, parent.name, local.position, local.rotation});
                scaled_ = is_near(stored.rest.scale, Vec3(stored.rest.scale.x)) ? scaled_ : node.name;
            } else if (node.bone >= 0 && !stored.has_skinned_mesh) {
                made_.skeleton.sockets.push_back(
                    {node.name, nodes_[node.bone].name, node.in_bone.position, node.in_bone.rotation});
            }
        }
    }

    /// A skin's top joint that stands on the ground is there to carry the root motion. Hips are not.
    [[nodiscard]] bool carries_root_motion(std::size_t index) const {
        const Model::Node& node = model_.nodes[index];
        return node.is_joint && (node.parent < 0 || !model_.nodes[node.parent].is_joint) &&
               std::abs(nodes_[index].at_rest.position.y) < 0.01F;
    }

    bool add_clip(const Model::Animation& animation, const std::string& name) {
        ClipDef clip{.name = name, .duration = animation.length};
        for (const Channel& channel : animation.channels) {
            const std::vector<Key> keys = linear_keys(channel);
            if ((key_count_ += keys.size()) > most_keys) {
                return false;
            }
            if (channel.path != Channel::Path::scale) {
                clip.tracks.push_back(track_of(channel, keys));
            } else if (!std::ranges::all_of(keys, [&](const Key& key) {
                           return is_near(key.value, model_.nodes[channel.node].rest.scale);
                       })) {
                scaled_ = nodes_[channel.node].name;
            }
            if (channel.path == Channel::Path::translation && keys.size() > 1 &&
                carries_root_motion(channel.node)) {
                clip.root.bone = nodes_[channel.node].name;
            }
        }
        made_.clips.push_back(std::move(clip));
        return true;
    }

    [[nodiscard]] Track track_of(const Channel& channel, const std::vector<Key>& keys) const {
        Track track{.bone = nodes_[channel.node].name};
        for (const auto& [time, value] : keys) {
            track.times.push_back(time);
            if (channel.path == Channel::Path::rotation) {
                const Value turn = unit(value);
                track.rotations.emplace_back(turn.w, turn.x, turn.y, turn.z);
            } else {
                track.positions.push_back(Vec3(value) * parent_of(channel.node).scale);
            }
        }
        return track;
    }

    const Model& model_;
    std::vector<Node> nodes_;
    Character made_;
    std::string scaled_;
    std::size_t key_count_ = 0;
};

} // namespace

std::string clip_name(std::string_view model, std::string_view animation) {
    return fmt::format("{}/{}", model, animation);
}

Result<Character> character_of(const Model& model, const std::string& name) {
    return Builder(model, name).run();
}

} // namespace riposte::formats::gltf
