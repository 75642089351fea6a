#pragma once

// The value of one field.

#include "formats/patch.hpp"
#include "formats/toml/entries.hpp"

#include <functional>

namespace riposte::formats {

/// What holds for a whole file.
struct Reading {
    double frame_rate = 0.0;
    std::vector<Problem>* mistakes = nullptr;

    /// Lets a refusal end the reading, unless mistakes are listed. `part` then ends its place.
    void attempt(const std::function<void()>& read, const std::function<std::string()>& part = {}) const;
};

/// Reads and checks an entry that is a field of `type`. It notes in `patch` the lines of the value's parts.
Patch::Value read_value(const Entry& entry, const RecordType& type, Reading reading, Patch& patch);

} // namespace riposte::formats
