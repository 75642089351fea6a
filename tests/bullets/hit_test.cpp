// What a bullet meets, what the hit carries, and bullets against bullets.

#include "support/range.hpp"

#include <cmath>

namespace riposte::test {
namespace {

constexpr Vec3 ahead{0, 0, 10};
constexpr Material water{.liquid = Liquid::water};

/// Shoots at a dummy until nothing is left.
Events shoot(const Content& content, Vec3 offset = ahead, Team team = their_team, bool is_object = false) {
    Range range(content);
    range.add_dummy(offset, team, is_object);
    return range.fire().finish().log;
}

Events shoot(const BulletDef& bullet, Vec3 offset = ahead, Team team = their_team, bool is_object = false) {
    return shoot(content_of({bullet}), offset, team, is_object);
}

HitEvent hit_with(const BulletDef::Hit& hit) {
    return shoot(BulletDef{.hit = hit}).hits.at(0);
}

Events shoot_wall(const BulletDef& bullet, Material material = {}) {
    Range range(bullet);
    range.add_wall(10, material);
    return range.fire().finish().log;
}

TEST(HitEvent, SaysWhoHitWhomWhereAndWhen) {
    Range range(BulletDef{});
    const BodyId victim =
        range.world
            .add_body(
                {.shapes = {Shape::sphere({5, 0, 0}, 1), Shape::box(muzzle, Vec3(1.0F))}, .pose = {ahead}})
            .value();
    const HitEvent hit = range.fire().finish().log.hits.at(0);
    EXPECT_NEAR(hit.time, 8.9F / 20, 1e-4F);
    EXPECT_TRUE(near(hit.point, muzzle + Vec3(0, 0, 9)));
    EXPECT_TRUE(near(hit.normal, {0, 0, -1}));
    EXPECT_TRUE(near(hit.velocity, {0, 0, 20}));
    EXPECT_EQ(std::tie(hit.bullet, hit.cast, hit.owner, hit.victim),
              std::tie(range.volley[0], range.cast, range.shooter, victim));
    EXPECT_EQ(hit.kind, 1);
    EXPECT_EQ(hit.shape, 1);
    EXPECT_TRUE(hit.ends_bullet);
    const EndEvent end = range.log.ends.at(0);
    EXPECT_TRUE(near(end.position, muzzle + Vec3(0, 0, 8.9F)));
    EXPECT_NEAR(end.path, 8.9F, 1e-3F);
    EXPECT_EQ(end.time, hit.time);
}

TEST(BulletField, radius) {
    EXPECT_NEAR(shoot(BulletDef{.radius = 1.5F}).hits.at(0).time, (10 - 2.0F) / 20, 1e-4F);
    EXPECT_EQ(shoot(BulletDef{.radius = 0}, {0.49F, 0, 10}).hits.size(), 1);
    EXPECT_EQ(shoot(BulletDef{.radius = 0}, {0.51F, 0, 10}).hits.size(), 0);
}

TEST(BulletField, length) {
    for (const float speed : {0.0F, 20.0F}) {
        EXPECT_EQ(shoot(BulletDef{.length = 2.5F, .flight = {.speed = speed}}, {0, 0, -3}).hits.size(), 1);
        EXPECT_EQ(shoot(BulletDef{.length = 2.3F, .flight = {.speed = speed}}, {0, 0, -3}).hits.size(), 0);
    }
}

TEST(BulletField, pierce_characters) {
    const BulletDef bullet{.pierce = {.characters = true}};
    EXPECT_EQ(shoot(BulletDef{}).ends.at(0).reason, EndReason::character);
    EXPECT_EQ(shoot(bullet).ends.at(0).reason, EndReason::expired);
    EXPECT_EQ(shoot(bullet).hits.size(), 1);
    EXPECT_FALSE(shoot(bullet).hits.at(0).ends_bullet);
    EXPECT_EQ(shoot(bullet, ahead, their_team, true).ends.at(0).reason, EndReason::object);
}

TEST(BulletField, pierce_objects) {
    const BulletDef bullet{.pierce = {.objects = true}};
    EXPECT_EQ(shoot(bullet, ahead, their_team, true).ends.at(0).reason, EndReason::expired);
    EXPECT_EQ(shoot(bullet).ends.at(0).reason, EndReason::character);
}

TEST(Piercing, HitsAllInOneTickInOrderUpToAWall) {
    Range range({.flight = {.speed = 6000}, .pierce = {.characters = true}});
    std::vector<BodyId> expected(40);
    for (int i = 39; i >= 0; --i) {
        expected[i] = range.add_dummy({0, 0, 2 + (2 * i)});
    }
    range.add_wall(61);
    expected.resize(30);
    expected.emplace_back();
    std::vector<BodyId> victims;
    for (const HitEvent& hit : range.fire().run(1).log.hits) {
        victims.push_back(hit.victim);
    }
    EXPECT_EQ(victims, expected);
}

TEST(BulletField, pierce_level) {
    EXPECT_EQ(shoot_wall({}).ends.at(0).reason, EndReason::level);
    EXPECT_TRUE(shoot_wall({.pierce = {.level = true}}).hits.empty());
    EXPECT_TRUE(shoot_wall({.pierce = {.level = true}}, water).hits.empty());
}

TEST(BulletField, pierce_water) {
    for (const auto& [liquid, reason] :
         {std::pair{Liquid::water, EndReason::water}, {Liquid::swamp, EndReason::swamp}}) {
        EXPECT_EQ(shoot_wall({}, {.liquid = liquid}).ends.at(0).reason, reason);
        EXPECT_EQ(shoot_wall({.pierce = {.water = true}}, {.liquid = liquid}).ends.at(0).reason,
                  EndReason::expired);
    }
    EXPECT_EQ(shoot_wall({.pierce = {.water = true}}).ends.at(0).reason, EndReason::level);
}

TEST(BulletField, hit_attack) {
    EXPECT_EQ(hit_with({.attack = 1}).attack, 1);
    EXPECT_EQ(hit_with({.attack = 1}).damage, full_damage);
    EXPECT_EQ(hit_with({}).damage, Damage{});
}

TEST(Shot, ItsSidePicksTheAttackTable) {
    Content content = content_of({{.hit = {.attack = 1}}});
    content.npc_attacks = {{.id = 1, .damage = {.fire = 9}}};
    Range range(content);
    range.add_dummy(ahead);
    range.shot.side = Side::npc;
    const HitEvent hit = range.fire().finish().log.hits.at(0);
    EXPECT_EQ(hit.damage, Damage{.fire = 9});
    EXPECT_EQ(hit.side, Side::npc);
}

TEST(Shot, ItsPowerScalesTheElementsDownTheChain) {
    Range range{{.life = 0.1F, .child = {.bullet = 2}}, {.hit = {.attack = 1}}};
    range.add_dummy(ahead);
    range.shot.power = 2;
    EXPECT_EQ(range.fire().finish().log.hits.at(0).damage, (Damage{200, 400, 600, 800, 1000, 600, 7}));
}

void expect_dealt(float Damage::* kind) {
    Content content = content_of({{.hit = {.attack = 1}}});
    Damage& damage = content.attacks[0].damage = {};
    damage.*kind = 12;
    EXPECT_EQ(shoot(content).hits.at(0).damage, damage);
}

/// A hit one second past the range, and so 30 m out.
HitEvent late_hit(const Damage& decay, const Rules& rules = {}, float seconds_past_range = 1) {
    const BulletDef bullet{.flight = {.range = 10}, .hit = {.attack = 1}, .decay = decay};
    return shoot(content_of({bullet}, rules), {0, 0, 10.6F + (20 * seconds_past_range)}).hits.at(0);
}

void expect_decayed(float Damage::* kind) {
    Damage decay;
    decay.*kind = 40;
    Damage dealt = late_hit(decay).damage;
    EXPECT_NEAR(dealt.*kind / full_damage.*kind, 0.6F, 0.4F * dt * 1.01F);
    dealt.*kind = full_damage.*kind;
    EXPECT_EQ(dealt, full_damage) << "only one kind should decay";
}

#define RIPOSTE_DAMAGE_TESTS(kind)                                                                           \
    TEST(AttackField, damage_##kind) {                                                                       \
        expect_dealt(&Damage::kind);                                                                         \
    }                                                                                                        \
    TEST(BulletField, decay_##kind) {                                                                        \
        expect_decayed(&Damage::kind);                                                                       \
    }

RIPOSTE_DAMAGE_TESTS(physical)
RIPOSTE_DAMAGE_TESTS(magic)
RIPOSTE_DAMAGE_TESTS(fire)
RIPOSTE_DAMAGE_TESTS(lightning)
RIPOSTE_DAMAGE_TESTS(dark)
RIPOSTE_DAMAGE_TESTS(stamina)
RIPOSTE_DAMAGE_TESTS(knockback)

TEST(Decay, BeginsAtTheRangeAndStopsAtNothing) {
    EXPECT_EQ(late_hit({.physical = 100}, {}, -0.1F).damage.physical, 100);
    EXPECT_EQ(late_hit({.physical = 100}, {}, 2).damage.physical, 0);
    EXPECT_NEAR(late_hit({}, {}, 2).seconds_past_range, 2, dt * 1.01F);
}

TEST(Rule, decay_is_linear) {
    EXPECT_NEAR(late_hit({.physical = 40}, {}, 2).damage.physical, 20, 1);
    EXPECT_NEAR(late_hit({.physical = 40}, {.decay_is_linear = false}, 2).damage.physical,
                100 * std::exp(-0.8F), 1);
}

TEST(AttackField, reaction_level) {
    Content content = content_of({{.hit = {.attack = 1}}});
    content.attacks[0].reaction_level = 4;
    EXPECT_EQ(shoot(content).hits.at(0).reaction_level, 4);
}

TEST(BulletField, hit_effects) {
    EXPECT_EQ(hit_with({.effects = {7, "poison"}}).effects,
              (std::array{7, id_from_name("poison"), no_def, no_def, no_def}));
}

TEST(BulletField, hit_physical_class) {
    EXPECT_EQ(hit_with({.physical_class = PhysicalClass::thrust}).physical_class, PhysicalClass::thrust);
}

TEST(BulletField, hit_special_class) {
    EXPECT_EQ(hit_with({.special_class = SpecialClass::crystal}).special_class, SpecialClass::crystal);
}

TEST(BulletField, hit_material_type) {
    EXPECT_EQ(hit_with({.material_type = 2}).material_type, 2);
}

TEST(BulletField, hit_material) {
    EXPECT_EQ(hit_with({.material = 255}).material, 255);
}

TEST(BulletField, hit_material_size) {
    EXPECT_EQ(hit_with({.material_size = 3}).material_size, 3);
}

/// A cloud that rests on whoever stands near for one second.
BulletDef cloud(const BulletDef::Hit& hit, std::int32_t count = 1) {
    return {.life = 1,
            .radius = 10,
            .flight = {.speed = 0},
            .emit = {.count = count},
            .pierce = {.characters = true},
            .hit = hit};
}

TEST(BulletField, hit_repeat_after) {
    EXPECT_EQ(shoot(cloud({})).hits.size(), 1);
    const std::vector<HitEvent> hits = shoot(cloud({.repeat_after = 0.2F})).hits;
    ASSERT_EQ(hits.size(), 5);
    EXPECT_NEAR(hits.back().time, 0.8F, 1e-3F);
}

TEST(HitList, HoldsACrowd) {
    Range range(cloud({}));
    for (int i = 0; i < 300; ++i) {
        range.add_dummy({0, 0, static_cast<float>(i) * 0.03F});
    }
    EXPECT_EQ(range.fire().finish().log.hits.size(), 300);
}

TEST(BulletField, hit_endless) {
    EXPECT_EQ(shoot(cloud({.endless = true})).hits.size(), 60);
}

TEST(Rule, endless_hit_ignores_list) {
    EXPECT_EQ(shoot(content_of({cloud({.endless = true})}, {.endless_hit_ignores_list = false})).hits.size(),
              1);
}

TEST(BulletField, hit_shared_list) {
    EXPECT_EQ(shoot(cloud({}, 7)).hits.size(), 7);
    EXPECT_EQ(shoot(cloud({.shared_list = true}, 7)).hits.size(), 1);
    EXPECT_EQ(shoot(cloud({.repeat_after = 0.5F, .shared_list = true}, 7)).hits.size(), 2);

    Range two_casts(cloud({.shared_list = true}, 7));
    two_casts.add_dummy(ahead);
    EXPECT_EQ(two_casts.fire().fire().finish().log.hits.size(), 2);
}

TEST(Rule, shared_list_spans_cast) {
    for (const bool spans : {true, false}) {
        BulletDef parent = cloud({.shared_list = true}, 2);
        parent.emit.interval = 0.1F;
        Range held(parent, {.shared_list_spans_cast = spans});
        held.add_dummy(ahead);
        held.shot.hold = 0.25F;
        EXPECT_EQ(held.fire().finish().log.hits.size(), spans ? 1 : 3);

        parent.emit = {};
        parent.child.bullet = 2;
        const Content chain =
            content_of({parent, cloud({.shared_list = true}, 3)}, {.shared_list_spans_cast = spans});
        EXPECT_EQ(shoot(chain).hits.size(), spans ? 1 : 2);
    }
}

TEST(BulletField, hit_friendly_fire) {
    EXPECT_TRUE(shoot(BulletDef{}, ahead, our_team).hits.empty());
    // The bullet starts inside its shooter, and must pass through.
    EXPECT_NEAR(shoot(BulletDef{.hit = {.friendly_fire = true}}, ahead, our_team).hits.at(0).point.z, 9.5F,
                1e-3F);
}

TEST(BulletField, hit_sticks) {
    EXPECT_TRUE(shoot(BulletDef{}).sticks.empty());
    EXPECT_TRUE(
        near(shoot_wall({.radius = 0, .hit = {.sticks = true}}).sticks.at(0).position, muzzle + ahead));

    Range range({.radius = 0, .hit = {.sticks = true}});
    const BodyId victim = range.add_dummy(ahead);
    range.world.teleport_body(victim, {ahead, rotation_about({0, 1, 0}, 180)});
    const StickEvent stuck = range.fire().finish().log.sticks.at(0);
    EXPECT_EQ(stuck.body, victim);
    EXPECT_TRUE(near(stuck.position, muzzle + Vec3(0, 0, 0.5F))); // In its chest, as it faces the shooter.
    EXPECT_TRUE(near(stuck.direction, {0, 0, -1}));
}

/// Shoots at a ward of radius 2 m that rests 10 m ahead.
Range shoot_ward(BulletDef bullet, Repels repels, const Rules& rules = {}, Team ward_team = their_team) {
    bullet.child.bullet = 3;
    Range range({bullet, {.radius = 2, .flight = {.speed = 0}, .repel = {.repels = repels}}, {}}, rules);
    EXPECT_TRUE(range.world.fire({.bullet = 2, .muzzle = {muzzle + ahead}, .team = ward_team}));
    range.fire().run(30);
    return range;
}

bool is_repelled(const BulletDef::Repel& bullet, Repels repels) {
    return !shoot_ward({.repel = bullet}, repels).alive();
}

TEST(BulletField, repel_repels) {
    const BulletDef::Repel both{.is_physical = true, .is_dark = true};
    EXPECT_FALSE(is_repelled(both, Repels::nothing));
    EXPECT_TRUE(is_repelled({}, Repels::everything));
    EXPECT_TRUE(shoot_ward({.repel = both}, Repels::everything, {}, our_team).alive());
    EXPECT_FALSE(shoot_ward({.flight = {.speed = 3000}}, Repels::everything).alive()) << "it tunnelled";
}

TEST(BulletField, repel_is_physical) {
    EXPECT_TRUE(is_repelled({.is_physical = true}, Repels::physical));
    EXPECT_FALSE(is_repelled({.is_dark = true}, Repels::physical));
}

TEST(BulletField, repel_is_dark) {
    EXPECT_TRUE(is_repelled({.is_dark = true}, Repels::dark));
    EXPECT_FALSE(is_repelled({.is_physical = true}, Repels::dark));
}

TEST(Rule, repelled_bullets_end) {
    const Events ended = shoot_ward({}, Repels::everything).log;
    EXPECT_EQ(ended.ends.at(0).reason, EndReason::repelled);
    EXPECT_NEAR(ended.ends.at(0).time, 7.9F / 20, 1e-3F);
    EXPECT_TRUE(ended.spawns.empty());

    const BulletState returning = shoot_ward({}, Repels::everything, {.repelled_bullets_end = false}).state();
    EXPECT_TRUE(near(returning.velocity, {0, 0, -20}));
    EXPECT_EQ(returning.team, their_team);
}

testing::AssertionResult is_only_cue(const Events& events, CueType type, float z) {
    if (events.cues.size() != 1 || events.cues[0].type != type || events.cues[0].cue != 9) {
        return testing::AssertionFailure()
               << "there are " << events.cues.size() << " cues, or it is the wrong one";
    }
    return near(events.cues[0].position, muzzle + Vec3(0, 0, z), 0.11F);
}

TEST(BulletField, cue_flight) {
    EXPECT_TRUE(is_only_cue(shoot(BulletDef{.cue = {.flight = 9}}), CueType::flight, 0));
}

TEST(BulletField, cue_hit) {
    EXPECT_TRUE(is_only_cue(shoot(BulletDef{.cue = {.hit = 9}}), CueType::hit, 9.5F));
    EXPECT_TRUE(near(shoot_wall({.cue = {.hit = 9}}).cues.at(0).direction, {0, 0, -1}));
}

TEST(BulletField, cue_repelled) {
    EXPECT_TRUE(is_only_cue(shoot_ward({.cue = {.hit = 8, .repelled = 9}}, Repels::everything).log,
                            CueType::repelled, 8));
}

TEST(BulletField, cue_skip_on_water) {
    const BulletDef quiet{.cue = {.hit = 9, .skip_on_water = true}};
    EXPECT_TRUE(shoot_wall(quiet, water).cues.empty());
    EXPECT_TRUE(is_only_cue(shoot_wall(quiet), CueType::hit, 10));
    EXPECT_TRUE(is_only_cue(shoot_wall({.cue = {.hit = 9}}, water), CueType::hit, 10));
}

TEST(Rule, hit_cue_on_expiry) {
    const BulletDef bullet{.life = 0.25F, .cue = {.hit = 9}};
    EXPECT_TRUE(is_only_cue(shoot(bullet), CueType::hit, 5));
    EXPECT_TRUE(shoot(content_of({bullet}, {.hit_cue_on_expiry = false})).cues.empty());
}

} // namespace
} // namespace riposte::test
