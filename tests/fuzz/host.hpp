#pragma once

// A careless host. Its bytes choose extreme values for fields of the content, and then calls of the library
// with extreme arguments. Each is refused, or leaves everything finite.

#include <riposte/result.hpp>

#include <string>
#include <vector>

namespace riposte::fuzz {

Result<> misuse(std::string_view bytes);

/// Random bytes for `misuse`.
std::string careless_script(unsigned seed);

} // namespace riposte::fuzz
