#pragma once

// The content's tables, reached by name or by number where C++ would use their types.

#include "objects.hpp"

#include <riposte/fields.hpp>

#include <functional>

namespace riposte::c {

/// One row, whatever its type.
struct AnyRow {
    DefId id = no_def;
    const char* name = "";
    void* def = nullptr;
};

struct Table {
    std::string_view name;
    std::vector<FieldInfo> fields;
    Record usual; ///< The defaults, and so the types.
    std::function<std::size_t(const Content&)> size;
    std::function<AnyRow(const Content&, std::size_t index)> row;
    std::function<void(Content&, DefId id, const char* name)> add; ///< Empty for the rules.
    FieldValue (*get)(const AnyRow&, std::size_t field) = nullptr;
    void (*set)(const AnyRow&, std::size_t field, const FieldValue&) = nullptr;
};

[[nodiscard]] const std::vector<Table>& tables();

/// A row that the host named, checked.
struct OpenRow {
    RiposteContent& owner;
    const Table& table;
    AnyRow row;

    explicit OpenRow(const RiposteRow& given);
    [[nodiscard]] std::string place() const;
};

/// Refuses with "there is no field 'sped'; did you mean 'speed'?".
[[noreturn]] void refuse_name(std::string_view what, std::string_view name,
                              std::span<const std::string_view> names);

/// The index of the item with this name.
template <class Items>
std::size_t index_of(const Items& items, std::string_view what, std::string_view name) {
    const auto found = std::ranges::find(items, name, [](const auto& item) { return item.name; });
    if (found == items.end()) {
        refuse_name(what, name, list_of(items, [](const auto& item) { return std::string_view(item.name); }));
    }
    return static_cast<std::size_t>(found - items.begin());
}

} // namespace riposte::c
