#pragma once

#include "base/slots.hpp"
#include "bullets/page.hpp"

#include <hwy/cache_control.h>

#include <unordered_map>

namespace riposte {

/// Stores the bullets: pages for each kind, and a record for each id.
class Pool {
public:
    /// All bullets of one kind.
    struct Group {
        Kind kind;
        std::vector<Page*> pages;
        std::uint32_t count = 0;     ///< Out of date while a step ends bullets, until `tidy`.
        std::uint32_t open_page = 0; ///< Where the next bullet goes, if there is room.
    };

    explicit Pool(const Stage& stage) : stage_(stage) {}

    /// Null if the catalog has no such bullet.
    Group* group(DefId id) { return last_group_ != nullptr && last_id_ == id ? last_group_ : find_group(id); }
    /// The groups that have pages, by id. This order is the order of a step and of its events.
    [[nodiscard]] std::span<Group* const> live_groups() const { return live_groups_; }
    /// Only those of the kinds that are `wanted`.
    template <class Wanted, class Visit> void for_each_page(Wanted wanted, Visit visit) const {
        for (const Group* group : live_groups_) {
            for (Page* page : wanted(*group->kind.def) ? group->pages : std::span<Page* const>()) {
                visit(*page);
            }
        }
    }
    template <class Visit> void for_each_page(Visit visit) const {
        for_each_page([](const BulletDef& /*def*/) { return true; }, visit);
    }

    [[nodiscard]] std::uint32_t count() const { return records_.used(); }
    [[nodiscard]] bool contains(BulletId id) const { return records_.contains(id); }
    [[nodiscard]] BulletId id_at(std::uint32_t slot) const { return records_.id_at(slot); }
    [[nodiscard]] BulletId id(const Lane& lane) const {
        return {lane.slot(), records_[lane.slot()].generation};
    }
    [[nodiscard]] Lane lane(Place place) const { return {*pages_[place / page_size], place % page_size}; }
    [[nodiscard]] Lane lane(BulletId id) const { return lane(records_[id.index].place); }

    /// Starts to load what an incident needs and flight has not read.
    void fetch_record(Place place) const {
        const Lane bullet = lane(place);
        hwy::Prefetch(&bullet.page.path[bullet.index]);
        hwy::Prefetch(&bullet.allegiance());
        hwy::Prefetch(&records_[bullet.slot()]);
    }

    /// Gives a new bullet a lane and an id. The caller fills in every other column.
    Lane add(Group& group, const Allegiance& allegiance);

    // Ending a bullet takes four moves. The first two touch only one page and its bullets' records,
    // so each thread can do them for its own pages.
    void retire(const Lane& lane);
    void clear_away_ended(Page& page);
    void recycle(std::span<const std::uint32_t> slots);
    /// Frees empty pages and merges sparse ones.
    void tidy();
    /// All four at once, between steps.
    void remove(const Lane& lane);

    /// Works the kinds out again after the stage's catalog has changed. Each live one must be in it.
    void reload_kinds();

    void transfer(Transfer& transfer);

private:
    Group* find_group(DefId id);
    Page& open_next_page(Group& group);
    void assign(Page& page, const Kind* kind);
    void move_lane(const Lane& from, const Lane& to);
    void free_empty_pages(Group& group);
    void merge_pages(Group& group);
    void use_pages(std::uint32_t count);

    const Stage& stage_;
    Slots<BulletId, Record> records_;
    std::unordered_map<DefId, Group>
        groups_; ///< Made on first use, so a world costs nothing for unused rows.
    std::vector<Group*> live_groups_;
    Group* last_group_ = nullptr;
    DefId last_id_ = no_def;

    std::vector<std::unique_ptr<Page>> pages_;
    std::uint32_t pages_used_ = 0; ///< Ever. Restoring an earlier state leaves spare ones beyond these.
    std::vector<std::uint32_t> free_pages_;
    std::vector<std::unique_ptr<Extras>> free_extras_;
};

} // namespace riposte
