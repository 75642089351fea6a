#include "collision/level_sweeper.hpp"

#include <tuple>

namespace riposte {

void LevelSweeper::Best::offer(const Pair& other_pair, const Touch& other) {
    if (std::tuple(other.rank(), other_pair.mesh, other_pair.triangle) <
        std::tuple(touch.rank(), pair.mesh, pair.triangle)) {
        *this = {other, other_pair};
    }
}

/// Sends each sweep into each mesh that it may touch. `drain` must empty `to_triangles_`.
template <class Drain> void LevelSweeper::walk(std::span<const Sweep> sweeps, Drain drain) {
    const auto meshes = level_.meshes();
    const auto enter = [&](std::uint32_t sweep, std::uint32_t mesh) {
        to_triangles_.add({&rays_[sweep], meshes[mesh].mesh.data().view(), sweep, mesh});
        if (to_triangles_.full()) {
            drain();
        }
    };
    for (std::uint32_t i = 0; i < sweeps.size(); ++i) {
        rays_[i] = Ray(sweeps[i]);
        if (meshes.size() == 1) {
            enter(i, 0);
        } else {
            to_meshes_.add({&rays_[i], level_.tree(), i, 0});
        }
    }
    to_meshes_.for_each_item([&](const Probe& probe, std::uint32_t mesh) { enter(probe.sweep, mesh); });
    drain();
}

void LevelSweeper::find_free_fractions(std::span<const Sweep> sweeps, std::span<float> fractions) {
    std::ranges::fill(fractions.first(sweeps.size()), 1.0F);
    walk(sweeps, [&] { to_triangles_.lower_to_first_item(fractions); });
}

/// Triangles behind one of the `shadows` are passed over.
void LevelSweeper::touch_meshes(std::span<const Sweep> sweeps, std::span<Outcome> outcomes,
                                std::span<const Touch> shadows) {
    for (std::size_t i = 0; i < sweeps.size(); ++i) {
        movers_[i] = Mover(sweeps[i]);
        outcomes[i].hit.touch.fraction = outcomes[i].left.touch.fraction = unlimited;
    }
    const auto report = [&](const Pair& pair, const Touch& touch) {
        Outcome& outcome = outcomes[pair.sweep];
        (touch.fraction == Touch::leaving ? outcome.left : outcome.hit).offer(pair, touch);
    };
    const auto queue = [&](const Probe& probe, std::uint32_t triangle) {
        const MeshData& mesh = level_.meshes()[probe.owner].mesh.data();
        const Sweep& sweep = sweeps[probe.sweep];
        const Pair pair{probe.sweep, probe.owner, triangle};
        if ((mesh.surfaces[triangle].kinds & sweep.surfaces) != 0 &&
            std::ranges::none_of(shadows, [&](const Touch& shadow) { return is_behind(pair, shadow); })) {
            (sweep.tail == Vec3(0.0F) ? spheres_ : capsules_)
                .add(movers_[probe.sweep], mesh.triangles[triangle].rows, pair, report);
        }
    };
    walk(sweeps, [&] { to_triangles_.for_each_item(queue); });
    spheres_.flush(report);
    capsules_.flush(report);
}

bool LevelSweeper::is_behind(const Pair& pair, const Touch& shadow) const {
    const Obstacle& rows = level_.meshes()[pair.mesh].mesh.data().triangles[pair.triangle].rows;
    return std::all_of(rows.begin(), rows.begin() + 3, [&](const Row& corner) {
        return dot(corner.v - shadow.point, shadow.normal) <= skin_at(corner.v);
    });
}

Contact LevelSweeper::contact_of(const Sweep& sweep, Outcome& outcome) {
    // A sphere that climbs out of the ground brushes the edges of the next triangles of that same ground.
    // Try again without them: once for each surface of a corner.
    std::array<Touch, 3> shadows;
    std::size_t count = 0;
    while (count < shadows.size() && outcome.hit.touch.fraction <= 1.0F &&
           outcome.left.touch.fraction == Touch::leaving && is_behind(outcome.hit.pair, outcome.left.touch)) {
        shadows[count++] = outcome.left.touch;
        touch_meshes({&sweep, 1}, {&outcome, 1}, {shadows.data(), count});
    }

    const auto& [touch, pair] = outcome.hit;
    if (touch.fraction > 1.0F) {
        return {};
    }
    const Level::Entry& entry = level_.meshes()[pair.mesh];
    const MeshData& mesh = entry.mesh.data();
    Contact contact = touch.contact();
    contact.mesh = entry.id;
    contact.part = pair.triangle;
    contact.material = mesh.materials[mesh.surfaces[pair.triangle].material];
    return contact;
}

void LevelSweeper::ask_host(std::span<const Sweep> sweeps, std::span<Contact> contacts) {
    hosts_contacts_.assign(sweeps.size(), {});
    level_.hook()(sweeps, hosts_contacts_);
    for (std::size_t i = 0; i < sweeps.size(); ++i) {
        const Contact& told = hosts_contacts_[i];
        // The host's numbers go into the state, so a wild one is not let in.
        if (told && told.fraction < contacts[i].fraction && within(told.point) && within(told.normal)) {
            contacts[i] = {.fraction = std::max(told.fraction, 0.0F),
                           .point = told.point,
                           .normal = unit_or(told.normal, up),
                           .depth = told.depth > 0.0F ? std::min(told.depth, sweeps[i].radius) : 0.0F,
                           .part = told.part,
                           .material = told.material};
        }
    }
}

void LevelSweeper::sweep(std::span<const Sweep> sweeps, std::span<Contact> contacts) {
    touch_meshes(sweeps, outcomes_, {});
    for (std::size_t i = 0; i < sweeps.size(); ++i) {
        contacts[i] = contact_of(sweeps[i], outcomes_[i]);
    }
    if (level_.hook() && !sweeps.empty()) {
        ask_host(sweeps, contacts);
    }
}

Contact LevelSweeper::sweep(const Sweep& one) {
    Contact contact;
    sweep({&one, 1}, {&contact, 1});
    return contact;
}

} // namespace riposte
