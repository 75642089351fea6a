#pragma once

#include <string>
#include <string_view>

namespace riposte {

/// The form in which names are compared: lower case, without spaces, hyphens and underscores.
[[nodiscard]] std::string fold_name(std::string_view name);

} // namespace riposte
