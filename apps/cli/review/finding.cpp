// Makes findings of the problems that readers and baking report.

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

/// How a kind of warning is reported. Without a `why`, the warning's own last part tells it.
struct Advice {
    WarningKind warning;
    Kind kind;
    std::string_view why;
    std::string_view fix;
};

constexpr std::string_view mend_reference = "add that row, correct the id, or write -1 for none";
constexpr auto advice = std::to_array<Advice>({
    {WarningKind::missing_bullet, Kind::missing, "nothing is fired in its place", mend_reference},
    {WarningKind::missing_attack, Kind::missing, "its hits deal no damage", mend_reference},
    {WarningKind::missing_row, Kind::missing, "the reference counts as none", mend_reference},
    {WarningKind::missing_file, Kind::missing, "the effect will not look or move as it was made to", ""},
    {WarningKind::cycle, Kind::cycle, "one shot can go on launching bullets for ever",
     "end the chain, or make sure that the condition of one link fails in time"},
    {WarningKind::repeated_id, Kind::repeated_id,
     "Riposte takes only the first row of an id, and so do most tools", "remove one, or renumber it"},
    {WarningKind::hidden_id, Kind::not_simulated, "Riposte joins the two tables, and takes the player's row",
     "renumber one if it is the other that you want to fire"},
    {WarningKind::out_of_range, Kind::out_of_range, "", "use a value in range: docs/fields.md lists them"},
    {WarningKind::unknown_choice, Kind::out_of_range, "", "use one of the choices in docs/fields.md"},
    {WarningKind::no_range, Kind::no_effect, "it is never past its range", ""},
    {WarningKind::not_simulated, Kind::not_simulated, "Riposte plays the row without it",
     "try the row in the game"},
    {WarningKind::no_type_states, Kind::particles, "nothing is ever shown", ""},
    {WarningKind::no_particle_states, Kind::particles, "", "give it a particle state, or disable the type"},
    {WarningKind::no_end_views, Kind::particles, "", "add a sequence of end views, or use simple mode"},
    {WarningKind::empty_sequence, Kind::particles, "", "choose a sequence that the sheet has"},
    {WarningKind::missing_image, Kind::particles, "", "add the image, or correct the frame"},
    {WarningKind::backwards_range, Kind::min_above_max, "", "swap its ends, or correct the mistyped one"},
    {WarningKind::oblong_image, Kind::particles, "", "make the sheet square"},
    {WarningKind::wrong_checksum, Kind::particles, "",
     "save the tag again in an editor that writes checksums"},
    {WarningKind::missing_constants, Kind::particles, "", "give all three"},
    {WarningKind::only_in_space, Kind::not_simulated, "", "try the effect in the game"},
    {WarningKind::other_version, Kind::reading, "", "give the definitions of this version, if there are any"},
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

void advise(Finding& finding, WarningKind warning) {
    const auto* known = std::ranges::find(advice, warning, &Advice::warning);
    if (known == advice.end()) {
        finding.why = "what Riposte plays may differ from what the file means";
        return;
    }
    finding.kind = known->kind;
    finding.why = known->why.empty() ? finding.fix : known->why;
    finding.fix = known->fix.empty() ? finding.fix : known->fix;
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
    if (warning.kind == WarningKind::table_summary || warning.kind == WarningKind::defaults_taken ||
        warning.kind == WarningKind::unknown_fields) {
        return {};
    }
    Finding finding = placed(Kind::reading, warning);
    advise(finding, warning.kind);
    return finding;
}

Finding missing_row(RowName row, std::string field, std::string_view what, DefId id) {
    Finding finding{Kind::missing, std::move(row), std::move(field),
                    fmt::format("there is no {} {}", what == "status" ? "SpEffect" : what, id)};
    const WarningKind unless_bullet =
        what == "attack" ? WarningKind::missing_attack : WarningKind::missing_row;
    advise(finding, what == "bullet" ? WarningKind::missing_bullet : unless_bullet);
    if (what == "status") {
        finding.why = "nobody gets the effect";
    } else if (what == "NpcThink") {
        finding.why = "the orb has no sight of its own to find a target with";
        finding.fix = "add that row, correct the id, or write 0 for none";
    }
    return finding;
}

} // namespace riposte::cli::review
