#pragma once

// The checks that go beyond what reading and baking report. Each appends to `findings`.

#include "review/finding.hpp"

#include <set>

namespace riposte::cli::review {

/// Fields of bullets and patterns that contradict each other or do nothing. The content is not yet resolved,
/// so a reference to a missing row still counts as set.
void check_bullets(const Content& content, Findings& findings);

/// Windows, plans and particle systems of resolved content.
void check_timelines(const Content& content, Findings& findings);

struct FanOut {
    RowName row;
    double bullets = 0.0;
};

/// Finds the volleys that can lead to more than `most` bullets, and returns the worst of all.
FanOut check_fan_out(const Content& content, std::optional<double> most, Findings& findings);

/// The cells of the games' tables, but for the rows that TOML files change. Returns the references among
/// them.
std::vector<Link> check_stored(const Edition& edition, const std::set<RowId>& changed, Findings& findings);

} // namespace riposte::cli::review
