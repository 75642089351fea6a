#pragma once

#include "range/range.hpp"

namespace riposte::cli {

/// All bullets of one kind that came about in the same way.
struct Branch {
    DefId kind = no_def;
    bool incoming = false;
    bool loops = false; ///< One of its descendants launched this kind again. Those bullets count here.
    std::optional<std::size_t> parent;
    std::vector<std::size_t> children;
    std::vector<std::size_t> flights; ///< Indices into `Run::flights`.
};

/// Folds a run's bullets into a tree of branches, parents first.
[[nodiscard]] std::vector<Branch> fold_chain(const Run& run);

} // namespace riposte::cli
