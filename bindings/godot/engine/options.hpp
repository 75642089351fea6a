#pragma once

#include "engine/variant.hpp"

#include <riposte/content.hpp>

#include <fmt/format.h>

#include <functional>
#include <optional>

namespace riposte::godot {

/// A Dictionary of optional arguments. It refuses a key that it does not know.
class Options {
public:
    /// `known` are literals.
    Options(const Variant& given, std::initializer_list<std::string_view> known) {
        if (given.type() != type::dictionary) {
            refuse("it needs Dictionary, not " + given.kind());
        }
        for (const Variant& key : given.size() == 0 ? std::vector<Variant>() : given.call("keys"_n).items()) {
            const auto name = key.as<std::string>();
            const auto* found = std::ranges::find(known, name);
            if (found == known.end()) {
                const std::string nearest = suggest(name, known);
                refuse("there is no key '" + name + "'",
                       nearest.empty() ? fmt::format("use {}", fmt::join(known, ", ")) : nearest);
            }
            entries_.push_back({*found, given[key]});
        }
    }

    /// Sets `value` to what `convert` makes of the key's entry, if there is one.
    template <class T, class Convert> void read(std::string_view key, T& value, Convert convert) const {
        try {
            for (const Entry& entry : entries_) {
                if (entry.key == key) {
                    value = convert(entry.value);
                }
            }
        } catch (const std::runtime_error& error) {
            refuse(std::string(key) + ": " + error.what());
        }
    }
    template <class T> void read(std::string_view key, T& value) const {
        read(key, value, std::mem_fn(&Variant::as<T>));
    }
    template <class T> void read(std::string_view key, std::optional<T>& value) const {
        read(key, value, std::mem_fn(&Variant::as<T>));
    }
    [[nodiscard]] Variant operator[](std::string_view key) const {
        Variant value;
        read(key, value);
        return value;
    }

private:
    struct Entry {
        std::string_view key;
        Variant value;
    };

    std::vector<Entry> entries_;
};

} // namespace riposte::godot
