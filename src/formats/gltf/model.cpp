#include "formats/gltf/model.hpp"

#include "formats/bytes.hpp"
#include "formats/folder.hpp"
#include "formats/text.hpp"

#include <riposte/limits.hpp>

#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>
#include <tiny_gltf.h>

namespace riposte::formats::gltf {
namespace {

namespace fs = std::filesystem;
using Channel = Model::Channel;

constexpr std::string_view binary_mark = "glTF";
constexpr std::size_t most_nodes = 65'536;
constexpr std::size_t longest_name = 512; ///< Each child and each track gets a copy of its bone's.
constexpr std::size_t most_keys = 16'000'000;

tl::unexpected<Problem> invalid(const std::string& cause) {
    return fail("", cause, "export the file again");
}

/// All that tinygltf sees of the file system.
tinygltf::FsCallbacks callbacks_for(Folder& folder) {
    return {[](const std::string& /*name*/, void* /*folder*/) { return true; },
            [](const std::string& name, void* /*folder*/) { return name; },
            [](std::vector<unsigned char>* out, std::string* error, const std::string& name, void* from) {
                const Result<std::string> bytes = static_cast<Folder*>(from)->read(name);
                if (bytes) {
                    out->assign(bytes->begin(), bytes->end());
                } else {
                    *error = bytes.error().cause;
                }
                return bytes.has_value();
            },
            nullptr, &folder};
}

/// tinygltf recurses once for each level of the JSON, with no limit of its own.
bool is_shallow(std::string_view json) {
    constexpr int most_levels = 100;
    int level = 0;
    bool in_string = false;
    for (std::size_t at = 0; at < json.size() && level <= most_levels; ++at) {
        if (json[at] == '\\') {
            ++at;
        } else if (json[at] == '"') {
            in_string = !in_string;
        } else if (!in_string) {
            level += static_cast<int>(json[at] == '[' || json[at] == '{');
            level -= static_cast<int>(json[at] == ']' || json[at] == '}');
        }
    }
    return level <= most_levels;
}

/// The JSON of a binary file, once each of its chunks is known to be whole.
Result<std::string_view> json_chunk(std::string_view file) {
    const std::size_t size = load<std::uint32_t>(file, 8);
    std::size_t end = 12;
    do {
        end += std::size_t{8} + load<std::uint32_t>(file, end);
    } while (end < std::min(size, file.size()));
    if (std::max(size, end) > file.size()) {
        return damaged(fmt::format("it has {} of its {} bytes", file.size(), std::max(size, end)));
    }
    if (load<std::uint32_t>(file, 4) != 2) {
        return fail("", "only version 2 of glTF is supported", "export the file again as glTF 2.0");
    }
    return file.substr(20, load<std::uint32_t>(file, 12));
}

Result<> parse(std::string_view file, Folder folder, tinygltf::Model& parsed) {
    const bool is_binary = file.starts_with(binary_mark);
    const Result<std::string_view> json = is_binary ? json_chunk(file) : file;
    if (!json || !is_shallow(*json)) {
        return json ? invalid("its JSON is nested too deeply") : tl::unexpected(json.error());
    }
    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks(callbacks_for(folder));
    loader.SetImageLoader([](tinygltf::Image*, int, std::string*, std::string*, int, int,
                             const unsigned char*, int, void*) { return true; },
                          nullptr);
    const auto size = static_cast<unsigned>(file.size());
    const auto* bytes = reinterpret_cast<const unsigned char*>(file.data());
    std::string error;
    std::string warning;
    try {
        if (is_binary ? loader.LoadBinaryFromMemory(&parsed, &error, &warning, bytes, size)
                      : loader.LoadASCIIFromString(&parsed, &error, &warning, file.data(), size, "")) {
            return {};
        }
    } catch (const std::exception& thrown) {
        error = thrown.what();
    }
    const std::string first_line = error.substr(0, std::min<std::size_t>(error.find('\n'), 300));
    return invalid(fmt::format("it is not valid glTF ({})", to_utf8(first_line, Encoding::utf8)));
}

template <class T> const T* item(const std::vector<T>& list, int index) {
    return index >= 0 && std::cmp_less(index, list.size()) ? &list[index] : nullptr;
}

std::string name_or(const std::string& name, std::string_view kind, std::size_t index) {
    return name.empty() ? fmt::format("{} {}", kind, index) : name;
}

glm::vec4 vector_at(const std::vector<double>& numbers, std::size_t first, glm::vec4 vector) {
    for (std::size_t index = first; index < std::min(numbers.size(), first + 4); ++index) {
        constexpr double most = limits::coordinate;
        vector[static_cast<int>(index - first)] = static_cast<float>(std::clamp(numbers[index], -most, most));
    }
    return vector;
}

Transform transform_of(const tinygltf::Node& node) {
    if (node.matrix.size() != 16) {
        const glm::vec4 turn = vector_at(node.rotation, 0, {0, 0, 0, 1});
        return {vector_at(node.translation, 0, {}), normalize(Quat(turn.w, turn.x, turn.y, turn.z)),
                vector_at(node.scale, 0, glm::vec4(1))};
    }
    Transform transform{.translation = vector_at(node.matrix, 12, {})};
    glm::mat3 axes(vector_at(node.matrix, 0, {}), vector_at(node.matrix, 4, {}),
                   vector_at(node.matrix, 8, {}));
    const float handedness = dot(cross(axes[0], axes[1]), axes[2]) < 0.0F ? -1.0F : 1.0F;
    for (int axis = 0; axis < 3; ++axis) {
        transform.scale[axis] = length(axes[axis]) * handedness;
        axes[axis] /= transform.scale[axis] != 0.0F ? transform.scale[axis] : 1.0F;
    }
    transform.rotation = normalize(quat_cast(axes));
    return transform;
}

float component(std::string_view bytes, std::size_t offset, int type) {
    switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
        return std::max(static_cast<float>(load<std::int8_t>(bytes, offset)) / 127.0F, -1.0F);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        return static_cast<float>(load<std::uint8_t>(bytes, offset)) / 255.0F;
    case TINYGLTF_COMPONENT_TYPE_SHORT:
        return std::max(static_cast<float>(load<std::int16_t>(bytes, offset)) / 32767.0F, -1.0F);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return static_cast<float>(load<std::uint16_t>(bytes, offset)) / 65535.0F;
    default:
        return type == TINYGLTF_COMPONENT_TYPE_FLOAT ? load<float>(bytes, offset) : NAN;
    }
}

/// Takes what we need from tinygltf's model, which checks few of the indices that it hands on.
class Converter {
public:
    explicit Converter(const tinygltf::Model& parsed) : parsed_(parsed) {}

    Result<Model> run() {
        Result<> read = read_nodes();
        for (const tinygltf::Animation& animation : parsed_.animations) {
            read = read.and_then([&] { return read_animation(animation); });
        }
        return read.map([&] { return std::move(model_); });
    }

private:
    Result<> read_nodes() {
        const std::vector<tinygltf::Node>& nodes = parsed_.nodes;
        if (nodes.size() > most_nodes) {
            return fail("", fmt::format("it has more than {} nodes", most_nodes),
                        "export the character alone");
        }
        std::vector<int> parents(nodes.size(), -1);
        for (std::size_t index = 0; index < nodes.size(); ++index) {
            if (nodes[index].name.size() > longest_name) {
                return fail("",
                            fmt::format("the name of node {} has more than {} bytes", index, longest_name),
                            "shorten it");
            }
            for (const int child : nodes[index].children) {
                if (item(nodes, child) == nullptr || std::exchange(parents[child], index) != -1) {
                    return invalid(fmt::format("node {} is missing or has two parents", child));
                }
            }
        }
        std::vector<int> order;
        for (int index = 0; std::cmp_less(index, nodes.size()); ++index) {
            if (parents[index] == -1) {
                order.push_back(index);
            }
        }
        places_.resize(nodes.size());
        for (std::size_t place = 0; place < order.size(); ++place) {
            const int index = order[place];
            const tinygltf::Node& node = nodes[index];
            places_[index] = static_cast<int>(place);
            model_.nodes.push_back({.name = name_or(node.name, "node", index),
                                    .parent = parents[index] != -1 ? places_[parents[index]] : -1,
                                    .rest = transform_of(node),
                                    .has_skinned_mesh = node.skin >= 0});
            order.insert(order.end(), node.children.begin(), node.children.end());
        }
        return order.size() == nodes.size() ? mark_joints() : invalid("a node is its own ancestor");
    }

    Result<> mark_joints() {
        for (const tinygltf::Skin& skin : parsed_.skins) {
            for (const int joint : skin.joints) {
                if (item(places_, joint) == nullptr) {
                    return invalid(fmt::format("a skin has the joint {}, but there is no such node", joint));
                }
                model_.nodes[places_[joint]].is_joint = true;
            }
        }
        return {};
    }

    Result<> read_animation(const tinygltf::Animation& stored) {
        constexpr std::array<std::string_view, 3> paths{"translation", "rotation", "scale"};
        Model::Animation animation{.name = name_or(stored.name, "animation", model_.animations.size())};
        for (const tinygltf::AnimationChannel& target : stored.channels) {
            const auto* path = std::ranges::find(paths, target.target_path);
            if (path == paths.end() || target.target_node < 0) {
                continue; // It animates a morph or a material.
            }
            Result<Channel> channel = read_channel(stored, target, Channel::Path(path - paths.begin()));
            if (!channel) {
                return tl::unexpected(
                    within(fmt::format(", animation '{}'", animation.name), channel.error()));
            }
            animation.length = std::max(animation.length, channel->times.back());
            animation.channels.push_back(std::move(*channel));
        }
        model_.animations.push_back(std::move(animation));
        return {};
    }

    Result<Channel> read_channel(const tinygltf::Animation& animation,
                                 const tinygltf::AnimationChannel& target, Channel::Path path) {
        constexpr std::array<std::string_view, 3> curves{"STEP", "LINEAR", "CUBICSPLINE"};
        const tinygltf::AnimationSampler* sampler = item(animation.samplers, target.sampler);
        if (sampler == nullptr || item(places_, target.target_node) == nullptr) {
            return invalid("a channel's sampler or node is missing");
        }
        const auto* curve = std::ranges::find(curves, sampler->interpolation);
        if (curve == curves.end()) {
            return invalid(fmt::format("'{}' is no kind of interpolation", sampler->interpolation));
        }
        const auto times = read_accessor(sampler->input, 1);
        auto values = read_accessor(sampler->output, path == Channel::Path::rotation ? 4 : 3);
        if (!times || !values) {
            return tl::unexpected(times ? values.error() : times.error());
        }
        Channel channel{static_cast<std::size_t>(places_[target.target_node]),
                        path,
                        Channel::Curve(curve - curves.begin()),
                        {},
                        std::move(*values)};
        std::ranges::transform(*times, std::back_inserter(channel.times),
                               [](glm::vec4 key) { return key.x; });
        if (channel.values.size() != times->size() * (channel.curve == Channel::Curve::cubic ? 3 : 1)) {
            return invalid(
                fmt::format("a channel has {} times for {} values", times->size(), channel.values.size()));
        }
        return std::ranges::is_sorted(channel.times) && channel.times.front() >= 0.0F
                   ? Result<Channel>(std::move(channel))
                   : invalid("the times of a channel are negative or not in order");
    }

    Result<std::vector<glm::vec4>> read_accessor(int index, int width) {
        const tinygltf::Accessor* accessor = item(parsed_.accessors, index);
        if (accessor != nullptr && accessor->sparse.isSparse) {
            return fail("", "sparse accessors are not supported", "export the file without them");
        }
        const auto* view = accessor != nullptr ? item(parsed_.bufferViews, accessor->bufferView) : nullptr;
        const tinygltf::Buffer* buffer = view != nullptr ? item(parsed_.buffers, view->buffer) : nullptr;
        if (buffer == nullptr || accessor->count == 0 || accessor->ByteStride(*view) <= 0 ||
            tinygltf::GetNumComponentsInType(accessor->type) != width) {
            return invalid(
                fmt::format("accessor {} is missing, empty, compressed or of the wrong type", index));
        }
        if (accessor->count > keys_left_) {
            return fail("", fmt::format("the file has more than {} keys", most_keys),
                        "export fewer animations");
        }
        keys_left_ -= accessor->count;
        std::string_view bytes(reinterpret_cast<const char*>(buffer->data.data()), buffer->data.size());
        bytes = bytes.substr(std::min(view->byteOffset, bytes.size()), view->byteLength);
        const std::size_t stride = accessor->ByteStride(*view);
        const std::size_t size = tinygltf::GetComponentSizeInBytes(accessor->componentType);
        if (!holds(bytes, accessor->byteOffset, (accessor->count - 1) * stride + width * size)) {
            return invalid(fmt::format("accessor {} runs past the end of its buffer", index));
        }
        std::vector<glm::vec4> keys(accessor->count, glm::vec4(0.0F));
        for (std::size_t key = 0; key < keys.size(); ++key) {
            for (int part = 0; part < width; ++part) {
                keys[key][part] = component(bytes, accessor->byteOffset + key * stride + part * size,
                                            accessor->componentType);
                if (!(std::abs(keys[key][part]) <= limits::coordinate)) {
                    return invalid(fmt::format("key {} of accessor {} is not a usable number", key, index));
                }
            }
        }
        return keys;
    }

    const tinygltf::Model& parsed_;
    Model model_;
    std::vector<int> places_; ///< Of the file's nodes among ours.
    std::size_t keys_left_ = most_keys;
};

} // namespace

bool is_gltf(std::string_view file) {
    return file.starts_with(binary_mark) || (trim(without_byte_order_mark(file)).starts_with('{') &&
                                             file.find("\"asset\"") != std::string_view::npos);
}

Result<Model> read_gltf(std::string_view file, const std::optional<fs::path>& folder) {
    tinygltf::Model parsed;
    return parse(file, {folder}, parsed).and_then([&] { return Converter(parsed).run(); });
}

} // namespace riposte::formats::gltf
