// Live bullets under a new catalog.

#include "bullets/bullet_system.hpp"
#include "bullets/contact/look_ahead.hpp"
#include "bullets/launch/volley.hpp"

namespace riposte {

void BulletSystem::set_catalog(Catalog catalog) {
    const std::uint32_t now = stage_.clock.now();
    const float dt = stage_.clock.dt();
    pool_.for_each_page([&](Page& page) {
        while (page.count > 0 && catalog.bullet(page.kind->def->id) == nullptr) {
            if (page.kind->phase != BulletPhase::queued_for_removal) {
                report_removal({page, page.count - 1});
            }
            pool_.remove({page, page.count - 1});
        }
    });
    pool_.tidy();

    struct Before {
        Page* page;
        const BulletDef* def;
        Former former;
    };
    std::vector<Before> pages;
    pool_.for_each_page([&](Page& page) {
        pages.push_back({&page, page.kind->source, Former::of(page)});
        for (std::uint32_t index = 0; index < page.count; ++index) {
            pool_.keep_marks({page, index});
            page.path[index] = Lane{page, index}.path(now, dt);
        }
    });
    const Catalog old = std::exchange(stage_.catalog, std::move(catalog)); // The kinds still point into it.
    pool_.reload_kinds();

    for (const auto& [page, old_def, former] : pages) {
        const BulletDef& def = *page->kind->source;
        const std::uint32_t life = pool_.group(def.id)->kind.life;
        const bool same_life = def.life == old_def->life && def.life_random == old_def->life_random;
        for (std::uint32_t index = 0; index < page->count; ++index) {
            const Lane lane{*page, index};
            lane.set_path(page->path[index], now, dt);
            refit(lane, former, stage_);
            if (page->extras && !same_life) {
                page->extras->life[index] = life;
            }
            if (page->script) {
                page->script->rule_due[index] = 0;
            }
        }
    }
    wake_all(pool_, now);
}

} // namespace riposte
