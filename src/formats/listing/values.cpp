// What the value of one of our fields holds.

#include "content/names.hpp"

#include <riposte/formats/listing.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace riposte::formats {
namespace {

/// Adds a field as a cell, or a list of records as a cell for each field of each record.
struct AddCells {
    const FieldInfo& field;
    std::string name;
    std::vector<Cell>& cells;

    void add(const FieldValue& value) const {
        std::visit([&](const auto& typed) { add_typed(typed); }, value);
    }

private:
    using List = std::vector<Scalar>;

    template <class T> static Scalar scalar(const T& value) { return value; }
    static Scalar scalar(std::int32_t value) { return std::int64_t{value}; }
    static Scalar scalar(const Ref& value) { return value.name.empty() ? scalar(value.id) : value.name; }

    template <class T> static void append(const T& value, List& list) { list.push_back(scalar(value)); }
    static void append(const Vec3& v, List& list) { list.insert(list.end(), {v.x, v.y, v.z}); }
    static void append(const Quat& q, List& list) { list.insert(list.end(), {q.x, q.y, q.z, q.w}); }

    template <class T> void add_typed(const T& value) const { cells.push_back({name, scalar(value)}); }
    void add_typed(Choice value) const { add_typed(std::string(field.choices[value.index])); }
    void add_typed(const Vec3& value) const { add_typed(std::vector{value}); }
    void add_typed(const Quat& value) const { add_typed(std::vector{value}); }
    template <class T> void add_typed(const std::vector<T>& values) const {
        List list;
        for (const T& value : values) {
            append(value, list);
        }
        cells.push_back({name, std::move(list)});
    }
    void add_typed(const std::vector<Record>& records) const {
        const RecordType& type = field.record();
        if (records.empty()) {
            cells.push_back({name, List{}});
        }
        for (std::size_t item = 0; item < records.size(); ++item) {
            for (std::size_t i = 0; i < type.fields.size(); ++i) {
                if (i == 0 || records[item].values[i] != type.usual.values[i]) {
                    AddCells{type.fields[i],
                             fmt::format("{}.{}", item_place(name, item), type.fields[i].name), cells}
                        .add(records[item].values[i]);
                }
            }
        }
    }
};

} // namespace

std::vector<Cell> cells_of(const FieldInfo& field, const FieldValue& value) {
    std::vector<Cell> cells;
    AddCells{field, std::string(field.name), cells}.add(value);
    return cells;
}

std::string_view referred_table(const FieldInfo& field) {
    return field.refers_to == "effect" ? "status" : field.refers_to;
}

void for_each_ref(const FieldInfo& field, const FieldValue& value,
                  const std::function<void(std::string_view, const Ref&)>& visit) {
    const std::string_view table = referred_table(field);
    if (const auto* one = std::get_if<Ref>(&value)) {
        visit(table, *one);
    } else if (const auto* refs = std::get_if<std::vector<Ref>>(&value)) {
        std::ranges::for_each(*refs, [&](const Ref& ref) { visit(table, ref); });
    } else if (const auto* records = std::get_if<std::vector<Record>>(&value)) {
        for (const Record& record : *records) {
            for (std::size_t i = 0; i < record.values.size(); ++i) {
                for_each_ref(field.record().fields[i], record.values[i], visit);
            }
        }
    }
}

} // namespace riposte::formats
