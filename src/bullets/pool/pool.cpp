#include "bullets/pool/pool.hpp"

#include <bit>

namespace riposte {
namespace {

/// Adding a bullet to a page touches a cache line in each column, so a page waits until it can take many.
constexpr std::uint32_t holes_worth_filling = 32;

/// Gives a page a block of further columns, or takes it away.
template <class Block>
void fit(std::unique_ptr<Block>& block, bool is_needed, std::vector<std::unique_ptr<Block>>& spare) {
    if (block && !is_needed) {
        spare.push_back(std::move(block));
    } else if (!block && is_needed && spare.empty()) {
        block = std::make_unique<Block>();
    } else if (!block && is_needed) {
        block = std::move(spare.back());
        spare.pop_back();
    }
}

} // namespace

Pool::Group* Pool::find_group(DefId id, BulletPhase phase) {
    auto found = groups_.find(key_of(id, phase));
    if (found == groups_.end()) {
        const BulletDef* def = stage_.catalog.bullet(id);
        if (def == nullptr) {
            return nullptr;
        }
        found = groups_.emplace(key_of(id, phase), Group{Kind(*def, phase, stage_)}).first;
        by_attack_.emplace(def->hit.attack.id, found->first);
    }
    last_key_ = found->first;
    return last_group_ = &found->second;
}

/// A page with no kind is free.
void Pool::assign(Page& page, const Kind* kind) {
    page.kind = kind;
    page.serial = ++assignments_;
    fit(page.extras, kind != nullptr && !kind->is_plain, free_extras_);
    fit(page.script, kind != nullptr && kind->has_script, free_scripts_);
}

void Pool::use_pages(std::uint32_t count) {
    pages_.resize(std::max<std::size_t>(pages_.size(), count));
    pages_used_ = count;
}

Page& Pool::page_at(std::uint32_t number) {
    if (!pages_[number]) {
        pages_[number] = std::make_unique<Page>();
        pages_[number]->first_place = number * page_size;
    }
    return *pages_[number];
}

Page& Pool::open_next_page(Group& group) {
    for (; group.open_page < group.pages.size(); ++group.open_page) {
        if (Page& page = *group.pages[group.open_page]; page.count <= page_size - holes_worth_filling) {
            return page;
        }
    }
    if (free_pages_.empty()) {
        free_pages_.push_back(pages_used_);
        use_pages(pages_used_ + 1);
    }
    Page& page = page_at(free_pages_.back());
    free_pages_.pop_back();
    assign(page, &group.kind);
    if (group.pages.empty()) {
        live_groups_.insert(std::ranges::lower_bound(live_groups_, key_of_group(&group), {}, key_of_group),
                            &group);
    }
    return *group.pages.emplace_back(&page);
}

inline Lane Pool::take_lane(Group& group) {
    const bool has_room =
        group.open_page < group.pages.size() && group.pages[group.open_page]->count < page_size;
    Page& page = has_room ? *group.pages[group.open_page] : open_next_page(group);
    ++group.count;
    return {page, page.count++};
}

Lane Pool::add(Group& group, const Allegiance& allegiance) {
    const Lane lane = take_lane(group);
    const BulletId id = records_.add();
    if (const Whereabouts* upcoming = records_.upcoming(8)) { // Fetching null would walk the page tables.
        hwy::Prefetch(upcoming);
    }
    lane.page.slot[lane.index] = id.index;
    records_[id.index].place = lane.place();
    lane.allegiance() = allegiance;
    return lane;
}

Marks Pool::marks(const Lane& lane) const {
    const BulletId its = id(lane);
    if (its.index < marks_.size() && marks_[its.index].generation == its.generation) {
        return marks_[its.index];
    }
    const std::uint32_t now = stage_.clock.now();
    return {its.generation,
            lane.position(now) - (lane.velocity() * stage_.clock.dt() * static_cast<float>(lane.age(now)))};
}

Marks& Pool::store_marks(std::uint32_t slot, const Marks& marks) {
    if (slot >= marks_.size()) {
        marks_.resize(slot + 1);
    }
    return marks_[slot] = marks;
}

Lane Pool::regroup(const Lane& lane, Group& group) {
    keep_marks(lane);
    const Lane moved = take_lane(group);
    move_lane(lane, moved);
    vacate(lane);
    return moved;
}

void Pool::move_lane(const Lane& from, const Lane& to) {
    const auto copy = [&](const char* /*name*/, const auto& source, auto& target) {
        target[to.index] = source[from.index];
    };
    for_each_state_column(copy, from.page, to.page);
    for_each_cache_column(copy, from.page, to.page);
    records_[to.slot()].place = to.place();
}

void Pool::retire(const Lane& lane) {
    records_.retire(lane.slot());
    lane.mark_ended();
}

void Pool::clear_away_ended(Page& page) {
    // From the back, so that the lane that fills a hole is never itself an ended one.
    for (auto word = static_cast<std::uint32_t>(page.ended.size()); word-- > 0;) {
        for (std::uint64_t& bits = page.ended[word]; bits != 0; bits ^= std::bit_floor(bits)) {
            const std::uint32_t hole = (word * 64) + 63 - std::countl_zero(bits);
            if (hole != --page.count) {
                move_lane({page, page.count}, {page, hole});
            }
        }
    }
}

void Pool::recycle(std::span<const std::uint32_t> slots) {
    records_.recycle(slots);
}

void Pool::vacate(const Lane& lane) {
    Group& its_group = *group(lane.def().id, lane.kind().phase);
    --its_group.count;
    if (page_size - lane.page.count == holes_worth_filling - 1) {
        its_group.open_page = 0;
    }
    lane.mark_ended();
    clear_away_ended(lane.page);
}

void Pool::remove(const Lane& lane) {
    const std::uint32_t slot = lane.slot();
    records_.retire(slot);
    vacate(lane);
    recycle({&slot, 1});
}

void Pool::merge_pages(Group& group) {
    for (std::size_t front = 0, back = group.pages.size() - 1; front < back;) {
        Page& to = *group.pages[front];
        Page& from = *group.pages[back];
        if (to.count == page_size) {
            ++front;
        } else if (from.count == 0) {
            --back;
        } else {
            move_lane({from, --from.count}, {to, to.count++});
        }
    }
}

void Pool::free_empty_pages(Group& group) {
    group.count = 0;
    group.open_page = 0;
    std::erase_if(group.pages, [&](Page* page) {
        group.count += page->count;
        if (page->count == 0) {
            assign(*page, nullptr);
            free_pages_.push_back(page->first_place / page_size);
        }
        return page->count == 0;
    });
}

void Pool::tidy() {
    for (Group* group : live_groups_) {
        free_empty_pages(*group);
        if (2 * std::size_t{group->count} + page_size <= group->pages.size() * page_size) {
            merge_pages(*group);
            free_empty_pages(*group);
        }
    }
    std::erase_if(live_groups_, [](const Group* group) { return group->pages.empty(); });
}

std::vector<Pool::Group*> Pool::groups_reached(const std::optional<std::vector<RowAddress>>& changes) {
    std::set<Key> keys;
    if (!changes) {
        for (const auto& [key, group] : groups_) {
            keys.insert(key);
        }
    }
    for (const RowAddress& row : changes ? *changes : std::span<const RowAddress>()) {
        if (row.table == "bullet") {
            for (Key key = key_of(row.id, {}); key <= key_of(row.id, BulletPhase::queued_for_removal);
                 ++key) {
                keys.insert(key);
            }
        } else if (row.table == "attack") {
            for (auto user = by_attack_.lower_bound({row.id, std::numeric_limits<Key>::min()});
                 user != by_attack_.end() && user->first == row.id; ++user) {
                keys.insert(user->second);
            }
        }
    }
    std::vector<Group*> reached;
    for (const Key key : keys) {
        if (const auto found = groups_.find(key); found != groups_.end()) {
            reached.push_back(&found->second);
        }
    }
    return reached;
}

void Pool::reload(Group& group) {
    const Key key = key_of_group(&group);
    by_attack_.erase({group.kind.source->hit.attack.id, key});
    if (group.pages.empty()) {
        last_group_ = nullptr;
        groups_.erase(key);
        return;
    }
    group.kind = Kind(*stage_.catalog.bullet(group.kind.def->id), group.kind.phase, stage_);
    by_attack_.emplace(group.kind.source->hit.attack.id, key);
    for (Page* page : group.pages) {
        assign(*page, &group.kind);
    }
}

} // namespace riposte
