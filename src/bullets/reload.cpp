// Live bullets under a new catalog.

#include "bullets/bullet_system.hpp"
#include "bullets/contact/look_ahead.hpp"
#include "bullets/launch/volley.hpp"

#include <riposte/fields.hpp>

namespace riposte {
namespace {

/// A host may change the speed, aim, damage or looks for each shot, which no live bullet's columns rest on.
bool have_same_columns(const BulletDef& a, const BulletDef& b) {
    return &a == &b || std::ranges::all_of(fields<BulletDef>(), [&](const Field<BulletDef>& field) {
        return field.name == "flight.speed" || field.name == "hit.attack" ||
               field.name.starts_with("emit.") || field.name.starts_with("look.") ||
               field.get(a) == field.get(b);
    });
}

/// A page as it was under the old catalog.
struct Before {
    Page* page;
    const BulletDef* def;
    Former former;
};

/// Stores what can be worked out only under the old definition.
Before set_down(Page& page, Pool& pool, const Clock& clock) {
    for (std::uint32_t index = 0; index < page.count; ++index) {
        pool.keep_marks({page, index});
        page.path[index] = Lane{page, index}.path(clock.now(), clock.dt());
    }
    return {&page, page.kind->source, Former::of(page)};
}

void take_up(const Before& before, Pool& pool, const Stage& stage) {
    Page& page = *before.page;
    const BulletDef& def = *page.kind->source;
    const std::uint32_t life = pool.group(def.id)->kind.life;
    const bool same_life = def.life == before.def->life && def.life_random == before.def->life_random;
    for (std::uint32_t index = 0; index < page.count; ++index) {
        const Lane lane{page, index};
        lane.set_path(page.path[index], stage.clock.now(), stage.clock.dt());
        refit(lane, before.former, stage);
        if (page.extras && !same_life) {
            page.extras->life[index] = life;
        }
        if (page.script) {
            page.script->rule_due[index] = 0;
        }
        wake_unsteady(lane, stage.clock.now());
    }
}

} // namespace

void BulletSystem::remove_all(Pool::Group& group) {
    for (Page* page : group.pages) {
        while (page->count > 0) {
            if (group.kind.phase != BulletPhase::queued_for_removal) {
                report_removal({*page, page->count - 1});
            }
            pool_.remove({*page, page->count - 1});
        }
    }
}

void BulletSystem::set_catalog(Catalog catalog, const std::optional<std::vector<RowAddress>>& changes) {
    const std::vector<Pool::Group*> groups = pool_.groups_reached(changes);
    // Tidying shows in the state, which a row that no bullet has must leave alone.
    bool tidies = !changes;
    for (Pool::Group* group : groups) {
        if (!group->pages.empty() && catalog.bullet(group->kind.def->id) == nullptr) {
            remove_all(*group);
            tidies = true;
        }
    }
    if (tidies) {
        pool_.tidy();
    }

    std::vector<Before> pages;
    for (const Pool::Group* group : groups) {
        const BulletDef& old = *group->kind.source;
        if (!group->pages.empty() && !(changes && have_same_columns(old, *catalog.bullet(old.id)))) {
            for (Page* page : group->pages) {
                pages.push_back(set_down(*page, pool_, stage_.clock));
            }
        }
    }
    const Catalog old = std::exchange(stage_.catalog, std::move(catalog)); // The kinds still point into it.
    for (Pool::Group* group : groups) {
        pool_.reload(*group);
    }
    for (const Before& before : pages) {
        take_up(before, pool_, stage_);
    }
    if (tidies || !pages.empty()) {
        census_.forget();
    }
}

std::vector<RowAddress> BulletSystem::rows_in_use() {
    std::vector<DefId> bullets;
    std::vector<DefId> patterns;
    std::vector<DefId> areas;
    const auto add = [](std::vector<DefId>& ids, DefId id) {
        if (id != no_def && (ids.empty() || ids.back() != id)) {
            ids.push_back(id);
        }
    };
    for (const Pool::Group* group : pool_.live_groups()) {
        add(bullets, group->kind.def->id);
    }
    for (const Events* some : {&events(), &between_steps_}) {
        for (const EndEvent& end : some->ends) {
            add(bullets, end.kind);
        }
    }
    pool_.for_each_page([](const Kind& kind) { return kind.waits; },
                        [&](Page& page) {
                            for (std::uint32_t index = 0; index < page.count; ++index) {
                                add(patterns, Lane{page, index}.notes().wait.pattern);
                            }
                        });
    pool_.for_each_area([&](DefId area) { add(areas, area); });
    launcher_.for_each_launch([&](const Launch& launch) {
        add(bullets, launch.kind);
        add(areas, launch.area);
    });
    points_.for_each_launch([&](const Launch& launch) {
        add(patterns, launch.kind);
        add(areas, launch.area);
    });

    std::vector<RowAddress> rows;
    for (const auto& [table, ids] :
         {std::pair("area", &areas), {"bullet", &bullets}, {"pattern", &patterns}}) {
        std::ranges::sort(*ids);
        for (const DefId id : std::span(ids->begin(), std::unique(ids->begin(), ids->end()))) {
            rows.push_back({table, id});
        }
    }
    return rows;
}

} // namespace riposte
