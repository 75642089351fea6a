#pragma once

// The way back from definitions to a game's rows.

#include "formats/patch.hpp"
#include "formats/souls/columns.hpp"

namespace riposte::formats::souls {

/// Reads and writes the rows of one game's table by our fields.
class RowCodec {
public:
    RowCodec() = default;
    RowCodec(const RowCodec&) = delete;
    RowCodec& operator=(const RowCodec&) = delete;
    virtual ~RowCodec() = default;

    /// Null without a game, or if no column of the table is one of our fields.
    static std::unique_ptr<RowCodec> of(const KnownTable& table, Games game, Context context);

    /// The fields that the row alone decides.
    [[nodiscard]] virtual std::vector<Patch::Value> read(std::string_view row) const = 0;
    /// Changes only the columns whose meaning changes, and as many as it can. The problem is the first value
    /// that the row cannot hold, with the place ", field". References must be ids.
    [[nodiscard]] virtual Result<> write(std::span<const Patch::Value> values, std::string& row) const = 0;
    /// Writes a value that TOML gives under a game's name.
    [[nodiscard]] virtual Result<> write(const Patch::GameValue& value, std::string& row) const = 0;
    /// Makes the row mean what a new definition does.
    virtual void reset(std::string& row) const = 0;
    /// Whether `read` tells what the slot holds.
    [[nodiscard]] virtual bool covers(const Slot& slot) const = 0;
};

} // namespace riposte::formats::souls
