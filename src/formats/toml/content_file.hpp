#pragma once

#include "formats/souls/columns.hpp"

#include <riposte/content.hpp>

#include <tuple>

namespace riposte::formats {

/// One row of a TOML file: only the fields that it gives.
template <class Def> struct Patch {
    struct Value {
        const Field<Def>* field;
        FieldValue value;
    };
    /// Under a game's name. Its meaning waits for the rules and the other files.
    struct GameValue {
        const souls::Column<Def>* column;
        double value;
        std::size_t line;
    };

    std::string_view table;
    std::size_t line = 0;
    DefId id = no_def;
    std::string name;
    std::vector<Value> values;
    std::vector<GameValue> game_values; ///< In the order of the columns.
};

struct ContentFile {
    template <class Def> using Patches = std::vector<Patch<Def>>;

    std::string name;
    std::tuple<Patches<BulletDef>, Patches<AttackDef>, Patches<ActionDef>, Patches<Rules>> patches;
    std::vector<std::string_view> tables; ///< Those that it has rows for, "rules" among them.

    template <class Def> [[nodiscard]] const Patches<Def>& patches_of() const {
        return std::get<Patches<Def>>(patches);
    }
};

/// Checks every key, type and range. The place of a problem is its line, as ":3".
Result<ContentFile> read_content_file(std::string_view text);

} // namespace riposte::formats
