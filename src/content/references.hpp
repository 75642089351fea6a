#pragma once

#include "content/names.hpp"

#include <riposte/fields.hpp>

#include <algorithm>
#include <functional>
#include <span>

namespace riposte {

/// Says where a reference is, for a message.
using RefPlace = std::function<std::string()>;

inline bool has_references(const FieldInfo& field) {
    return field.record != nullptr ? std::ranges::any_of(field.record().fields, has_references)
                                   : !field.refers_to.empty();
}

/// False if the value refers to nothing.
template <class Visit>
bool visit_references(FieldValue& value, const FieldInfo& field, const RefPlace& place, Visit& visit) {
    if (auto* records = std::get_if<std::vector<Record>>(&value)) {
        const std::vector<FieldInfo>& inner = field.record().fields;
        for (std::size_t item = 0; item < records->size(); ++item) {
            for (std::size_t i = 0; i < inner.size(); ++i) {
                const auto within = [&] {
                    return item_place(place(), item) + "." + std::string(inner[i].name);
                };
                visit_references((*records)[item].values[i], inner[i], std::cref(within), visit);
            }
        }
        return true;
    }
    std::span<Ref> refs;
    if (auto* one = std::get_if<Ref>(&value)) {
        refs = {one, 1};
    } else if (auto* several = std::get_if<std::vector<Ref>>(&value)) {
        refs = *several;
    }
    bool refers = false;
    for (Ref& ref : refs) {
        if (ref) {
            visit(ref, field.refers_to, place);
            refers = true;
        }
    }
    return refers;
}

/// Calls `visit(ref, refers_to, place)` for each that is set. It can change those of rows that are not const.
template <class Row, class Visit>
void for_each_reference(std::string_view table, std::span<Row> rows, Visit visit) {
    using Def = std::remove_const_t<Row>;
    for (const Field<Def>& field : fields<Def>()) {
        for (Row& row : has_references(field) ? rows : std::span<Row>()) {
            FieldValue value = field.get(row);
            const auto place = [&] { return row_place(table, row) + ", " + std::string(field.name); };
            [[maybe_unused]] const bool refers = visit_references(value, field, std::cref(place), visit);
            if constexpr (!std::is_const_v<Row>) {
                if (refers) {
                    field.set(row, value);
                }
            }
        }
    }
}

} // namespace riposte
