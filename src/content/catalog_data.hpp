#pragma once

#include "content/compiled.hpp"
#include "content/names.hpp"

#include <map>
#include <mutex>
#include <unordered_map>

namespace riposte {

/// Finds rows by name. A table is indexed when it is first searched, from whichever thread.
class NameIndex {
public:
    template <class Def> const Def* find(const std::vector<Def>& rows, std::string_view name) {
        const std::scoped_lock lock(mutex_);
        const auto [table, is_new] = tables_.try_emplace(&rows);
        for (std::size_t i = 0; is_new && i < rows.size(); ++i) {
            table->second.emplace(fold_name(rows[i].name), i);
        }
        const auto found = table->second.find(fold_name(name));
        return found != table->second.end() && !found->first.empty() ? &rows[found->second] : nullptr;
    }

private:
    std::mutex mutex_;
    std::map<const void*, std::unordered_map<std::string, std::size_t>> tables_;
};

struct Catalog::Data {
    Content content;
    Compiled compiled;
    std::vector<Problem> warnings;
    // Only snapshots need the hash, so a program that just fires does not pay for it.
    mutable std::once_flag hashed;
    mutable std::uint64_t hash = 0;
    mutable NameIndex names;
};

} // namespace riposte
