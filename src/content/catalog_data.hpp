#pragma once

#include "content/amendments.hpp"
#include "content/lookup.hpp"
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

/// A value that is made on first use, from whichever thread.
template <class Value> class Lazy {
public:
    template <class Make> const Value& get(Make make) const {
        std::call_once(made_, [&] { value_ = std::make_unique<Value>(make()); });
        return *value_;
    }

private:
    mutable std::once_flag made_;
    mutable std::unique_ptr<Value> value_;
};

/// The references to a row of an amendable table.
struct Uses {
    std::int64_t count = 0;
    bool are_by_other_tables = false;
};

/// What a whole bake made.
struct Baked {
    Content content;
    Catalog::Compiled compiled;
    std::vector<Problem> warnings;
    Lazy<std::uint64_t> hash; ///< Only snapshots need it, so a program that just fires does not pay for it.
    Lazy<std::unordered_map<std::uint64_t, Uses>> uses;
    mutable NameIndex names;
};

struct Catalog::Data {
    std::shared_ptr<const Baked> baked;
    std::optional<Amendments> amendments;
    Lazy<Content> amended_content;

    explicit Data(std::shared_ptr<const Baked> whole) : baked(std::move(whole)) {}

    /// Null if the whole bake's answer stands.
    [[nodiscard]] const std::shared_ptr<const AmendedRow>* amended(RowAddress row) const {
        return amendments ? amendments->rows.find(packed(row)) : nullptr;
    }

    /// `rows` is that table of the whole bake.
    template <class Def>
    [[nodiscard]] const Def* row(std::string_view table, const std::vector<Def>& rows, DefId id) const {
        if constexpr (std::is_constructible_v<decltype(AmendedRow::def), std::in_place_type_t<Def>>) {
            if (const auto* found = amended({table, id})) {
                return std::get_if<Def>(*found ? &(*found)->def : nullptr);
            }
        }
        return find_by_id(rows, id);
    }

    /// The first by id. An amended row has the name of the baked one that it replaces, or that name's id.
    template <class Def>
    [[nodiscard]] const Def* named(std::string_view table, const std::vector<Def>& rows,
                                   std::string_view name) const {
        const Def* first = baked->names.find(rows, name);
        if (!amendments || fold_name(name).empty()) {
            return first;
        }
        const auto ids = std::minmax({id_from_name(name), first != nullptr ? first->id : no_def});
        for (const DefId id : {ids.first, ids.second}) {
            if (const Def* found = row(table, rows, id); found != nullptr && same_name(found->name, name)) {
                return found;
            }
        }
        return nullptr;
    }
};

} // namespace riposte
