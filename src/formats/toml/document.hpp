#pragma once

// Text to a tree of toml++, whose nodes know their lines.

#include <riposte/result.hpp>

#include <toml++/toml.h>

namespace riposte::formats {

/// Ends the reading of a file, as toml++ does with its own errors.
struct Refusal {
    Problem problem;
};

std::size_t line_of(const toml::node& node);

[[noreturn]] void refuse(const toml::node& node, std::string cause, std::string fix);

/// Throws a `Refusal`. `most_searches` sets the size of the pieces in which it is parsed.
toml::table parse_document(std::string_view text, std::size_t most_searches = 500);

} // namespace riposte::formats
