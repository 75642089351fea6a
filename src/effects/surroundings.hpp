#pragma once

#include "collision/level_sweeper.hpp"
#include "effects/motion.hpp"

#include <map>
#include <set>

namespace riposte {

/// The air, the water and the level that particles move through.
class Surroundings {
public:
    Weather weather;
    std::vector<ParticleCollision> collisions;

    explicit Surroundings(const EffectsSettings& settings);

    MeshId add_mesh(Mesh mesh);
    bool remove_mesh(MeshId id);

    /// Bounces are worked out in batches: the block and the mover must stay as they are until `finish`.
    void move(ParticleBlock& block, std::uint32_t count, const Mover& mover);
    void finish();

    /// Moves a lone point, at once.
    void move_point(Vec3& position, Vec3& velocity, const Mover& mover);
    [[nodiscard]] bool is_water(Vec3 point);

private:
    /// A particle on its way, with the sweep of the same index.
    struct Flight {
        ParticleBlock* block;
        const Mover* mover;
        const PointPhysicsDef* physics;
        std::uint32_t lane;
        float seconds;
    };

    [[nodiscard]] bool weather_tells_all() const { return !medium_hook_ && liquid_tops_.empty(); }
    void find_media(std::span<MediumSample> samples);
    void fill_media(ParticleBlock& block, std::uint32_t count, const PhysicsTable& physics);
    void add_flight(const Flight& flight, Vec3 from);
    void sweep_objects();
    [[nodiscard]] std::optional<Contact> first_contact(std::uint32_t flight) const;
    bool bounce(Flight& flight, const Contact& contact, bool goes_on, Vec3& from);

    Level level_;
    LevelSweeper sweeper_{level_};
    LevelHook object_hook_;
    std::function<void(std::span<MediumSample>)> medium_hook_;
    std::multiset<float> liquid_tops_; ///< Of the meshes that have a liquid, lowest first.
    std::map<MeshId, std::multiset<float>::iterator> top_of_mesh_;

    Sweeps soundings_;
    BlockMedia media_{};
    ParticleBlock point_{};
    Sweeps ways_;
    std::array<Flight, batch_size> flights_{};
    std::vector<Sweep> object_sweeps_;
    std::vector<Contact> object_contacts_;
    std::array<const Contact*, batch_size> objects_met_{};
};

} // namespace riposte
