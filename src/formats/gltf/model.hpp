#pragma once

#include <riposte/math.hpp>
#include <riposte/result.hpp>

#include <glm/ext/vector_float4.hpp>

#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

namespace riposte::formats::gltf {

struct Transform {
    Vec3 translation{0.0F};
    Quat rotation{1.0F, 0.0F, 0.0F, 0.0F};
    Vec3 scale{1.0F};
};

/// The nodes and animations of a glTF file. Its meshes and images are not kept.
struct Model {
    struct Node {
        std::string name; ///< "node 3" if the file gives none.
        int parent = -1;  ///< Before its children.
        Transform rest;
        bool is_joint = false;
        bool has_skinned_mesh = false;
    };
    struct Channel {
        enum class Path : std::uint8_t { translation, rotation, scale };
        enum class Curve : std::uint8_t { step, linear, cubic };

        std::size_t node = 0;
        Path path = Path::translation;
        Curve curve = Curve::linear;
        std::vector<float> times;      ///< At least one, ascending.
        std::vector<glm::vec4> values; ///< A cubic key has three: the slope in, the value, the slope out.
    };
    struct Animation {
        std::string name;
        float length = 0.0F;
        std::vector<Channel> channels;
    };

    std::vector<Node> nodes;
    std::vector<Animation> animations;
};

bool is_gltf(std::string_view file);

/// The buffers that the file names may lie only in or under `folder`. With none, it must hold them itself.
Result<Model> read_gltf(std::string_view file, const std::optional<std::filesystem::path>& folder);

} // namespace riposte::formats::gltf
