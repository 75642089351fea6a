#include "effects/surroundings.hpp"

namespace riposte {
namespace {

constexpr std::uint32_t most_bounces = 3;
constexpr float most_clearance = 0.01524F; ///< How far off a surface a bounce leaves a particle.

} // namespace

Surroundings::Surroundings(const EffectsSettings& settings)
    : level_(settings.level_hook), object_hook_(settings.object_hook), medium_hook_(settings.medium_hook) {}

MeshId Surroundings::add_mesh(Mesh mesh) {
    Box liquid;
    for (const MeshData::Triangle& triangle : mesh.data().triangles) {
        if ((triangle.surface_kinds() & surface::liquid) != 0) {
            std::for_each_n(triangle.rows.begin(), 3, [&](const Row& corner) { liquid.add(corner.v); });
        }
    }
    const MeshId id = level_.add(std::move(mesh));
    if (!liquid.is_empty()) {
        top_of_mesh_[id] = liquid_tops_.insert(liquid.max.y);
    }
    return id;
}

bool Surroundings::remove_mesh(MeshId id) {
    if (const auto top = top_of_mesh_.extract(id)) {
        liquid_tops_.erase(top.mapped());
    }
    return level_.remove(id);
}

void Surroundings::find_media(std::span<MediumSample> samples) {
    const float top = liquid_tops_.empty() ? -unlimited : *liquid_tops_.rbegin();
    std::array<MediumSample*, ParticleBlock::lanes> sounded{};
    soundings_.clear();
    for (MediumSample& sample : samples) {
        const Vec3 point = sample.position;
        sample.in_water = point.y < weather.water_level;
        if (!sample.in_water && point.y < top && within(point)) {
            sounded[soundings_.add(point, {point.x, top + 1.0F, point.z}, 0.0F,
                                   surface::liquid | surface::blocks_bullets)] = &sample;
        }
    }
    if (soundings_.count > 0) {
        level_.settle();
        for (const std::uint32_t index : sweeper_.sweep(soundings_)) {
            sounded[index]->in_water = sweeper_.contact(index).material.liquid != Liquid::none;
        }
    }
    for (MediumSample& sample : samples) {
        sample.flow = sample.in_water ? weather.current : weather.wind;
    }
    if (medium_hook_) {
        medium_hook_(samples);
    }
}

bool Surroundings::is_water(Vec3 point) {
    MediumSample sample{point};
    find_media({&sample, 1});
    return sample.in_water;
}

void Surroundings::fill_media(ParticleBlock& block, std::uint32_t count, const PhysicsTable& physics) {
    std::array<MediumSample, ParticleBlock::lanes> samples;
    for (std::uint32_t lane = 0; lane < count; ++lane) {
        const PointPhysicsDef& def = *physics.defs[Phase{block.phase[lane]}.state()];
        samples[lane].position = block.position.get(lane);
        samples[lane].simple_wind = def.simple_wind;
        samples[lane].damped_wind = def.damped_wind;
    }
    find_media({samples.data(), count});
    for (std::uint32_t lane = 0; lane < count; ++lane) {
        const MediumSample& sample = samples[lane];
        media_.in_water[lane] = sample.in_water ? 1.0F : 0.0F;
        media_.flow.set(lane, within(sample.flow, limits::speed) ? sample.flow : Vec3(0.0F));
        block.left[lane] = sample.outside ? ParticleBlock::killed : block.left[lane];
    }
}

void Surroundings::move(ParticleBlock& block, std::uint32_t count, const Mover& mover) {
    const BlockMedia* media = nullptr;
    if (!weather_tells_all()) {
        fill_media(block, count, *mover.physics);
        media = &media_;
    }
    const bool is_empty =
        level_.meshes().empty() && !level_.hook() && !object_hook_ && weather.water_level == -unlimited;
    if (!mover.physics->collides || is_empty) {
        move_block(block, count, mover, weather, media);
        return;
    }
    if (ways_.count + count > batch_size) {
        finish();
    }
    const auto before = block.position;
    move_block(block, count, mover, weather, media);
    for (std::uint32_t lane = 0; lane < count; ++lane) {
        const PointPhysicsDef* def = mover.physics->defs[Phase{block.phase[lane]}.state()];
        if ((def->hits_level || def->hits_water || def->hits_objects) && block.left[lane] >= 0.0F) {
            add_flight({&block, &mover, def, lane, mover.step.seconds}, before.get(lane));
        }
    }
}

void Surroundings::move_point(Vec3& position, Vec3& velocity, const Mover& mover) {
    point_.left[0] = 0.0F;
    point_.position.set(0, position);
    point_.velocity.set(0, velocity);
    move(point_, 1, mover);
    if (mover.physics->collides) {
        finish();
    }
    position = point_.position.get(0);
    velocity = point_.velocity.get(0);
}

inline void Surroundings::add_flight(const Flight& flight, Vec3 from) {
    const Vec3 to = flight.block->position.get(flight.lane);
    if (within(from) && within(to)) {
        const std::uint32_t surfaces = (flight.physics->hits_level ? surface::blocks_bullets : 0U) |
                                       (flight.physics->hits_water && to.y < from.y ? surface::liquid : 0U);
        flights_[ways_.add(from, to, 0.0F, surfaces)] = flight;
    }
}

void Surroundings::sweep_objects() {
    const auto meets_objects = [&](std::uint32_t i) { return flights_[i].physics->hits_objects; };
    object_sweeps_.clear();
    for (std::uint32_t i = 0; i < ways_.count; ++i) {
        if (meets_objects(i)) {
            object_sweeps_.push_back(ways_.get(i));
            object_sweeps_.back().surfaces = 0;
        }
    }
    object_contacts_.assign(object_sweeps_.size(), {});
    if (!object_sweeps_.empty()) {
        object_hook_(object_sweeps_, object_contacts_);
    }
    for (std::uint32_t i = 0, asked = 0; i < ways_.count; ++i) {
        Contact* told = meets_objects(i) ? &object_contacts_[asked++] : nullptr;
        objects_met_[i] = nullptr;
        if (told != nullptr && *told && within(told->point) && within(told->normal)) {
            told->fraction = std::max(told->fraction, 0.0F);
            told->normal = unit_or(told->normal, up);
            objects_met_[i] = told;
        }
    }
}

inline std::optional<Contact> Surroundings::first_contact(std::uint32_t flight) const {
    const Contact* first = &sweeper_.contact(flight);
    if (const Contact* object = objects_met_[flight];
        object != nullptr && object->fraction < first->fraction) {
        first = object;
    }
    const float height = ways_.from[1][flight] - weather.water_level;
    if (ways_.to[1][flight] < weather.water_level && height >= 0.0F && flights_[flight].physics->hits_water) {
        const Vec3 from = ways_.from.get(flight);
        const Vec3 way = ways_.to.get(flight) - from;
        if (const float fraction = height / -way.y; fraction < first->fraction) {
            return Contact{.fraction = fraction,
                           .point = from + (way * fraction),
                           .normal = up,
                           .material = {.liquid = Liquid::water}};
        }
    }
    return *first ? std::optional(*first) : std::nullopt;
}

/// True if the particle flies on from `from`.
bool Surroundings::bounce(Flight& flight, const Contact& contact, bool goes_on, Vec3& from) {
    ParticleBlock& block = *flight.block;
    const Mover& mover = *flight.mover;
    const PhysicsTable& table = *mover.physics;
    const StateWalker walker = block.walker(flight.lane);
    const PointPhysicsDef& next = *table.defs[walker.phase.next()];
    const float share = table.mixes_backwards ? 1.0F - walker.old_share() : walker.old_share();
    const float friction = blended(flight.physics->surface_friction, next.surface_friction, share);
    const float elasticity = blended(flight.physics->elasticity, next.elasticity, share);
    const float radius = mover.radius * blended(table.radius[walker.phase.state()],
                                                table.radius[walker.phase.next()], walker.old_share());

    const Vec3 before = block.velocity.get(flight.lane);
    const Vec3 along = across(before, contact.normal);
    const Vec3 away = contact.normal * std::abs(dot(before, contact.normal));
    const Vec3 after =
        glm::clamp((along * (1.0F - friction)) + (away * elasticity), -limits::speed, limits::speed);
    const ParticleKind* kind = mover.kind;
    const bool killed =
        kind != nullptr && kind->type->dies.on_ground && contact.material.liquid == Liquid::none;
    if (kind != nullptr) {
        collisions.push_back({mover.effect, kind->system, kind->index, contact, before, killed});
    }
    if (killed) {
        block.left[flight.lane] = ParticleBlock::killed;
    }
    goes_on = goes_on && !killed;
    flight.seconds *= goes_on ? 1.0F - contact.fraction : 0.0F;
    from = contact.point +
           (contact.normal * std::max(std::min(radius, most_clearance), 4.0F * skin_at(contact.point)));
    block.velocity.set(flight.lane, after);
    block.position.set(flight.lane, from + (after * flight.seconds));
    return goes_on;
}

void Surroundings::finish() {
    level_.settle();
    for (std::uint32_t bounces = 1; ways_.count > 0; ++bounces) {
        sweeper_.sweep(ways_);
        if (object_hook_) {
            sweep_objects();
        }
        // Those that fly on make the next batch, in the places of those already seen.
        const std::uint32_t count = std::exchange(ways_.count, 0);
        for (std::uint32_t i = 0; i < count; ++i) {
            Vec3 from{0.0F};
            if (const auto contact = first_contact(i);
                contact && bounce(flights_[i], *contact, bounces < most_bounces, from)) {
                add_flight(flights_[i], from);
            }
        }
    }
}

} // namespace riposte
