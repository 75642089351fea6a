// Makes findings of the problems that readers and baking report as text.

#include "review/finding.hpp"

#include <fmt/format.h>

#include <charconv>

namespace riposte::cli::review {
namespace {

constexpr auto kinds = std::to_array<KindInfo>({
    {"refused", Severity::error, "cannot be loaded"},
    {"reading", Severity::warning, "not read as it stands"},
    {"missing", Severity::warning, "missing reference"},
    {"cycle", Severity::warning, "cycle"},
    {"fan_out", Severity::warning, "runaway fan-out"},
    {"repeated_id", Severity::warning, "repeated id"},
    {"out_of_range", Severity::warning, "out of range"},
    {"min_above_max", Severity::warning, "minimum above maximum"},
    {"never_happens", Severity::warning, "can never happen"},
    {"window", Severity::warning, "window empty or beyond its clip"},
    {"particles", Severity::warning, "particle oddity"},
    {"no_effect", Severity::note, "no effect as set"},
    {"not_simulated", Severity::note, "not simulated"},
    {"unreached", Severity::note, "nothing reaches it"},
});

/// For the warnings whose cause holds `words`. Without a `why`, the warning's own last part tells it.
struct Advice {
    std::string_view words;
    Kind kind;
    std::string_view why;
    std::string_view fix;
};

constexpr std::string_view mend_reference = "add that row, correct the id, or write -1 for none";
constexpr auto advice = std::to_array<Advice>({
    {"there is no bullet", Kind::missing, "nothing is fired in its place", mend_reference},
    {"there is no attack", Kind::missing, "its hits deal no damage", mend_reference},
    {"there is no SpEffect", Kind::missing, "nobody gets the effect", mend_reference},
    {"there is no NpcThink", Kind::missing, "the orb has no sight of its own to find a target with",
     "add that row, correct the id, or write 0 for none"},
    {"there is no ", Kind::missing, "the reference counts as none", mend_reference},
    {"cannot take '", Kind::missing, "the effect will not look or move as it was made to", ""},
    {"is a cycle", Kind::cycle, "one shot can go on launching bullets for ever",
     "end the chain, or make sure that the condition of one link fails in time"},
    {"id is used twice", Kind::repeated_id, "Riposte takes only the first row of an id, and so do most tools",
     "remove one, or renumber it"},
    {"has this id too", Kind::not_simulated, "Riposte joins the two tables, and takes the player's row",
     "renumber one if it is the other that you want to fire"},
    {"is out of range", Kind::out_of_range, "", "use a value in range: docs/fields.md lists them"},
    {"none of the field's choices", Kind::out_of_range, "", "use one of the choices in docs/fields.md"},
    {"but no range", Kind::no_effect, "it is never past its range", ""},
    {"is not simulated", Kind::not_simulated, "Riposte plays the row without it", "try the row in the game"},
    {"no type states", Kind::particles, "nothing is ever shown", ""},
    {"no particle states", Kind::particles, "", "give it a particle state, or disable the type"},
    {"rotational mode needs", Kind::particles, "", "add a sequence of end views, or use simple mode"},
    {"has no frames in sequence", Kind::particles, "", "choose a sequence that the sheet has"},
    {"image that the sheet lacks", Kind::particles, "", "add the image, or correct the frame"},
    {"runs backwards", Kind::min_above_max, "", "swap its ends, or correct the mistyped one"},
    {"an image is", Kind::particles, "", "make the sheet square"},
    {"its checksum", Kind::particles, "", "save the tag again in an editor that writes checksums"},
    {"physics constants", Kind::particles, "", "give all three"},
    {"plays only in space", Kind::not_simulated, "", "try the effect in the game"},
    {"it is for version", Kind::reading, "", "give the definitions of this version, if there are any"},
});

/// The row that `text` begins with, as in "bullet 3000 'Soul Arrow', life". Takes it off.
std::optional<RowName> take_row(std::string_view& text) {
    const std::size_t space = text.find_first_of(" ,./\\:");
    if (space == std::string_view::npos || text[space] != ' ') {
        return {};
    }
    RowName row{std::string(text.substr(0, space))};
    std::string_view rest = text.substr(space);
    DefId id = no_def;
    if (const auto [end, error] = std::from_chars(rest.begin() + 1, rest.end(), id); error == std::errc{}) {
        row.id = id;
        rest = {end, rest.end()};
    }
    if (rest.starts_with(" '")) {
        const std::size_t close = std::min(rest.find("', "), rest.size() - 1);
        row.name = rest.substr(2, close - 2);
        row.id = row.id.value_or(id_from_name(row.name));
        rest.remove_prefix(close + 1);
    }
    if (!row.id || !(rest.empty() || rest.starts_with(", "))) {
        return {};
    }
    text = rest.substr(std::min<std::size_t>(2, rest.size()));
    return row;
}

/// A place is a file, or a row and its field, or both.
Finding placed(Kind kind, const Problem& problem) {
    Finding finding{.kind = kind, .cause = problem.cause, .fix = problem.fix, .origin = problem.place};
    const std::string_view place = problem.place;
    for (std::size_t end = 0, start = 0; end != std::string_view::npos;
         end = place.find(", ", start), start = end + 2) {
        std::string_view rest = place.substr(start);
        if (std::optional<RowName> row = take_row(rest)) {
            finding.row = std::move(*row);
            finding.field = rest.substr(0, rest.find(" '"));
            finding.origin = place.substr(0, end);
            break;
        }
    }
    return finding;
}

void advise(Finding& finding) {
    const auto* known = std::ranges::find_if(
        advice, [&](const Advice& each) { return finding.cause.find(each.words) != std::string::npos; });
    if (known == advice.end()) {
        finding.why = "what Riposte plays may differ from what the file means";
        return;
    }
    finding.kind = known->kind;
    finding.why = known->why.empty() ? finding.fix : known->why;
    finding.fix = known->fix.empty() ? finding.fix : known->fix;
}

bool sums_up_rows(std::string_view cause) {
    return cause.starts_with("some rows use fields") ||
           (cause.find(" in ") != std::string_view::npos &&
            (cause.ends_with("is out of range") || cause.ends_with("is of unknown meaning")));
}

} // namespace

const KindInfo& info_of(Kind kind) {
    return kinds.at(static_cast<std::size_t>(kind));
}

std::string Finding::place() const {
    std::vector<std::string> parts{origin, row.text(), field};
    std::erase(parts, "");
    return fmt::to_string(fmt::join(parts, ", "));
}

Finding finding_of_error(const Problem& error) {
    Finding finding = placed(Kind::refused, error);
    finding.why = "no command and no game can load the content until it is mended";
    return finding;
}

std::optional<Finding> finding_of_warning(const Problem& warning) {
    if (sums_up_rows(warning.cause) || warning.cause.starts_with("it is a new row") ||
        warning.cause == "its fields are not known") {
        return {};
    }
    Finding finding = placed(Kind::reading, warning);
    advise(finding);
    return finding;
}

Finding missing_row(RowName row, std::string field, std::string_view what, DefId id) {
    what = what == "status" ? "SpEffect" : what;
    Finding finding{Kind::missing, std::move(row), std::move(field),
                    fmt::format("there is no {} {}", what, id)};
    advise(finding);
    return finding;
}

} // namespace riposte::cli::review
