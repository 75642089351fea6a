#pragma once

#include "content/equation.hpp"
#include "content/polyline.hpp"

#include <riposte/catalog.hpp>

#include <map>

namespace riposte {

/// A bullet's equations and path, ready for the flight kernel.
struct Course {
    Equation sideways;
    Equation upward;
    std::vector<Vec3> path; ///< At even steps along it, from its first point. Empty: it has none.
    float path_length = 0.0F;
};

struct Catalog::Compiled {
    std::map<DefId, Course> courses;    ///< Of the bullets that have an equation or a path.
    std::map<DefId, Polyline> outlines; ///< Of every pattern.

    /// Null if the bullet has none.
    [[nodiscard]] static const Course* course(const Catalog& catalog, DefId bullet);
    [[nodiscard]] static const Polyline& outline(const Catalog& catalog, DefId pattern);
};

/// Also lists the mistakes in bullets and patterns that no single field shows.
[[nodiscard]] Catalog::Compiled compile(const Content& content, std::vector<Problem>& errors);

} // namespace riposte
