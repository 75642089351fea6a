#pragma once

#include "base/slots.hpp"
#include "bullets/pool/lane.hpp"

#include <hwy/cache_control.h>

#include <set>
#include <unordered_map>

namespace riposte {

/// Stores the bullets: pages for each kind, and a record for each id.
class Pool {
public:
    /// All bullets of one kind and phase.
    struct Group {
        Kind kind;
        std::vector<Page*> pages;
        std::uint32_t count = 0;     ///< Out of date while a step ends bullets, until `tidy`.
        std::uint32_t open_page = 0; ///< Where the next bullet goes, if there is room.
    };

    explicit Pool(const Stage& stage) : stage_(stage) {}

    /// Null if the catalog has no such bullet.
    Group* group(DefId id, BulletPhase phase = BulletPhase::moving) {
        return last_group_ != nullptr && last_key_ == key_of(id, phase) ? last_group_ : find_group(id, phase);
    }
    /// The groups that have pages, by id and phase. This order is the order of a step and of its events.
    [[nodiscard]] std::span<Group* const> live_groups() const { return live_groups_; }
    /// Those of one kind.
    [[nodiscard]] std::span<Group* const> live_groups(DefId id) const {
        return std::ranges::equal_range(live_groups_, id, {},
                                        [](const Group* group) { return group->kind.def->id; });
    }
    /// Bullets sort by this into the order of groups, pages and lanes.
    [[nodiscard]] static auto order_of(const Lane& bullet) {
        return std::tuple(key_of(bullet.def().id, bullet.kind().phase), bullet.page.serial, bullet.index);
    }
    /// Only those of the kinds that are `wanted`.
    template <class Wanted, class Visit>
    static void for_each_page(std::span<Group* const> groups, Wanted wanted, Visit visit) {
        for (const Group* group : groups) {
            for (Page* page : wanted(group->kind) ? group->pages : std::span<Page* const>()) {
                visit(*page);
            }
        }
    }
    template <class Wanted, class Visit> void for_each_page(Wanted wanted, Visit visit) const {
        for_each_page(live_groups_, wanted, visit);
    }
    template <class Visit> void for_each_page(Visit visit) const {
        for_each_page([](const Kind& /*kind*/) { return true; }, visit);
    }

    [[nodiscard]] std::uint32_t count() const { return records_.used(); }
    [[nodiscard]] bool contains(BulletId id) const { return records_.contains(id); }
    [[nodiscard]] BulletId id_at(std::uint32_t slot) const { return records_.id_at(slot); }
    [[nodiscard]] BulletId id(const Lane& lane) const {
        return {lane.slot(), records_[lane.slot()].generation};
    }
    [[nodiscard]] Lane lane(Place place) const { return {*pages_[place / page_size], place % page_size}; }
    [[nodiscard]] Lane lane(BulletId id) const { return lane(records_[id.index].place); }

    /// Without stored ones, its origin is found by going back along its straight flight.
    [[nodiscard]] Marks marks(const Lane& lane) const;
    /// Stores them, between steps. Call it before anything bends the flight of a plain bullet.
    Marks& keep_marks(const Lane& lane) { return store_marks(lane.slot(), marks(lane)); }
    Marks& store_marks(std::uint32_t slot, const Marks& marks);
    /// That of each live bullet that has one.
    template <class Visit> void for_each_area(Visit visit) const {
        for (std::uint32_t slot = 0; slot < marks_.size(); ++slot) {
            if (marks_[slot].area != no_def && contains({slot, marks_[slot].generation})) {
                visit(marks_[slot].area);
            }
        }
    }

    /// Starts to load what an incident needs and flight has not read. Unless it is inlined, GCC drops the
    /// call as idle.
    [[gnu::always_inline]] void fetch_record(Place place) const {
        const Lane bullet = lane(place);
        hwy::Prefetch(&bullet.page.path[bullet.index]);
        bullet.fetch_allegiance();
        hwy::Prefetch(&records_[bullet.slot()]);
        if (bullet.page.extras) { // Its children take its area.
            hwy::Prefetch(marks_.data() + std::min<std::size_t>(bullet.slot(), marks_.size()));
        }
    }

    /// Gives a new bullet a lane and an id. The caller fills in every other column.
    Lane add(Group& group, const Allegiance& allegiance);
    /// Moves a bullet to another group, between steps. The caller fills in the columns that it lacked.
    Lane regroup(const Lane& lane, Group& group);

    // Ending a bullet takes four moves. The first two touch only one page and its bullets' records,
    // so each thread can do them for its own pages.
    void retire(const Lane& lane);
    void clear_away_ended(Page& page);
    void recycle(std::span<const std::uint32_t> slots);
    /// Frees empty pages and merges sparse ones.
    void tidy();
    /// All four at once, between steps.
    void remove(const Lane& lane);

    /// Those that have been made of the kinds that a change to these rows reaches, or with none of all kinds.
    [[nodiscard]] std::vector<Group*> groups_reached(const std::optional<std::vector<RowAddress>>& changes);
    /// Works its kind out again after the stage's catalog has changed. If it has pages, that must have the
    /// kind. If not, it is forgotten.
    void reload(Group& group);

    void transfer(Transfer& transfer);

private:
    using Key = std::int64_t;
    static Key key_of(DefId id, BulletPhase phase) { return (Key{id} * 8) + static_cast<Key>(phase); }
    static Key key_of_group(const Group* group) { return key_of(group->kind.def->id, group->kind.phase); }

    Group* find_group(DefId id, BulletPhase phase);
    Lane take_lane(Group& group);
    void vacate(const Lane& lane);
    Page& open_next_page(Group& group);
    void assign(Page& page, const Kind* kind);
    void move_lane(const Lane& from, const Lane& to);
    void free_empty_pages(Group& group);
    void merge_pages(Group& group);
    void use_pages(std::uint32_t count);
    /// Makes it on first use.
    Page& page_at(std::uint32_t number);
    void transfer_group(Transfer& transfer, std::uint32_t index);
    [[nodiscard]] bool is_free(std::uint32_t page) const;
    void check(Transfer& transfer) const;

    const Stage& stage_;
    Slots<BulletId, Whereabouts> records_;
    std::unordered_map<Key, Group> groups_; ///< Made on first use, so a world costs nothing for unused rows.
    std::vector<Marks> marks_;              ///< By the index of an id, as far as any has needed them.
    std::set<std::pair<DefId, Key>> by_attack_;
    std::vector<Group*> live_groups_;
    Group* last_group_ = nullptr;
    Key last_key_ = 0;

    std::vector<std::unique_ptr<Page>> pages_;
    std::uint32_t pages_used_ = 0; ///< Ever. Restoring an earlier state leaves spare ones beyond these.
    std::uint64_t assignments_ = 0;
    std::vector<std::uint32_t> free_pages_;
    std::vector<std::unique_ptr<Extras>> free_extras_;
    std::vector<std::unique_ptr<Script>> free_scripts_;
};

} // namespace riposte
