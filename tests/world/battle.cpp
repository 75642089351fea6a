#include "world/battle.hpp"

#include "support/random.hpp"
#include "support/range.hpp"
#include "world/battle_fighters.hpp"

#include <riposte/fields.hpp>

#include <map>

namespace riposte::test {
namespace {

constexpr DefId plain_kinds = 2;
constexpr DefId kinds = 120;
constexpr DefId scripted_kinds = 60; ///< After those. Only patterns fire them.
constexpr DefId triggered_patterns = 8;
constexpr DefId patterns = 64;
constexpr float half_side = 40;
constexpr std::uint32_t body_count = 24;
constexpr std::uint32_t fighter_count = 80;
constexpr std::array second_muzzle{Muzzle{{0, 9, 0}, {1, 0, 0}}};

/// Draws a modest value of a field's type.
struct Draw {
    Random& random;
    const FieldInfo& field;
    DefId id;

    FieldValue operator()(bool /*usual*/) const { return true; }
    FieldValue operator()(std::int32_t /*usual*/) const {
        return static_cast<std::int32_t>(2 + random.below(2));
    }
    FieldValue operator()(float /*usual*/) const {
        static const std::map<std::string_view, float> largest{
            {"s", 0.6F}, {"m", 1.5F},  {"m/s", 30}, {"m/s^2", 30}, {"deg/s", 300}, {"deg", 80},
            {"%", 100},  {"%/s", 100}, {"x", 2},    {"1/s", 20},   {"", 1}};
        const bool is_far = field.name == "seek.range" || field.name == "laser.length";
        const float high = is_far ? 15 : largest.at(field.unit);
        return random.between(field.min < -1 ? -high : std::max(static_cast<float>(field.min), 0.0F), high);
    }
    FieldValue operator()(Choice /*usual*/) const {
        return Choice{static_cast<std::uint8_t>(random.below(field.choices.size()))};
    }
    /// A child is an earlier kind, so every chain ends.
    FieldValue operator()(const Ref& /*usual*/) const {
        return Ref(field.refers_to == "attack" || field.refers_to == "sprite_sheet"
                       ? 1
                       : 1 + static_cast<DefId>(random.below(id - 1)));
    }
    FieldValue operator()(const std::vector<std::int32_t>& /*usual*/) const { return std::vector{10, 20}; }
    FieldValue operator()(const std::vector<Ref>& /*usual*/) const { return std::vector<Ref>{3, 4}; }
    FieldValue operator()(const std::string& /*usual*/) const {
        return std::string(field.name.starts_with("equation")
                               ? "9 * sin(20 * t) + exp(t) * mod(t, 0.1)^2 - log(t)"
                               : "prey");
    }
    FieldValue operator()(const std::vector<std::string>& /*usual*/) const {
        return std::vector<std::string>{"red"};
    }
    FieldValue operator()(Vec3 /*usual*/) const {
        return random.in_box(Vec3(1), Vec3(field.unit == "m" ? 9 : 2));
    }
    FieldValue operator()(const std::vector<Vec3>& /*usual*/) const {
        return std::vector{random.in_box(Vec3(0), Vec3(3)), random.in_box(Vec3(0), Vec3(3)),
                           random.in_box(Vec3(0), Vec3(3))};
    }
    FieldValue operator()(const std::vector<float>& /*usual*/) const {
        std::vector<float> values(random.chance(0.5F) ? 3 : 20);
        std::ranges::generate(values, [&] { return std::get<float>((*this)(0.0F)); });
        return values;
    }
    /// Lists of records are made apart.
    template <class T> FieldValue operator()(const T& usual) const { return usual; }
};

template <class Def> void draw_fields(Def& def, Random& random, float chance) {
    for (const Field<Def>& field : fields<Def>()) {
        if (random.chance(chance)) {
            const FieldValue usual = field.get(def);
            field.set(def, field.name.ends_with("collides") ? !std::get<bool>(usual)
                                                            : std::visit(Draw{random, field, kinds}, usual));
        }
    }
}

Variation draw_variation(Random& random, Trait first) {
    return {.of = static_cast<Trait>(static_cast<std::uint32_t>(first) + random.below(4)),
            .choices = {1, 2},
            .spread = 0.5F,
            .deviation = 0.2F,
            .least = 0.1F,
            .chance = 0.8F,
            .by_volley = random.chance(0.5F)};
}

TriggerRule draw_rule(Random& random) {
    const auto condition = [&] {
        return TriggerCondition{.on = static_cast<TriggerOn>(random.below(7)),
                                .time = random.between(0, 0.3F),
                                .distance = 20,
                                .axis = static_cast<TriggerAxis>(random.below(4)),
                                .signal = "go"};
    };
    TriggerRule rule{.when = {condition(), condition()},
                     .match = static_cast<TriggerMatch>(random.below(3)),
                     .fire = {1 + static_cast<DefId>(random.below(triggered_patterns)), 1},
                     .then = static_cast<TriggerThen>(random.below(4))};
    rule.passes = rule.then == TriggerThen::go_to ? 2 : 0;
    return rule;
}

/// Rules fire only the first few patterns, whose bullets have no rules, so every chain ends.
void add_patterns(Content& content) {
    Random random(13);
    for (DefId id = kinds + 1; id <= kinds + scripted_kinds; ++id) {
        BulletDef& def = content.bullets.emplace_back(BulletDef{.id = id, .life = 0.5F});
        draw_fields(def, random, 0.15F);
        def.drop = {};
        def.look.colour_loops = def.look.moving.loops = id % 2 == 0;
        def.look.spawning = def.look.spawned = def.look.shooting = def.look.removal = def.look.moving;
        def.homing.turn_rate = id % 3 == 0 ? 200 : def.homing.turn_rate;
        if (id % 2 == 0) {
            def.variations = {draw_variation(random, Trait::speed)};
            def.triggers = {draw_rule(random), draw_rule(random)};
        }
    }
    for (DefId id = 1; id <= patterns; ++id) {
        PatternDef& def = content.patterns.emplace_back(PatternDef{.id = id});
        draw_fields(def, random, id <= triggered_patterns ? 0.1F : 0.3F);
        const auto kind = [&] {
            return id <= triggered_patterns ? 1
                                            : kinds + 1 + static_cast<DefId>(random.below(scripted_kinds));
        };
        def.bullets = {kind(), kind()};
        def.figure = static_cast<PatternFigure>(id % 8);
        def.count = id <= triggered_patterns ? 2 : 9;
        def.outline.points = {{0, 0, 0}, {2, 0, 0}, {0, 2, 1}};
        def.outline.angles = {0, 45};
        def.outline.grid = id % 16 == 13 ? 0.7F : 0.0F;
        def.variations.resize(id % 2, draw_variation(random, Trait::angle));
    }
    content.areas = {{.id = 1, .mask = {1, 2}}};
    content.sprite_sheets = {{.id = 1}};
}

bool is_of_patterns(const FieldInfo& field) {
    const auto index_of = [](std::string_view name) {
        return std::ranges::find(fields<BulletDef>(), name, &FieldInfo::name);
    };
    const auto index = index_of(field.name);
    return index >= index_of("groups") ||
           (index >= index_of("homing.steer") && index <= index_of("homing.list_end"));
}

Content battle_content() {
    Random random(11);
    std::vector<BulletDef> bullets{{.life = 1, .hit = {.attack = 1}}, {.life = 1, .flight = {.gravity = 6}}};
    for (DefId id = plain_kinds + 1; id <= kinds; ++id) {
        BulletDef& def =
            bullets.emplace_back(BulletDef{.life = 0.5F, .drop = {.first_after = 0.2F, .interval = 0.4F}});
        for (const Field<BulletDef>& field : fields<BulletDef>()) {
            // Fields of one group tend to need each other, so they are drawn often; a ward is rare.
            if (!is_of_patterns(field) && random.chance(field.name == "repel.repels" ? 0.05F : 0.25F)) {
                field.set(def, std::visit(Draw{random, field, id}, field.get(def)));
            }
        }
        def.drop.interval = std::max(def.drop.interval, 0.2F);
    }
    Content content = content_of(std::move(bullets));
    add_fighter_rows(content);
    add_patterns(content);
    return content;
}

Mesh battle_level() {
    Random random(12);
    Triangles level{
        .materials = {{}, {.id = 1, .liquid = Liquid::water}, {.id = 2, .liquid = Liquid::swamp}}};
    level.add_grid(20, 20, [&](float column, float row) {
        return Vec3((column * 4) - half_side, random.between(-1.5F, 0), (row * 4) - half_side);
    });
    for (int wall = 0; wall < 10; ++wall) {
        const Vec3 corner = random.in_box({-half_side, -2, -half_side}, {half_side, -2, half_side});
        level.add_quad(corner, random.level_direction() * 8.0F, {0, 7, 0});
    }
    level.add_quad({-half_side, -2, -0.45F}, {2 * half_side, 0, 0}, {0, 4, 0}); // At the fighters' backs.
    for (std::uint32_t i = 0; i < level.size(); ++i) {
        level.triangle_materials.push_back(static_cast<std::uint16_t>(i % 16 < 2 ? 1 + (i % 16) : 0));
    }
    return level.build();
}

Pose body_pose(std::uint32_t body, std::uint64_t tick) {
    Random random(100 + body);
    const Vec3 centre = random.in_box({-30, 0, -30}, {30, 0, 30});
    const Quat turn = rotation_about({0, 1, 0}, random.between(-6, 6) * static_cast<float>(tick));
    return {centre + (turn * Vec3(3, 0, 0)), turn};
}

World create_world(WorldSettings settings) {
    settings.tick_rate = 30;
    return World::create(bake(battle_content()).value(), std::move(settings)).value();
}

} // namespace

Battle::Battle(std::uint32_t shots_per_tick, WorldSettings settings)
    : world(create_world(std::move(settings))), shots_per_tick_(shots_per_tick) {
    world.add_mesh(battle_level());
    const std::vector shapes{Shape::capsule({0, 0.4F, 0}, {0, 1.4F, 0}, 0.4F), Shape::sphere({0, 2, 0}, 0.3F),
                             Shape::box({0, 1, 0.6F}, {0.5F, 0.6F, 0.05F})};
    for (std::uint32_t i = 0; i < body_count; ++i) {
        bodies_.push_back(world
                              .add_body({.shapes = shapes,
                                         .pose = body_pose(i, 0),
                                         .team = static_cast<Team>(i % 3),
                                         .layers = 1U << (i % 2),
                                         .is_object = i % 5 == 0})
                              .value());
    }
    world.set_members(id_from_name("prey"),
                      std::array<GroupMember, 3>{{{bodies_[1]}, {.point = {5, 2, 5}}, {bodies_[2]}}});
    world.set_graze(bodies_[1], 1);
    world.set_view(ViewBox{Vec3(-half_side), Vec3(half_side), 5});
    for (std::uint32_t i = 0; i < fighter_count; ++i) {
        const Vec3 position = (Vec3(i / 2, 0, i % 2) * Vec3(1.9F, 0, 1)) - Vec3(38, 0.2F, 0);
        const FighterSpawn spawn{.fighter = i % 7 == 0 ? 2 : 1,
                                 .position = position,
                                 .facing = {0, 0, i % 2 == 0 ? 1 : -1},
                                 .opponent = i % 5 == 0 ? 1 : no_def};
        fighters_.push_back(world.add_fighter(spawn).value());
    }
}

Orders Battle::orders(std::uint64_t tick) const {
    Random random(1000 + static_cast<std::uint32_t>(tick));
    Orders orders;
    for (std::uint32_t i = 0; i < body_count; ++i) {
        orders.poses.push_back(body_pose(i, tick + 1));
    }
    for (std::uint32_t i = 0; i < shots_per_tick_; ++i) {
        const bool is_plain = i >= 10 && i % 8 != 0;
        orders.shots.push_back(
            {.bullet = 1 + static_cast<DefId>(random.below(is_plain ? plain_kinds : kinds)),
             .muzzle = {random.in_box({-half_side, 0, -half_side}, {half_side, 8, half_side}),
                        random.direction({1, 0.3F, 1})},
             .more_muzzles = second_muzzle,
             .owner = bodies_[random.below(body_count)],
             .target = random.chance(0.7F) ? bodies_[random.below(body_count)] : BodyId{},
             .mask = 1 + random.below(3),
             .side = random.chance(0.5F) ? Side::player : Side::npc,
             .hold = random.chance(0.2F) ? 0.3F : 0.0F,
             .power = is_plain ? 1 : random.between(0.5F, 2),
             .stat = static_cast<std::int32_t>(random.below(30))});
    }
    orders.meddled = {random.below(shots_per_tick_), random.below(shots_per_tick_)};
    for (std::uint32_t i = 0; i < fighter_count; ++i) {
        constexpr std::array presses{Button::light, Button::heavy, Button::skill, Button::dodge};
        const Button press = presses.at(random.below(presses.size()));
        orders.inputs.push_back(
            {.stick = random.chance(0.5F) ? random.level_direction() : Vec3(0),
             .held = bit(i % 3 == 0 ? Button::guard : Button::none),
             .pressed = bit(random.chance(i % 3 == 0 ? 0.1F : 0.5F) ? press : Button::none),
             .target = fighters_[i ^ 1U]});
    }
    for (std::uint32_t i = 0; i < 1 + (shots_per_tick_ / 100); ++i) {
        constexpr std::array delays{0.0F, 0.1F, 0.0F, 0.0F};
        orders.shots.push_back({.muzzle = {random.in_box({-half_side, 0, 5}, {half_side, 3, half_side}),
                                           random.direction({1, 0.3F, 1})},
                                .owner = bodies_[random.below(body_count)],
                                .area = 1,
                                .point = random.in_cube(half_side),
                                .pattern = 1 + static_cast<DefId>(random.below(patterns)),
                                .spin = random.between(-90, 90),
                                .start = {.after = delays.at(i % delays.size())}});
    }
    return orders;
}

void Battle::obey(const Orders& orders) {
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
        world.move_body(bodies_[i], orders.poses[i]);
    }
    for (std::size_t i = 0; i < fighters_.size(); ++i) {
        world.set_input(fighters_[i], orders.inputs[i]);
    }
    for (const Shot& shot : orders.shots) {
        EXPECT_TRUE(world.fire(shot).has_value());
    }
    world.steer(world.bullet_at(orders.meddled[0]), {.velocity = Vec3(3, -4, 5)});
    world.steer(world.bullet_at(orders.meddled[0]),
                {.kind = kinds + 1 + static_cast<DefId>(world.tick() % scripted_kinds)});
    world.set_in_group(world.bullet_at(orders.meddled[0]), id_from_name("red"), true);
    if (world.tick() % 8 == 7) {
        world.signal(id_from_name("go"));
        world.launch_bullets({.area = 1});
        world.clear_bullets({.group = id_from_name("red"), .radius = 20});
    }
    world.remove_bullet(world.bullet_at(orders.meddled[1]));
}

std::uint64_t Battle::run(int ticks) {
    std::uint64_t digest = 0;
    for (int i = 0; i < ticks; ++i) {
        obey(orders(world.tick()));
        world.step();
        digest = (digest * 31) + world.hash();
    }
    return digest;
}

} // namespace riposte::test
