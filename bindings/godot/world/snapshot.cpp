// A snapshot is the runtime's, with the ids that the nodes hold.

#include "world/world.hpp"

#include <cstring>

namespace riposte::godot {
namespace {

/// Then come the nodes' part, as `var_to_bytes` writes it, and the runtime's, which has its own checksum.
struct Header {
    std::array<char, 4> magic{'R', 'P', 'G', 'D'};
    std::uint32_t format = 2;
    std::uint32_t nodes_size = 0;
    std::uint32_t nodes_checksum = 0;
    std::uint64_t catalog = 0;
};

std::uint32_t checksum_of(const Variant& bytes) {
    return static_cast<std::uint32_t>(id_from_name(bytes.call("hex_encode").as<std::string>()));
}

Variant encoded(const Variant& value) {
    const Variant stream = Variant::create("StreamPeerBuffer");
    stream.call("put_var", value);
    return stream["data_array"];
}

Variant decoded(const Variant& bytes) {
    return Variant::create("StreamPeerBuffer", {{"data_array", bytes}}).call("get_var");
}

[[noreturn]] void refuse_other_definitions() {
    refuse("the snapshot was saved with other definitions",
           "give this world the same `sources`, and list the Resources that scripts fire in `definitions`");
}

/// Resources may have come, changed or gone since it was saved with `then`.
template <class Saved> void restore_under(World& world, const Catalog& then, const Saved& saved) {
    const Catalog present = world.catalog();
    world.set_catalog(then.hash() != present.hash() ? then : present);
    must(world.restore(saved));
    world.set_catalog(present);
}

constexpr const char* checkpoint_class = "RiposteCheckpoint";

} // namespace

struct WorldNode::Kept : Instance {
    Checkpoint world;
    Variant nodes;
    std::optional<Catalog> catalog;
    std::vector<Variant> resources; ///< So that its bullets' rows are still there when they come back.
    std::shared_ptr<bool> run;
};

std::vector<Variant> WorldNode::resources_in_use() {
    std::vector<Variant> resources;
    for (const RowAddress& row : world().rows_in_use()) {
        if (Variant resource = library_.resource_of(row.table, row.id); !resource.is_nil()) {
            resources.push_back(std::move(resource));
        }
    }
    return resources;
}

Variant WorldNode::save_members() {
    library_.recall_required();
    update_level();
    const Variant members = Variant::dictionary();
    for (Member* member : members_) {
        members.set(member->path(), member->save());
    }
    std::vector<std::int64_t> bodies;
    bodies.reserve(bodies_.size());
    for (const auto& [body, member] : bodies_) {
        bodies.push_back(number_of(body));
    }
    run_ = run_ ? run_ : std::make_shared<bool>();
    return Variant::dictionary({{"members", members},
                                {"bodies", bodies},
                                {"bodies_made", bodies_made_},
                                {"level", installed_.save()}});
}

Variant WorldNode::checkpoint() {
    Variant made = Variant::create(checkpoint_class);
    Kept& kept = *of<Kept>(made);
    kept.nodes = save_members();
    kept.resources = resources_in_use();
    kept.catalog = world().catalog();
    kept.run = run_;
    world().save(kept.world);
    return made;
}

Variant WorldNode::save() {
    const Variant nodes = encoded(save_members());
    // Nothing tells when the bytes are done with.
    for (const Variant& resource : resources_in_use()) {
        saved_resources_.try_emplace(resource.object(), resource);
    }
    saved_.try_emplace(world().catalog().hash(), world().catalog());
    Snapshot snapshot;
    world().save(snapshot);
    const Header header{.nodes_size = static_cast<std::uint32_t>(nodes.size()),
                        .nodes_checksum = checksum_of(nodes),
                        .catalog = world_->catalog().hash()};
    Variant bytes = Variant::make(type::packed<std::byte>);
    auto next = bytes.resize<std::byte>(sizeof header + header.nodes_size + snapshot.bytes.size()).begin();
    next = std::ranges::copy(std::as_bytes(std::span(&header, 1)), next).out;
    next = std::ranges::copy(nodes.view<std::byte>(), next).out;
    std::ranges::copy(snapshot.bytes, next);
    return bytes;
}

bool WorldNode::restore(const Variant& saved) {
    library_.recall_required();
    update_level();
    if (const Kept* kept = of<Kept>(saved)) {
        restore_checkpoint(*kept);
    } else if (saved.type() == type::packed<std::byte>) {
        restore_bytes(saved);
    } else {
        refuse("it needs what `save` or `checkpoint` returned, not " + saved.kind());
    }
    return true;
}

void WorldNode::restore_checkpoint(const Kept& kept) {
    const Catalog& present = world().catalog();
    const Catalog then = kept.catalog.value_or(present);
    if (kept.run != run_ && then.hash() != present.hash()) {
        refuse_other_definitions();
    }
    restore_under(world(), then, kept.world);
    restore_members(kept.nodes);
}

void WorldNode::restore_bytes(const Variant& bytes) {
    const std::span<const std::byte> all = bytes.view<std::byte>();
    Header header{.magic = {}};
    if (all.size() >= sizeof header) {
        std::memcpy(&header, all.data(), sizeof header);
    }
    if (header.magic != Header{}.magic) {
        refuse("these bytes are not a snapshot", "give what `save` returned");
    }
    if (header.format != Header{}.format) {
        refuse("the snapshot was saved by another version of Riposte");
    }
    const std::size_t end_of_nodes = sizeof header + header.nodes_size;
    const Variant nodes = bytes.call("slice", sizeof header, std::min(end_of_nodes, all.size()));
    if (end_of_nodes > all.size() || checksum_of(nodes) != header.nodes_checksum) {
        refuse("the snapshot is cut short or damaged");
    }

    const Snapshot snapshot{{all.begin() + static_cast<std::ptrdiff_t>(end_of_nodes), all.end()},
                            level().meshes()};
    Catalog then = world().catalog();
    if (then.hash() != header.catalog) {
        const auto known = saved_.find(header.catalog);
        if (known == saved_.end()) {
            refuse_other_definitions();
        }
        then = known->second;
        // The world will lose its newer rows' bullets first, so bytes that are refused must not get so far.
        must(must(World::create(then, settings_)).restore(snapshot));
    }
    restore_under(world(), then, snapshot);
    restore_members(decoded(nodes));
}

void WorldNode::restore_members(const Variant& saved) {
    just_ended_.reset();
    painter_.forget_trails();
    installed_.restore(saved["level"].as<std::vector<std::int64_t>>());
    bodies_.clear();
    const Variant members = saved["members"];
    for (Member* member : members_) {
        member->restore(members[member->path()]);
    }
    bodies_made_ = saved["bodies_made"].as<std::uint64_t>();
    for (const std::int64_t number : saved["bodies"].as<std::vector<std::int64_t>>()) {
        if (!bodies_.contains(handle_of<BodyId>(number))) {
            world_->remove_body(handle_of<BodyId>(number)); // Its node is gone.
        }
    }
}

void WorldNode::declare_snapshots(Class<WorldNode>& type, const Space& space) {
    if (space.planar) { // Once for both.
        const Class<Kept> kept(checkpoint_class, "RefCounted",
                               "A world's state, which its `checkpoint` gives and its `restore` takes.");
    }
    type.method({"save",
                 "The whole state as bytes, for a file or another machine. It holds no node's own transform.",
                 {},
                 type::packed<std::byte>},
                &WorldNode::save);
    type.method({"checkpoint", "The same as a RiposteCheckpoint, which is quicker, for rollback."},
                &WorldNode::checkpoint);
    type.method(
        {"restore",
         "Goes back to what `save` or `checkpoint` gave. If it cannot, it says why and changes nothing.",
         {{"saved"}}},
        &WorldNode::restore);
    type.method({"is_replaying", "Whether the last step had been taken before, and undone by `restore`."},
                &WorldNode::is_replaying);
}

} // namespace riposte::godot
