#pragma once

#include <riposte/result.hpp>

#include <atomic>
#include <chrono>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace riposte::cli {

/// UTF-8 `text` with its control characters spelled out, so that a name cannot steer a terminal.
[[nodiscard]] std::string printable(std::string_view text);

/// "1 row" or "2 rows".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);

using Row = std::vector<std::string>;

/// `align` has a '<' or '>' for each column but the last, which is not padded and so suits names in any
/// script.
void print_table(std::string_view align, const std::vector<Row>& rows);

/// Prints one line on standard error, such as "riposte: error: ...".
void diagnose(std::string_view severity, std::string_view message);
void warn(const Problem& problem);

/// A percentage on standard error, if that is a terminal and the work takes a while. Any thread may advance
/// it.
class Progress {
public:
    Progress(std::string_view work, std::size_t total);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    void advance();

private:
    [[nodiscard]] bool is_shown() const;

    std::string_view work_;
    std::size_t total_;
    std::atomic<std::size_t> done_ = 0;
    bool on_terminal_;
    std::chrono::steady_clock::time_point shown_from_;
};

} // namespace riposte::cli
