// What a host does to many bullets at once, and their groups.

#include "bullets/bullet_system.hpp"
#include "bullets/resolve/triggers.hpp"

namespace riposte {
namespace {

template <class IsWanted, class Visit>
void visit_places(const Pool& pool, std::span<const Place> places, IsWanted is_wanted, Visit visit) {
    for (const Place place : places) {
        if (const Lane lane = pool.lane(place); is_wanted(lane.kind())) {
            visit(lane);
        }
    }
}

template <class Visit> void visit_lanes(Page& page, Visit visit) {
    for (std::uint32_t index = 0; index < page.count; ++index) {
        visit(Lane{page, index});
    }
}

} // namespace

template <class IsOfUse>
std::span<const BulletId> BulletSystem::find(const BulletFilter& filter, IsOfUse is_of_use) {
    const std::uint32_t now = stage_.clock.now();
    const Vec3 centre = stage_.confined(filter.centre);
    const auto is_wanted = [&](const Kind& kind) {
        return kind.phase != BulletPhase::queued_for_removal &&
               (filter.kind == no_def || filter.kind == kind.def->id) && is_of_use(kind) &&
               (filter.group == no_def || field_.may_be_in_group(kind, filter.group));
    };
    const auto is_on_layers = [&](DefId area) {
        const auto* def = stage_.catalog.row<AreaDef>(area);
        return ((def != nullptr ? layer_bits(def->layers) : 1U) & filter.layers) != 0;
    };
    const bool needs_marks = filter.group != no_def || filter.area != no_def || filter.layers != all_layers;
    const auto passes_the_rest = [&](const Lane& lane) {
        const Marks marks = needs_marks ? pool_.marks(lane) : Marks{};
        return passes(lane.allegiance(), marks.area, filter) &&
               (filter.group == no_def || field_.is_in_group(lane.kind(), marks, filter.group)) &&
               (filter.layers == all_layers || is_on_layers(marks.area)) &&
               (!filter.outside_view ||
                !field_.is_in_view(lane.position(now), lane.radius() + lane.kind().largest_length));
    };
    const auto consider = [&](const Lane& lane) {
        const Vec3 offset = lane.position(now) - centre;
        if (dot(offset, offset) <= filter.radius * std::abs(filter.radius) && passes_the_rest(lane)) {
            found_.push_back(pool_.id(lane));
        }
    };
    found_.clear();
    if (const auto places = census_.narrow(filter)) {
        visit_places(pool_, *places, is_wanted, consider);
        // Whether the bullets have been filed is no part of the state, so it must not show.
        std::ranges::sort(found_, {}, [&](BulletId id) { return Pool::order_of(pool_.lane(id)); });
        found_.erase(std::ranges::unique(found_).begin(), found_.end());
    } else {
        Pool::for_each_page(filter.kind != no_def ? pool_.live_groups(filter.kind) : pool_.live_groups(),
                            is_wanted, [&](Page& page) { visit_lanes(page, consider); });
    }
    return found_;
}

std::span<const BulletId> BulletSystem::find(const BulletFilter& filter) {
    return find(filter, [](const Kind& /*kind*/) { return true; });
}

std::uint32_t BulletSystem::clear(const BulletFilter& filter) {
    const std::span<const BulletId> found = find(filter);
    std::for_each(found.rbegin(), found.rend(), [&](BulletId id) { remove(id); }); // The last leave no holes.
    // Tidying looks at every page, so after a few of very many bullets it is left to the step.
    constexpr std::size_t few_pages = 256;
    if (pool_.count() / page_size <= found.size() + few_pages) {
        pool_.tidy();
    }
    return static_cast<std::uint32_t>(found.size());
}

std::uint32_t BulletSystem::launch(const BulletFilter& filter) {
    const std::span<const BulletId> found = find(filter);
    return static_cast<std::uint32_t>(std::count_if(
        found.rbegin(), found.rend(), [&](BulletId id) { return phases_.launch(id, between_steps_); }));
}

std::uint32_t BulletSystem::signal(DefId name, const BulletFilter& filter) {
    points_.signal(name, filter);
    const auto listens = [&](const Kind::Rule::Condition& condition) {
        return condition.def->on == TriggerOn::signal && condition.name == name;
    };
    const auto may_listen = [&](const Kind& kind) {
        return std::ranges::any_of(kind.triggers, [&](const Kind::Rule& rule) {
            return std::ranges::any_of(rule.conditions, listens);
        });
    };
    std::uint32_t listeners = 0;
    for (const BulletId id : find(filter, may_listen)) {
        if (const Lane lane = pool_.lane(id); note_conditions(lane, listens)) {
            lane.page.script->rule_due[lane.index] = 0;
            ++listeners;
        }
    }
    return listeners;
}

bool BulletSystem::is_in_group(BulletId id, DefId group) const {
    return pool_.contains(id) &&
           field_.is_in_group(pool_.lane(id).kind(), pool_.marks(pool_.lane(id)), group);
}

bool BulletSystem::set_in_group(BulletId id, DefId group, bool is_member) {
    if (!pool_.contains(id) || group == no_def) {
        return false;
    }
    if (is_in_group(id, group) == is_member) {
        return true;
    }
    std::uint32_t bit = field_.group_bit(group);
    if (bit == 0) {
        std::uint32_t in_use = 0;
        pool_.for_each_page([&](const Kind& /*kind*/) { return !field_.has_unassigned_bits(); },
                            [&](Page& page) {
                                for (std::uint32_t index = 0; index < page.count; ++index) {
                                    in_use |= pool_.marks({page, index}).changed_groups;
                                }
                            });
        bit = field_.assign_group_bit(group, in_use);
    }
    pool_.keep_marks(pool_.lane(id)).changed_groups ^= bit;
    return bit != 0;
}

} // namespace riposte
