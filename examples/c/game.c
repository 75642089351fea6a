/* A game's use of Riposte in plain C: content, a shot, a sword fight with its effects, and a rollback.
 * Build it with: cc game.c -lriposte */

#include <riposte/riposte.h>

#include <stdio.h>
#include <stdlib.h>

static void check(RiposteStatus status) {
    if (status != RIPOSTE_OK) {
        fprintf(stderr, "%s\n", riposte_error());
        exit(EXIT_FAILURE);
    }
}

static RiposteDefId find(RiposteCatalog* catalog, const char* table, const char* name) {
    RiposteDefId id;
    check(riposte_catalog_find(catalog, table, name, &id));
    return id;
}

/* The built-in pack, with a bullet of our own. */
static RiposteCatalog* make_catalog(void) {
    RiposteContent* content;
    check(riposte_content_load(&(RiposteSources){.builtin = true}, &content));

    RiposteRow attack, bullet;
    check(riposte_row_add(content, "attack", RIPOSTE_NO_DEF, "Seeker", &attack));
    check(riposte_row_set_number(attack, "damage.magic", 80));
    check(riposte_row_add(content, "bullet", RIPOSTE_NO_DEF, "Seeker", &bullet));
    check(riposte_row_set_number(bullet, "flight.speed", 15));
    check(riposte_row_set_number(bullet, "homing.turn_rate", 120));
    check(riposte_row_set_text(bullet, "hit.attack", "Seeker"));

    RiposteCatalog* catalog;
    check(riposte_bake(content, &catalog));
    check(riposte_content_destroy(content));
    return catalog;
}

static void shoot(RiposteCatalog* catalog) {
    RiposteWorld* world;
    check(riposte_world_create(catalog, NULL, &world));

    const RiposteShape trunk = {.a = {0, 0.5f, 0}, .b = {0, 2, 0}, .radius = 0.5f};
    const RiposteBodyDef body = {.shapes = &trunk, .shape_count = 1, .pose.position = {3, 0, 12}};
    RiposteBodyId ogre;
    check(riposte_body_add(world, &body, &ogre));

    const RiposteShot shot = {.bullet = find(catalog, "bullet", "Seeker"),
                              .muzzle = {.position = {0, 1.4f, 0}, .direction = {0, 0, 1}},
                              .target = ogre};
    check(riposte_fire(world, &shot, NULL));

    RiposteStepReport report;
    do {
        check(riposte_world_step(world, &report)); /* One sixtieth of a second. */

        const RiposteHitEvent* hits;
        size_t count;
        check(riposte_hit_events(world, &hits, &count));
        for (size_t i = 0; i < count; ++i) {
            if (hits[i].victim == ogre) {
                printf("the ogre takes %g damage\n", hits[i].damage.total);
            }
        }
    } while (report.live > 0);
    check(riposte_world_destroy(world));
}

/* In place of a gamepad: wait behind the shield, and strike when the foe is near. False once one is dead. */
static bool fight_a_tick(RiposteWorld* world, RiposteBodyId hero, RiposteBodyId foe) {
    RiposteFighterState us, them;
    check(riposte_fighter_state(world, hero, &us));
    check(riposte_fighter_state(world, foe, &them));
    const float dx = them.pose.position.x - us.pose.position.x;
    const float dz = them.pose.position.z - us.pose.position.z;
    const bool is_near = (dx * dx) + (dz * dz) < 4;

    const RiposteInput input = {
        .held = RIPOSTE_BUTTON_GUARD, .pressed = is_near ? RIPOSTE_BUTTON_LIGHT : 0, .target = foe};
    check(riposte_fighter_set_input(world, hero, &input));
    check(riposte_world_step(world, NULL));
    return us.vitals.hp > 0 && them.vitals.hp > 0;
}

/* A renderer would draw them. This returns how many there are. */
static size_t show_effects(RiposteEffects* effects, RiposteWorld* world) {
    check(riposte_effects_play_cues(effects, world));
    check(riposte_effects_step(effects));
    RiposteSprites sprites;
    check(riposte_effects_draw(effects, &(RiposteViewpoint){.position = {0, 1.5f, 10}}, &sprites));
    return sprites.count;
}

static void duel(RiposteCatalog* catalog) {
    RiposteWorld* world;
    RiposteEffects* effects;
    check(riposte_world_create(catalog, NULL, &world));
    check(riposte_effects_create(catalog, NULL, &effects));

    const RiposteDefId brain = find(catalog, "opponent", "hollow");
    const RiposteFighterSpawn knight = {.fighter = find(catalog, "fighter", "knight")};
    const RiposteFighterSpawn hollow = {
        .fighter = find(catalog, "fighter", "hollow"), .position = {0, 0, 6}, .opponent = &brain};
    RiposteBodyId hero, foe;
    check(riposte_fighter_add(world, &knight, &hero));
    check(riposte_fighter_add(world, &hollow, &foe));

    RiposteSnapshot* start;
    check(riposte_snapshot_create(NULL, 0, &start));
    check(riposte_world_save(world, start));

    size_t sprites = 0;
    while (fight_a_tick(world, hero, foe)) {
        sprites += show_effects(effects, world);
        const RiposteStrikeEvent* strikes;
        size_t count;
        check(riposte_strike_events(world, &strikes, &count));
        for (size_t i = 0; i < count; ++i) {
            printf("the %s has %g HP\n", strikes[i].victim == foe ? "hollow" : "knight", strikes[i].hp_left);
        }
    }
    printf("%lu sprites were drawn\n", (unsigned long)sprites);

    uint64_t first, second;
    check(riposte_world_hash(world, &first));
    check(riposte_world_restore(world, start));
    while (fight_a_tick(world, hero, foe)) {
    }
    check(riposte_world_hash(world, &second));
    printf("played again, it ends %s\n", first == second ? "the same" : "differently");

    check(riposte_snapshot_destroy(start));
    check(riposte_effects_destroy(effects));
    check(riposte_world_destroy(world));
}

int main(void) {
    RiposteCatalog* catalog = make_catalog();
    shoot(catalog);
    duel(catalog);
    check(riposte_catalog_destroy(catalog));
    return EXIT_SUCCESS;
}
