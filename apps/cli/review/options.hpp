#pragma once

// What the commands `check` and `diff` have in common.

#include "command.hpp"
#include "output/json.hpp"
#include "review/edition.hpp"

namespace riposte::cli::review {

struct LayeringFlags {
    bool over = false;
    bool alone = false;

    void declare(Command& command, std::string_view mod, std::string_view original) {
        command.flag("--over", over, fmt::format("{} holds only changes: lay it over {}", mod, original));
        command.flag("--alone", alone, fmt::format("{} is whole: never lay it over {}", mod, original));
        command.excludes("--over", "--alone");
    }
    [[nodiscard]] Layering chosen() const {
        if (over) {
            return Layering::over;
        }
        return alone ? Layering::alone : Layering::automatic;
    }
};

/// Sets "table", "row" and "name".
inline void add_row(Json& json, const RowName& row) {
    json["table"] = row.table;
    json["row"] = row.id ? Json(*row.id) : Json();
    json["name"] = row.name;
}

} // namespace riposte::cli::review
