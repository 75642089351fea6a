#pragma once

#include <riposte/catalog.hpp>

#include <span>
#include <string>

namespace riposte::cli {

/// How warnings name the bullets that `roots` can lead to, and their attacks.
[[nodiscard]] std::vector<std::string> chain_places(const Catalog& catalog, std::vector<DefId> roots,
                                                    DefId pattern = no_def);

/// Prints the warnings about the rows at `places` and those about files. The rest are only counted,
/// in a note that ends with `where_else`.
void warn_about(std::span<const std::string> places, std::span<const Problem> warnings,
                std::string_view where_else = "which `fire --all` lists");

} // namespace riposte::cli
