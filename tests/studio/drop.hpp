#pragma once

#include <string>

namespace riposte::test {

/// Drags a file on to a window of an X display, as a file manager does. False if the window did not take it.
bool drop_file(const std::string& display, unsigned long window, const std::string& path);

} // namespace riposte::test
