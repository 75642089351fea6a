#pragma once

#include "content/resources.hpp"

#include <riposte/catalog.hpp>

#include <map>
#include <unordered_map>
#include <unordered_set>

namespace riposte::godot {

/// A world's catalog: the built-in pack, then its source files, then every Resource that it has been given.
class Library {
public:
    /// They are read at the next use. If that fails it prints why, and the last content stays.
    void set_sources(std::vector<std::string> paths, bool with_builtin);
    /// Adds the Resources that an array holds at the next use, with all that they refer to.
    void require(const Variant& list) { required_ = list; }
    /// The same, but a faulty one is left out in silence: `id_of` will say what is wrong with it.
    void offer(const Variant& resource) { offered_.push_back(resource); }
    /// Of a Resource, which is added if it is new, or of a name or an id. Refuses anything else.
    /// `table` must be a literal.
    [[nodiscard]] DefId id_of(std::string_view table, const Variant& what);
    /// Lets go of the Resources that nothing else holds. No bullet may be using them.
    void drop_unused();

    /// Bakes again if anything has changed. If that fails it prints why, and the last catalog stays.
    [[nodiscard]] const Catalog& catalog();
    /// Grows with each bake.
    [[nodiscard]] std::uint32_t generation() const { return generation_; }
    /// Nil for a row of a file.
    [[nodiscard]] Variant resource_of(std::string_view table, DefId id) const;

private:
    struct Row {
        Variant resource;
        std::string_view table;
        std::string given_name;
        std::string name; ///< Unique in its table.
        Draft draft;
        DefId id = no_def;
    };
    using Rows = std::unordered_map<Object, Row>;
    struct RowName {
        std::string_view table;
        std::string name;

        bool operator==(const RowName& other) const {
            return table == other.table && same_name(name, other.name);
        }
        struct Hash {
            std::size_t operator()(const RowName& row) const { return id_from_name(row.name); }
        };
    };
    using Names = std::unordered_set<RowName, RowName::Hash>;
    /// The Resources that the roots lead to.
    struct Collection {
        Rows rows;
        std::vector<Row*> order;
        Names names;
    };

    void set_base(Content content);
    void add_roots(std::span<const Variant> resources);
    void add(std::span<const Variant> resources);
    void add_offered();

    [[nodiscard]] bool has_changed_since(std::uint64_t revision) const;
    void rebuild();
    const Row& collect(const Variant& resource, Collection& all);
    [[nodiscard]] std::string name_for(const Variant& resource, Names& taken);

    std::vector<std::string> paths_;
    bool with_builtin_ = true;
    bool sources_are_stale_ = true;
    Content base_;
    std::unordered_map<RowName, std::size_t, RowName::Hash> base_rows_;
    std::optional<Catalog> catalog_;
    std::vector<Variant> roots_;
    Variant required_;
    Variant last_required_; ///< A copy of what it held when it was last read.
    std::vector<Variant> offered_;
    Rows rows_;
    std::map<std::pair<std::string_view, DefId>, const Row*> by_id_;
    std::map<std::pair<std::string_view, std::string>, DefId> by_name_;
    std::string last_fault_;     ///< So that it is printed only once.
    std::uint64_t revision_ = 0; ///< That it last looked at. Zero when its roots or sources have changed.
    std::uint32_t generation_ = 0;
    std::uint32_t unnamed_ = 0;
    bool base_is_baked_ = false;
};

} // namespace riposte::godot
