#pragma once

namespace riposte::cli {

/// Prints every field of every table as Markdown. This is docs/fields.md.
void print_reference();

} // namespace riposte::cli
