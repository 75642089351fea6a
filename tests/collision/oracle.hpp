#pragma once

#include "support/triangles.hpp"

#include <riposte/sweep.hpp>

#include <gtest/gtest.h>

#include <map>

namespace riposte::test {

struct OracleBody {
    BodyDef def; ///< Its pose is the one at the end of the tick.
    Pose start;
};

struct Question {
    Sweep sweep;
    BodyFilter filter;
    float growth = 0.0F;      ///< The radius may be this much larger.
    bool knows_depth = false; ///< Hit events carry no depth.
};

/// Judges contacts by brute force in double precision. It shares no method with the runtime: it knows only
/// the nearest point of each primitive, and creeps along the sweep.
struct Oracle {
    std::map<MeshId, Triangles> meshes;
    std::map<BodyId, OracleBody> bodies;

    /// Whether `contact`, be it a hit or a miss, is an answer that the contact rule allows.
    [[nodiscard]] testing::AssertionResult allows(const Question& question, const Contact& contact) const;
};

} // namespace riposte::test
