#include "collision/level_sweeper.hpp"

#include <hwy/cache_control.h>

namespace riposte {
namespace {

bool is_behind(const MeshData::Triangle& triangle, const Touch& surface) {
    return std::all_of(triangle.rows.begin(), triangle.rows.begin() + 3, [&](const Row& corner) {
        return dot(corner.v - surface.point, surface.normal) <= skin_at(corner.v);
    });
}

} // namespace

/// Sends each sweep into each mesh that it may touch. `drain` must empty `to_triangles_`.
template <class Drain> void LevelSweeper::walk(std::uint32_t first, std::uint32_t end, Drain drain) {
    if (level_.meshes().size() == 1) {
        to_triangles_.add_each(first, end, mesh(0).view());
    } else {
        to_meshes_.add_each(first, end, level_.tree());
        to_meshes_.for_each_item([&](const Probe& probe, std::uint32_t index) {
            to_triangles_.add(probe.sweep, mesh(index).view(), index);
            if (to_triangles_.full()) {
                drain();
            }
        });
    }
    drain();
}

std::span<const float> LevelSweeper::free_fractions(const Sweeps& sweeps) {
    rays_.aim(sweeps);
    walk(0, sweeps.count, [&] { to_triangles_.end_at_first_item(); });
    return std::span(rays_.end).first(sweeps.count);
}

inline void LevelSweeper::offer(const Pair& pair, const Touch& touch) {
    Outcome& outcome = outcomes_[pair.sweep];
    Best& best = touch.fraction == Touch::leaving ? outcome.left : outcome.hit;
    const std::uint64_t id = (std::uint64_t{pair.owner} << 32U) | pair.part;
    if (touch.rank() <= best.touch.rank() && (touch.rank() < best.touch.rank() || id < best.id)) {
        best.touch = touch;
        best.id = id;
    }
}

template <class Wanted>
void LevelSweeper::touch_meshes(const Sweeps& sweeps, std::uint32_t first, std::uint32_t end, Wanted wanted) {
    for (Outcome& outcome : std::span(outcomes_).subspan(first, end - first)) {
        outcome.hit.touch.fraction = outcome.left.touch.fraction = unlimited;
    }
    const auto report = [this](const Pair& pair, const Touch& touch) { offer(pair, touch); };
    const auto triangle_of = [this](const Probe& probe, std::uint32_t index) {
        return &mesh(probe.owner).triangles[index];
    };
    const auto fetch = [&](const Probe& probe, std::uint32_t index) {
        hwy::Prefetch(triangle_of(probe, index));
    };
    const auto queue = [&](const Probe& probe, std::uint32_t index) {
        const MeshData::Triangle& triangle = *triangle_of(probe, index);
        if ((triangle.surface_kinds() & sweeps.surfaces[probe.sweep]) != 0 && wanted(triangle)) {
            PairQueue& pairs = sweeps.is_sphere(probe.sweep) ? spheres_ : capsules_;
            pairs.next().set_obstacle(triangle.rows);
            pairs.add(movers_, {probe.sweep, probe.owner, index}, report);
        }
    };
    walk(first, end, [&] { to_triangles_.for_each_item(queue, fetch); });
    spheres_.flush(report);
    capsules_.flush(report);
}

/// A sphere that climbs out of the ground brushes the edges of the next triangles of that same ground.
/// Try again without them: once for each surface of a corner.
void LevelSweeper::pass_over_ground_being_left(const Sweeps& sweeps, std::uint32_t sweep) {
    const auto& [hit, left] = outcomes_[sweep];
    std::array<Touch, 3> grounds{};
    for (std::size_t count = 1; count <= grounds.size(); ++count) {
        if (hit.touch.fraction > 1.0F || left.touch.fraction != Touch::leaving ||
            !is_behind(mesh(hit.mesh()).triangles[hit.triangle()], left.touch)) {
            return;
        }
        grounds[count - 1] = left.touch;
        touch_meshes(sweeps, sweep, sweep + 1, [&](const MeshData::Triangle& triangle) {
            return std::none_of(grounds.data(), grounds.data() + count,
                                [&](const Touch& ground) { return is_behind(triangle, ground); });
        });
    }
}

void LevelSweeper::fill_contact(std::uint32_t sweep) {
    const Best& hit = outcomes_[sweep].hit;
    const MeshData& data = mesh(hit.mesh());
    Contact& contact = contacts_[sweep];
    hit.touch.copy_to(contact);
    contact.mesh = level_.meshes()[hit.mesh()].id;
    contact.part = hit.triangle();
    contact.material = data.materials[data.triangles[hit.triangle()].material()];
}

void LevelSweeper::ask_host(const Sweeps& sweeps) {
    hosts_sweeps_.clear();
    for (std::uint32_t i = 0; i < sweeps.count; ++i) {
        hosts_sweeps_.push_back(sweeps.get(i));
    }
    hosts_contacts_.assign(sweeps.count, {});
    level_.hook()(hosts_sweeps_, hosts_contacts_);
    for (std::uint32_t i = 0; i < sweeps.count; ++i) {
        const Contact& told = hosts_contacts_[i];
        // The host's numbers go into the state, so a wild one is not let in.
        if (told && told.fraction < contacts_[i].fraction && within(told.point) && within(told.normal)) {
            contacts_[i] = {.fraction = std::max(told.fraction, 0.0F),
                            .point = told.point,
                            .normal = unit_or(told.normal, up),
                            .depth = told.depth > 0.0F ? std::min(told.depth, sweeps.radius[i]) : 0.0F,
                            .part = told.part,
                            .material = told.material};
        }
    }
}

std::span<const std::uint32_t> LevelSweeper::sweep(const Sweeps& sweeps) {
    const auto list_those = [&](auto fraction_of) {
        std::size_t count = 0;
        for (std::uint32_t i = 0; i < sweeps.count; ++i) {
            touching_[count] = i;
            count += (contacts_[i].fraction = fraction_of(i)) <= 1.0F ? 1 : 0;
        }
        return std::span(touching_.data(), count);
    };
    rays_.aim(sweeps);
    movers_.take(sweeps);
    touch_meshes(sweeps, 0, sweeps.count, [](const MeshData::Triangle& /*triangle*/) { return true; });

    const auto touching = list_those([&](std::uint32_t i) { return outcomes_[i].hit.touch.fraction; });
    bool is_listed = true;
    for (const std::uint32_t i : touching) {
        if (outcomes_[i].left.touch.fraction == Touch::leaving) {
            pass_over_ground_being_left(sweeps, i);
            is_listed = false;
        }
        fill_contact(i);
    }
    if (level_.hook() && sweeps.count > 0) {
        ask_host(sweeps);
        is_listed = false;
    }
    return is_listed ? touching : list_those([&](std::uint32_t i) { return contacts_[i].fraction; });
}

Contact LevelSweeper::sweep(const Sweep& one) {
    single_.clear();
    single_.add(one);
    return sweep(single_).empty() ? Contact{} : contacts_[0];
}

} // namespace riposte
