// A text that is parsed in pieces must give what toml++ makes of the whole.

#include "formats/toml/document.hpp"
#include "formats/toml/pieces.hpp"
#include "support/random.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <sstream>

namespace riposte::formats {
namespace {

/// Writes TOML in every form, with so few names that some of them clash.
class Writer {
public:
    explicit Writer(std::uint32_t seed) : random_(seed) {}

    std::string document() {
        std::string text = random_.chance(0.1F) ? "\xEF\xBB\xBF" : "";
        for (std::uint32_t left = 2 + random_.below(10); left > 0; --left) {
            text += one_of({"", "", " \t"});
            text += random_.chance(0.4F) ? heading() : pair(3);
            text += one_of({"\n", "\n", "\r\n", "\n\n", " # it's [a.b = {,\n"});
        }
        return random_.chance(0.2F) ? text + pair(3) : text;
    }

    /// With one mark more or less.
    std::string mistyped(std::string text) {
        std::size_t at = 0;
        while (at = random_.below(text.size()), static_cast<unsigned char>(text[at]) > 0x7F) {
        }
        return random_.chance(0.4F)
                   ? text.erase(at, 1)
                   : text.insert(at, one_of({",", ",", "=", "[", "]", "{", "}", "\n", "'", "\"", "#"}));
    }

private:
    std::string one_of(const std::vector<std::string>& texts) { return texts[random_.below(texts.size())]; }

    /// Only within rows must a heading and dotted keys keep to different tables.
    std::string heading() {
        if (random_.chance(0.3F)) {
            return one_of(
                {"[[row]]", "[[row]]", "[[ 'row' ]]", "[[other]]", "[top]", "[top.t]", "[[top.t.row]]"});
        }
        const std::string key = one_of({"a", "b", "a.b", "\"a\" . c", "a.b.c", "c.a"});
        const std::string start = std::exchange(has_row_, true) ? "" : "[[row]]\n";
        return start + (random_.chance(0.6F) ? "[[row." + key + "]]" : "[row." + key + "]");
    }

    std::string pair(int depth) {
        std::string key = one_of({"", "", "d.", "d.", "d.e.", "'é.=' . ", "\"\\u0064\".", "c."});
        key += random_.chance(0.04F) ? one_of({"a", "d", "row"}) : "k" + std::to_string(++keys_);
        key += one_of({" = ", "="});
        return key + value(depth);
    }

    std::string value(int depth) {
        if (depth == 0 || random_.chance(0.3F)) {
            return one_of({"1", "2.5", "'é, a.b = ['", R"("\"}")", "'''\n[[row]]\n'''", "true"});
        }
        const bool is_list = random_.chance(0.45F);
        std::string items;
        for (std::uint32_t left = random_.below(4); left > 0; --left) {
            items += is_list ? value(depth - 1) : pair(depth - 1);
            if (left > 1 || (is_list && random_.chance(0.3F))) {
                items += is_list ? one_of({",", ",\n", " , # ]\r\n "}) : one_of({",", " , "});
            }
        }
        return is_list ? "[" + items + "]" : "{" + items + "}";
    }

    test::Random random_;
    int keys_ = 0;
    bool has_row_ = false;
};

/// All that the readers see of a tree.
void describe(const toml::node& node, std::ostream& out) {
    out << '@' << line_of(node) << ' ';
    if (const toml::table* table = node.as_table()) {
        out << '{';
        for (const auto& [key, value] : *table) {
            describe(value, out << key << '=');
        }
        out << '}';
    } else if (const toml::array* list = node.as_array()) {
        out << '[';
        std::ranges::for_each(*list, [&](const toml::node& item) { describe(item, out); });
        out << ']';
    } else {
        out << toml::node_view(node);
    }
}

struct Outcome {
    std::string tree;
    Problem problem;

    [[nodiscard]] int line() const { return std::stoi(problem.place.substr(1)); }
    [[nodiscard]] bool is_repeat() const {
        return testing::Value(problem.cause, testing::ContainsRegex("existing|already"));
    }
};

template <class Parse> Outcome outcome_of(Parse parse) {
    try {
        std::ostringstream tree;
        describe(parse(), tree);
        return {tree.str()};
    } catch (const Refusal& refusal) {
        return {.problem = refusal.problem};
    } catch (const toml::parse_error& error) {
        return {.problem = {":" + std::to_string(error.source().begin.line), std::string(error.description()),
                            "correct it near column " + std::to_string(error.source().begin.column)}};
    }
}

TEST(TomlPieces, GiveTheTreeOrTheErrorOfTheWhole) {
    int trees = 0;
    int repeats = 0;
    int mistypings = 0;
    for (std::uint32_t seed = 0; seed < 6000 && !HasFailure(); ++seed) {
        Writer writer(seed);
        std::string text = writer.document();
        const auto parse_whole = [&] { return toml::parse(text); };
        if (seed % 2 == 0 && !outcome_of(parse_whole).tree.empty()) {
            text = writer.mistyped(text);
        }
        SCOPED_TRACE(std::to_string(seed) + ":\n" + text);
        const Outcome whole = outcome_of(parse_whole);
        const Outcome joined = outcome_of([&] { return parse_document(text, seed % 5); });
        ASSERT_EQ(joined.tree, whole.tree) << whole.problem.cause << joined.problem.cause;
        if (!whole.tree.empty()) {
            ++trees;
        } else if (whole.is_repeat()) {
            // A repeat shows only in the joining, so another fault of the same piece may be found first.
            // toml++ blames some headings on the line after them.
            EXPECT_GE(joined.line(), whole.line() - 1);
            repeats += joined.is_repeat() && joined.line() == whole.line() ? 1 : 0;
        } else {
            ++mistypings;
            EXPECT_EQ(joined.line(), whole.line());
            EXPECT_EQ(joined.problem.fix, whole.problem.fix) << whole.problem.cause << joined.problem.cause;
        }
    }
    EXPECT_GT(std::min({trees, repeats, mistypings}), 500);
}

std::string numbered(const std::string& before, const std::string& after) {
    std::string text;
    for (int i = 0; i < 2000; ++i) {
        text.append(before).append(std::to_string(i)).append(after);
    }
    return text;
}

TEST(TomlPieces, StaySmallInEveryFormOfText) {
    for (const std::string& text : {
             "row = [" + numbered("{ a.b = ", ", a.c = 1 },") + "]",
             "[[row]]\nparts = [{ parts = [" + numbered("{ a.b = ", ", a.c = 1 },\n") + "] }]",
             "[[row]]\n" + numbered("[[row.part]]\na.b = ", "\na.c = 1\n"),
             "[[first]]\n" + numbered("[[row]]\na.b = ", "\na.c = 1\n") + "[first.late]",
             numbered("a", ".b = 1\n"),
             "row = {" + numbered("a", ".b = 1, ") + "c = 1 }",
         }) {
        std::ptrdiff_t most = 0;
        const auto count_dots = [&](const TomlPiece& piece) {
            most = std::max(most, std::ranges::count(piece.text, '.'));
        };
        ASSERT_TRUE(cut_into_pieces(text, 50, count_dots));
        EXPECT_LE(most, 51) << text.substr(0, 60);
        EXPECT_EQ(parse_document(text), toml::parse(text)) << text.substr(0, 60);
    }
}

TEST(TomlPieces, ARepeatFarAlongALineHasItsColumn) {
    const std::string start = "\nrow = [{ 'é' = 1, " + numbered("a", ".b = 1, ");
    const Problem problem = outcome_of([&] { return parse_document(start + "'é' = 2 }]"); }).problem;
    EXPECT_EQ(problem.place, ":2");
    EXPECT_EQ(problem.cause, "it is not valid TOML ('é' is already at line 2)");
    EXPECT_EQ(problem.fix, "correct it near column " + std::to_string(start.size() - 1));
}

TEST(TomlPieces, OutsideRowsAHeadingMayFollowDottedKeys) {
    const toml::table root =
        parse_document("rules.a = 1\n" + numbered("[[row]]\na.b = ", "\n") + "[rules]\nb = 2");
    EXPECT_EQ(*root["rules"].as_table(), (toml::table{{"a", 1}, {"b", 2}}));
}

} // namespace
} // namespace riposte::formats
