#pragma once

#include <riposte/fields.hpp>

namespace riposte::formats {

/// The first line of every content file.
inline constexpr std::string_view toml_heading = "format = 1\n";

std::string toml_string(std::string_view text);

/// As the reader takes it back to the bit.
std::string toml_number(float value);

/// "flight.speed = 18" and a line end.
std::string toml_line(const FieldInfo& field, const FieldValue& value);

/// What `read_record_file` reads: the fields that differ from their defaults.
std::string write_record_file(const RecordType& type, const Record& record);

} // namespace riposte::formats
