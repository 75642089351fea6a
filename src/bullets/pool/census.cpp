#include "bullets/pool/census.hpp"

#include <glm/ext/vector_int3_sized.hpp>

#include <bit>

namespace riposte {
namespace {

constexpr std::uint32_t scans_per_filing = 4;   // They take about as long.
constexpr std::uint32_t scanned_per_entry = 24; // Bullets, in the time that it takes to follow one entry.

/// It never falls as a coordinate rises, so the cells of a box's corners bound those of all in it.
glm::i64vec3 cell_of(Vec3 point, int size_power) {
    constexpr float farthest = 1.0e18F;
    const auto cells_per_metre = std::bit_cast<float>((127 - size_power) << 23);
    return {glm::clamp(point * cells_per_metre, -farthest, farthest)};
}

std::uint64_t key_of_cell(glm::i64vec3 cell) {
    const auto word = [&](int axis) { return static_cast<std::uint64_t>(cell[axis]); };
    return word(0) + (word(1) << 21U) + (word(2) << 42U);
}

std::uint64_t key_of_body(BodyId body) {
    return (std::uint64_t{body.generation} << 32U) | body.index;
}

/// A filter's radius, and what rounding may add to it.
float reach_of(const BulletFilter& filter) {
    return (filter.radius * 1.0001F) + skin_at(filter.centre);
}

} // namespace

std::uint32_t Census::File::bucket_of(std::uint64_t key) const {
    constexpr std::uint64_t golden_ratio = 0x9E37'79B9'7F4A'7C15;
    return static_cast<std::uint32_t>((key * golden_ratio) >> (64 - std::countr_zero(buckets)));
}

void Census::File::take_out(std::uint32_t node) {
    const auto [before, after] = std::exchange(nodes[node], {node, node});
    nodes[before].after = after;
    nodes[after].before = before;
}

void Census::File::put(std::uint32_t slot, std::uint64_t key) {
    const std::uint32_t node = buckets + slot;
    for (auto next = static_cast<std::uint32_t>(nodes.size()); next <= node; ++next) {
        nodes.push_back({next, next});
    }
    take_out(node);
    const std::uint32_t bucket = bucket_of(key);
    nodes[node] = {bucket, nodes[bucket].after};
    nodes[nodes[node].after].before = node;
    nodes[bucket].after = node;
}

void Census::forget() {
    for (auto& [way, file] : files_) { // They keep their memory.
        file.asked = 0;
        file.buckets = 0;
    }
    most_changes_ = 0;
    changed_.clear();
}

std::optional<Census::Way> Census::way_of(const BulletFilter& filter) {
    if (filter.cast != CastId{} || filter.owner) {
        return Way{filter.cast != CastId{} ? By::cast : By::owner, 0};
    }
    if (filter.radius >= 0.0F && filter.radius <= limits::coordinate && within(filter.centre)) {
        return Way{By::place, std::ilogb(reach_of(filter)) + 1};
    }
    if (filter.area != no_def || filter.team) {
        return Way{filter.area != no_def ? By::area : By::team, 0};
    }
    return std::nullopt;
}

std::uint64_t Census::key_of(const Lane& lane, Way way) const {
    switch (way.first) {
    case By::cast:
        return static_cast<std::uint64_t>(lane.allegiance().cast);
    case By::owner:
        return key_of_body(lane.allegiance().owner);
    case By::place:
        return key_of_cell(cell_of(lane.position(stage_.clock.now()), way.second));
    case By::area:
        return static_cast<std::uint64_t>(pool_.marks(lane).area);
    case By::team:
        break;
    }
    return lane.allegiance().team;
}

template <class Visit> void Census::for_each_key(const BulletFilter& filter, Way way, Visit visit) const {
    switch (way.first) {
    case By::cast:
        return visit(static_cast<std::uint64_t>(filter.cast));
    case By::owner:
        return visit(key_of_body(filter.owner));
    case By::area:
        return visit(static_cast<std::uint64_t>(filter.area));
    case By::team:
        return visit(filter.team.value_or(0));
    case By::place:
        break;
    }
    const glm::i64vec3 low = cell_of(stage_.confined(filter.centre - reach_of(filter)), way.second);
    const glm::i64vec3 high = cell_of(stage_.confined(filter.centre + reach_of(filter)), way.second);
    for (std::int64_t z = low.z; z <= high.z; ++z) {
        for (std::int64_t y = low.y; y <= high.y; ++y) {
            for (std::int64_t x = low.x; x <= high.x; ++x) {
                visit(key_of_cell({x, y, z}));
            }
        }
    }
}

void Census::update(File& file, Way way) {
    if (file.buckets == 0) {
        file.buckets = std::bit_ceil(pool_.count());
        file.nodes.clear();
        file.changes_seen = changed_.size();
        most_changes_ = changed_.size() + pool_.count();
        pool_.for_each_page([&](Page& page) {
            for (std::uint32_t index = 0; index < page.count; ++index) {
                file.put(page.slot[index], key_of({page, index}, way));
            }
        });
    }
    for (; file.changes_seen < changed_.size(); ++file.changes_seen) {
        if (const BulletId id = changed_[file.changes_seen]; pool_.contains(id)) {
            file.put(id.index, key_of(pool_.lane(id), way));
        }
    }
}

std::optional<std::span<const Place>> Census::narrow(const BulletFilter& filter) {
    const std::optional<Way> way = pool_.count() > page_size ? way_of(filter) : std::nullopt;
    if (!way || ++files_[*way].asked <= scans_per_filing) {
        return std::nullopt;
    }
    File& file = files_[*way];
    update(file, *way);

    found_.clear();
    const std::size_t most = pool_.count() / scanned_per_entry;
    for_each_key(filter, *way, [&](std::uint64_t key) {
        const std::uint32_t bucket = file.bucket_of(key);
        for (std::uint32_t next = file.nodes[bucket].after; next != bucket && found_.size() <= most;) {
            const std::uint32_t node = std::exchange(next, file.nodes[next].after);
            if (const BulletId id = pool_.id_at(node - file.buckets)) {
                found_.push_back(pool_.lane(id).place());
            } else {
                file.take_out(node);
            }
        }
    });
    return found_.size() <= most ? std::optional(std::span<const Place>(found_)) : std::nullopt;
}

} // namespace riposte
