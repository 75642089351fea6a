#include "content/anatomy.hpp"

#include "base/geometry.hpp"
#include "content/lookup.hpp"
#include "content/names.hpp"
#include "content/repertoire.hpp"

namespace riposte {
namespace {

bool encloses(const MountedShape& outer, const MountedShape& inner) {
    const auto is_an_end = [&](const Mount& point) {
        const auto is_at = [&](const Mount& end) {
            return end.bone == point.bone && end.offset.position == point.offset.position;
        };
        return is_at(outer.from) || is_at(outer.to);
    };
    return outer.radius >= inner.radius && is_an_end(inner.from) && is_an_end(inner.to);
}

} // namespace

std::vector<std::string_view> Anatomy::socket_names() const {
    std::vector<std::string_view> names = names_of(skeleton_.sockets);
    std::ranges::copy(names_of(skeleton_.bones), std::back_inserter(names));
    return names;
}

Result<Mount> Anatomy::socket(std::string_view name) const {
    const std::size_t found = index_of(skeleton_.sockets, name);
    const Socket socket =
        found < skeleton_.sockets.size() ? skeleton_.sockets[found] : Socket{.bone = std::string(name)};
    const std::size_t bone = index_of(skeleton_.bones, socket.bone);
    if (bone == skeleton_.bones.size()) {
        return missing("", "socket", name, socket_names());
    }
    return Mount{static_cast<std::uint32_t>(bone),
                 {socket.position * fighter_.scale, normalize(socket.rotation)}};
}

std::vector<WeaponPoint> Anatomy::points(Hand hand) const {
    const WeaponDef& weapon = weapon_of(catalog_, held_in(hand, fighter_));
    std::vector<WeaponPoint> all = weapon.points;
    if (const auto* lender = catalog_.row<WeaponDef>(weapon.points_from.id)) {
        std::ranges::copy_if(lender->points, std::back_inserter(all), [&](const WeaponPoint& point) {
            return index_of(weapon.points, point.name) == weapon.points.size();
        });
    }
    for (WeaponPoint& point : all) {
        point.position *= fighter_.scale;
    }
    return all;
}

Result<std::vector<Mount>> Anatomy::find(std::string_view name, ShapeOn on, Hand hand, Guess guess) const {
    if (on == ShapeOn::right_weapon || on == ShapeOn::left_weapon) {
        hand = on == ShapeOn::right_weapon ? Hand::right : Hand::left;
    }
    const std::vector<WeaponPoint> held = points(hand);
    std::vector<Vec3> places;
    Vec3 tip(0.0F);
    for (const WeaponPoint& point : held) {
        if (on != ShapeOn::body && same_name(point.name, name)) {
            places.push_back(point.position);
        }
        tip = length(point.position) > length(tip) ? point.position : tip;
    }
    if (places.empty()) {
        if (const Result<Mount> found = socket(name)) {
            return std::vector{*found};
        }
        if (!fighter_.guesses_points) {
            std::vector<std::string_view> names = socket_names();
            std::ranges::copy(names_of(held), std::back_inserter(names));
            return missing("", on == ShapeOn::body ? "socket" : "weapon point or socket", name, names);
        }
        places.push_back(guess == Guess::tip ? tip : Vec3(0.0F));
    }
    return socket(held_in(hand, fighter_).socket).map([&](const Mount& grip) {
        std::vector<Mount> mounts;
        mounts.reserve(places.size());
        for (const Vec3 place : places) {
            mounts.push_back({grip.bone, {to_world(grip.offset, place), grip.offset.rotation}});
        }
        return mounts;
    });
}

Result<Mount> Anatomy::point(std::string_view name, Hand hand) const {
    return find(name, ShapeOn::weapon, hand, Guess::tip).map([](const auto& mounts) {
        return mounts.front();
    });
}

Result<std::vector<MountedShape>> Anatomy::shapes(const AttackDef& attack, Hand hand) const {
    std::vector<MountedShape> all;
    for (const HitShape& shape : attack.shapes) {
        const bool is_sphere = shape.to.empty();
        const auto from =
            find(shape.from, shape.on, hand, is_sphere && shape.hits_walls ? Guess::grip : Guess::tip);
        const auto to = is_sphere ? from : find(shape.to, shape.on, hand, Guess::grip);
        if (!from || !to) {
            return tl::unexpected((from ? to : from).error());
        }
        for (std::size_t i = 0; i < std::max(from->size(), to->size()); ++i) {
            all.push_back({(*from)[std::min(i, from->size() - 1)], (*to)[std::min(i, to->size() - 1)],
                           shape.radius, shape.hits_walls});
        }
    }
    for (MountedShape& shape : all) {
        shape.is_enclosed = std::ranges::any_of(all, [&](const MountedShape& other) {
            return &other != &shape && !other.is_enclosed && encloses(other, shape);
        });
    }
    return all;
}

} // namespace riposte
