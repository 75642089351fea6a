#include "samples.hpp"

namespace riposte::formats::samples {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

File toml(const std::string& body, const std::string& name = "a.toml") {
    return {name, "format = 1\n" + body};
}

BulletDef bullet(const std::string& keys) {
    return must(load({toml("[[bullet]]\nname = 'b'\n" + keys)})).content.bullets.at(0);
}

TEST(Toml, ReadsEveryTableAndResolvesNames) {
    std::vector<Problem> warnings;
    const Catalog catalog = must(must(stack({toml(R"(
        [rules]
        scatter_radius = 2
        [[bullet]]
        name = "Fire Ball"
        life = inf
        follow = "Shooter Feet"
        child.bullet = 7
        hit = { attack = "scorch", effects = ["burn", 12] }
        [[bullet]]
        id = 7
        [[attack]]
        name = "scorch"
        damage.fire = 30
        [[npc_attack]]
        name = "scorch"
        damage.fire = 10
        [[spell]]
        name = "s"
        bullet = "fire_ball"
        [[item]]
        id = 2
        bullet = 7
        [[behavior]]
        id = 3
        side = "npc"
    )")}))
                                     .catalog(warnings));
    const BulletDef& ball = *catalog.bullet(must(catalog.find_spell("s")).bullet.id);
    EXPECT_EQ(ball.life, unlimited);
    EXPECT_EQ(ball.follow, Follow::shooter_feet);
    EXPECT_EQ(ball.child.bullet.id, 7);
    EXPECT_EQ(ball.hit.effects.at(1).id, 12);
    EXPECT_EQ(catalog.attack(ball.hit.attack.id, Side::player)->damage.fire, 30);
    EXPECT_EQ(catalog.attack(ball.hit.attack.id, Side::npc)->damage.fire, 10);
    EXPECT_EQ(must(catalog.find_item("2")).bullet.id, 7);
    EXPECT_EQ(must(catalog.find_behavior("3")).side, Side::npc);
    EXPECT_EQ(catalog.rules().scatter_radius, 2);
    EXPECT_TRUE(warnings.empty() && catalog.warnings().empty());
}

TEST(Toml, EverySpellingOfAKeyIsTheSame) {
    for (const char* keys : {"flight.speed = 3", "flight = { speed = 3.0 }", "[bullet.flight]\nspeed = 3e0",
                             "'flight.speed' = 3", "initVellocity = 3"}) {
        EXPECT_THAT(differences(bullet(keys), BulletDef{}), ElementsAre("flight.speed")) << keys;
        EXPECT_EQ(bullet(keys).flight.speed, 3) << keys;
    }
}

TEST(Toml, ReadsAFileSavedOnWindows) {
    const File file{"a.txt", "\xEF\xBB\xBF"
                             "format = 1\r\n[[bullet]]\r\nname = 'é'\r\n"};
    EXPECT_EQ(must(load({file})).content.bullets.at(0).name, "é");
}

std::string sample_for(const FieldInfo& field, const FieldValue& usual);

/// A value in TOML that is valid, and is not the default.
struct Sample {
    const FieldInfo& field;

    std::string operator()(bool usual) const { return usual ? "false" : "true"; }
    std::string operator()(std::int32_t /*usual*/) const { return "7"; }
    std::string operator()(float /*usual*/) const { return field.max < 7.5 ? "0.375" : "7.5"; }
    std::string operator()(Choice usual) const {
        return "'" + std::string(field.choices[usual.index == 1 ? 0 : 1]) + "'";
    }
    std::string operator()(const Ref& /*usual*/) const { return "'x'"; }
    std::string operator()(const std::string& /*usual*/) const { return "'x'"; }
    std::string operator()(Vec3 /*usual*/) const { return "[1, 0.5, 0.25]"; }
    std::string operator()(Quat /*usual*/) const { return "[10, 20, 30]"; }
    std::string operator()(const Record& /*usual*/) const {
        const RecordType& type = field.record();
        std::string text;
        for (std::size_t i = 0; i < type.fields.size(); ++i) {
            text += (i == 0 ? "{" : ", ") + std::string(type.fields[i].name) + " = " +
                    sample_for(type.fields[i], type.usual.values[i]);
        }
        return text + "}";
    }
    template <class Item> std::string operator()(const std::vector<Item>& /*usual*/) const {
        return "[" + (*this)(Item{}) + "]";
    }
};

std::string sample_for(const FieldInfo& field, const FieldValue& usual) {
    return std::visit(Sample{field}, usual);
}

TEST(Toml, EveryFieldOfEveryTableHasItsKey) {
    Content content;
    for_each_table(content, [&]<class Def>(std::string_view table, const std::vector<Def>& rows) {
        for (const Field<Def>& field : fields<Def>()) {
            const std::string line = std::string(field.name) + " = " + sample_for(field, field.get({}));
            content = must(load({toml("[[" + std::string(table) + "]]\nname = 'a'\n" + line)})).content;
            EXPECT_THAT(differences(rows.at(0), Def{}), ElementsAre(field.name)) << line;
        }
    });
}

TEST(Toml, ARowsErrorNamesTheLineTheCauseAndTheFix) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"radios = 1", "unknown key 'radios' in bullet; did you mean 'radius'"},
        {"speed = 1", "unknown key 'speed' in bullet; did you mean 'flight.speed'?"},
        {"homing = true", "unknown key 'homing' in bullet; did you mean 'homing.turn_rate' or"},
        {"initVelocity = 1", "unknown key 'initVelocity' in bullet; did you mean 'initVellocity'"},
        {"radius = '1'", "'radius' must be a number"},
        {"radius = nan", "'radius' must be a number"},
        {"radius = -1", "'radius': -1 is out of range; use 0 to"},
        {"radius = inf", "'radius': inf is out of range"},
        {"radius = 1,5", "it is not valid TOML"},
        {"emit.count = 1.5", "'emit.count' must be a whole number"},
        {"emit.count = 1e30", "'emit.count' must be a whole number"},
        {"emit.count = true", "'emit.count' must be a whole number"},
        {"hit.sticks = 1", "'hit.sticks' must be true or false"},
        {"hit.effects = 1", "'hit.effects' must be a list"},
        {"hit.effects = [1, 2, 3, 4, 5, 6]", "'hit.effects': the list has 6 entries"},
        {"child.bullet = true", "'child.bullet' must be a name or an id"},
        {"follow = 'grund'",
         R"('follow' must be one of "none", "shooter", "shooter_feet", "target", "ground"; did you mean 'ground')"},
        {"id = 4294967296", "'id' must be a whole number"},
        {"id = -1", "the id -1 means no row"},
        {"FollowType = 33", "'FollowType' cannot be 33; set follow to one of"},
        {"hitRadius = -2", "'hitRadius' cannot be -2; use 0 to"},
    };
    for (const auto& [keys, message] : cases) {
        EXPECT_THAT(error_of(load({toml("[[bullet]]\nname = 'b'\n" + keys)})),
                    testing::StartsWith("a.toml:4: " + message));
    }
}

TEST(Toml, RecordsCanBeInlineOrUnderHeadingsWithTimesInFrames) {
    const auto window = [](const std::string& text) {
        return must(load({toml(text)})).content.clips.at(0).windows.at(1);
    };
    const Window inlined =
        window("[[clip]]\nname = 'c'\nwindows = [{}, {type = 'no turning', start = '15f', end = inf}]");
    EXPECT_EQ(std::tuple(inlined.type, inlined.start, inlined.end),
              std::tuple(WindowType::no_turning, 0.5F, unlimited));
    EXPECT_EQ(
        window("frame_rate = 60\n[[clip]]\nname = 'c'\n[[clip.windows]]\n[[clip.windows]]\nend = '15f'").end,
        0.25F);
}

TEST(Toml, ARotationIsThreeAnglesOrAQuaternion) {
    const auto ahead = [](const std::string& rotation) {
        const Content content =
            must(load({toml("[[skeleton]]\nname = 's'\nbones = [{rotation = " + rotation + "}]")})).content;
        return content.skeletons.at(0).bones.at(0).rotation * Vec3(0, 0, 1);
    };
    EXPECT_LT(distance(ahead("[-30, 90, 45]"), Vec3(0.866F, 0.5F, 0)), 1e-3F);
    EXPECT_EQ(ahead("[0, 1, 0, 0]"), Vec3(0, 0, -1));
}

TEST(Toml, ARecordsErrorNamesItsOwnLine) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"windows = [\n{},\n{strat = 1}]", "6: unknown key 'strat' in clip.windows[1]; did you mean 'start'"},
        {"windows = [\n{start = -1}]", "5: 'start': -1 is out of range"},
        {"windows = [\n{start = '3'}]", "5: 'start' must be a number of seconds, or of frames"},
        {"windows = [{type = 'atack'}]", "4: 'type' must be one of"},
        {"windows = [1]", "4: 'windows' must be a list of records"},
        {"[clip.windows]\nstart = 1", "5: 'windows' must be a list of records"},
        {"root.positions = [[1, 2]]", "4: 'root.positions' must be three numbers"},
        {"tracks = [{rotations = [[1, 1, 1, 1]]}]", "4: 'rotations': it is not a rotation"},
    };
    for (const auto& [keys, message] : cases) {
        EXPECT_THAT(error_of(load({toml("[[clip]]\nname = 'c'\n" + keys)})),
                    testing::StartsWith("a.toml:" + message));
    }
}

TEST(Toml, RefusesAFileOfTheWrongShape) {
    std::string deep_key = "format = 1\na";
    for (int level = 0; level < 200'000; ++level) {
        deep_key += ".a";
    }
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "does not state its format; make its first line: format = 1"},
        {"format = 2\nnew_thing = 1", ":1: it has format 2, and this Riposte reads format 1; use a newer"},
        {"format = 0", "there is no format 0"},
        {"format = 1\n[[bullets]]", ":2: unknown key 'bullets'; did you mean 'bullet'"},
        {"format = 1\n[bullet]", "begin each row with [[bullet]]"},
        {"format = 1\n[[rules]]", "begin it with [rules]"},
        {"format = 1\nemit_height = 2", "put it under [rules]"},
        {"format = 1\n[rules]\nname = 'x'", ":3: unknown key 'name' in rules"},
        {"format = 1\n[[bullet]]\nlife = 1", ":2: this bullet has neither a name nor an id"},
        {"format = 1\n[[bullet]]\nid = 1\n[[bullet]]\nid = 1", ":4: bullet 1 is already at line 2"},
        {"format = 1\n[[item]]\nname = 'a b'\n[[item]]\nname = 'A-B'", ":4: item 'a b' is already at line 2"},
        {"format = 1\n[[bullet]]\nid = 1\nradius = 1\nhitRadius = 2",
         ":5: 'hitRadius' sets radius, as another"},
        {"format = 1\n[[bullet]]\nid = 1\nhitRadius = 1\nradius = 2", ":5: 'radius' sets radius, as another"},
        {std::string("\xFF\xFE"
                     "f\0o\0",
                     6),
         "the text is UTF-16; save the file as UTF-8"},
        {deep_key + " = 1", ":2: the key has more than 1000 parts"},
    };
    for (const auto& [text, message] : cases) {
        EXPECT_THAT(error_of(load({{"a.toml", text}})), HasSubstr(message));
    }
}

/// Four lines a row, and enough dotted keys for the text to be parsed in pieces.
std::string many_bullets(int first, int count) {
    std::string text;
    for (int id = first; id < first + count; ++id) {
        text += "[[bullet]]\nid = " + std::to_string(id) + "\nflight.speed = " + std::to_string(id % 100) +
                "\nflight.range = 3\n";
    }
    return text;
}

TEST(Toml, ALongFileMeansWhatAShortOneDoes) {
    const std::string name = "a'\n[[bullet]]\nid = 0 # \"";
    const Content content = must(load({toml("[[attack]]\nname = 'cut'\n" + many_bullets(1, 2000) +
                                            "[ attack . 'damage' ]\nfire = 7\n" + many_bullets(2001, 2000) +
                                            "[[bullet]] # '''\nid = 4001\nname = '''" + name +
                                            "'''\n[rules]\nscatter_radius = 2\n[[item]]\nname = \"\\\"[\"\n" +
                                            many_bullets(4002, 2000) + "[bullet.emit]\ncount = 3\n")}))
                                .content;
    ASSERT_EQ(content.bullets.size(), 6001);
    for (const BulletDef& row : content.bullets) {
        EXPECT_EQ(row.id, &row - content.bullets.data() + 1);
        EXPECT_TRUE(row.id == 4001 ? row.name == name : row.flight.speed == static_cast<float>(row.id % 100))
            << row.id;
    }
    EXPECT_EQ(content.attacks.at(0).damage.fire, 7.0F);
    EXPECT_EQ(content.items.at(0).name, "\"[");
    EXPECT_EQ(content.rules.scatter_radius, 2.0F);
    EXPECT_EQ(content.bullets.back().emit.count, 3);
}

TEST(Toml, AnErrorLateInALongFileNamesItsLine) {
    struct Case {
        std::string first_line;
        std::string last_lines;
        std::string message;
    };
    for (const auto& [first_line, last_lines, message] :
         std::vector<Case>{{"", "life = = 1", ":8003: it is not valid TOML"},
                           {"", "lief = 1", ":8003: unknown key 'lief'"},
                           {"", "radius = '1'", ":8003: 'radius' must be a number, without quotes"},
                           {"", "flight.speed = 1", ":8003: it is not valid TOML"},
                           {"", "[[bullet]]\nid = 1000", ":8003: bullet 1000 is already at line 3999"},
                           {"", "[bullet]", ":8003: it is not valid TOML"},
                           {"[rules]", "[rules]", ":8003: it is not valid TOML"},
                           {"item = [{ id = 1 }]", "[[item]]\nid = 2",
                            ":8003: it is not valid TOML ('item' is already at line 2"}}) {
        EXPECT_THAT(
            error_of(load({toml((first_line + "\n").append(many_bullets(1, 2000)).append(last_lines))})),
            HasSubstr(message));
    }
}

TEST(Toml, AGamesTableCanBeLongToo) {
    std::string text = "[table.Bullet]\ngame = 'Dark Souls'\n" + many_bullets(1, 1000);
    for (int id = 1; id <= 2000; ++id) {
        text += "[[table.Notes.row]]\nid = " + std::to_string(id) + "\n[[table.Marks.row]]\nid = 1\nn = 2\n";
    }
    const Sources sources = must(stack({toml(text)}));
    EXPECT_EQ(must(sources.rows("Notes")).size(), 2000);
    EXPECT_EQ(must(sources.rows("Marks")).size(), 2000);
    EXPECT_EQ(must(sources.rows("Bullet")).size(), 1000);
}

TEST(Toml, RefusesALongListBeforeItReadsTheRecords) {
    const auto repeated = [](const std::string& part, int times) {
        std::string text;
        for (int i = 0; i < times; ++i) {
            text += part;
        }
        return text;
    };
    const std::string system = "[[particle_system]]\nname = 'a'\n[[particle_system.types]]\n";
    const auto states = [&](int count) { return "particle_states = [" + repeated("{},", count) + "]\n"; };
    EXPECT_THAT(error_of(load({toml(system + states(4097))})),
                HasSubstr(":5: 'particle_states': the list has 4097 entries"));
}

TEST(Toml, WarningsHaveAKind) {
    std::vector<Problem> warnings;
    const Catalog catalog = must(must(stack({toml("[[bullet]]\nid = 1\nchild.bullet = 2\ndecay.fire = 1\n"
                                                  "[[sprite_sheet]]\nname = 's'\nfiles = 'none.png'")}))
                                     .catalog(warnings));
    std::ranges::copy(catalog.warnings(), std::back_inserter(warnings));
    std::vector<WarningKind> kinds;
    std::ranges::transform(warnings, std::back_inserter(kinds), &Problem::kind);
    EXPECT_THAT(kinds,
                ElementsAre(WarningKind::no_range, WarningKind::missing_file, WarningKind::missing_bullet));
}

TEST(Toml, ALaterRowChangesOnlyWhatItGives) {
    const File first =
        toml("[[bullet]]\nname = 'a'\nlife = 1\nradius = 2\n[[bullet]]\nid = 5\nname = 'b'\nlife = 3");
    const File second = toml("[[bullet]]\nname = 'A'\nlife = 9\n[[bullet]]\nid = 5\nname = 'c'\nradius = 4");
    const File third = toml("[[bullet]]\nname = 'c'\nlength = 6\n[[bullet]]\nname = 'b'");
    const std::vector<BulletDef> rows = must(load({first, second, third})).content.bullets;
    ASSERT_EQ(rows.size(), 3);
    EXPECT_EQ(std::tie(rows[0].name, rows[0].life, rows[0].radius), std::tuple("a", 9, 2));
    EXPECT_EQ(std::tie(rows[1].name, rows[1].life, rows[1].radius, rows[1].length), std::tuple("c", 3, 4, 6));
    EXPECT_THAT(differences(rows[2], BulletDef{}), IsEmpty());
}

TEST(Toml, PatchesAGamesRowByIdOrName) {
    const File game{"Bullet.param", bullet_table()};
    const Content before = must(load({game})).content;
    const Content after =
        must(load({game, toml("[[bullet]]\nid = 10\nradius = 3\n[[bullet]]\nname = 'two'\nnumShoot = 4")}))
            .content;
    ASSERT_EQ(after.bullets.size(), 2);
    EXPECT_THAT(differences(before.bullets[0], after.bullets[0]), ElementsAre("radius"));
    EXPECT_THAT(differences(before.bullets[1], after.bullets[1]), ElementsAre("emit.count"));
}

TEST(Toml, ANameOfSeveralRowsIsNoWayToPatchOne) {
    const File twins = toml("[[bullet]]\nid = 1\nname = 'a'\n[[bullet]]\nid = 2\nname = 'a'");
    EXPECT_EQ(error_of(load({twins, toml("[[bullet]]\nname = 'a'", "b.toml")})),
              "b.toml:2: 2 rows of bullet have the name 'a'; give the id, such as 2");
}

TEST(Toml, AGamesFieldsCanBeChangedOneAtATime) {
    const File base =
        toml("[[bullet]]\nid = 1\nhitRadiusMax = -1\nspreadTime = 2\nspEffectId1 = 7\nspEffectId3 = 9");
    const BulletDef alone = must(load({base})).content.bullets.at(0);
    EXPECT_EQ(alone.growth.time, 0);
    EXPECT_THAT(alone.hit.effects, ElementsAre(Ref(7), Ref(9)));

    const BulletDef patched =
        must(load({base, toml("[[bullet]]\nid = 1\nhitRadiusMax = 3\nspEffectId1 = 8")}))
            .content.bullets.at(0);
    EXPECT_EQ(std::tie(patched.growth.radius, patched.growth.time), std::tuple(3, 2));
    EXPECT_THAT(patched.hit.effects, ElementsAre(Ref(8), Ref(9)));
}

TEST(Toml, AcceptsTheCommunitysNamesToo) {
    EXPECT_EQ(bullet("homingStopRange = 2").homing.stop_distance, 2);
    EXPECT_EQ(bullet("hitBulletId = 4").child.bullet.id, 4);
    EXPECT_TRUE(bullet("IsUseShardHitList = true").hit.shared_list);
}

TEST(Toml, WarnsOfValuesThatCanHaveNoEffect) {
    EXPECT_THAT(must(load({toml("[[bullet]]\nid = 1\ngravityOutRange = 9\nhomingAngleX = 5")})).warnings,
                ElementsAre("a.toml:5: 'homingAngleX' is not simulated",
                            HasSubstr("but no range; set flight.range")));
    EXPECT_THAT(must(load({toml("[[bullet]]\nid = 1\ngravityOutRange = 9\ndist = 0")})).warnings, IsEmpty());
}

TEST(Toml, ListsItsRowsUnderOurNames) {
    const Sources sources =
        must(stack({toml("[[bullet]]\nname = 'orb'\nfollow = 'ground'\nchild.bullet = 'orb'")}));
    EXPECT_EQ(must(sources.tables()).at(0).name, "bullet");
    const RowListing row = must(sources.row("Bullet", "ORB"));
    EXPECT_EQ(row.id, id_from_name("orb"));
    EXPECT_EQ(cell(row, "follow"), Scalar("ground"));
    EXPECT_EQ(cell(row, "child.bullet"), Scalar("orb"));
    EXPECT_EQ(cell(row, "flight.range"), Scalar(unlimited));
    EXPECT_THAT(error_of(sources.row("bullet", "orc")), HasSubstr("did you mean 'orb'?"));
    EXPECT_THAT(error_of(sources.rows("bulet")), HasSubstr("did you mean 'bullet'"));
}

} // namespace
} // namespace riposte::formats::samples
