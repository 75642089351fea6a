#pragma once

#include <riposte/content.hpp>

#include <string>

namespace riposte::formats {

/// A content file that turns `base` into `edited` when it is read after the files of `base`. It holds the new
/// rows, and of the others only the fields that differ.
///
/// Rows are paired by id, so give a row that has none `id_from_name` of its old name before renaming it.
/// What TOML cannot say is an error that names the row: a row or a name taken away, a value out of range, and
/// a change to the second of two rows with one id. The images of a sprite sheet are not written.
[[nodiscard]] Result<std::string> write_toml(const Content& edited, const Content& base = {});

} // namespace riposte::formats
