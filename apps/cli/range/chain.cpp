#include "range/chain.hpp"

#include <map>
#include <tuple>

namespace riposte::cli {
namespace {

/// The branch that takes `flight`, whose parent is in branch `parent`.
std::size_t place(const Flight& flight, std::optional<std::size_t> parent, std::vector<Branch>& branches) {
    for (std::optional<std::size_t> above = parent; above; above = branches[*above].parent) {
        if (branches[*above].kind == flight.kind) {
            branches[*above].loops = true;
            return *above;
        }
    }
    if (parent) {
        branches[*parent].children.push_back(branches.size());
    }
    branches.push_back({.kind = flight.kind, .incoming = flight.incoming, .parent = parent});
    return branches.size() - 1;
}

} // namespace

std::vector<Branch> fold_chain(const Run& run) {
    std::vector<Branch> branches;
    std::vector<std::size_t> branch_of_flight;
    std::map<std::tuple<std::optional<std::size_t>, DefId, bool>, std::size_t> placed;
    for (const Flight& flight : run.flights) {
        const auto parent = flight.parent ? std::optional(branch_of_flight[*flight.parent]) : std::nullopt;
        const auto [entry, is_new] = placed.try_emplace({parent, flight.kind, flight.incoming});
        if (is_new) {
            entry->second = place(flight, parent, branches);
        }
        branches[entry->second].flights.push_back(branch_of_flight.size());
        branch_of_flight.push_back(entry->second);
    }
    return branches;
}

} // namespace riposte::cli
