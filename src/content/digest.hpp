#pragma once

// The hash of content is a sum over its rows, so that an amendment need not read the others.

#include "base/hash.hpp"

#include <riposte/fields.hpp>

#include <bit>

namespace riposte {

/// Field values as 32-bit words, without the names that do not affect play.
struct Words {
    std::vector<std::int32_t> words;

    void operator()(std::int32_t value) { words.push_back(value); }
    void operator()(bool value) { words.push_back(value ? 1 : 0); }
    void operator()(float value) { words.push_back(std::bit_cast<std::int32_t>(value)); }
    void operator()(Choice value) { words.push_back(value.index); }
    void operator()(const Ref& value) { words.push_back(value.id); }
    void operator()(const std::string& name) { words.push_back(id_from_name(name)); }
    void operator()(Vec3 v) { add_floats({v.x, v.y, v.z}); }
    void operator()(Quat q) { add_floats({q.x, q.y, q.z, q.w}); }
    void operator()(const Record& record) {
        for (const FieldValue& value : record.values) {
            std::visit(*this, value);
        }
    }
    void add_floats(std::initializer_list<float> values) {
        for (const float value : values) {
            (*this)(value);
        }
    }
    template <class T> void operator()(const std::vector<T>& list) {
        words.push_back(static_cast<std::int32_t>(list.size()));
        for (const T& item : list) {
            (*this)(item);
        }
    }
    template <class Def> void add_fields(const Def& def) {
        for (const Field<Def>& field : fields<Def>()) {
            if (field.name.starts_with("equation.")) { // No name: its minus signs count.
                const auto text = std::get<std::string>(field.get(def));
                (*this)(std::vector<std::int32_t>(text.begin(), text.end()));
            } else if (!field.name.starts_with("particles.") && !field.name.starts_with("look.")) {
                std::visit(*this, field.get(def));
            }
        }
    }
};

template <class Def> [[nodiscard]] std::uint64_t digest_of(std::string_view table, const Def& row) {
    Words all;
    if constexpr (!std::is_same_v<Def, Rules>) {
        all(row.id);
    }
    all.add_fields(row);
    return hash_bytes(std::as_bytes(std::span(all.words)), hash_bytes(std::as_bytes(std::span(table))));
}

[[nodiscard]] inline std::uint64_t digest_of(const Content& content) {
    std::uint64_t sum = digest_of("rules", content.rules);
    for_each_gameplay_table(content, [&](std::string_view table, const auto& rows) {
        for (const auto& row : rows) {
            sum += digest_of(table, row);
        }
    });
    return sum;
}

} // namespace riposte
