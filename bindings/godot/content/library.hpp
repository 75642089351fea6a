#pragma once

#include "content/resources.hpp"

#include <riposte/catalog.hpp>

#include <deque>
#include <map>
#include <set>
#include <unordered_map>

namespace riposte::godot {

/// A world's catalog: the built-in pack, then its source files, then every Resource that it has been given.
/// A Resource that comes, changes or goes amends the catalog, and so costs only itself.
class Library {
public:
    /// They are read at the next use. If that fails it prints why, and the last content stays.
    void set_sources(std::vector<std::string> paths, bool with_builtin);
    /// Adds the Resources that an array holds at the next use, with all that they refer to.
    void require(const Variant& list);
    /// The same, but a faulty one is left out in silence: `id_of` will say what is wrong with it.
    void offer(const Variant& resource) { offered_.push_back(resource); }
    /// A script has been given the required array. It may do that for each shot, so the next use looks only
    /// for what was appended.
    void lend_required() { is_lent_ = may_be_longer_ = true; }
    /// If it was lent, the next use looks through all of it, and this returns true.
    bool recall_required();
    /// Of a Resource, which is added if it is new, or of a name or an id. Refuses anything else.
    /// `table` must be a literal.
    [[nodiscard]] DefId id_of(std::string_view table, const Variant& what);
    /// Lets go of Resources that nothing else holds and no name leads to, unless they are in use. Each call
    /// looks at a few, and at more when many have come.
    void drop_unused(const std::function<std::vector<RowAddress>()>& rows_in_use);

    /// Takes in what has changed. If that fails it prints why, and the last catalog stays.
    [[nodiscard]] const Catalog& catalog();
    /// Grows with each change of the catalog.
    [[nodiscard]] std::uint32_t generation() const { return generation_; }
    /// Grows with each change of its `base`.
    [[nodiscard]] std::uint32_t bakes() const { return bakes_; }
    /// Nil for a row of a file.
    [[nodiscard]] Variant resource_of(std::string_view table, DefId id) const;

private:
    struct Row {
        std::list<Watch> watches;   ///< On its Resource, and then on the items of that.
        std::vector<Variant> links; ///< Keeps the rows that it refers to.
        std::string_view table;
        std::string given_name;
        Seat seat; ///< Its name is unique in its table.
        Draft draft;

        [[nodiscard]] const Variant& resource() const { return watches.front().resource(); }
        [[nodiscard]] RowAddress address() const;
    };
    using Rows = std::unordered_map<Object, Row>;
    /// New drafts, which count only once they have been baked.
    struct Batch {
        Rows rows;
        std::vector<Row*> order;
        std::set<RowAddress> names;
    };

    [[nodiscard]] DefId find_or_add(std::string_view table, const Variant& what);
    void set_base(Content content);
    void wait_for(const Variant& resource);
    void take_changes();
    [[nodiscard]] bool take_required();
    void add_offered();
    /// Together with those that wait.
    void add(std::span<const Variant> resources);
    const Row& collect(const Variant& resource, Batch& batch);
    [[nodiscard]] Seat seat_for(const Variant& resource, Batch& batch);
    [[nodiscard]] std::optional<Catalog> baked_with(const Batch& batch, bool is_whole) const;
    void keep(Batch& batch);
    void unlist(const Row& row);
    void take(Catalog catalog);

    std::vector<std::string> paths_;
    bool with_builtin_ = true;
    bool sources_are_stale_ = true;
    Content base_;
    std::map<RowAddress, Seat> base_seats_; ///< By the id that the name makes.
    bool base_is_baked_ = false;

    Variant required_ = Variant::make(type::array);
    std::size_t required_read_ = 0; ///< How many of its items.
    bool may_be_longer_ = false;
    bool is_lent_ = false;
    std::vector<Variant> offered_;
    Edits edits_;
    std::vector<Variant> waiting_; ///< Required or edited, and not yet baked.
    std::set<Object> are_waiting_;
    Batch refused_;          ///< The last try at those, whose watches tell when to try again.
    std::string last_fault_; ///< So that it is printed only once.

    Rows rows_;
    std::map<RowAddress, const Row*> by_id_;
    std::set<RowAddress> names_; ///< Of the rows, as the ids that they make.
    std::map<std::pair<std::string_view, std::string>, DefId> by_name_;
    std::deque<Object> round_; ///< The rows, in the order in which `drop_unused` comes to them.
    std::size_t newcomers_ = 0;
    std::uint32_t unnamed_ = 0;

    std::optional<Catalog> catalog_;
    std::uint32_t generation_ = 0;
    std::uint32_t bakes_ = 0;
};

} // namespace riposte::godot
