#pragma once

#include <string>
#include <string_view>

namespace riposte {

/// The form in which names are compared: lower case, without spaces, hyphens and underscores.
[[nodiscard]] std::string fold_name(std::string_view name);

/// How messages write a number, and name an item of a list: "windows[2]".
[[nodiscard]] std::string number_text(double value);
[[nodiscard]] std::string item_place(std::string_view list, std::size_t index);

} // namespace riposte
