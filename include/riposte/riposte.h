/* Riposte for C99, and for any language that can call C. Link with -lriposte.
 *
 * - A call that can fail returns a RiposteStatus. Then riposte_error() tells why, and its outputs are as
 *   they were. An output that is marked optional may be NULL.
 * - In every struct that you fill in, zero is the default: name only the members that you need.
 * - Pointers to opaque types are checked handles. One that is NULL, destroyed or of another type is refused.
 *   Each keeps alive what it needs, so destroy them in any order.
 * - Catalogs and meshes may be shared between threads. Use anything else from one thread at a time.
 * - Text is UTF-8. Units are metres, seconds and degrees; space is right-handed with Y up. */

#ifndef RIPOSTE_H
#define RIPOSTE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(RIPOSTE_C_EXPORTS)
#define RIPOSTE_API __declspec(dllexport)
#elif defined(_WIN32)
#define RIPOSTE_API __declspec(dllimport)
#else
#define RIPOSTE_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif
/* NOLINTBEGIN(readability-identifier-naming): constants in C are capitals. */

/* ---- The library ---- */

/* Goes up whenever a struct or a call changes. It is the number in the library's file name. */
#define RIPOSTE_ABI 1

typedef enum RiposteStatus {
    RIPOSTE_OK,
    RIPOSTE_ERROR_NULL,      /* A pointer that is needed is NULL. */
    RIPOSTE_ERROR_STALE,     /* A handle or an id names nothing, or nothing of that type. */
    RIPOSTE_ERROR_INVALID,   /* A value, a file or a snapshot was refused. */
    RIPOSTE_ERROR_NOT_FOUND, /* No table, row, field or item has that name or number. */
    RIPOSTE_ERROR_BUSY,      /* A hook called into the world or the effects that had called it. */
    RIPOSTE_ERROR_MEMORY,    /* After this or the next, destroy the object: it may be half changed. */
    RIPOSTE_ERROR_INTERNAL
} RiposteStatus;

/* The library's RIPOSTE_ABI, for those who load it at run time. */
RIPOSTE_API uint32_t riposte_abi(void);
RIPOSTE_API const char* riposte_version(void);
/* The call, place, cause and fix of this thread's last failure. Valid until its next one. */
RIPOSTE_API const char* riposte_error(void);

typedef struct RiposteContent RiposteContent;
typedef struct RiposteCatalog RiposteCatalog;
typedef struct RiposteMesh RiposteMesh;
typedef struct RiposteWorld RiposteWorld;
typedef struct RiposteSnapshot RiposteSnapshot;
typedef struct RiposteCheckpoint RiposteCheckpoint;
typedef struct RiposteEffects RiposteEffects;

/* Names a definition within its table. */
typedef int32_t RiposteDefId;
#define RIPOSTE_NO_DEF (-1)

/* Zero is none. Once the thing is gone its id is stale, and every call detects that. */
typedef uint64_t RiposteBodyId;
typedef uint64_t RiposteBulletId;
typedef uint64_t RiposteEffectId;
typedef uint32_t RiposteCastId; /* One pull of the trigger: its volleys and all their descendants. */
typedef uint32_t RiposteMeshId;
/* Of a body, a bullet or an effect: small and reused, so you can index your own arrays with it. */
#define RIPOSTE_INDEX(id) ((uint32_t)(id))

typedef struct RiposteVec3 {
    float x, y, z;
} RiposteVec3;

/* All zero is no rotation. */
typedef struct RiposteQuat {
    float x, y, z, w;
} RiposteQuat;

/* Unturned, a thing faces +Z, or +X in a planar world. */
typedef struct RipostePose {
    RiposteVec3 position;
    RiposteQuat rotation;
} RipostePose;

/* Unlike sinf and cosf, it gives the same bits on every platform. */
RIPOSTE_API RiposteQuat riposte_rotation_about(RiposteVec3 axis, float degrees);
/* The id of a definition, cue or move that was given only a name. RIPOSTE_NO_DEF for NULL. */
RIPOSTE_API RiposteDefId riposte_id_from_name(const char* name);

/* ---- Content: editable definitions ---- */

typedef struct RiposteFile {
    const char* name; /* Stands for the file's name, in messages too. */
    const void* bytes;
    size_t size;
} RiposteFile;

typedef struct RipostePaths {
    const char* const* paths; /* Files or folders. */
    size_t count;
} RipostePaths;

/* A row to import from a game's melee tables, such as {"weapon", "2010000"}. */
typedef struct RiposteWanted {
    const char* table;
    const char* row;
    RiposteDefId id; /* Filled in by riposte_content_load. */
} RiposteWanted;

/* The built-in pack, then `paths`, then `files`. Later ones override earlier ones. */
typedef struct RiposteSources {
    bool builtin;
    const char* const* paths;
    size_t path_count;
    const RiposteFile* files;
    size_t file_count;
    const char* table;        /* Of a loose game table whose shape and file name do not tell it. */
    RipostePaths definitions; /* Of a game's fields. */
    RipostePaths names;       /* Lists of row names. */
    RipostePaths rules;
    RipostePaths tags;     /* Where the references of Halo tags are sought. */
    RiposteWanted* wanted; /* With any, only these rows of a game's tables and what they refer to. */
    size_t wanted_count;
} RiposteSources;

RIPOSTE_API RiposteStatus riposte_content_create(RiposteContent** content);
RIPOSTE_API RiposteStatus riposte_content_load(const RiposteSources* sources, RiposteContent** content);
/* Like every destroy call, it accepts NULL. */
RIPOSTE_API RiposteStatus riposte_content_destroy(RiposteContent* content);

/* A definition. It lasts as long as its content. */
typedef struct RiposteRow {
    RiposteContent* content;
    uint32_t table;
    uint32_t index;
} RiposteRow;

/* Tables are named as in TOML: "bullet", "attack", "fighter". Give an id, a name or both. */
RIPOSTE_API RiposteStatus riposte_row_add(RiposteContent* content, const char* table, RiposteDefId id,
                                          const char* name, RiposteRow* row);
/* By an id in digits or a name. The table "rules" has one row, which any name or NULL finds. */
RIPOSTE_API RiposteStatus riposte_row_find(RiposteContent* content, const char* table, const char* id_or_name,
                                           RiposteRow* row);
RIPOSTE_API RiposteStatus riposte_row_count(RiposteContent* content, const char* table, size_t* count);
RIPOSTE_API RiposteStatus riposte_row_at(RiposteContent* content, const char* table, size_t index,
                                         RiposteRow* row);
/* Both outputs are optional. The name is valid until a row is added. */
RIPOSTE_API RiposteStatus riposte_row_identity(RiposteRow row, RiposteDefId* id, const char** name);

/* A field is named as in TOML, "flight.speed", or within a list of records "windows[2].start". Setting a
 * field of the record after the last one appends it. A value outside the field's range is refused.
 *
 * Numbers set flags (0 or 1), integers, reals, choices by index and references by id. A vector takes three,
 * a rotation four (x, y, z, w), and a list those of all its items. A list of records takes its length.
 * Text sets text, choices and references by name. */
RIPOSTE_API RiposteStatus riposte_row_set_number(RiposteRow row, const char* field, double number);
RIPOSTE_API RiposteStatus riposte_row_set_numbers(RiposteRow row, const char* field, const double* numbers,
                                                  size_t count);
RIPOSTE_API RiposteStatus riposte_row_set_text(RiposteRow row, const char* field, const char* text);
RIPOSTE_API RiposteStatus riposte_row_set_texts(RiposteRow row, const char* field, const char* const* texts,
                                                size_t count);
RIPOSTE_API RiposteStatus riposte_row_number(RiposteRow row, const char* field, double* number);
/* What these three hand out is valid until the next of them is called on the same content. */
RIPOSTE_API RiposteStatus riposte_row_numbers(RiposteRow row, const char* field, const double** numbers,
                                              size_t* count);
RIPOSTE_API RiposteStatus riposte_row_text(RiposteRow row, const char* field, const char** text);
RIPOSTE_API RiposteStatus riposte_row_texts(RiposteRow row, const char* field, const char* const** texts,
                                            size_t* count);

typedef struct RiposteImage {
    uint32_t width;
    uint32_t height;
    const uint8_t* texels; /* Red, green, blue and alpha, not premultiplied, with rows from the top. */
} RiposteImage;

/* Copies a picture into a row of "sprite_sheet". */
RIPOSTE_API RiposteStatus riposte_row_add_image(RiposteRow row, const RiposteImage* image);

typedef enum RiposteFieldType {
    RIPOSTE_FIELD_FLAG,
    RIPOSTE_FIELD_INTEGER,
    RIPOSTE_FIELD_REAL,
    RIPOSTE_FIELD_CHOICE,
    RIPOSTE_FIELD_REFERENCE,
    RIPOSTE_FIELD_TEXT,
    RIPOSTE_FIELD_VECTOR,
    RIPOSTE_FIELD_ROTATION,
    RIPOSTE_FIELD_RECORD
} RiposteFieldType;

typedef struct RiposteField {
    const char* name; /* The fields of a list's records follow the list, as "windows[].start". */
    RiposteFieldType type;
    bool is_list;
    const char* unit;
    double min;
    double max;
    const char* refers_to; /* A table, or empty. */
    const char* const* choices;
    size_t choice_count;
    const char* help;
} RiposteField;

typedef struct RiposteTable {
    const char* name;
    const RiposteField* fields;
    size_t field_count;
} RiposteTable;

/* Every table and field, for an editor or a generator of bindings. They last as long as the library. */
RIPOSTE_API RiposteStatus riposte_tables(const RiposteTable** tables, size_t* count);

/* ---- Catalogs: checked, immutable content ---- */

/* The content stays as it is, to be changed and baked again. */
RIPOSTE_API RiposteStatus riposte_bake(RiposteContent* content, RiposteCatalog** catalog);
RIPOSTE_API RiposteStatus riposte_catalog_destroy(RiposteCatalog* catalog);
RIPOSTE_API RiposteStatus riposte_catalog_find(RiposteCatalog* catalog, const char* table,
                                               const char* id_or_name, RiposteDefId* id);
/* The name, like the warnings of loading and baking, lasts until the catalog is destroyed. */
RIPOSTE_API RiposteStatus riposte_catalog_name(RiposteCatalog* catalog, const char* table, RiposteDefId id,
                                               const char** name);
RIPOSTE_API RiposteStatus riposte_catalog_warnings(RiposteCatalog* catalog, const char* const** warnings,
                                                   size_t* count);
RIPOSTE_API RiposteStatus riposte_catalog_hash(RiposteCatalog* catalog, uint64_t* hash);
/* A copy of its definitions, in which every reference has its id. */
RIPOSTE_API RiposteStatus riposte_catalog_content(RiposteCatalog* catalog, RiposteContent** content);

/* ---- The level ---- */

enum { RIPOSTE_LIQUID_NONE, RIPOSTE_LIQUID_WATER, RIPOSTE_LIQUID_SWAMP };

typedef struct RiposteMaterial {
    int32_t id; /* Your own number, handed back in events. */
    bool passes_bodies;
    bool passes_weapons;
    bool passes_bullets;
    uint8_t liquid;
} RiposteMaterial;

typedef struct RiposteMeshDef {
    const RiposteVec3* vertices; /* In world space. */
    size_t vertex_count;
    const uint32_t* indices; /* Three a triangle. Both sides are solid. */
    size_t triangle_count;
    const RiposteMaterial* materials; /* None: all is solid. */
    size_t material_count;
    const uint16_t* triangle_materials; /* An index for each triangle. NULL: all have the first. */
} RiposteMeshDef;

/* Copies what it needs. Any number of worlds and effects can share the mesh. */
RIPOSTE_API RiposteStatus riposte_mesh_create(const RiposteMeshDef* def, RiposteMesh** mesh);
RIPOSTE_API RiposteStatus riposte_mesh_destroy(RiposteMesh* mesh);

enum {
    RIPOSTE_SURFACE_BLOCKS_BODIES = 1,
    RIPOSTE_SURFACE_BLOCKS_WEAPONS = 2,
    RIPOSTE_SURFACE_BLOCKS_BULLETS = 4,
    RIPOSTE_SURFACE_LIQUID = 8
};

/* A sphere or a capsule moving in a straight line. With `from` equal to `to` it tests overlap. */
typedef struct RiposteSweep {
    RiposteVec3 from;
    RiposteVec3 to;
    float radius;
    RiposteVec3 tail; /* From the centre to a capsule's other end. */
    uint8_t surfaces; /* RIPOSTE_SURFACE bits that it meets. Zero: those that block bullets. */
} RiposteSweep;

typedef struct RiposteContact {
    bool touched;
    float fraction; /* Of the way from `from` to `to`. */
    RiposteVec3 point;
    RiposteVec3 normal; /* Of unit length, from the surface toward the sweep. */
    float depth;        /* How far it overlapped at the start. */
    RiposteBodyId body; /* None if it touched the level. */
    RiposteMeshId mesh;
    uint32_t part; /* The index of the body's shape or of the mesh's triangle. */
    RiposteMaterial material;
} RiposteContact;

/* Your own physics as a level. For each sweep that touches something, set the contact's `touched`,
 * `fraction`, `point`, `normal` and `material`. With several jobs it is called concurrently. */
typedef void (*RiposteLevelHook)(void* user, const RiposteSweep* sweeps, RiposteContact* contacts,
                                 size_t count);

/* ---- Worlds ---- */

/* Call `job(jobs, i)` for each `i` below `count`, on any threads, and return when all have finished. */
typedef void (*RiposteParallelFor)(void* user, uint32_t count, void (*job)(void* jobs, uint32_t index),
                                   void* jobs);

typedef struct RiposteWorldSettings {
    float tick_rate; /* Steps a second. Zero: 60. */
    uint64_t seed;
    uint32_t capacity;     /* Live bullets. Zero: 1,000,000. Memory follows the bullets, not this. */
    uint32_t spawn_budget; /* Bullets that the world itself may launch in a step. Zero: 65,536. */
    bool planar;           /* All at z = 0, facing +X and turning about Z. */
    RiposteLevelHook level_hook;
    RiposteParallelFor parallel_for;
    uint32_t jobs; /* Into how many parts `parallel_for` splits a step. Zero: one for each core. */
    void* user;    /* Handed to both. */
    bool gathers_fresh_events; /* For riposte_world_take_fresh_events. */
} RiposteWorldSettings;

typedef struct RiposteStepReport {
    uint32_t live;
    uint32_t spawned; /* Since the previous step, by you too. */
    uint32_t dropped; /* Spawns refused by the capacity or the budget since the previous step. */
    bool is_replayed; /* This tick was stepped before, and then undone by a restore. */
} RiposteStepReport;

typedef struct RiposteWorldState {
    uint64_t tick; /* Steps taken so far. */
    float tick_seconds;
    uint32_t bullets;
    bool is_idle; /* No bullet lives and none is waiting to be launched. */
} RiposteWorldState;

/* `settings` may be NULL. */
RIPOSTE_API RiposteStatus riposte_world_create(RiposteCatalog* catalog, const RiposteWorldSettings* settings,
                                               RiposteWorld** world);
RIPOSTE_API RiposteStatus riposte_world_destroy(RiposteWorld* world);
/* Live bullets go on under the new definition with their id, or are removed if there is none. */
RIPOSTE_API RiposteStatus riposte_world_set_catalog(RiposteWorld* world, RiposteCatalog* catalog);
/* `report` is optional. */
RIPOSTE_API RiposteStatus riposte_world_step(RiposteWorld* world, RiposteStepReport* report);
RIPOSTE_API RiposteStatus riposte_world_state(RiposteWorld* world, RiposteWorldState* state);
/* `id` is optional. */
RIPOSTE_API RiposteStatus riposte_world_add_mesh(RiposteWorld* world, RiposteMesh* mesh, RiposteMeshId* id);
RIPOSTE_API RiposteStatus riposte_world_remove_mesh(RiposteWorld* world, RiposteMeshId id);

typedef struct RiposteBodyFilter {
    uint32_t ignored_layers;
    uint16_t spared_team;
    RiposteBodyId spared_body;
} RiposteBodyFilter;

/* The first thing that each sweep touches: the level, or a body where the last step left it. A sweep with a
 * number out of range touches nothing. `filter` may be NULL. */
RIPOSTE_API RiposteStatus riposte_world_sweep(RiposteWorld* world, const RiposteSweep* sweeps,
                                              RiposteContact* contacts, size_t count,
                                              const RiposteBodyFilter* filter);

/* ---- Snapshots ---- */

/* A digest of the state and the last step's events, equal on every instruction set and thread count. */
RIPOSTE_API RiposteStatus riposte_world_hash(RiposteWorld* world, uint64_t* hash);
/* Empty, or with a copy of another's bytes. Bytes hold no meshes: the world must already have equal ones. */
RIPOSTE_API RiposteStatus riposte_snapshot_create(const void* bytes, size_t size, RiposteSnapshot** snapshot);
RIPOSTE_API RiposteStatus riposte_snapshot_destroy(RiposteSnapshot* snapshot);
/* Valid until it is saved into again. */
RIPOSTE_API RiposteStatus riposte_snapshot_bytes(RiposteSnapshot* snapshot, const void** bytes, size_t* size);
/* Reuse a snapshot to save without allocating. */
RIPOSTE_API RiposteStatus riposte_world_save(RiposteWorld* world, RiposteSnapshot* snapshot);
/* Refuses a snapshot of another catalog, other settings or another version, and then changes nothing. */
RIPOSTE_API RiposteStatus riposte_world_restore(RiposteWorld* world, RiposteSnapshot* snapshot);

/* For rollback: like a snapshot, but it has no bytes to check and so is much faster. */
RIPOSTE_API RiposteStatus riposte_checkpoint_create(RiposteCheckpoint** checkpoint);
RIPOSTE_API RiposteStatus riposte_checkpoint_destroy(RiposteCheckpoint* checkpoint);
RIPOSTE_API RiposteStatus riposte_world_save_checkpoint(RiposteWorld* world, RiposteCheckpoint* checkpoint);
RIPOSTE_API RiposteStatus riposte_world_restore_checkpoint(RiposteWorld* world,
                                                           RiposteCheckpoint* checkpoint);
/* Until the next step, the lists of events and riposte_effects_play_cues hold those of all steps since the
 * last such call, less what a rollback has repeated. So sounds and effects play once. */
RIPOSTE_API RiposteStatus riposte_world_take_fresh_events(RiposteWorld* world);

/* ---- Bodies ---- */

enum { RIPOSTE_SHAPE_CAPSULE, RIPOSTE_SHAPE_BOX };

/* In the body's own frame. A sphere is a capsule with equal ends. */
typedef struct RiposteShape {
    uint32_t type;
    RiposteVec3 a; /* A capsule's first end, or a box's centre. */
    RiposteVec3 b; /* A capsule's second end, or a box's half extents. */
    float radius;
    RiposteQuat rotation; /* Of a box. */
} RiposteShape;

typedef struct RiposteBodyDef {
    const RiposteShape* shapes;
    size_t shape_count;
    RipostePose pose;             /* A character's position is between its feet. */
    uint16_t team;                /* Bullets spare their own team. Zero is no team. */
    uint32_t layers;              /* Zero: the first. */
    bool is_object;               /* A crate is no character: nothing seeks it. */
    const RiposteVec3* aim_point; /* In the body's frame. NULL: the middle of its shapes. */
    uint64_t user_data;
} RiposteBodyDef;

RIPOSTE_API RiposteStatus riposte_body_add(RiposteWorld* world, const RiposteBodyDef* def,
                                           RiposteBodyId* body);
/* Gives it other shapes, another team and so on. It keeps its id, and jumps to the pose. */
RIPOSTE_API RiposteStatus riposte_body_change(RiposteWorld* world, RiposteBodyId body,
                                              const RiposteBodyDef* def);
RIPOSTE_API RiposteStatus riposte_body_remove(RiposteWorld* world, RiposteBodyId body);
/* Where the body will be at the end of the next step. It is hit anywhere on the way there. */
RIPOSTE_API RiposteStatus riposte_body_move(RiposteWorld* world, RiposteBodyId body, const RipostePose* pose);
/* The same, but nothing on the way hits it. */
RIPOSTE_API RiposteStatus riposte_body_teleport(RiposteWorld* world, RiposteBodyId body,
                                                const RipostePose* pose);
/* Moves the shapes within the body. Their number and types must stay. */
RIPOSTE_API RiposteStatus riposte_body_pose_shapes(RiposteWorld* world, RiposteBodyId body,
                                                   const RiposteShape* shapes, size_t count);
RIPOSTE_API RiposteStatus riposte_body_pose(RiposteWorld* world, RiposteBodyId body, RipostePose* pose);
RIPOSTE_API RiposteStatus riposte_body_user_data(RiposteWorld* world, RiposteBodyId body,
                                                 uint64_t* user_data);

/* ---- Bullets ---- */

enum { RIPOSTE_SIDE_PLAYER, RIPOSTE_SIDE_NPC };

typedef struct RiposteMuzzle {
    RiposteVec3 position;
    RiposteVec3 direction; /* Of any length but zero. */
} RiposteMuzzle;

/* When a pattern begins: once all of these hold. */
typedef struct RiposteStartWhen {
    float after;        /* Seconds. */
    float distance;     /* To the shot's target or point, or else to the nearest enemy. Zero: any. */
    bool in_view;       /* The muzzle is in the box of riposte_world_set_view, if there is one. */
    const char* signal; /* riposte_bullets_signal has given it. */
} RiposteStartWhen;

/* One pull of the trigger. */
typedef struct RiposteShot {
    RiposteDefId bullet;
    RiposteMuzzle muzzle;
    const RiposteMuzzle* more_muzzles; /* Used by bullets with `emit.every_muzzle`. */
    size_t more_muzzle_count;
    RiposteBodyId owner;  /* Never hit by its own bullets. A held trigger's muzzles move with it. */
    RiposteBodyId target; /* The lock-on. */
    const uint16_t* team; /* NULL: the owner's. */
    uint32_t ignored_layers;
    uint8_t side;
    float hold;               /* Seconds that the trigger stays down, or INFINITY until riposte_release. */
    const float* power;       /* Multiplies the damage, all down the chain. NULL: 1. */
    const int32_t* stat;      /* The shooter's stat for `emit.count_by_stat`. */
    const RiposteDefId* area; /* Its bullets hit only what the area's mask allows too. */
    const RiposteVec3* point; /* What it aims and homes at, if it has no `target`. */
    float spin;               /* Of a pattern, as is the next: degrees a second, on top of its own. */
    RiposteStartWhen start;
} RiposteShot;

typedef struct RiposteVolley {
    RiposteCastId cast;
    const RiposteBulletId* bullets; /* Valid until the next volley. */
    size_t count;
    uint32_t dropped; /* Bullets that found the pool full. */
} RiposteVolley;

enum {
    RIPOSTE_PHASE_INACTIVE, /* It has its id, but has not appeared. */
    RIPOSTE_PHASE_SPAWNING,
    RIPOSTE_PHASE_SPAWNED,  /* Waits for its launch. */
    RIPOSTE_PHASE_SHOOTING, /* Launched, and winding up. */
    RIPOSTE_PHASE_MOVING,
    RIPOSTE_PHASE_QUEUED_FOR_REMOVAL
};

typedef struct RiposteBulletState {
    RiposteDefId kind;
    RiposteCastId cast;
    RiposteBodyId owner;
    RiposteBodyId target;
    uint16_t team;
    RiposteVec3 position;
    RiposteVec3 previous_position;
    RiposteVec3 velocity;
    float radius;
    float age;
    float path; /* Metres flown. */
    uint8_t phase;
    float speed;           /* Of one that waits: what it will be launched at. */
    RiposteVec3 direction; /* The way it points, spin included. */
    float rotation;        /* The same from +X toward +Y in a planar world, else from +Z toward +X. */
    float scale;
    RiposteVec3 spawn_position;
    RiposteDefId area;
    bool collides;
} RiposteBulletState;

/* Changes to a live bullet. What is NULL stays. */
typedef struct RiposteSteering {
    const RiposteVec3* position; /* A jump: nothing on the way is hit. */
    const RiposteVec3* velocity;
    const RiposteBodyId* target;
    const RiposteBodyId* owner;
    const uint16_t* team;
    const RiposteVec3* direction; /* Keeps its speed. It also aims a laser or a waiting bullet. */
    const float* speed;           /* Keeps its direction. */
    const RiposteVec3* point;     /* To home on, in place of a target. */
    const RiposteDefId* kind;     /* It goes on as this bullet, with its id, age and velocity. */
    const RiposteDefId* area;
    const bool* collides;
    const float* power;
} RiposteSteering;

typedef struct RiposteColumns {
    const float* x;
    const float* y;
    const float* z;
} RiposteColumns;

/* At most 256 bullets of one kind and phase, in the pool's own arrays. */
typedef struct RiposteBulletBatch {
    RiposteDefId kind;
    uint32_t count;
    RiposteColumns position;
    RiposteColumns previous_position; /* One step earlier, to interpolate from. */
    RiposteColumns velocity;
    const float* radii; /* NULL if all have `constant_radius`. */
    float constant_radius;
    const uint32_t* indices; /* RIPOSTE_INDEX of each; see riposte_bullet_at. */
    uint8_t phase;
    float length;        /* Of their capsules, at a scale of 1. */
    const float* scales; /* NULL if all are 1. `radii` include them. */
} RiposteBulletBatch;

/* Launches the first volley at once. Its bullets first move in the next step. `volley` is optional. */
RIPOSTE_API RiposteStatus riposte_fire(RiposteWorld* world, const RiposteShot* shot, RiposteVolley* volley);
/* Lets go of a held trigger, or stops a spawn point. */
RIPOSTE_API RiposteStatus riposte_release(RiposteWorld* world, RiposteCastId cast);
RIPOSTE_API RiposteStatus riposte_bullet_state(RiposteWorld* world, RiposteBulletId bullet,
                                               RiposteBulletState* state);
/* The live bullet with this index, or none. */
RIPOSTE_API RiposteStatus riposte_bullet_at(RiposteWorld* world, uint32_t index, RiposteBulletId* bullet);
RIPOSTE_API RiposteStatus riposte_bullet_steer(RiposteWorld* world, RiposteBulletId bullet,
                                               const RiposteSteering* steering);
/* Ends it without a child. */
RIPOSTE_API RiposteStatus riposte_bullet_remove(RiposteWorld* world, RiposteBulletId bullet);
/* All live bullets, uncopied, with each kind's batches together. Valid until the world changes. */
RIPOSTE_API RiposteStatus riposte_bullets(RiposteWorld* world, const RiposteBulletBatch** batches,
                                          size_t* count);

/* ---- Patterns, and bullets in bulk. Groups and signals go by the names that definitions use. ---- */

/* Changes to a spawn point. What is NULL stays. */
typedef struct RiposteSpawnPointChange {
    const RiposteMuzzle* muzzle;
    const RiposteBodyId* target;
    const RiposteVec3* point; /* Takes the place of its target. */
    const float* spin;
    const bool* paused;
} RiposteSpawnPointChange;

/* Sets up a spawn point, which the volley's cast names. The shot's `bullet` and `hold` are ignored. */
RIPOSTE_API RiposteStatus riposte_fire_pattern(RiposteWorld* world, RiposteDefId pattern,
                                               const RiposteShot* shot, RiposteVolley* volley);
/* With an owner, a spawn point moves by itself. */
RIPOSTE_API RiposteStatus riposte_spawn_point_change(RiposteWorld* world, RiposteCastId cast,
                                                     const RiposteSpawnPointChange* change);
/* Whether a held trigger or a spawn point has volleys to come. */
RIPOSTE_API RiposteStatus riposte_is_firing(RiposteWorld* world, RiposteCastId cast, bool* is_firing);

/* The bullets that pass every test. */
typedef struct RiposteBulletFilter {
    const RiposteDefId* kind;
    const char* group;
    const RiposteDefId* area;
    uint32_t ignored_layers; /* Its area is on some other layer. With no area it is on the first. */
    RiposteCastId cast;
    RiposteBodyId owner;
    const uint16_t* team;
    RiposteVec3 centre;
    const float* radius; /* Its position is at most this far from `centre`. */
    bool outside_view;
} RiposteBulletFilter;

/* In these four a NULL filter means all bullets. The ids are valid until the next search. */
RIPOSTE_API RiposteStatus riposte_bullets_find(RiposteWorld* world, const RiposteBulletFilter* filter,
                                               const RiposteBulletId** bullets, size_t* count);
/* Removes them. Spawn points fire on. `count` is optional, as in the next two. */
RIPOSTE_API RiposteStatus riposte_bullets_clear(RiposteWorld* world, const RiposteBulletFilter* filter,
                                                uint32_t* count);
/* Launches those that wait. */
RIPOSTE_API RiposteStatus riposte_bullets_launch(RiposteWorld* world, const RiposteBulletFilter* filter,
                                                 uint32_t* count);
/* Tells the bullets and the spawn points that listen for it. */
RIPOSTE_API RiposteStatus riposte_bullets_signal(RiposteWorld* world, const char* signal,
                                                 const RiposteBulletFilter* filter, uint32_t* count);
RIPOSTE_API RiposteStatus riposte_bullet_set_in_group(RiposteWorld* world, RiposteBulletId bullet,
                                                      const char* group, bool is_member);
RIPOSTE_API RiposteStatus riposte_bullet_is_in_group(RiposteWorld* world, RiposteBulletId bullet,
                                                     const char* group, bool* is_member);

/* A body or, with no body, a point. */
typedef struct RiposteGroupMember {
    RiposteBodyId body;
    RiposteVec3 point;
} RiposteGroupMember;

/* What the player sees. A planar world ignores z. */
typedef struct RiposteViewBox {
    RiposteVec3 min;
    RiposteVec3 max;
    const float* margin; /* NULL: 0.5 m. */
    bool keeps_bullets;  /* Otherwise those end that are past the margin and not heading back. */
} RiposteViewBox;

/* Replaces the bodies and points of a group, which bullets home on, bounce off and are triggered by. */
RIPOSTE_API RiposteStatus riposte_world_set_members(RiposteWorld* world, const char* group,
                                                    const RiposteGroupMember* members, size_t count);
/* NULL: there is none. */
RIPOSTE_API RiposteStatus riposte_world_set_view(RiposteWorld* world, const RiposteViewBox* view);
/* Enemy bullets that pass this near to the body are reported. Zero turns that off. */
RIPOSTE_API RiposteStatus riposte_body_set_graze(RiposteWorld* world, RiposteBodyId body, float distance);

/* One straight piece of a laser's beam. A laser's pieces come together, from its source outward. */
typedef struct RiposteBeam {
    RiposteBulletId bullet;
    RiposteDefId kind;
    RiposteVec3 from;
    RiposteVec3 to;
    RiposteVec3 normal; /* Of what it meets at `to`, or zero. */
    float radius;
    float warning; /* Seconds until it begins to hit. */
} RiposteBeam;

/* How the bullets of one batch look, as columns. */
typedef struct RiposteLooks {
    RiposteColumns direction; /* The way each points, spin included. */
    float size;               /* The width of a sprite, whose right side leads, at a scale of 1. */
    const float* scale;
    const float* colour[4];    /* Red, green, blue and alpha. */
    int32_t sequence;          /* Of the bullet's `look.sheet`. */
    const uint32_t* frame;     /* Of that sequence. */
    const RiposteVec3* trails; /* Four points each, from its position back. NULL if it has no trail. */
} RiposteLooks;

/* As the last step cast them. Valid until the world changes. */
RIPOSTE_API RiposteStatus riposte_beams(RiposteWorld* world, const RiposteBeam** beams, size_t* count);
/* One for each batch of riposte_bullets. Valid until the next such call. */
RIPOSTE_API RiposteStatus riposte_bullet_looks(RiposteWorld* world, const RiposteLooks** looks,
                                               size_t* count);
/* For trails, call this after each step. */
RIPOSTE_API RiposteStatus riposte_world_record_trails(RiposteWorld* world);

/* ---- Fighters ---- */

enum {
    RIPOSTE_BUTTON_LIGHT = 1 << 1,
    RIPOSTE_BUTTON_HEAVY = 1 << 2,
    RIPOSTE_BUTTON_GUARD = 1 << 3,
    RIPOSTE_BUTTON_SKILL = 1 << 4,
    RIPOSTE_BUTTON_DODGE = 1 << 5,
    RIPOSTE_BUTTON_SPRINT = 1 << 6,
    RIPOSTE_BUTTON_JUMP = 1 << 7,
    RIPOSTE_BUTTON_KICK = 1 << 8,
    RIPOSTE_BUTTON_GRIP = 1 << 9,
    RIPOSTE_BUTTON_CAST = 1 << 10,
    RIPOSTE_BUTTON_ITEM = 1 << 11
};

enum {
    RIPOSTE_WINDOW_ATTACK = 1 << 0,
    RIPOSTE_WINDOW_CRITICAL = 1 << 1,
    RIPOSTE_WINDOW_BULLET = 1 << 2,
    RIPOSTE_WINDOW_CAST = 1 << 3,
    RIPOSTE_WINDOW_NO_TURNING = 1 << 4,
    RIPOSTE_WINDOW_TURN_SPEED = 1 << 5,
    RIPOSTE_WINDOW_BUFFER = 1 << 6,
    RIPOSTE_WINDOW_CANCEL = 1 << 7,
    RIPOSTE_WINDOW_GUARD = 1 << 8,
    RIPOSTE_WINDOW_PARRY = 1 << 9,
    RIPOSTE_WINDOW_PARRYABLE = 1 << 10,
    RIPOSTE_WINDOW_EXPOSED = 1 << 11,
    RIPOSTE_WINDOW_INVULNERABLE = 1 << 12,
    RIPOSTE_WINDOW_UNSTOPPABLE = 1 << 13,
    RIPOSTE_WINDOW_NO_WALL_BOUNCE = 1 << 14,
    RIPOSTE_WINDOW_STATUS = 1 << 15,
    RIPOSTE_WINDOW_STAMINA_REGEN = 1 << 16,
    RIPOSTE_WINDOW_KNOCKBACK = 1 << 17,
    RIPOSTE_WINDOW_TOUGHNESS = 1 << 18,
    RIPOSTE_WINDOW_RAGDOLL = 1 << 19,
    RIPOSTE_WINDOW_CUE = 1 << 20
};

typedef struct RiposteFighterSpawn {
    RiposteDefId fighter;
    RiposteVec3 position;
    RiposteVec3 facing; /* Its height is ignored. Zero: +Z. */
    uint16_t team;
    uint32_t layers;              /* Zero: the first. */
    const RiposteDefId* opponent; /* NULL: you give the input. */
    uint64_t user_data;
} RiposteFighterSpawn;

/* It stays in force until the next is given. */
typedef struct RiposteInput {
    RiposteVec3 stick;    /* Where to go, in the world. Its height is ignored, and its length is cut to 1. */
    uint16_t held;        /* RIPOSTE_BUTTON bits. One that was not held in the last step counts as pressed. */
    uint16_t pressed;     /* Pressed in the next step only, held or not. */
    RiposteBodyId target; /* The lock-on. */
    uint32_t spell;       /* An index into the fighter's `spells`. */
} RiposteInput;

typedef struct RiposteVitals {
    float hp; /* Zero: dead. */
    float fp;
    float stamina;
} RiposteVitals;

/* Its text is valid until the next riposte_fighter_state on this world. */
typedef struct RiposteFighterState {
    RiposteDefId fighter;
    RipostePose pose;
    RiposteVitals vitals;
    RiposteVitals most;
    float toughness; /* The share of the bar that is left. */
    float super_armour;
    float build_up[5]; /* Poison, toxic, bleed, curse and frost. */
    const char* move;
    RiposteDefId clip;
    float time;            /* Into the clip. */
    uint32_t open_windows; /* RIPOSTE_WINDOW bits. */
    uint32_t hit_stop;     /* Ticks left. */
    uint16_t buffered;     /* A RIPOSTE_BUTTON, or zero. */
    bool is_free;
    bool is_two_handed;
    bool is_on_ground;
    RiposteBodyId target;
    const char* plan; /* What its opponent is carrying out, or NULL. */
} RiposteFighterState;

/* A fighter as the last step left it, in the world's frame. Valid until the next riposte_fighter_figure on
 * this world. Pairs are for the right hand and the left. */
typedef struct RiposteFigure {
    const RipostePose* bones; /* In the skeleton's order. */
    size_t bone_count;
    const RiposteShape* capsules;
    size_t capsule_count;
    RipostePose grips[2];
    const RiposteVec3* points[2]; /* Of each hand's weapon. */
    size_t point_counts[2];
    const RiposteShape* hit_shapes; /* Of the attack windows that the step swept. */
    size_t hit_shape_count;
} RiposteFigure;

/* A fighter is a body: remove, move and teleport it as one. A planar world has no fighters. */
RIPOSTE_API RiposteStatus riposte_fighter_add(RiposteWorld* world, const RiposteFighterSpawn* spawn,
                                              RiposteBodyId* fighter);
RIPOSTE_API RiposteStatus riposte_fighter_set_input(RiposteWorld* world, RiposteBodyId fighter,
                                                    const RiposteInput* input);
/* Hands the input to an opponent, or with RIPOSTE_NO_DEF back to you. */
RIPOSTE_API RiposteStatus riposte_fighter_set_opponent(RiposteWorld* world, RiposteBodyId fighter,
                                                       RiposteDefId opponent);
/* Every bone in the fighter's frame, in place of the clips' poses, until `count` is zero. */
RIPOSTE_API RiposteStatus riposte_fighter_pose_bones(RiposteWorld* world, RiposteBodyId fighter,
                                                     const RipostePose* bones, size_t count);
/* Each is cut to its range. No HP kills, and some revives. */
RIPOSTE_API RiposteStatus riposte_fighter_set_vitals(RiposteWorld* world, RiposteBodyId fighter,
                                                     const RiposteVitals* vitals);
RIPOSTE_API RiposteStatus riposte_fighter_add_status(RiposteWorld* world, RiposteBodyId fighter,
                                                     RiposteDefId status);
RIPOSTE_API RiposteStatus riposte_fighter_remove_status(RiposteWorld* world, RiposteBodyId fighter,
                                                        RiposteDefId status);
RIPOSTE_API RiposteStatus riposte_fighter_has_status(RiposteWorld* world, RiposteBodyId fighter,
                                                     RiposteDefId status, bool* has);
RIPOSTE_API RiposteStatus riposte_fighter_state(RiposteWorld* world, RiposteBodyId fighter,
                                                RiposteFighterState* state);
RIPOSTE_API RiposteStatus riposte_fighter_figure(RiposteWorld* world, RiposteBodyId fighter,
                                                 RiposteFigure* figure);
/* The nearest living fighter within `range` that is not of its team, or none. */
RIPOSTE_API RiposteStatus riposte_fighter_nearest_enemy(RiposteWorld* world, RiposteBodyId fighter,
                                                        float range, RiposteBodyId* enemy);

/* ---- Events. A `time` is in seconds since the start of the step. ---- */

typedef struct RiposteDamage {
    float physical, magic, fire, lightning, dark;
    float total; /* Of those five. */
    float stamina, knockback;
} RiposteDamage;

/* A bullet touched a body or the level. */
typedef struct RiposteHitEvent {
    float time;
    RiposteVec3 point;
    RiposteVec3 normal; /* From the surface toward the bullet. */
    RiposteVec3 velocity;
    RiposteBulletId bullet;
    RiposteDefId kind;
    RiposteCastId cast;
    RiposteBodyId owner;
    RiposteBodyId victim; /* None if it hit the level. */
    uint32_t shape;       /* The index of the victim's shape, or of the mesh's triangle. */
    RiposteMeshId mesh;
    RiposteMaterial surface;
    RiposteDefId attack;
    RiposteDamage damage; /* After decay, before any defence. */
    float seconds_past_range;
    RiposteDefId effects[5];
    uint8_t physical_class; /* This and the next index the choices of the fields with their names. */
    uint8_t special_class;
    uint16_t material_type;
    uint16_t material;
    uint16_t material_size;
    uint8_t reaction_level;
    uint8_t side;
    bool ends_bullet;
    bool dodged; /* The victim was invulnerable: it takes nothing, and the bullet flies on. */
} RiposteHitEvent;

/* The world launched a bullet. riposte_fire returns its own. */
typedef struct RiposteSpawnEvent {
    float time;
    RiposteVec3 position;
    RiposteBulletId bullet;
    RiposteDefId kind;
    RiposteCastId cast;
    RiposteBulletId parent;
} RiposteSpawnEvent;

enum {
    RIPOSTE_END_EXPIRED,
    RIPOSTE_END_LEVEL,
    RIPOSTE_END_WATER,
    RIPOSTE_END_SWAMP,
    RIPOSTE_END_CHARACTER,
    RIPOSTE_END_OBJECT,
    RIPOSTE_END_REPELLED,
    RIPOSTE_END_LAUNCHED, /* An orb saw an enemy. */
    RIPOSTE_END_REMOVED,
    RIPOSTE_END_CULLED,
    RIPOSTE_END_TRIGGERED
};

typedef struct RiposteEndEvent {
    float time;
    RiposteVec3 position;
    RiposteBulletId bullet;
    RiposteDefId kind;
    RiposteCastId cast;
    uint32_t reason;
    float path; /* Metres flown. */
} RiposteEndEvent;

enum { RIPOSTE_CUE_FLIGHT, RIPOSTE_CUE_HIT, RIPOSTE_CUE_REPELLED, RIPOSTE_CUE_PHASE };

/* Something to show or play. */
typedef struct RiposteCueEvent {
    float time;
    RiposteVec3 position;
    RiposteVec3 direction; /* The surface's normal on a hit, else the bullet's heading. */
    uint32_t type;
    RiposteDefId cue;
    RiposteBulletId bullet;
} RiposteCueEvent;

/* A bullet ended stuck in something, and its model should stay there. */
typedef struct RiposteStickEvent {
    RiposteBulletId bullet;
    RiposteDefId kind;
    RiposteBodyId body; /* None if it stuck in the level. */
    uint32_t shape;
    RiposteVec3 position; /* In the body's frame, or in the world's. */
    RiposteVec3 direction;
} RiposteStickEvent;

/* Firing a volley put a status effect on the shooter. */
typedef struct RiposteShooterEffectEvent {
    RiposteBodyId shooter;
    RiposteDefId effect;
    RiposteDefId kind;
    RiposteCastId cast;
} RiposteShooterEffectEvent;

/* A bullet came within a body's graze distance. It does so once for each body, and may still hit it. */
typedef struct RiposteGrazeEvent {
    float time;
    RiposteVec3 position;
    RiposteBulletId bullet;
    RiposteDefId kind;
    RiposteBodyId body;
} RiposteGrazeEvent;

typedef struct RiposteBounceEvent {
    float time;
    RiposteVec3 point;
    RiposteVec3 normal;
    RiposteBulletId bullet;
    RiposteDefId kind;
    RiposteBodyId body; /* None off the level. Off a body it is a hit as well. */
} RiposteBounceEvent;

/* One of a bullet's trigger rules was met. */
typedef struct RiposteTriggerEvent {
    float time;
    RiposteVec3 position;
    RiposteBulletId bullet;
    RiposteDefId kind;
    uint32_t rule;
} RiposteTriggerEvent;

enum {
    RIPOSTE_OUTCOME_HIT,
    RIPOSTE_OUTCOME_DODGED,
    RIPOSTE_OUTCOME_GUARDED,
    RIPOSTE_OUTCOME_GUARD_BROKEN,
    RIPOSTE_OUTCOME_PARRIED,
    RIPOSTE_OUTCOME_FLICKED,
    RIPOSTE_OUTCOME_WALL
};
enum { RIPOSTE_FROM_ANY, RIPOSTE_FROM_FRONT, RIPOSTE_FROM_BACK, RIPOSTE_FROM_LEFT, RIPOSTE_FROM_RIGHT };
enum { RIPOSTE_CRITICAL_NONE, RIPOSTE_CRITICAL_RIPOSTE, RIPOSTE_CRITICAL_BACKSTAB };

/* A blade met a body or a wall, or a bullet met a fighter. */
typedef struct RiposteStrikeEvent {
    float time;
    RiposteVec3 point;
    RiposteVec3 normal;
    RiposteBodyId attacker;
    RiposteBodyId victim;   /* None at a wall. */
    RiposteBulletId bullet; /* None from a blade. */
    RiposteDefId attack;
    uint32_t shape;
    RiposteMaterial surface;
    float damage; /* Not cut to the HP that was left. */
    float stamina_damage;
    float poise_damage;
    float hp_left;
    float hit_stop; /* Seconds. */
    uint8_t outcome;
    uint8_t reaction; /* The victim's: an index into the choices of a move set's "answers[].to". */
    uint8_t from;
    uint8_t critical;
} RiposteStrikeEvent;

enum {
    RIPOSTE_FIGHTER_MOVE, /* It began one: `id` is riposte_id_from_name of the move's name. */
    RIPOSTE_FIGHTER_CUE,  /* `id` is the cue, and `value` the seconds that its window lasts. */
    RIPOSTE_FIGHTER_RAGDOLL,
    RIPOSTE_FIGHTER_DIED,
    RIPOSTE_FIGHTER_LANDED,         /* `value` is its speed. */
    RIPOSTE_FIGHTER_STATUS_BEGAN,   /* `id` is the status, in this and the next two. */
    RIPOSTE_FIGHTER_STATUS_DRAINED, /* `value` is the HP lost. */
    RIPOSTE_FIGHTER_STATUS_ENDED,
    RIPOSTE_FIGHTER_PLAN_BEGAN, /* `id` is the plan's index, in this and the next. */
    RIPOSTE_FIGHTER_PLAN_DROPPED
};

typedef struct RiposteFighterEvent {
    uint32_t type;
    RiposteBodyId fighter;
    RiposteDefId id;
    float value;
    RiposteVec3 position; /* Of a cue's point, or else of the fighter. */
} RiposteFighterEvent;

/* Of the last step, in the same order on every machine. Valid until the next step or restore. */
RIPOSTE_API RiposteStatus riposte_hit_events(RiposteWorld* world, const RiposteHitEvent** events,
                                             size_t* count);
RIPOSTE_API RiposteStatus riposte_spawn_events(RiposteWorld* world, const RiposteSpawnEvent** events,
                                               size_t* count);
RIPOSTE_API RiposteStatus riposte_end_events(RiposteWorld* world, const RiposteEndEvent** events,
                                             size_t* count);
RIPOSTE_API RiposteStatus riposte_cue_events(RiposteWorld* world, const RiposteCueEvent** events,
                                             size_t* count);
RIPOSTE_API RiposteStatus riposte_stick_events(RiposteWorld* world, const RiposteStickEvent** events,
                                               size_t* count);
RIPOSTE_API RiposteStatus riposte_shooter_effect_events(RiposteWorld* world,
                                                        const RiposteShooterEffectEvent** events,
                                                        size_t* count);
RIPOSTE_API RiposteStatus riposte_graze_events(RiposteWorld* world, const RiposteGrazeEvent** events,
                                               size_t* count);
RIPOSTE_API RiposteStatus riposte_bounce_events(RiposteWorld* world, const RiposteBounceEvent** events,
                                                size_t* count);
RIPOSTE_API RiposteStatus riposte_trigger_events(RiposteWorld* world, const RiposteTriggerEvent** events,
                                                 size_t* count);
RIPOSTE_API RiposteStatus riposte_strike_events(RiposteWorld* world, const RiposteStrikeEvent** events,
                                                size_t* count);
RIPOSTE_API RiposteStatus riposte_fighter_events(RiposteWorld* world, const RiposteFighterEvent** events,
                                                 size_t* count);

/* ---- Effects. They are cosmetic: no world, snapshot or hash knows of them. ---- */

/* What surrounds one particle. It comes filled in from the weather and the level, for you to change. */
typedef struct RiposteMediumSample {
    RiposteVec3 position;
    bool simple_wind; /* From the particle's physics, as is the next. */
    bool damped_wind;
    bool in_water;
    bool outside;     /* Of your level: the particle is discarded. */
    RiposteVec3 flow; /* The wind or the current. */
} RiposteMediumSample;

typedef struct RiposteEffectsSettings {
    float tick_rate; /* Zero: 60. */
    uint64_t seed;
    uint32_t capacity;     /* Live particles. Zero: 1,000,000. New ones past it are dropped and counted. */
    uint32_t most_effects; /* Playing at once. Zero: 65,536. */
    bool midpoint;         /* Every draw from a range takes the middle. */
    RiposteLevelHook level_hook;
    RiposteLevelHook object_hook; /* What physics with `hits_objects` meets, such as a world's bodies. */
    void (*medium_hook)(void* user, RiposteMediumSample* samples, size_t count);
    void* user;
} RiposteEffectsSettings;

typedef struct RiposteWeather {
    RiposteVec3 wind;
    RiposteVec3 current;
    const float* water_level; /* All below this height is water. */
} RiposteWeather;

enum { RIPOSTE_NOT_HELD, RIPOSTE_FIRST_PERSON, RIPOSTE_THIRD_PERSON };

/* What an attached effect follows from step to step, and a free one takes once. */
typedef struct RipostePlacement {
    RiposteVec3 position;
    const RiposteVec3* direction; /* NULL: up. */
    RiposteVec3 velocity;
    const RiposteMuzzle* more_markers; /* More places that an attached effect's particles come from. */
    size_t more_marker_count;
    const float* scale; /* NULL: 1. */
    bool paused;        /* An attached effect emits nothing meanwhile. */
    uint8_t view;       /* How the viewer sees the weapon that it is attached to. */
} RipostePlacement;

typedef struct RiposteTint {
    float red, green, blue, alpha;
} RiposteTint;

typedef struct RiposteEffectStart {
    RiposteDefId effect;
    bool is_system; /* `effect` is a row of "particle_system". */
    RipostePlacement placement;
    bool attached;            /* It follows riposte_effect_move, and lasts until riposte_effect_stop. */
    const RiposteTint* tint;  /* NULL: white, as is the next. */
    const RiposteVec3* light; /* The scene's light here. */
    const uint64_t* seed;     /* NULL: the next of a series that the settings' seed picks. */
} RiposteEffectStart;

typedef struct RiposteParticle {
    RiposteDefId system;
    uint32_t type;  /* An index into the system's types. */
    uint32_t state; /* The particle state that it holds or is leaving. */
    uint32_t next_state;
    float progress; /* Of the blend to `next_state`. */
    RiposteVec3 position;
    RiposteVec3 velocity;
    RiposteVec3 axis;
    float spin;
    float frame;
    float scale;
    RiposteTint colour;
} RiposteParticle;

typedef struct RiposteParticleCollision {
    RiposteEffectId effect;
    RiposteDefId system;
    uint32_t type;
    RiposteContact contact;
    RiposteVec3 velocity; /* Before the bounce. */
    bool killed;
} RiposteParticleCollision;

typedef struct RiposteEffectsReport {
    uint64_t tick;
    uint32_t effects;
    uint32_t particles;
    uint64_t dropped; /* Particles that found the capacity reached, since creation. */
} RiposteEffectsReport;

typedef struct RiposteViewpoint {
    RiposteVec3 position;
    RiposteVec3 forward; /* Zero: -Z. */
    RiposteVec3 up;      /* Zero: +Y. */
    float pixel_size;    /* Metres that a pixel covers 1 m ahead. Zero: 0.001. */
    float fog_start;     /* Sprites fade out evenly from this depth to `fog_end`. */
    float fog_end;       /* Zero: no fog. */
    bool unsorted;       /* Otherwise from far to near. */
} RiposteViewpoint;

/* A two-sided quad. Its corners are `position + x_axis * x + y_axis * y`, for its frame's two x and two y. */
typedef struct RiposteSprite {
    RiposteVec3 position;
    uint32_t frame;
    RiposteVec3 x_axis;
    uint32_t look;
    RiposteVec3 y_axis;
    uint8_t colour[4]; /* Red, green, blue and fade. */
} RiposteSprite;

/* Each pair is for the left and right edges, or for the top and bottom ones. */
typedef struct RiposteSpriteFrame {
    RiposteImage image; /* Frames of one picture have the same `texels`. */
    float u[2], v[2], x[2], y[2];
} RiposteSpriteFrame;

enum {
    RIPOSTE_BLEND_ALPHA,
    RIPOSTE_BLEND_MULTIPLY,
    RIPOSTE_BLEND_DOUBLE_MULTIPLY,
    RIPOSTE_BLEND_ADD,
    RIPOSTE_BLEND_SUBTRACT,
    RIPOSTE_BLEND_MIN,
    RIPOSTE_BLEND_MAX,
    RIPOSTE_BLEND_ALPHA_MULTIPLY_ADD
};

typedef struct RiposteSpriteLook {
    uint8_t blend;
    bool nonlinear_tint;
    bool spares_weapon; /* It is not drawn over the first-person weapon. */
    bool unfiltered;
    bool clamp_u;
    bool clamp_v;
    RiposteImage secondary; /* Without texels if there is none. */
    float zsprite_radius;
} RiposteSpriteLook;

/* The frames and looks last, unchanged, as long as the effects. The sprites last until the next draw. */
typedef struct RiposteSprites {
    const RiposteSprite* sprites;
    size_t count;
    const RiposteSpriteFrame* frames;
    size_t frame_count;
    const RiposteSpriteLook* looks;
    size_t look_count;
} RiposteSprites;

/* `settings` may be NULL. */
RIPOSTE_API RiposteStatus riposte_effects_create(RiposteCatalog* catalog,
                                                 const RiposteEffectsSettings* settings,
                                                 RiposteEffects** effects);
RIPOSTE_API RiposteStatus riposte_effects_destroy(RiposteEffects* effects);
/* `id` is optional. */
RIPOSTE_API RiposteStatus riposte_effects_add_mesh(RiposteEffects* effects, RiposteMesh* mesh,
                                                   RiposteMeshId* id);
RIPOSTE_API RiposteStatus riposte_effects_remove_mesh(RiposteEffects* effects, RiposteMeshId id);
RIPOSTE_API RiposteStatus riposte_effects_set_weather(RiposteEffects* effects, const RiposteWeather* weather);
/* Starts, moves and stops the effects of a world's cues and strikes. Call it after each of its steps. */
RIPOSTE_API RiposteStatus riposte_effects_play_cues(RiposteEffects* effects, RiposteWorld* world);
RIPOSTE_API RiposteStatus riposte_effects_step(RiposteEffects* effects);
/* Takes the steps that fit into a frame, and keeps the rest of the time for the next call. */
RIPOSTE_API RiposteStatus riposte_effects_advance(RiposteEffects* effects, double seconds);
RIPOSTE_API RiposteStatus riposte_effects_report(RiposteEffects* effects, RiposteEffectsReport* report);
/* Of one effect, or with zero of all. Valid until the next such call, as are the collisions. */
RIPOSTE_API RiposteStatus riposte_effects_particles(RiposteEffects* effects, RiposteEffectId effect,
                                                    const RiposteParticle** particles, size_t* count);
/* Of the last step or advance, and of the starts since. */
RIPOSTE_API RiposteStatus riposte_effects_collisions(RiposteEffects* effects,
                                                     const RiposteParticleCollision** collisions,
                                                     size_t* count);
RIPOSTE_API RiposteStatus riposte_effects_draw(RiposteEffects* effects, const RiposteViewpoint* viewpoint,
                                               RiposteSprites* sprites);

/* `effect` is optional. */
RIPOSTE_API RiposteStatus riposte_effect_start(RiposteEffects* effects, const RiposteEffectStart* start,
                                               RiposteEffectId* effect);
/* Where an attached effect is at the end of the next step. */
RIPOSTE_API RiposteStatus riposte_effect_move(RiposteEffects* effects, RiposteEffectId effect,
                                              const RipostePlacement* placement);
/* Stops its emitting. Its particles play out. */
RIPOSTE_API RiposteStatus riposte_effect_stop(RiposteEffects* effects, RiposteEffectId effect);
/* Ends it and its particles at once. */
RIPOSTE_API RiposteStatus riposte_effect_remove(RiposteEffects* effects, RiposteEffectId effect);
/* Plays it again from its seed, up to this age. */
RIPOSTE_API RiposteStatus riposte_effect_seek(RiposteEffects* effects, RiposteEffectId effect,
                                              double seconds);
/* Its live particles. RIPOSTE_ERROR_STALE once it has ended. */
RIPOSTE_API RiposteStatus riposte_effect_count(RiposteEffects* effects, RiposteEffectId effect,
                                               uint32_t* count);

/* NOLINTEND(readability-identifier-naming) */
#ifdef __cplusplus
}
#endif

#endif
