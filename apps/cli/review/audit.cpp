#include "review/audit.hpp"

#include "review/checks.hpp"

#include <fmt/format.h>

#include <unordered_set>

namespace riposte::cli::review {
namespace {

/// Gives findings the names and the lines that their files have.
class Translator {
public:
    explicit Translator(const Edition& edition) : edition_(edition), origins_(edition.sources.origins()) {
        for (const formats::RowOrigin& origin : origins_) {
            by_row_.emplace(RowId{origin.table, origin.id}, &origin);
        }
    }

    /// The rows that TOML files give or change.
    [[nodiscard]] std::set<RowId> rows_in_text() const {
        std::set<RowId> rows;
        for (const auto& [row, origin] : by_row_) {
            rows.insert(row);
        }
        return rows;
    }

    void translate(Finding& finding) const {
        const RowId row{finding.row.table, finding.row.id.value_or(no_def)};
        if (finding.origin.empty()) {
            finding.origin = origin_of(row, finding);
        }
        const StoredTable* table = edition_.table_with(row);
        for (std::string* text : {&finding.cause, &finding.why, &finding.fix}) {
            name_fields(*text, table);
        }
        if (table != nullptr) {
            if (finding.kind ==
                Kind::never_happens) { // Shipped games have hundreds, so their rules may differ.
                finding.kind = Kind::no_effect;
                finding.why += " in Riposte, though the game may differ";
            }
            finding.row.table = table->name;
            finding.field = column_name(table, finding.field);
        }
    }

private:
    /// The last line that gives the field, or else the last that gives the row.
    [[nodiscard]] std::string origin_of(RowId row, const Finding& finding) const {
        if (!by_row_.contains(row) && !by_row_.empty()) {
            row.id = id_from_name(finding.row.name);
        }
        std::string found;
        bool gives_field = false;
        for (auto [entry, end] = by_row_.equal_range(row); entry != end; ++entry) {
            const formats::RowOrigin& origin = *entry->second;
            std::size_t line = gives_field ? 0 : origin.line;
            for (const auto& [part, its_line] : origin.lines) { // A part follows the one that holds it.
                const std::string_view field = finding.field;
                if (field.starts_with(part) && field.substr(part.size(), 1).find_first_not_of(".[") != 0) {
                    line = its_line;
                    gives_field = true;
                }
            }
            found = line != 0 ? fmt::format("{}:{}", origin.file, line) : found;
        }
        return found;
    }

    static std::string column_name(const StoredTable* table, std::string_view field) {
        if (table != nullptr && !field.empty()) {
            const auto found = std::ranges::find(table->columns, field, &formats::StoredColumn::field);
            return found != table->columns.end() ? found->name : std::string(field);
        }
        return std::string(field);
    }

    static void name_fields(std::string& text, const StoredTable* table) {
        for (std::size_t open = text.find('`'); open != std::string::npos; open = text.find('`', open)) {
            const std::size_t close = text.find('`', open + 1);
            if (close == std::string::npos) {
                return;
            }
            text.replace(open, close + 1 - open, column_name(table, text.substr(open + 1, close - open - 1)));
        }
    }

    const Edition& edition_;
    std::vector<formats::RowOrigin> origins_;
    std::multimap<RowId, const formats::RowOrigin*> by_row_;
};

/// What makes two findings the same one. Names and lines do not, since mods rename rows and move them.
std::string identity(const Finding& finding, bool with_field) {
    const std::string_view cause = finding.cause;
    return fmt::format("{}\n{}\n{}\n{}\n{}", info_of(finding.kind).key, finding.row.table,
                       finding.row.id.value_or(no_def), with_field ? finding.field : "",
                       finding.kind == Kind::cycle ? cause.substr(0, cause.find(" '")) : cause);
}

/// A stored cell and the field that it becomes can show the same fault. The first finding stays.
void drop_repeats(Findings& findings) {
    std::unordered_set<std::string> seen;
    std::erase_if(findings, [&](const Finding& finding) {
        if (finding.kind == Kind::not_simulated) {
            return false;
        }
        const bool is_stored = finding.kind == Kind::missing && finding.origin.empty();
        return !seen.insert(identity(finding, !is_stored) + finding.origin).second;
    });
}

/// By kind, then as a text file has them, or else by row. Bullets come first, since behaviours have many
/// more.
void sort_findings(Findings& findings) {
    const auto key_of = [](const Finding& finding) {
        const std::string_view origin = finding.origin;
        const std::size_t digits = origin.find_last_not_of("0123456789") + 1;
        return std::tuple(finding.kind, origin.substr(0, digits), origin.size(), origin.substr(digits),
                          finding.row.table != "Bullet", std::string_view(finding.row.table), finding.row.id);
    };
    std::vector<std::pair<std::invoke_result_t<decltype(key_of), Finding>, std::size_t>> order;
    order.reserve(findings.size());
    for (const Finding& finding : findings) {
        order.emplace_back(key_of(finding), order.size());
    }
    std::ranges::sort(order);
    Findings sorted; // They are large: move each only once.
    sorted.reserve(findings.size());
    for (const auto& [key, index] : order) {
        sorted.push_back(std::move(findings[index]));
    }
    findings = std::move(sorted);
}

/// A host or a game starts from these, so nothing has to refer to them.
bool is_entry(std::string_view table) {
    constexpr auto entries = std::to_array<std::string_view>(
        {"spell", "item", "behavior", "weapon", "armour", "fighter", "effect", "pattern", "area"});
    return std::ranges::find(entries, table) != entries.end();
}

void check_reach(const Content& content, std::vector<Link> links, Findings& findings) {
    std::ranges::copy(references_of(content), std::back_inserter(links));
    std::vector<RowId> starts;
    for (const Link& link : links) {
        if (is_entry(link.from.table)) {
            starts.push_back(link.from);
        }
    }
    const std::map<RowId, RowId> reached = reach(std::move(links), starts);
    for_each_table(content, [&](std::string_view table, const auto& rows) {
        for (const auto& row : rows) {
            if (!is_entry(table) && !reached.contains({table, row.id})) {
                findings.push_back({Kind::unreached, name_of(table, row), "",
                                    "no spell, item, behaviour, pattern, fighter or effect leads to it",
                                    "changing it does nothing, unless code or a script names it",
                                    "refer to it, or remove it"});
            }
        }
    });
}

void add_warnings(std::span<const Problem> warnings, Findings& findings) {
    for (const Problem& warning : warnings) {
        if (std::optional<Finding> finding = finding_of_warning(warning)) {
            findings.push_back(std::move(*finding));
        }
    }
}

/// Bullets give their statuses by ids that only the game's table can confirm.
void check_statuses(const Edition& edition, const Content& content, const std::set<RowId>& rows_in_text,
                    Findings& findings) {
    const StoredTable* statuses = edition.table("SpEffectParam");
    for (const BulletDef& bullet : statuses != nullptr ? content.bullets : std::span<const BulletDef>()) {
        const auto check = [&](const char* field, const Ref& ref) {
            if (ref.id != no_def && ref.name.empty() && rows_in_text.contains({"bullet", bullet.id}) &&
                !statuses->index.contains(ref.id) && !rows_in_text.contains({"status", ref.id})) {
                findings.push_back(missing_row(name_of("bullet", bullet), field, "status", ref.id));
            }
        };
        check("shooter_effect", bullet.shooter_effect);
        std::ranges::for_each(bullet.hit.effects, [&](const Ref& ref) { check("hit.effects", ref); });
    }
}

} // namespace

std::size_t Audit::count(Severity severity) const {
    return std::ranges::count(findings, severity, &Finding::severity);
}

std::size_t Audit::keep_new(const Audit& original) {
    std::unordered_set<std::string> known;
    for (const Finding& finding : original.findings) {
        known.insert(identity(finding, true));
    }
    return std::erase_if(findings, [&](const Finding& finding) {
        return finding.severity() != Severity::error && known.contains(identity(finding, true));
    });
}

Audit audit(const Edition& edition, const AuditSettings& settings) {
    Audit result;
    Findings& findings = result.findings;
    const Translator translator(edition);
    const std::set<RowId> rows_in_text = translator.rows_in_text();
    std::vector<Link> links = check_stored(edition, rows_in_text, findings);
    result.rows = edition.rows;
    result.opaque_tables = std::ranges::count_if(edition.tables, [](const StoredTable& table) {
        return !table.bytes.empty() && table.columns.empty();
    });

    std::vector<Problem> warnings = edition.unreadable;
    for (const StoredTable& table : edition.tables) {
        warnings.insert(warnings.end(), table.warnings.begin(), table.warnings.end());
    }
    Result<Content> content = edition.sources.content(warnings);
    std::vector<Problem> errors = edition.sources.mistakes();
    if (content) {
        check_bullets(*content, findings);
        const Inspection baked = inspect(std::move(*content));
        errors.insert(errors.end(), baked.errors.begin(), baked.errors.end());
        warnings.insert(warnings.end(), baked.warnings.begin(), baked.warnings.end());
        check_statuses(edition, baked.content, rows_in_text, findings);
        check_timelines(baked.content, findings);
        const FanOut worst = check_fan_out(baked.content, settings.most_bullets, findings);
        Finding named{.row = worst.row};
        translator.translate(named);
        result.worst_row = named.row;
        result.worst_count = worst.bullets;
        if (settings.with_unreached) {
            check_reach(baked.content, std::move(links), findings);
        }
    } else {
        errors.push_back(content.error());
    }
    std::ranges::transform(errors, std::back_inserter(findings), finding_of_error);
    add_warnings(warnings, findings);

    std::ranges::for_each(findings, [&](Finding& finding) { translator.translate(finding); });
    drop_repeats(findings);
    sort_findings(findings);
    return result;
}

} // namespace riposte::cli::review
