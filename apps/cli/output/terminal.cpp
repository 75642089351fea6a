#include "output/terminal.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#ifdef _WIN32
#include <windows.h>
#endif

namespace riposte::cli {
namespace {

#ifdef _WIN32
/// Makes the console show UTF-8 while the program runs. The shell keeps the setting, so it is put back.
const struct Utf8Console {
    UINT before = GetConsoleOutputCP();
    Utf8Console() { SetConsoleOutputCP(CP_UTF8); }
    ~Utf8Console() { SetConsoleOutputCP(before); }
} utf8_console;
#endif

/// The length in bytes of the control character or noncharacter at the start of `text`, or zero.
std::size_t unprintable_bytes(std::string_view text) {
    const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(text[i]); };
    if (byte(0) < 0x20 || byte(0) == 0x7F) {
        return 1;
    }
    if (text.size() > 1 && byte(0) == 0xC2 && byte(1) < 0xA0) {
        return 2;
    }
    return text.starts_with("\uFFFE") || text.starts_with("\uFFFF") ? 3 : 0;
}

} // namespace

std::string printable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const std::string_view unprintable = text.substr(0, unprintable_bytes(text));
        for (const char byte : unprintable) {
            result += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
        }
        if (unprintable.empty()) {
            result += text.front();
        }
        text.remove_prefix(unprintable.empty() ? 1 : unprintable.size());
    }
    return result;
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

void print_table(std::string_view align, const std::vector<Row>& rows) {
    std::vector<std::size_t> widths(align.size());
    for (const Row& row : rows) {
        for (std::size_t i = 0; i < widths.size(); ++i) {
            widths[i] = std::max(widths[i], row[i].size());
        }
    }
    for (const Row& row : rows) {
        std::string line;
        for (std::size_t i = 0; i < widths.size(); ++i) {
            line += fmt::format(fmt::runtime(align[i] == '<' ? "{:<{}}  " : "{:>{}}  "), row[i], widths[i]);
        }
        line += row.back();
        fmt::print("{}\n", line.erase(line.find_last_not_of(' ') + 1));
    }
}

void diagnose(std::string_view severity, std::string_view message) {
    std::fputs(fmt::format("riposte: {}: {}\n", severity, printable(message)).c_str(), stderr);
}

void warn(const Problem& problem) {
    diagnose("warning", problem.text());
}

Progress::Progress(std::string_view work, std::size_t total)
    : work_(work), total_(total), on_terminal_(isatty(STDERR_FILENO) != 0),
      shown_from_(std::chrono::steady_clock::now() + std::chrono::milliseconds(200)) {}

Progress::~Progress() {
    if (is_shown()) {
        // Spaces, because a Windows console prints an escape sequence as it is.
        std::fprintf(stderr, "\r%*s\r", static_cast<int>(work_.size() + sizeof ": 100%"), "");
    }
}

bool Progress::is_shown() const {
    return on_terminal_ && std::chrono::steady_clock::now() >= shown_from_;
}

void Progress::advance() {
    const std::size_t before = done_++;
    const std::size_t percent = (before + 1) * 100 / total_;
    if (percent != before * 100 / total_ && is_shown()) {
        fmt::print(stderr, "\r{}: {}%", work_, percent);
    }
}

} // namespace riposte::cli
