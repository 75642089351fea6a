// Saving the bullets, and checking those that come from outside.

#include "bullets/bullet_system.hpp"

namespace riposte {

RIPOSTE_MEMBERS(Box, min, max)
RIPOSTE_MEMBERS(Muzzle, position, direction)
RIPOSTE_MEMBERS(Allegiance, owner, cast, mask, power, team, side, is_ghost)
RIPOSTE_MEMBERS(Marks, generation, origin, area, changed_groups)
RIPOSTE_MEMBERS(Goal, body, point)
RIPOSTE_MEMBERS(Whereabouts, generation, place)
RIPOSTE_MEMBERS(Rare, facing, carrier, seat, last_seat, list, next_drop, stat, is_grounded)
RIPOSTE_MEMBERS(Wait, aimed, offset, anchor, pattern, launch_age)
RIPOSTE_MEMBERS(Notes, wait, bounces, search, stop, rule, rule_since, met, passes)
RIPOSTE_MEMBERS(Launch, kind, muzzle, allegiance, area, goal, parent, stat, speed, to_surface, delay)
RIPOSTE_MEMBERS(Later, start, volleys, launch, hold, rides_owner, padding)
RIPOSTE_MEMBERS(SpawnPoint, ticks, volleys, next_volley, turned, launch, wanted, step, spin, start_after,
                start_distance, start_signal, progress, starts_in_view, is_paused, has_owner, rides,
                is_anchor, padding)
RIPOSTE_MEMBERS(Playfield::Member, group, goal)
RIPOSTE_MEMBERS(Playfield::Grazer, body, distance)
RIPOSTE_MEMBERS(Playfield::View, box, margin, culls)
RIPOSTE_MEMBERS(Beam, bullet, kind, from, to, normal, radius, warning)
RIPOSTE_MEMBERS(EndEvent, time, position, bullet, kind, cast, reason, path)
RIPOSTE_MEMBERS(CueEvent, time, position, direction, type, cue, bullet)
RIPOSTE_MEMBERS(ShooterEffectEvent, shooter, effect, kind, cast)

inline void locate_mismatch(double ours, double theirs, Mismatch& found) {
    locate_mismatch(static_cast<float>(ours), static_cast<float>(theirs), found);
}

namespace {

bool is_direction(Vec3 v) {
    return std::abs(dot(v, v) - 1.0F) < 0.1F;
}

bool is_sound(const Allegiance& allegiance) {
    return allegiance.side <= Side::npc && allegiance.cast != CastId{} && allegiance.power >= 0.0F;
}

bool is_sound(const Launch& launch) {
    return is_sound(launch.allegiance) && is_direction(launch.muzzle.direction);
}

bool is_sound(const Lane& lane) {
    const Extras* extras = lane.page.extras.get();
    const Script* script = lane.page.script.get();
    const std::uint32_t i = lane.index;
    return is_sound(lane.allegiance()) &&
           (extras == nullptr ||
            (extras->radius[i] >= 0.0F && extras->life[i] > 0 && extras->rare[i].list != 0)) &&
           (script == nullptr ||
            (is_direction(script->ahead.get(i)) && std::min(script->size[i], script->scale[i]) >= 0.0F &&
             script->owed[i] >= 0.0F && script->owed[i] <= 1.0F));
}

/// A list, each item of which must be sound if it comes from outside.
template <class Item, class IsSound>
void transfer_checked(Transfer& transfer, std::vector<Item>& items, const char* name, IsSound is_sound_item) {
    transfer.list(items, name);
    transfer.expect(!transfer.is_admitting() || std::ranges::all_of(items, is_sound_item), name);
}

void transfer_columns(Transfer& transfer, Page& page) {
    if (transfer.is_copying() && page.count > page_size * 3 / 4) { // One long copy beats many short ones.
        // The columns come before `kind`. With Clang, `offsetof` does not take a page.
        transfer.lines(&page, reinterpret_cast<char*>(&page.kind) - reinterpret_cast<char*>(&page));
        if (page.extras) {
            transfer.lines(page.extras.get(), sizeof(Extras));
        }
        if (page.script) {
            transfer.lines(page.script.get(), sizeof(Script));
        }
        return;
    }
    const auto move_column = [&](const char* name, auto& column) {
        transfer.array(column.data(), page.count, name);
    };
    for_each_state_column(move_column, page);
    if (transfer.passes_caches()) {
        for_each_cache_column(move_column, page);
    }
}

} // namespace

void Pool::transfer(Transfer& transfer) {
    if (transfer.is_restoring()) {
        for_each_page([&](Page& page) { page.count = 0; });
        tidy();
    }
    records_.transfer(transfer, "ids");
    transfer.list(marks_, "marks");
    transfer.list(free_pages_, "free_pages");
    const std::uint32_t groups = transfer.count(live_groups_.size(), "kinds", 16);
    const std::uint32_t pages = transfer.count(pages_used_, "pages");
    // A group opens a page only when its others are nearly full.
    if (transfer.expect(pages <= free_pages_.size() + (records_.size() / 16) + (std::size_t{2} * groups),
                        "pages")) {
        use_pages(pages);
    }
    for (std::uint32_t index = 0; index < groups && !(transfer.is_admitting() && transfer.fault()); ++index) {
        transfer_group(transfer, index);
    }
    if (transfer.is_admitting() && !transfer.fault()) {
        check(transfer);
    }
}

/// While it restores, the groups and pages that it has come to are all that the pool has.
void Pool::transfer_group(Transfer& transfer, std::uint32_t index) {
    const bool restoring = transfer.is_restoring();
    DefId id = restoring ? no_def : live_groups_[index]->kind.def->id;
    BulletPhase phase = restoring ? BulletPhase::moving : live_groups_[index]->kind.phase;
    transfer.value(id, "kind");
    const Transfer::Scope scope(transfer, "kind", id);
    transfer.value(phase, "phase");
    if (restoring) {
        Group* found = phase <= BulletPhase::queued_for_removal ? group(id, phase) : nullptr;
        if (!transfer.expect(found != nullptr &&
                                 (index == 0 || key_of_group(live_groups_.back()) < key_of(id, phase)),
                             "")) {
            return;
        }
        live_groups_.push_back(found);
    }
    Group& live = *live_groups_[index];
    transfer.value(live.count, "count");
    transfer.value(live.open_page, "open_page");
    const std::uint32_t pages = transfer.count(live.pages.size(), "pages");
    for (std::uint32_t i = 0; i < pages; ++i) {
        const Transfer::Scope page_scope(transfer, "pages", i);
        const std::uint32_t number =
            transfer.count(restoring ? 0 : live.pages[i]->first_place / page_size, "number");
        const std::uint32_t count = transfer.count(restoring ? 0 : live.pages[i]->count, "lanes");
        if (restoring) {
            if (!transfer.expect(is_free(number) && count <= page_size, "")) {
                return;
            }
            assign(*live.pages.emplace_back(&page_at(number)), &live.kind);
            live.pages[i]->count = count;
        }
        transfer_columns(transfer, *live.pages[i]);
    }
}

bool Pool::is_free(std::uint32_t page) const {
    return page < pages_used_ && (!pages_[page] || pages_[page]->kind == nullptr);
}

void Pool::check(Transfer& transfer) const {
    std::size_t pages = 0;
    std::size_t bullets = 0;
    for (const Group* group : live_groups_) {
        const Transfer::Scope scope(transfer, "kind", group->kind.def->id);
        const std::size_t bullets_before = bullets;
        for (Page* page : group->pages) {
            for (std::uint32_t index = 0; index < page->count; ++index, ++bullets) {
                const Lane lane{*page, index};
                transfer.expect(id_at(lane.slot()) && records_[lane.slot()].place == lane.place(), "slot");
                transfer.expect(is_sound(lane), "lanes");
            }
        }
        transfer.expect(!group->pages.empty() && bullets - bullets_before == group->count, "count");
        pages += group->pages.size();
    }
    transfer.expect(bullets == count(), "ids");
    std::vector<std::uint32_t> listed = free_pages_;
    std::ranges::sort(listed);
    transfer.expect(pages + listed.size() == pages_used_ &&
                        std::ranges::adjacent_find(listed) == listed.end() &&
                        std::ranges::all_of(listed, [&](std::uint32_t page) { return is_free(page); }),
                    "free_pages");
}

void Launcher::transfer(Transfer& transfer) {
    const auto is_sound_later = [](const Later& later) { return is_sound(later.launch); };
    transfer.expect(bench_.pool.count() <= capacity_, "ids");
    transfer_checked(transfer, triggers_, "held_triggers", is_sound_later);
    transfer_checked(transfer, children_, "children", is_sound_later);
    transfer.value(serial_, "serial");
    transfer.value(spawned_, "spawned");
    transfer.value(dropped_, "dropped");
}

void SpawnPoints::transfer(Transfer& transfer) {
    transfer_checked(transfer, hosts_, "spawn_points", [](const SpawnPoint& point) {
        return is_sound(point.launch) && is_direction(point.wanted.direction);
    });
    transfer_checked(transfer, triggered_, "triggered_patterns",
                     [](const SpawnPoint& point) { return is_sound(point.launch); });
    if (transfer.is_restoring()) {
        forget_listeners();
    }
}

void Playfield::transfer_members(Transfer& transfer) {
    saved_members_.clear();
    for (auto& [name, group] : groups_) {
        for (const Goal& goal : group.members) {
            saved_members_.push_back({name, goal});
        }
    }
    transfer.list(saved_members_, "members");
    if (!transfer.is_restoring() ||
        !transfer.expect(std::ranges::is_sorted(saved_members_, {}, &Member::group), "members")) {
        return;
    }
    for (auto& [name, group] : groups_) { // They keep their memory.
        group.members.clear();
    }
    for (const Member& member : saved_members_) {
        groups_[member.group].members.push_back(member.goal);
    }
    std::erase_if(groups_, [](const auto& entry) { return entry.second.members.empty(); });
    for (auto& [name, group] : groups_) {
        group.sort_bodies();
    }
}

void Playfield::transfer_grazers(Transfer& transfer) {
    const auto grazes = [](const Grazer& grazer) {
        return grazer.distance > 0.0F && grazer.body.index < limits::bodies;
    };
    saved_grazers_.clear();
    std::ranges::copy_if(grazers_, std::back_inserter(saved_grazers_), grazes);
    transfer.list(saved_grazers_, "grazers");
    if (transfer.is_restoring() &&
        transfer.expect(std::ranges::all_of(saved_grazers_, grazes) &&
                            std::ranges::is_sorted(saved_grazers_, {}, &Grazer::body),
                        "grazers")) {
        grazers_.clear();
        farthest_graze_.reset();
        for (const Grazer& grazer : saved_grazers_) {
            set_graze(grazer.body, grazer.distance);
        }
    }
}

void Playfield::transfer(Transfer& transfer) {
    transfer_members(transfer);
    transfer.list(changed_groups_, "changed_groups");
    transfer.expect(changed_groups_.size() <= limits::changed_groups, "changed_groups");
    transfer_grazers(transfer);
    transfer.value(view_, "view");
}

void BulletSystem::transfer(Transfer& transfer) {
    const Transfer::Scope scope(transfer, "bullets");
    field_.transfer(transfer);
    points_.transfer(transfer);
    pool_.transfer(transfer);
    hit_lists_.transfer(transfer);
    launcher_.transfer(transfer);
    transfer.list(beams_, "beams");
    transfer_checked(transfer, between_steps_.ends, "ends",
                     [](const EndEvent& end) { return end.reason == EndReason::removed; });
    transfer_checked(transfer, between_steps_.cues, "cues",
                     [](const CueEvent& cue) { return cue.type <= CueType::phase; });
    transfer.list(between_steps_.shooter_effects, "shooter_effects");
    transfer.value(level_additions_seen_, "level_additions_seen");
    if (transfer.is_restoring()) {
        census_.forget();
        outcomes().clear();
    }
}

} // namespace riposte
