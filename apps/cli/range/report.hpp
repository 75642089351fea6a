#pragma once

// Runs as text and as JSON, on standard output.

#include "range/range.hpp"

#include <span>
#include <string>

namespace riposte::cli {

/// A run with what it takes to tell of it.
struct Report {
    std::string title; ///< What was fired, in printable text.
    const Range& range;
    Order order;
    Run run;
};

void print_run(const Report& report);
void print_run_json(const Report& report);

/// `rows` has one entry for each bullet of the catalog.
void print_rows(const Catalog& catalog, std::span<const Totals> rows);
void print_rows_json(const Catalog& catalog, std::span<const Totals> rows);

[[nodiscard]] inline Totals sum(std::span<const Totals> rows) {
    Totals all;
    for (const Totals& row : rows) {
        all += row;
    }
    return all;
}

} // namespace riposte::cli
