#pragma once

// Definitions as Godot Resources. Their properties are made from the field tables.

#include "content/watch.hpp"

#include <riposte/content.hpp>
#include <riposte/fields.hpp>

namespace riposte::godot {

/// Gives the row that a Resource in a slot stands for. It is shown the items of lists too.
using Link = std::function<Ref(const Variant& resource)>;

/// Where a row goes in its table.
struct Seat {
    std::string name;
    DefId id = no_def;                   ///< That of the file's row with this name, if it has one.
    std::optional<std::size_t> replaces; ///< That row.
};

/// A row's values, and the way to put them into their table.
struct Draft {
    Record record;
    std::function<void(Content& content, const Seat& seat, const Record& record)> add;
};

/// A Resource that is a row of a table, or an item of a row's list.
class Definition : public Watched {
public:
    /// Empty for an item.
    [[nodiscard]] virtual std::string_view table() const = 0;
    [[nodiscard]] virtual Draft draft(const Link& link) const = 0;
    [[nodiscard]] const std::string& name() const { return name_; }

protected:
    template <class T> static void declare(Class<T>& type, bool is_row);
    void touch();
    void check_format() const;

private:
    std::string name_;
    std::int32_t format_ = 0; ///< Zero until something is set, since Godot stores no value that is a default.
};

/// A bullet's pictures, and what only Godot can draw.
class Sheet : public Definition {
public:
    static void declare();
    [[nodiscard]] std::string_view table() const override { return "sprite_sheet"; }
    [[nodiscard]] Draft draft(const Link& link) const override;

    Variant texture;
    std::int32_t columns = 1;
    std::int32_t rows = 1;
    std::vector<std::int32_t> lengths;
    Variant material;
    Variant mesh;
    Variant scene;
    std::int32_t z_index = 0;
};

/// The class of a table's Resources, or nothing if it has none.
[[nodiscard]] std::string class_of(std::string_view table);

void declare_resources();

} // namespace riposte::godot
