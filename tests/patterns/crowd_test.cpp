// Many bullets among many bodies, against brute force.

#include "patterns/arena.hpp"
#include "support/random.hpp"

#include <gmock/gmock.h>

#include <map>
#include <set>

namespace riposte::test {
namespace {

class Crowds : public testing::TestWithParam<std::uint32_t> {
protected:
    Vec3 draw_place(float half_side = 40) {
        return random.in_box({-half_side, -half_side, 0}, {half_side, half_side, 0});
    }
    Muzzle draw_muzzle() { return {draw_place(), random.direction({1, 1, 0})}; }
    std::vector<GroupMember> scatter_marks(Arena& arena) {
        std::vector<GroupMember> members(400);
        std::ranges::generate(members, [&] { return GroupMember{.point = draw_place()}; });
        EXPECT_TRUE(arena.world.set_members(id_from_name("marks"), members));
        return members;
    }

    Random random{GetParam()};
};
INSTANTIATE_TEST_SUITE_P(Seed, Crowds, testing::Range(0U, 3U));

TEST_P(Crowds, ABulletFindsTheNearestEnemyHoweverBodiesComeAndGo) {
    Arena arena(content_of({{.life = 0.01F, .homing = {.turn_rate = 90, .finds_target = true}}},
                           Rules{.target_search_range = 25}));
    World& world = arena.world;
    std::map<BodyId, BodyDef> bodies;
    const auto draw_def = [&] { // Nearly all are friends, so that whole branches can be passed over.
        return BodyDef{.shapes = {Shape::sphere(Vec3(0), random.between(0.1F, 3))},
                       .pose = {draw_place()},
                       .team = random.chance(0.93F) ? our_team : static_cast<Team>(random.below(3)),
                       .layers = random.chance(0.8F) ? 1U : 2U,
                       .is_object = random.chance(0.2F)};
    };
    int found = 0;
    for (int round = 0; round < 2'000; ++round) {
        const std::uint32_t chore = bodies.size() < 300 ? 0 : random.below(4);
        const auto some = std::next(bodies.begin(), bodies.empty() ? 0 : random.below(bodies.size()));
        if (const BodyDef def = draw_def(); chore == 0) {
            bodies[world.add_body(def).value()] = def;
        } else if (chore == 1) {
            world.remove_body(some->first);
            bodies.erase(some);
        } else if (chore == 2) {
            world.teleport_body(some->first, some->second.pose = def.pose);
        } else {
            ASSERT_TRUE(world.change_body(some->first, some->second = def));
        }
        if (random.chance(0.003F)) {
            world.step();
        }

        arena.shot.muzzle = draw_muzzle();
        arena.shot.mask = 1 + random.below(3);
        std::pair nearest(25.0F, BodyId{});
        for (const auto& [id, def] : bodies) {
            if (def.team != our_team && !def.is_object && (def.layers & arena.shot.mask) != 0) {
                const float gap =
                    distance(def.pose.position, arena.shot.muzzle.position) - def.shapes[0].radius;
                nearest = std::min(nearest, {gap, id});
            }
        }
        ASSERT_EQ(arena.fire().state().target, nearest.second) << "round " << round;
        found += nearest.second ? 1 : 0;
    }
    EXPECT_THAT(found, testing::AllOf(testing::Gt(500), testing::Lt(1'990)));
}

TEST_P(Crowds, ABulletHomesOnTheNearestOfALargeGroup) {
    Arena arena({.homing = {.turn_rate = 90, .group = "marks", .pick = HomingPick::always_nearest}});
    std::vector<GroupMember> members(400);
    for (GroupMember& member : members) {
        member.point = draw_place();
        member.body = arena.add_body(member.point, 0);
    }
    ASSERT_TRUE(arena.world.set_members(id_from_name("marks"), members));
    std::map<BulletId, Vec3> bullets;
    while (bullets.size() < 300) {
        arena.shot.muzzle = draw_muzzle();
        bullets[arena.fire().volley[0]] = arena.shot.muzzle.position;
    }
    for (; members.size() > 100; members.resize(members.size() - 50)) {
        arena.run(1);
        for (auto& [id, from] : bullets) {
            const auto gap = [&](const GroupMember& member) { return distance(member.point, from); };
            ASSERT_EQ(arena.world.bullet(id)->target, std::ranges::min(members, {}, gap).body);
            from = arena.world.bullet(id)->position;
        }
        for (const GroupMember& member : std::span(members).last(50)) {
            arena.world.remove_body(member.body);
        }
    }
}

TEST_P(Crowds, BulletsThatPickAtRandomComeToEachMemberThatIsLeft) {
    Arena arena({.homing = {.turn_rate = 90, .group = "marks", .pick = HomingPick::random}});
    std::vector<GroupMember> members(40);
    std::ranges::generate(members, [&] { return GroupMember{arena.add_body(draw_place(), 0)}; });
    ASSERT_TRUE(arena.world.set_members(id_from_name("marks"), members));
    std::set<BodyId> left;
    for (const GroupMember& member : members) {
        random.chance(0.3F) ? left.insert(member.body).second : arena.world.remove_body(member.body);
    }
    std::vector<BulletId> bullets(600);
    std::ranges::generate(bullets, [&] { return arena.fire().volley[0]; });
    arena.run(1);
    std::set<BodyId> picked;
    for (const BulletId id : bullets) {
        picked.insert(arena.world.bullet(id)->target);
    }
    EXPECT_EQ(picked, left);
}

TEST_P(Crowds, AMineBurstsOnlyIfItPassesNearAMember) {
    Arena arena({.flight = {.speed = 120},
                 .triggers = {{.when = {{.on = TriggerOn::target, .distance = 1, .group = "marks"}},
                               .then = TriggerThen::end}}});
    const std::vector<GroupMember> members = scatter_marks(arena);
    std::map<BulletId, float> least_gaps;
    while (least_gaps.size() < 400) {
        const auto [from, way] = arena.shot.muzzle = draw_muzzle();
        float& least = least_gaps[arena.fire().volley[0]] = unlimited;
        for (const GroupMember& member : members) {
            const float along = std::clamp(dot(member.point - from, way), 0.0F, 2.0F);
            least = std::min(least, distance(member.point, from + (way * along)));
        }
    }
    EXPECT_THAT(arena.run(1).log.ends, testing::SizeIs(testing::AllOf(testing::Gt(50), testing::Lt(350))));
    for (const auto& [id, gap] : least_gaps) {
        EXPECT_EQ(arena.world.bullet(id).has_value(), gap > 1) << gap;
    }
}

TEST_P(Crowds, ATripwireBurstsOnlyIfItComesLevelWithAMember) {
    Arena arena({.flight = {.speed = 3},
                 .triggers = {{.when = {{.on = TriggerOn::target,
                                         .distance = 0.05F,
                                         .axis = TriggerAxis::y,
                                         .group = "marks"}},
                               .then = TriggerThen::end}}});
    const std::vector<GroupMember> members = scatter_marks(arena);
    std::map<BulletId, float> least_gaps;
    while (least_gaps.size() < 400) {
        const auto [from, way] = arena.shot.muzzle = draw_muzzle();
        const auto [low, high] = std::minmax({from.y, from.y + (way.y * 3 * dt)});
        float& least = least_gaps[arena.fire().volley[0]] = unlimited;
        for (const GroupMember& member : members) {
            least = std::min(least, std::max(low - member.point.y, member.point.y - high));
        }
    }
    EXPECT_THAT(arena.run(1).log.ends, testing::SizeIs(testing::AllOf(testing::Gt(50), testing::Lt(350))));
    for (const auto& [id, gap] : least_gaps) {
        EXPECT_TRUE(arena.world.bullet(id).has_value() == (gap > 0.05F) || std::abs(gap - 0.05F) < 1e-4F)
            << gap;
    }
}

TEST_P(Crowds, OfEnemiesOnOneSpotTheFirstIsTheTarget) {
    Arena arena(
        content_of({{.homing = {.turn_rate = 90, .finds_target = true}}}, Rules{.target_search_range = 200}));
    const std::array spots{draw_place(), draw_place()};
    std::array<std::set<BodyId>, 2> heaps;
    for (int body = 0; body < 800; ++body) {
        const std::uint32_t heap = random.below(2);
        heaps[heap].insert(arena.add_body(spots[heap]));
    }
    for (int round = 0; round < 300; ++round) {
        arena.shot.muzzle = draw_muzzle();
        const Vec3 from = arena.shot.muzzle.position;
        std::set<BodyId>& nearer = heaps[distance(from, spots[0]) < distance(from, spots[1]) ? 0 : 1];
        ASSERT_EQ(arena.fire().state().target, *nearer.begin());
        arena.world.remove_body(nearer.extract(nearer.begin()).value());
    }
}

TEST_P(Crowds, EachOfManyQueriesFindsWhatALookAtAllBulletsDoesAndInThatOrder) {
    Content content = content_of({{.life = 9}, {.life = 9, .removal = {.time = 1}}}, {{.count = 3}});
    for (DefId id = 1; id <= 100; ++id) {
        content.areas.push_back({.id = id});
    }
    Arena arena(content);
    World& world = arena.world;
    std::vector<BodyId> owners(100);
    std::ranges::generate(owners, [&] { return arena.add_body({0, 999, 0}); });
    const auto fire = [&] {
        return world
            .fire({.bullet = static_cast<DefId>(1 + random.below(2)),
                   .muzzle = draw_muzzle(),
                   .owner = owners[random.below(100)],
                   .team = static_cast<Team>(random.below(100)),
                   .area = static_cast<DefId>(1 + random.below(100)),
                   .pattern = random.chance(0.1F) ? 1 : no_def})
            ->bullets[0];
    };
    while (world.bullet_count() < 1'200) {
        fire();
    }
    Snapshot start;
    world.save(start);
    const auto listed = [&](const BulletFilter& filter) {
        const auto found = world.find_bullets(filter);
        return std::vector(found.begin(), found.end());
    };
    std::size_t found = 0;
    for (int round = 0; round < 900; ++round) {
        const BulletId fresh = fire();
        std::vector<BulletId> wanted = listed({});
        const BulletId some = random.chance(0.3F) ? fresh : wanted[random.below(wanted.size())];
        if (random.chance(0.5F)) {
            ASSERT_TRUE(world.steer(some, {.position = draw_place(),
                                           .owner = owners[random.below(100)],
                                           .team = static_cast<Team>(random.below(100)),
                                           .area = static_cast<DefId>(1 + random.below(100))}));
        }
        const BulletState like = *world.bullet(some);
        const BulletFilter filter = std::array<BulletFilter, 6>{
            {{.cast = like.cast},
             {.owner = like.owner},
             {.area = like.area},
             {.kind = like.kind, .team = like.team},
             {.centre = like.position, .radius = 0},
             {.centre = like.position + draw_place(1), .radius = random.between(1, 4)}}}[random.below(6)];
        std::erase_if(wanted, [&](BulletId id) {
            const BulletState it = *world.bullet(id);
            return (filter.cast != CastId{} && it.cast != like.cast) ||
                   (filter.owner && it.owner != like.owner) ||
                   (filter.area != no_def && it.area != like.area) ||
                   (filter.team && (it.team != like.team || it.kind != like.kind)) ||
                   distance(it.position, filter.centre) > filter.radius;
        });
        ASSERT_EQ(listed(filter), wanted) << "round " << round;
        found += wanted.size();
        if (random.chance(0.15F)) {
            ASSERT_EQ(world.clear_bullets(filter), wanted.size());
        }
        if (round % 300 == 150) {
            world.step();
        } else if (round % 300 == 299) {
            ASSERT_TRUE(world.restore(start));
        }
    }
    EXPECT_GT(found, 3'000);
}

TEST_P(Crowds, ASignalStartsOnlyTheSpawnPointsThatItNames) {
    Arena arena({.life = 9}, {.count = 1});
    World& world = arena.world;
    std::vector<BodyId> owners(20);
    std::ranges::generate(owners, [&] { return arena.add_body({0, 999, 0}); });
    std::map<CastId, std::pair<DefId, BodyId>> waiting;
    std::size_t started = 0;
    for (int round = 0; round < 600; ++round) {
        const auto name = static_cast<DefId>(random.below(8));
        arena.shot.owner = owners[random.below(20)];
        arena.shot.start.signal = name;
        waiting[arena.fire().cast] = {name, arena.shot.owner};

        const auto [cast, some] = *std::next(waiting.begin(), random.below(waiting.size()));
        const std::array<BulletFilter, 3> filters{{{.cast = cast}, {.owner = some.second}, {}}};
        const BulletFilter filter = filters.at(random.chance(0.05F) ? 2 : random.below(2));
        const DefId told = random.chance(0.4F) ? some.first : name;
        world.signal(told, filter);
        started += std::erase_if(waiting, [&](const auto& point) {
            return point.second.first == told && (filter.cast == CastId{} || point.first == cast) &&
                   (!filter.owner || point.second.second == filter.owner);
        });
        if (random.chance(0.1F)) {
            world.step();
            ASSERT_EQ(world.bullet_count(), started);
            ASSERT_TRUE(std::ranges::all_of(waiting,
                                            [&](const auto& point) { return world.is_firing(point.first); }));
        }
    }
    EXPECT_GT(started, 300);
}

TEST_P(Crowds, EachBodyIsGrazedAtItsOwnDistance) {
    Arena arena({.life = dt, .radius = 0.1F, .flight = {.speed = 0}, .pierce = {.characters = true}});
    std::vector<std::tuple<BodyId, Vec3, float>> bodies(300);
    for (auto& [id, place, graze] : bodies) {
        id = arena.add_body(place = draw_place());
        arena.world.set_graze(id, 9);
        arena.world.set_graze(id, graze = random.chance(0.2F) ? 0 : random.between(0.1F, 6));
    }
    std::set<std::pair<BulletId, BodyId>> sure;
    std::set<std::pair<BulletId, BodyId>> possible;
    for (int shot = 0; shot < 500; ++shot) {
        arena.shot.muzzle = draw_muzzle();
        const BulletId bullet = arena.fire().volley[0];
        for (const auto& [id, place, graze] : bodies) {
            if (const float gap = distance(place, arena.shot.muzzle.position) - 0.6F - graze;
                graze > 0 && gap < 0.001F) {
                possible.emplace(bullet, id);
                if (gap < 0) {
                    sure.emplace(bullet, id);
                }
            }
        }
    }
    std::set<std::pair<BulletId, BodyId>> told;
    for (const GrazeEvent& graze : arena.run(1).log.grazes) {
        EXPECT_TRUE(told.emplace(graze.bullet, graze.body).second);
    }
    EXPECT_GT(sure.size(), 500);
    EXPECT_TRUE(std::ranges::includes(told, sure));
    EXPECT_TRUE(std::ranges::includes(possible, told));
}

TEST_P(Crowds, ALaserAmongHundredsDoesWhatItDoesAlone) {
    std::vector<Vec3> places(60);
    std::ranges::generate(places, [&] { return draw_place(20); });
    const auto outcome = [&](std::span<const Muzzle> muzzles) {
        Arena arena({.bounce = {.count = 3}, .laser = {.length = 150}});
        arena.add_wall_at_x(-41);
        arena.add_wall_at_x(41);
        std::ranges::for_each(places, [&](Vec3 place) { arena.add_body(place); });
        for (const Muzzle& from : muzzles) {
            arena.shot.muzzle = from;
            arena.fire();
        }
        std::pair<std::vector<Vec3>, std::vector<Vec3>> points;
        std::ranges::transform(arena.run(1).log.hits, std::back_inserter(points.first), &HitEvent::point);
        std::ranges::transform(arena.world.beams(), std::back_inserter(points.second), &Beam::to);
        return points;
    };
    std::vector<Muzzle> muzzles(280);
    std::ranges::generate(muzzles, [&] { return draw_muzzle(); });
    std::pair<std::vector<Vec3>, std::vector<Vec3>> alone;
    for (const Muzzle& from : muzzles) {
        const auto [hits, ends] = outcome({&from, 1});
        alone.first.insert(alone.first.end(), hits.begin(), hits.end());
        alone.second.insert(alone.second.end(), ends.begin(), ends.end());
    }
    EXPECT_GT(alone.first.size(), 50);
    EXPECT_GT(alone.second.size(), 400);
    const auto [hits, ends] = outcome(muzzles);
    EXPECT_TRUE(std::ranges::is_permutation(hits, alone.first));
    EXPECT_EQ(ends, alone.second);
}

} // namespace
} // namespace riposte::test
