#include "bullets/pool.hpp"

#include <bit>

namespace riposte {
namespace {

/// Adding a bullet to a page touches a cache line in each column, so a page waits until it can take many.
constexpr std::uint32_t holes_worth_filling = 32;

DefId id_of(const Pool::Group* group) {
    return group->kind.def->id;
}

} // namespace

Pool::Group* Pool::find_group(DefId id) {
    auto found = groups_.find(id);
    if (found == groups_.end()) {
        const BulletDef* def = stage_.catalog.bullet(id);
        if (def == nullptr) {
            return nullptr;
        }
        found = groups_.emplace(id, Group{Kind(*def, stage_)}).first;
    }
    last_id_ = id;
    return last_group_ = &found->second;
}

/// A page with no kind is free.
void Pool::assign(Page& page, const Kind* kind) {
    page.kind = kind;
    const bool needs_extras = kind != nullptr && !kind->is_plain;
    if (page.extras && !needs_extras) {
        free_extras_.push_back(std::move(page.extras));
    } else if (!page.extras && needs_extras && free_extras_.empty()) {
        page.extras = std::make_unique<Extras>();
    } else if (!page.extras && needs_extras) {
        page.extras = std::move(free_extras_.back());
        free_extras_.pop_back();
    }
}

void Pool::use_pages(std::uint32_t count) {
    while (pages_.size() < count) {
        const auto first_place = static_cast<Place>(pages_.size() * page_size);
        pages_.emplace_back(std::make_unique<Page>())->first_place = first_place;
    }
    pages_used_ = count;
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
    Page& page = *pages_[free_pages_.back()];
    free_pages_.pop_back();
    assign(page, &group.kind);
    if (group.pages.empty()) {
        live_groups_.insert(std::ranges::lower_bound(live_groups_, id_of(&group), {}, id_of), &group);
    }
    return *group.pages.emplace_back(&page);
}

Lane Pool::add(Group& group, const Allegiance& allegiance) {
    const bool has_room =
        group.open_page < group.pages.size() && group.pages[group.open_page]->count < page_size;
    Page& page = has_room ? *group.pages[group.open_page] : open_next_page(group);
    const Lane lane{page, page.count++};
    const BulletId id = records_.add();
    hwy::Prefetch(records_.upcoming(8));
    page.slot[lane.index] = id.index;
    records_[id.index].place = lane.place();
    lane.allegiance() = allegiance;
    ++group.count;
    return lane;
}

void Pool::move_lane(const Lane& from, const Lane& to) {
    const auto copy = [&](const auto& source, auto& target) { target[to.index] = source[from.index]; };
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

void Pool::remove(const Lane& lane) {
    const std::uint32_t slot = lane.slot();
    Group& its_group = *group(lane.def().id);
    --its_group.count;
    if (page_size - lane.page.count == holes_worth_filling - 1) {
        its_group.open_page = 0;
    }
    retire(lane);
    clear_away_ended(lane.page);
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

void Pool::reload_kinds() {
    last_group_ = nullptr;
    std::erase_if(groups_, [](const auto& entry) { return entry.second.pages.empty(); });
    for (Group* group : live_groups_) {
        group->kind = Kind(*stage_.catalog.bullet(id_of(group)), stage_);
        for (Page* page : group->pages) {
            assign(*page, &group->kind);
        }
    }
}

void Pool::transfer(Transfer& transfer) {
    const bool restoring = transfer.is_restoring();
    if (restoring) {
        for_each_page([&](Page& page) { page.count = 0; });
        tidy();
    }
    records_.transfer(transfer);
    transfer.list(free_pages_);
    use_pages(transfer.count(pages_used_));

    live_groups_.resize(transfer.count(live_groups_.size()));
    for (Group*& live : live_groups_) {
        DefId id = restoring ? no_def : id_of(live);
        transfer.value(id);
        live = restoring ? group(id) : live;
        transfer.value(live->count);
        transfer.value(live->open_page);
        live->pages.resize(transfer.count(live->pages.size()));
        for (Page*& page : live->pages) {
            page = pages_[transfer.count(restoring ? 0 : page->first_place / page_size)].get();
            assign(*page, &live->kind);
            transfer.value(page->count);
            const auto move_column = [&](auto& column) { transfer.array(column.data(), page->count); };
            for_each_state_column(move_column, *page);
            if (!transfer.is_hashing()) {
                for_each_cache_column(move_column, *page);
            }
        }
    }
}

} // namespace riposte
