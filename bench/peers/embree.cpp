// Embree casts rays, which have no radius, so it does less than the others. As its manual advises, it gets
// one flat scene of the highest quality, its widest vectors and no denormals.

#include "peers/peer.hpp"

#include <embree4/rtcore.h>
#include <fmt/core.h>
#include <glm/ext/vector_float4.hpp>

#include <cstring>
#include <pmmintrin.h>

namespace riposte::bench {
namespace {

/// Casts `Width` rays at a time, with `intersect(valid, packet)`.
template <class Packet, unsigned Width, class Intersect>
void cast_packets(std::span<const Cast> casts, std::span<float> fractions, Intersect intersect) {
    alignas(64) std::array<int, Width> valid{};
    valid.fill(-1);
    Packet packet{};
    auto* rays = reinterpret_cast<RTCRayN*>(&packet.ray);
    auto* hits = reinterpret_cast<RTCHitN*>(&packet.hit);
    for (std::size_t first = 0; first < casts.size(); first += Width) {
        const auto count = static_cast<unsigned>(std::min<std::size_t>(Width, casts.size() - first));
        std::fill(valid.begin() + count, valid.end(), 0);
        for (unsigned i = 0; i < count; ++i) {
            const Cast& cast = casts[first + i];
            RTCRayN_org_x(rays, Width, i) = cast.from.x;
            RTCRayN_org_y(rays, Width, i) = cast.from.y;
            RTCRayN_org_z(rays, Width, i) = cast.from.z;
            RTCRayN_dir_x(rays, Width, i) = cast.motion.x;
            RTCRayN_dir_y(rays, Width, i) = cast.motion.y;
            RTCRayN_dir_z(rays, Width, i) = cast.motion.z;
            RTCRayN_tfar(rays, Width, i) = 1.0F;
            RTCRayN_mask(rays, Width, i) = all_layers;
            RTCHitN_geomID(hits, Width, i) = RTC_INVALID_GEOMETRY_ID;
        }
        intersect(valid.data(), &packet);
        for (unsigned i = 0; i < count; ++i) {
            const bool hit = RTCHitN_geomID(hits, Width, i) != RTC_INVALID_GEOMETRY_ID;
            fractions[first + i] = hit ? RTCRayN_tfar(rays, Width, i) : unlimited;
        }
    }
}

template <class Item>
std::span<Item> new_buffer(RTCGeometry geometry, RTCBufferType type, RTCFormat format, std::size_t count) {
    return {static_cast<Item*>(rtcSetNewGeometryBuffer(geometry, type, 0, format, sizeof(Item), count)),
            count};
}

class EmbreePeer final : public Peer {
public:
    explicit EmbreePeer(const Scene& scene) {
        rtcSetSceneBuildQuality(scene_, RTC_BUILD_QUALITY_HIGH);
        add_level(scene.level);
        add_capsules(scene.walkers.size() * shapes_.size());
    }
    EmbreePeer(const EmbreePeer&) = delete;
    EmbreePeer& operator=(const EmbreePeer&) = delete;
    ~EmbreePeer() override {
        rtcReleaseScene(scene_);
        rtcReleaseDevice(device_);
    }

    [[nodiscard]] std::string setup() const override {
        return fmt::format("{} rtcIntersect{}, rays of no radius", RTC_VERSION_STRING, widths.at(form_));
    }
    [[nodiscard]] bool casts_spheres() const override { return false; }
    [[nodiscard]] std::size_t forms() const override { return widths.size(); }
    void use_form(std::size_t form) override { form_ = form; }

    void place_bodies(std::span<const Pose> poses) override {
        auto end = capsule_ends_.begin();
        for (const Pose& pose : poses) {
            for (const Shape& shape : shapes_) {
                *end++ = {pose.position + (pose.rotation * shape.a), shape.radius};
                *end++ = {pose.position + (pose.rotation * shape.b), shape.radius};
            }
        }
        rtcUpdateGeometryBuffer(capsules_, RTC_BUFFER_TYPE_VERTEX, 0);
        rtcCommitGeometry(capsules_);
        rtcCommitScene(scene_);
    }

    void cast(std::span<const Cast> casts, std::span<float> fractions) override {
        const unsigned mode = _mm_getcsr();
        _mm_setcsr(mode | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
        RTCIntersectArguments how;
        rtcInitIntersectArguments(&how);
        how.feature_mask =
            static_cast<RTCFeatureFlags>(RTC_FEATURE_FLAG_TRIANGLE | RTC_FEATURE_FLAG_ROUND_LINEAR_CURVE);
        const auto with = [&](auto intersect) {
            return [&, intersect](const int* valid, auto* packet) { intersect(valid, scene_, packet, &how); };
        };
        switch (widths.at(form_)) {
        case 1:
            cast_packets<RTCRayHit, 1>(casts, fractions,
                                       [&](const int*, RTCRayHit* ray) { rtcIntersect1(scene_, ray, &how); });
            break;
        case 4:
            cast_packets<RTCRayHit4, 4>(casts, fractions, with(rtcIntersect4));
            break;
        case 8:
            cast_packets<RTCRayHit8, 8>(casts, fractions, with(rtcIntersect8));
            break;
        default:
            cast_packets<RTCRayHit16, 16>(casts, fractions, with(rtcIntersect16));
        }
        _mm_setcsr(mode);
    }

private:
    static constexpr std::array widths{1, 4, 8, 16};

    RTCGeometry attach(RTCGeometryType type) {
        RTCGeometry geometry = rtcNewGeometry(device_, type);
        rtcAttachGeometry(scene_, geometry);
        rtcReleaseGeometry(geometry); // The scene keeps it.
        return geometry;
    }

    void add_level(const Triangles& level) {
        using Corners = std::array<std::uint32_t, 3>;
        RTCGeometry mesh = attach(RTC_GEOMETRY_TYPE_TRIANGLE);
        std::ranges::copy(
            level.vertices,
            new_buffer<Vec3>(mesh, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, level.vertices.size()).begin());
        std::memcpy(new_buffer<Corners>(mesh, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, level.size()).data(),
                    level.indices.data(), level.size() * sizeof(Corners));
        rtcCommitGeometry(mesh);
    }

    /// A round linear curve of one segment is a capsule.
    void add_capsules(std::size_t count) {
        capsules_ = attach(RTC_GEOMETRY_TYPE_ROUND_LINEAR_CURVE);
        capsule_ends_ =
            new_buffer<glm::vec4>(capsules_, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT4, count * 2);
        const auto starts =
            new_buffer<std::uint32_t>(capsules_, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT, count);
        for (std::uint32_t i = 0; i < count; ++i) {
            starts[i] = i * 2;
        }
    }

    RTCDevice device_ = rtcNewDevice("frequency_level=simd512");
    RTCScene scene_ = rtcNewScene(device_);
    RTCGeometry capsules_ = nullptr;
    std::span<glm::vec4> capsule_ends_;
    std::vector<Shape> shapes_ = human_shapes();
    std::size_t form_ = 0;
};

} // namespace

std::unique_ptr<Peer> make_embree(const Scene& scene) {
    return std::make_unique<EmbreePeer>(scene);
}

} // namespace riposte::bench
