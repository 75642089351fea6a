#pragma once

#include <riposte/fields.hpp>

namespace riposte::formats {

/// One row of a TOML file: only the fields that it gives.
struct Patch {
    struct Value {
        std::size_t index; ///< Into `fields<Def>()`.
        const FieldInfo* field;
        FieldValue plain; ///< Unless there are `records`.
        /// Of a list of records, what each gives. With all its defaults a record can take a thousand times
        /// the room of its text.
        std::vector<std::vector<Value>> records;

        [[nodiscard]] FieldValue value() const;
    };
    /// Under a game's name. Its meaning waits for the rules and the other files.
    struct GameValue {
        std::size_t index; ///< Into `souls::aliases<Def>(table)`.
        std::string_view column;
        double value;
        std::size_t line;
    };

    std::string_view table;
    std::size_t line = 0;
    DefId id = no_def;
    std::string name;
    std::vector<Value> values;
    std::vector<GameValue> game_values; ///< In the order of the columns.
    /// Of each key and each record, by paths such as "windows[2]".
    std::vector<std::pair<std::string, std::size_t>> lines;
};

template <class Def> void set_values(const Patch& patch, Def& def) {
    for (const Patch::Value& given : patch.values) {
        fields<Def>()[given.index].set(def, given.value());
    }
}

} // namespace riposte::formats
