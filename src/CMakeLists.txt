find_package(hwy REQUIRED)
find_package(glm REQUIRED)
find_package(tl-expected REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

add_library(riposte_runtime STATIC
    base/float_mode.cpp
    base/geometry.cpp
    base/hash.cpp
    base/power.cpp
    base/result.cpp
    base/simd_target.cpp
    base/transfer.cpp
    bullets/bullet_system.cpp
    bullets/collide.cpp
    bullets/control.cpp
    bullets/crawl.cpp
    bullets/flight.cpp
    bullets/follow.cpp
    bullets/job.cpp
    bullets/kind.cpp
    bullets/launcher.cpp
    bullets/look_ahead.cpp
    bullets/pool.cpp
    bullets/repel.cpp
    bullets/resolver.cpp
    bullets/volley.cpp
    collision/bodies.cpp
    collision/body.cpp
    collision/body_sweeper.cpp
    collision/box_tree.cpp
    collision/level.cpp
    collision/level_sweeper.cpp
    collision/mesh.cpp
    collision/narrow_phase.cpp
    collision/occupancy.cpp
    collision/shape_block.cpp
    collision/sweeps.cpp
    collision/tree_walk.cpp
    combat/combatant.cpp
    combat/decay.cpp
    combat/formulas.cpp
    combat/hit_lists.cpp
    combat/resolution.cpp
    content/anatomy.cpp
    content/attack_fields.cpp
    content/bake.cpp
    content/bullet_fields.cpp
    content/catalog.cpp
    content/character_fields.cpp
    content/cycles.cpp
    content/effect_checks.cpp
    content/field_check.cpp
    content/melee_checks.cpp
    content/move_fields.cpp
    content/names.cpp
    content/particle_fields.cpp
    content/repertoire.cpp
    content/rule_fields.cpp
    cues/cue_player.cpp
    effects/effects.cpp
    effects/emitter.cpp
    effects/kinds.cpp
    effects/motion.cpp
    effects/playing.cpp
    effects/quads.cpp
    effects/sprite_list.cpp
    effects/surroundings.cpp
    fighters/control.cpp
    fighters/fighter_system.cpp
    fighters/kit.cpp
    fighters/opponent.cpp
    fighters/posing.cpp
    fighters/rig.cpp
    fighters/strikes.cpp
    fighters/swings.cpp
    fighters/timeline.cpp
    fighters/walking.cpp
    world/fighters.cpp
    world/scenery.cpp
    world/snapshot.cpp
    world/world.cpp
)
add_library(riposte::runtime ALIAS riposte_runtime)
riposte_target(riposte_runtime)
set_target_properties(riposte_runtime PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(riposte_runtime
    PUBLIC ${PROJECT_SOURCE_DIR}/include
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${XXHASH_INCLUDE_DIR})
target_link_libraries(riposte_runtime PUBLIC glm::glm tl::expected PRIVATE hwy::hwy)
