#pragma once

// Keeps a name from being taken for anything but text.

#include <string>
#include <string_view>

namespace riposte::formats::csv {

/// A cell that neither Smithbox, which knows no quotes, nor a spreadsheet splits, computes or reformats.
std::string guarded(std::string_view text);
std::string unguarded(std::string_view cell);

/// Whether `cell` is what a tool or a spreadsheet makes of `name`, and so no new name.
bool is_worn_form(std::string_view cell, std::string_view name);

} // namespace riposte::formats::csv
