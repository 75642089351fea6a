// TAE timelines and FLVER points, against what an independent reader found in the same files.

#include "formats/souls/flver.hpp"
#include "formats/souls/tae.hpp"
#include "samples.hpp"

#include <riposte/formats/files.hpp>

#include <cmath>
#include <fstream>
#include <sstream>

namespace riposte::formats::samples {
namespace {

using souls::Tae;
using testing::HasSubstr;
using testing::IsEmpty;

using AnimationFiles = MeleeFiles;

Tae timelines(const std::string& name) {
    return must(souls::read_tae(Bytes::own(must(read_file(melee_data(name))))));
}

/// Each line's clip, type, first frame and last frame, and then its arguments.
std::vector<std::vector<double>> decoded_events(const std::string& name) {
    std::ifstream file(melee_data(name));
    std::vector<std::vector<double>> events;
    std::string line;
    for (std::getline(file, line); std::getline(file, line);) {
        std::ranges::replace(line, ',', ' ');
        std::istringstream numbers(line);
        events.emplace_back(std::istream_iterator<double>(numbers), std::istream_iterator<double>());
    }
    return events;
}

void expect_event(const Tae& tae, const Tae::Event& event, const std::vector<double>& decoded) {
    EXPECT_EQ(event.type, decoded[1]);
    EXPECT_NEAR(event.start * 30.0, decoded[2], 0.01 + std::abs(decoded[2]) * 1e-5);
    EXPECT_NEAR(event.end * 30.0, decoded[3], 0.01 + std::abs(decoded[3]) * 1e-5);
    const std::vector<Tae::Argument> known = tae.arguments(event.type);
    for (std::size_t index = 0; index < known.size() && decoded.size() > 4; ++index) {
        // The decoder lists some arguments that we pass over.
        const std::string_view name = known[index].name;
        const bool follows_a_gap = event.type == Tae::bullet || event.type == Tae::throw_damage;
        if (name != "state" && !follows_a_gap) {
            EXPECT_NEAR(tae.argument(event, name), decoded[4 + index], 1e-4) << name;
        } else if (name == "state" && event.type != Tae::bullet) {
            EXPECT_EQ(tae.argument(event, name), decoded.back());
        } else if (name == "judge" && event.type == Tae::bullet) {
            EXPECT_EQ(tae.argument(event, name), decoded[6]);
        }
    }
}

TEST_F(AnimationFiles, EveryEventIsAsDecodedElsewhere) {
    for (const std::string name :
         {"ds3/anim/a23", "ds3/anim/a25", "ds3/anim/a48", "ds3/anim/a150", "ds1/a23"}) {
        const Tae tae = timelines(name + ".tae");
        const std::vector<std::vector<double>> decoded = decoded_events(name + "_events.csv");
        std::size_t line = 0;
        for (const Tae::Clip& clip : tae.clips) {
            for (const Tae::Event& event : clip.events) {
                SCOPED_TRACE(name + ", line " + std::to_string(line + 2));
                ASSERT_EQ(clip.id, decoded.at(line)[0]);
                expect_event(tae, event, decoded[line++]);
                ASSERT_FALSE(HasFailure());
            }
        }
        EXPECT_EQ(line, decoded.size());
    }
}

TEST_F(AnimationFiles, BothGamesHaveTheirKnownCounts) {
    for (const auto& [name, clips, events] :
         {std::tuple("ds3/anim/a23.tae", 98U, 3746U), std::tuple("ds1/a23.tae", 60U, 2282U)}) {
        const Tae tae = timelines(name);
        std::size_t found = 0;
        for (const Tae::Clip& clip : tae.clips) {
            found += clip.events.size();
        }
        EXPECT_EQ(tae.id, 2023);
        EXPECT_EQ(tae.clips.size(), clips);
        EXPECT_EQ(found, events);
    }
}

TEST_F(AnimationFiles, ArchivesListTheirTimelinesAndPassOverEmptyMembers) {
    Sources sources;
    must(sources.add(melee_data("ds3/anim/c0000.anibnd.dcx")));
    std::size_t clips = 0;
    const std::vector<TableInfo> tables = must(sources.tables());
    for (const TableInfo& table : tables) {
        clips += table.rows;
    }
    EXPECT_EQ(tables.size(), 251U);
    EXPECT_EQ(clips, 7777U);
    EXPECT_THAT(sources.skipped(), IsEmpty());
    EXPECT_EQ(cell(must(sources.row("a23", "32100")), "same as"), Scalar(std::int64_t{23036900}));
    EXPECT_THAT(error_of(sources.row("a23", "7")), HasSubstr("a23 has no row '7'"));
    EXPECT_THAT(error_of(sources.add(melee_data("ds3/anim/c0000_a00_lo.anibnd.dcx"))),
                HasSubstr("holds nothing"));
}

TEST_F(AnimationFiles, AClipIsListedEventByEvent) {
    Sources sources;
    must(sources.add(melee_data("ds1/a23.tae")));
    EXPECT_EQ(cell(must(sources.row("a23", "3000")), "attack"),
              Scalar("0.533 to 0.667 s, type 0, index 0, judge 0"));
}

TEST_F(AnimationFiles, AWeaponModelHasItsPoints) {
    const souls::Flver model =
        must(souls::read_flver(must(read_file(melee_data("ds3/model/WP_A_10001.flver")))));
    ASSERT_EQ(model.points.size(), 13U);
    const auto point = std::ranges::find(model.points, 110, &souls::Flver::Point::id);
    ASSERT_NE(point, model.points.end());
    EXPECT_LT(distance(point->position, Vec3(0.0F, -1.557F, 0.0F)), 0.001F);
}

constexpr std::array small_files{"ds3/anim/a150.tae", "ds1/a23.tae", "ds3/model/WP_A_10001.flver"};

TEST_F(AnimationFiles, EveryTruncationIsAnError) {
    for (const std::string name : small_files) {
        const std::string bytes = must(read_file(melee_data(name)));
        for (std::size_t size = 0; size < bytes.size();
             size += size < 300 || size + 600 > bytes.size() ? 1 : 251) {
            ASSERT_THAT(error_of(stack({{name, bytes.substr(0, size)}})), HasSubstr("cut short"))
                << name << size;
        }
    }
}

TEST_F(AnimationFiles, DamagedOffsetsAreRefusedOrStayInsideTheFile) {
    for (const std::string name : small_files) {
        const std::string bytes = must(read_file(melee_data(name)));
        std::size_t refused = 0;
        for (std::size_t at = 0; at < 2000; at += 4) {
            std::string changed = bytes;
            put<std::uint32_t>(changed, at, 0xFFFFFFF0);
            refused += stack({{name, changed}}) ? 0 : 1;
        }
        EXPECT_GT(refused, 4U) << name;
    }
}

TEST_F(AnimationFiles, OtherGamesAreRefusedByName) {
    std::string bytes = must(read_file(melee_data("ds3/anim/a150.tae")));
    put<std::uint32_t>(bytes, 8, 0x1000D);
    EXPECT_THAT(error_of(stack({{"a150.tae", bytes}})), HasSubstr("version 0x1000d are not supported"));
    bytes[4] = 1;
    EXPECT_THAT(error_of(stack({{"a150.tae", bytes}})), HasSubstr("big-endian"));
}

} // namespace
} // namespace riposte::formats::samples
