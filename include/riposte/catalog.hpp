#pragma once

#include <riposte/content.hpp>

#include <algorithm>
#include <memory>
#include <span>
#include <string_view>

namespace riposte {

struct Inspection;

/// Checked, immutable content. Copies share their data, so any number of worlds and threads can use one.
class Catalog {
public:
    /// Every table is sorted by id. Each `Ref` holds an id, or `no_def` where its row is missing.
    [[nodiscard]] const Content& content() const;
    [[nodiscard]] const Rules& rules() const { return content().rules; }

    /// Missing rows, repeated ids and cycles: faults that shipped games have too.
    [[nodiscard]] std::span<const Problem> warnings() const;

    /// Null if there is no such row.
    [[nodiscard]] const BulletDef* bullet(DefId id) const;
    [[nodiscard]] const AttackDef* attack(DefId id, Side side) const;

    /// For the tables from `Content::statuses` on, as in `row<WeaponDef>(id)`.
    template <class Def> [[nodiscard]] const Def* row(DefId id) const {
        const std::vector<Def>& rows = *table<Def>().second;
        const auto found = std::ranges::lower_bound(rows, id, {}, &Def::id);
        return found != rows.end() && found->id == id ? &*found : nullptr;
    }

    /// Look up an id in digits or a name. The error suggests the nearest names.
    [[nodiscard]] Result<DefId> find_bullet(std::string_view id_or_name) const;
    [[nodiscard]] Result<ActionDef> find_spell(std::string_view id_or_name) const;
    [[nodiscard]] Result<ActionDef> find_item(std::string_view id_or_name) const;
    [[nodiscard]] Result<ActionDef> find_behavior(std::string_view id_or_name) const;
    template <class Def> [[nodiscard]] Result<const Def*> find(std::string_view id_or_name) const {
        return find_id(table<Def>().first, id_or_name).map([this](DefId id) { return row<Def>(id); });
    }

    /// A digest of everything that can affect play.
    [[nodiscard]] std::uint64_t hash() const;

    /// What baking made of equations, paths and outlines. Only the runtime can read it.
    struct Compiled;
    [[nodiscard]] const Compiled& compiled() const;

private:
    struct Data;
    explicit Catalog(std::shared_ptr<const Data> data);
    friend Result<Catalog> bake(Content content);
    friend Inspection inspect(Content content);

    [[nodiscard]] Result<DefId> find_id(std::string_view table, std::string_view id_or_name) const;
    template <class Def> [[nodiscard]] auto table() const {
        std::pair<std::string_view, const std::vector<Def>*> found;
        for_each_table(content(), [&]<class Row>(std::string_view name, const std::vector<Row>& rows) {
            if constexpr (std::is_same_v<Row, Def>) {
                found = {name, &rows};
            }
        });
        return found;
    }

    std::shared_ptr<const Data> data_;
};

/// Checks every field and resolves references. Of rows with one id, the first counts.
/// A name that no row has is an error; an id that no row has is a warning.
[[nodiscard]] Result<Catalog> bake(Content content);

struct Inspection {
    Content content; ///< Sorted and resolved as a catalog's is, with defaults in place of invalid values.
    std::vector<Problem> errors;
    std::vector<Problem> warnings;
};

/// Checks as `bake` does, but goes on after an error, for tools that list them all.
[[nodiscard]] Inspection inspect(Content content);

} // namespace riposte
