// The `check` command.

#include "command.hpp"
#include "output/json.hpp"
#include "output/terminal.hpp"
#include "review/audit.hpp"
#include "review/options.hpp"

namespace riposte::cli {
namespace {

using namespace review;

struct CheckOptions {
    formats::SourcePaths source;
    std::vector<std::filesystem::path> against;
    LayeringFlags layering;
    AuditSettings settings;
    bool all = false;
    bool strict = false;
    bool json = false;
};

struct Verdict {
    Audit audit;
    std::optional<std::size_t> inherited; ///< Findings that the original has too.
    bool is_layered = false;
    bool is_over_pack = false;
};

Result<Verdict> judge(const CheckOptions& options, bool over_pack) {
    if (options.against.empty()) {
        return Edition::open(options.source, Reading::past_mistakes, over_pack)
            .map([&](const Edition& edition) {
                return Verdict{.audit = audit(edition, options.settings), .is_over_pack = over_pack};
            });
    }
    formats::SourcePaths original = options.source;
    original.sources = options.against;
    return open_both(original, options.source, options.layering.chosen(), Reading::past_mistakes, over_pack)
        .map([&](const Editions& both) {
            Verdict verdict{audit(both.after, options.settings), {}, both.is_layered, over_pack};
            verdict.inherited = verdict.audit.keep_new(audit(both.before, options.settings));
            return verdict;
        });
}

/// Content that names rows of the built-in pack is played over it, so it is checked over it.
Verdict best_verdict(const CheckOptions& options) {
    Result<Verdict> alone = judge(options, false);
    if (!alone) {
        return {.audit = {.findings = {finding_of_error(alone.error())}}};
    }
    const std::size_t errors = alone->audit.count(Severity::error);
    if (errors > 0 && !options.source.sources.empty()) {
        if (Result<Verdict> over = judge(options, true);
            over && over->audit.count(Severity::error) < errors) {
            const Result<Edition> pack = Edition::open({}, Reading::past_mistakes);
            over->audit.keep_new(audit(pack.value(), options.settings));
            return std::move(*over);
        }
    }
    return std::move(*alone);
}

/// Findings with the same advice, which is then printed once.
std::vector<std::vector<const Finding*>> grouped(const Findings& findings) {
    std::vector<std::vector<const Finding*>> groups;
    std::map<std::tuple<Kind, std::string_view, std::string_view, bool>, std::size_t> indices;
    for (const Finding& finding : findings) {
        const bool is_error = finding.severity() == Severity::error;
        const auto [entry, is_new] =
            indices.try_emplace({finding.kind, finding.why, is_error ? std::string_view() : finding.fix,
                                 !is_error && finding.row.table == "Bullet"},
                                groups.size());
        (is_new ? groups.emplace_back() : groups[entry->second]).push_back(&finding);
    }
    return groups;
}

void print_group(std::span<const Finding* const> group, std::size_t most) {
    const Finding& first = *group.front();
    const bool is_error = first.severity() == Severity::error;
    fmt::print("{}: {}{}\n", severity_names.at(static_cast<std::size_t>(first.severity())),
               info_of(first.kind).title, group.size() > 1 ? fmt::format(" ({})", group.size()) : "");
    const std::size_t shown = group.size() <= most + 1 ? group.size() : most;
    for (const Finding* finding : group.first(shown)) {
        fmt::print("  {}\n",
                   printable(Problem{finding->place(), finding->cause, is_error ? finding->fix : ""}.text()));
    }
    if (shown < group.size()) {
        fmt::print("  and {} more\n", group.size() - shown);
    }
    fmt::print("  Why it matters: {}.\n", printable(first.why));
    if (!is_error && !first.fix.empty()) {
        fmt::print("  To fix it: {}.\n", printable(first.fix));
    }
    fmt::print("\n");
}

/// Many notes would bury the warnings, so they are then only counted, field by field.
void print_note_counts(const Findings& findings) {
    std::map<Kind, std::map<std::string, std::size_t>> counts;
    for (const Finding& finding : findings) {
        if (finding.severity() == Severity::note && finding.row.id) {
            ++counts[finding.kind][finding.row.table + (finding.field.empty() ? "" : ", ") + finding.field];
        }
    }
    for (const auto& [kind, places] : counts) {
        fmt::print("note: {}\n", info_of(kind).title);
        std::vector<Row> lines;
        for (const auto& [place, count] : places) {
            lines.push_back({"", counted(count, "row") + (count == 1 ? " " : ""), printable(place)});
        }
        print_table("<>", lines);
        fmt::print("\n");
    }
}

void print_text(const Verdict& verdict, bool all) {
    constexpr std::size_t most_in_group = 10;
    constexpr std::size_t most_notes = 50;
    const Audit& audit = verdict.audit;
    const bool counts_notes = !all && audit.count(Severity::note) > most_notes;
    bool is_cut = counts_notes;
    for (std::vector<const Finding*>& group : grouped(audit.findings)) {
        const Severity severity = group.front()->severity();
        const bool is_whole = all || severity == Severity::error || verdict.inherited;
        const std::size_t most = is_whole ? group.size() : most_in_group;
        is_cut = is_cut || group.size() > most + 1;
        if (severity == Severity::note && counts_notes) {
            std::erase_if(group, [](const Finding* finding) { return finding->row.id.has_value(); });
        }
        if (!group.empty()) {
            print_group(group, most);
        }
    }
    if (counts_notes) {
        print_note_counts(audit.findings);
    }
    if (verdict.is_layered || verdict.is_over_pack) {
        fmt::print("Checked as changes to {}.\n", verdict.is_layered ? "the original" : "the built-in pack");
    }
    if (audit.opaque_tables > 0) {
        fmt::print("Checked only for repeated ids: {} that Riposte does not play.\n",
                   counted(audit.opaque_tables, "table"));
    }
    if (audit.worst_count > 1) {
        fmt::print("The most bullets from one volley: {:.9g}, from {}.\n", audit.worst_count,
                   printable(audit.worst_row.text()));
    }
    fmt::print("{}, {} and {} in {}{}.{}\n", counted(audit.count(Severity::error), "error"),
               counted(audit.count(Severity::warning), "warning"),
               counted(audit.count(Severity::note), "note"), counted(audit.rows, "row"),
               verdict.inherited ? fmt::format(", besides {} that the original has too", *verdict.inherited)
                                 : "",
               is_cut ? " --all lists each one." : "");
}

Json json_of(const Finding& finding) {
    Json json{{"severity", severity_names.at(static_cast<std::size_t>(finding.severity()))},
              {"kind", info_of(finding.kind).key}};
    add_row(json, finding.row);
    json["field"] = finding.field;
    json["message"] = finding.cause;
    json["why"] = finding.why;
    json["fix"] = finding.fix;
    json["file"] = finding.origin;
    return json;
}

void print_verdict_json(const Verdict& verdict) {
    const Audit& audit = verdict.audit;
    Json worst{{"bullets", audit.worst_count}};
    add_row(worst, audit.worst_row);
    Json json{{"errors", audit.count(Severity::error)}, {"warnings", audit.count(Severity::warning)},
              {"notes", audit.count(Severity::note)},   {"inherited", verdict.inherited.value_or(0)},
              {"worst_volley", std::move(worst)},       {"findings", Json::array()}};
    std::ranges::transform(audit.findings, std::back_inserter(json["findings"]), json_of);
    print_json(json);
}

Result<> check(const CheckOptions& options) {
    const Verdict verdict = best_verdict(options);
    options.json ? print_verdict_json(verdict) : print_text(verdict, options.all);
    std::fflush(stdout); // So that the last word comes last, where both streams go to one file.

    const Audit& audit = verdict.audit;
    if (const std::size_t errors = audit.count(Severity::error); errors > 0) {
        const Finding& first = audit.findings.front();
        return errors == 1 ? fail(first.place(), first.cause, first.fix)
                           : fail("", fmt::format("{} errors, the first at {}", errors, first.place()));
    }
    const std::size_t warnings = options.strict ? audit.count(Severity::warning) : 0;
    return warnings > 0 ? fail("", counted(warnings, "warning") + ", which --strict refuses") : Result<>();
}

} // namespace

void declare_check(Command& command) {
    CheckOptions& options = command.runs(check);
    command.sources(options.source);
    command.json(options.json);
    command.paths("--against", options.against, "The original: show only what SOURCE introduced");
    options.layering.declare(command, "SOURCE", "the original");
    command.needs("--over", "--against");
    command.needs("--alone", "--against");
    command.flag("--unreached", options.settings.with_unreached, "Also list the rows that nothing reaches");
    command.number("--most-bullets", "N", options.settings.most_bullets, 1, 1'000'000'000,
                   "From one volley; more is runaway fan-out (1000, or 10000 with patterns)");
    command.flag("--all", options.all, "List every finding, however many there are");
    command.flag("--strict", options.strict, "Exit with status 1 for warnings too");
    command.examples({"check content", "check GameParam.parambnd.dcx --unreached",
                      "check Bullet.csv --against GameParam.parambnd.dcx --strict"});
}

} // namespace riposte::cli
