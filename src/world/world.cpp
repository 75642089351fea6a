#include "base/float_mode.hpp"
#include "base/settings.hpp"
#include "world/state.hpp"

namespace riposte {

World::State::State(Catalog catalog, WorldSettings& given)
    : stage{std::move(catalog), Clock(given.tick_rate), Level(std::move(given.level_hook)), {}, given.seed,
            given.planar},
      bullets(stage, given), settings(PlaySettings::of(given)) {}

Result<World> World::create(Catalog catalog, WorldSettings settings) {
    const StandardFloatMode mode;
    return check_settings("world", settings.tick_rate, settings.capacity, limits::live_bullets).map([&] {
        return World(std::make_unique<State>(std::move(catalog), settings));
    });
}

World::World(std::unique_ptr<State> state) : state_(std::move(state)) {}
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

StepReport World::step() {
    const StandardFloatMode mode;
    Stage& stage = state_->stage;
    BulletSystem& bullets = state_->bullets;
    state_->restored_events_hash.reset();

    FighterSystem& fighters = state_->fighters;
    const bool has_fighters = !fighters.empty();
    Events& events = bullets.events();
    clear_fighters_events(events);

    stage.level.settle();
    if (has_fighters) {
        fighters.advance();
    }
    stage.bodies.step();
    if (has_fighters) {
        fighters.swing();
        state_->arm_bullets();
    }
    bullets.advance();
    if (has_fighters) {
        events.spawns.insert(events.spawns.end(), state_->fighters_spawns.begin(),
                             state_->fighters_spawns.end());
        fighters.finish(events);
    }
    ++stage.clock.tick;
    StepReport report = bullets.finish();
    report.is_replayed = stage.clock.tick <= state_->farthest_tick;
    state_->farthest_tick = std::max(state_->farthest_tick, stage.clock.tick);
    return report;
}

void World::State::arm_bullets() {
    fighters_spawns.clear();
    for (const Shot& shot : fighters.shots()) {
        const Volley volley = bullets.fire(shot).value_or(Volley{});
        for (const BulletId id : volley.bullets) {
            fighters_spawns.push_back({0.0F, bullets.state_of(id)->position, id, shot.bullet, volley.cast});
        }
    }
    for (const Deflector& blade : fighters.deflectors()) {
        bullets.add_deflector(
            {blade.capsule, {.owner = blade.owner, .team = blade.team}, Repels::everything});
    }
}

const Events& World::events() const {
    return state_->bullets.events();
}

std::uint64_t World::tick() const {
    return state_->stage.clock.tick;
}

float World::tick_seconds() const {
    return state_->stage.clock.dt();
}

bool World::is_planar() const {
    return state_->stage.planar;
}

const Catalog& World::catalog() const {
    return state_->stage.catalog;
}

void World::set_catalog(Catalog catalog) {
    const StandardFloatMode mode;
    const Catalog old = state_->stage.catalog;
    const std::optional<std::vector<RowAddress>> changes = catalog.changes_since(old);
    state_->bullets.set_catalog(std::move(catalog), changes);
    if (!changes) {
        state_->fighters.reload(old);
    }
}

std::vector<RowAddress> World::rows_in_use() const {
    return state_->bullets.rows_in_use();
}

Result<Volley> World::fire(const Shot& shot) {
    const StandardFloatMode mode;
    return state_->bullets.fire(shot);
}

bool World::release(CastId cast) {
    return state_->bullets.release(cast);
}

std::optional<BulletState> World::bullet(BulletId id) const {
    const StandardFloatMode mode;
    return state_->bullets.state_of(id);
}

BulletId World::bullet_at(std::uint32_t index) const {
    return state_->bullets.pool().id_at(index);
}

bool World::steer(BulletId id, const Steering& steering) {
    const StandardFloatMode mode;
    return state_->bullets.steer(id, steering);
}

bool World::remove_bullet(BulletId id) {
    const StandardFloatMode mode;
    return state_->bullets.remove(id);
}

std::uint32_t World::bullet_count() const {
    return state_->bullets.pool().count();
}

std::span<const BulletBatch> World::bullets() {
    return state_->bullets.batches();
}

bool World::idle() const {
    return state_->bullets.idle();
}

} // namespace riposte
