#pragma once

#include <algorithm>
#include <chrono>
#include <numeric>
#include <vector>

namespace riposte::bench {

template <class Work> double nanoseconds_of(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count();
}

/// One value for each tick that was measured.
class Series {
public:
    void add(double value) { values_.insert(std::ranges::upper_bound(values_, value), value); }

    [[nodiscard]] double median() const { return values_[values_.size() / 2]; }
    [[nodiscard]] double worst() const { return values_.back(); }
    [[nodiscard]] double mean() const {
        return std::accumulate(values_.begin(), values_.end(), 0.0) / static_cast<double>(values_.size());
    }

private:
    std::vector<double> values_;
};

} // namespace riposte::bench
