#pragma once

// One writer for each format that `convert` makes.

#include "formats/stack/patch_writer.hpp"

#include <riposte/formats/convert.hpp>

namespace riposte::formats {

/// What every writer is given.
struct ConvertJob {
    const Sources& sources;
    const Sources::State& state;
    const ConvertRequest& request;
    PatchWriter& patches;
    Conversion& result; ///< Writers add to its `changes`, and files after the first.
    std::vector<Problem>& warnings;
};

/// The first archive among the sources with every table and edit in it, in a DCX wrapper or not.
Result<std::string> write_archive(ConvertJob& job, bool is_packed);
Result<std::string> write_loose_param(ConvertJob& job, bool is_packed);
Result<std::string> write_csv(ConvertJob& job);
Result<std::string> write_toml_file(ConvertJob& job);
Result<std::string> write_halo_tag(ConvertJob& job, const halo::Group& group);

/// The table that a format of one table is to hold, with the rows of the TOML files in it.
Result<souls::Table> chosen_table(ConvertJob& job);

/// The game table that has this name, or whose rows go to the table of ours that has. Null if there is none.
const souls::Table* table_named(const Sources::State& state, std::string_view name);

/// The fields that text can give of a table, with a warning if that leaves out bytes that some row uses.
Result<std::vector<souls::Layout::Field>> written_fields(ConvertJob& job, const souls::Table& table);

/// An error unless every row of the TOML files goes to a table for which `is_written` holds.
Result<> check_targets(const ConvertJob& job,
                       const std::function<bool(const souls::KnownTable&)>& is_written);

} // namespace riposte::formats
