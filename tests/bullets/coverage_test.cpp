// Each field has a test that fails if the field is ignored. The test bears the field's name, with '_' for
// '.'.

#include <riposte/fields.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

namespace riposte::test {
namespace {

template <class Def>
void expect_a_test_for_each_field(std::string_view suite_name, std::string_view first_tested_elsewhere = {},
                                  std::set<std::string> tested = {}) {
    const testing::UnitTest& all = *testing::UnitTest::GetInstance();
    for (int i = 0; i < all.total_test_suite_count(); ++i) {
        const testing::TestSuite& suite = *all.GetTestSuite(i);
        for (int j = 0; suite.name() == suite_name && j < suite.total_test_count(); ++j) {
            tested.insert(suite.GetTestInfo(j)->name());
        }
    }
    for (const Field<Def>& field : fields<Def>()) {
        if (field.name.starts_with("particles.")) {
            continue; // These rules are tested with the effects.
        }
        if (field.name == first_tested_elsewhere) {
            break; // The rest are tested with the fighters or with the patterns.
        }
        std::string name(field.name);
        std::ranges::replace(name, '.', '_');
        EXPECT_EQ(tested.erase(name), 1) << "add TEST(" << suite_name << ", " << name << ")";
    }
    EXPECT_EQ(tested, std::set<std::string>{}) << "these name no field";
}

TEST(EveryField, OfABulletHasATest) {
    expect_a_test_for_each_field<BulletDef>("BulletField", "groups",
                                            {"homing_steer", "homing_delay", "homing_duration",
                                             "homing_group", "homing_points", "homing_pick", "homing_reach",
                                             "homing_list_end"});
}

TEST(EveryField, OfAnAttackHasATest) {
    expect_a_test_for_each_field<AttackDef>("AttackField", "poise_damage");
}

TEST(EveryField, OfTheRulesHasATest) {
    // It acts when game tables are read, not in the runtime.
    expect_a_test_for_each_field<Rules>("Rule", "defence_from_level", {"orb_count_by_stat"});
}

} // namespace
} // namespace riposte::test
