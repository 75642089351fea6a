#include "review/audit.hpp"

#include "review/checks.hpp"

#include <fmt/format.h>

#include <unordered_map>
#include <unordered_set>

namespace riposte::cli::review {
namespace {

/// Gives findings the names and the lines that their files have.
class Translator {
public:
    explicit Translator(const Edition& edition) : edition_(edition), origins_(edition.sources.origins()) {
        for (const formats::RowOrigin& origin : origins_) {
            by_row_[{origin.table, origin.id}].origins.push_back(&origin);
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

    void translate(Finding& finding) {
        const RowId row{finding.row.table, finding.row.id.value_or(no_def)};
        if (finding.origin.empty()) {
            finding.origin = origin_of(row, finding);
        }
        const StoredTable* table = edition_.table_with(row);
        for (std::string* text : {&finding.cause, &finding.why, &finding.fix}) {
            *text = with_column_names(*text, table);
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
    struct Line {
        std::size_t order = 0; ///< Later files, and parts within parts, count for more.
        std::string_view file;
        std::size_t number = 0;
    };
    /// The last line that gives each part of a row.
    using Lines = std::unordered_map<std::string_view, Line>;

    struct Row {
        std::vector<const formats::RowOrigin*> origins;
        Lines lines; ///< Made for its first finding.
    };

    static const Lines& lines_of(Row& row) {
        if (row.lines.empty()) {
            std::size_t order = 0;
            for (const formats::RowOrigin* origin : row.origins) {
                for (const auto& [part, number] : origin->lines) {
                    row.lines[part] = {++order, origin->file, number};
                }
            }
        }
        return row.lines;
    }

    /// The last line that gives the field or a part that holds it, or else the last that gives the row.
    std::string origin_of(RowId row, const Finding& finding) {
        if (!by_row_.contains(row) && !by_row_.empty()) {
            row.id = id_from_name(finding.row.name);
        }
        if (!by_row_.contains(row)) {
            return {};
        }
        const formats::RowOrigin& origin = *by_row_.at(row).origins.back();
        Line last{0, origin.file, origin.line};
        const Lines& lines = lines_of(by_row_.at(row));
        for (std::string_view part = finding.field; !part.empty();) {
            if (const auto found = lines.find(part);
                found != lines.end() && found->second.order > last.order) {
                last = found->second;
            }
            const std::size_t end = part.find_last_of(".[");
            part = end != std::string_view::npos ? part.substr(0, end) : "";
        }
        return fmt::format("{}:{}", last.file, last.number);
    }

    static std::string column_name(const StoredTable* table, std::string_view field) {
        if (table != nullptr && !field.empty()) {
            const auto found = std::ranges::find(table->columns, field, &formats::StoredColumn::field);
            return found != table->columns.end() ? found->name : std::string(field);
        }
        return std::string(field);
    }

    static std::string with_column_names(std::string_view text, const StoredTable* table) {
        std::string named;
        for (;;) {
            const std::size_t open = text.find('`');
            const std::size_t close = open != std::string_view::npos ? text.find('`', open + 1) : open;
            if (close == std::string_view::npos) {
                return named.append(text);
            }
            named.append(text.substr(0, open))
                .append(column_name(table, text.substr(open + 1, close - open - 1)));
            text.remove_prefix(close + 1);
        }
    }

    const Edition& edition_;
    std::vector<formats::RowOrigin> origins_;
    std::map<RowId, Row> by_row_;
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
    Translator translator(edition);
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
