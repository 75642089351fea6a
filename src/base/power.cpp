#include "base/power.hpp"

#include <cmath>

namespace riposte {

double power_of(double base, double exponent) {
    const auto whole = static_cast<int>(exponent);
    double result = 1.0;
    for (int i = 0; i < whole; ++i) {
        result *= base;
    }
    // Each binary digit of the fraction stands for one more square root.
    double fraction = exponent - whole;
    while (fraction > 0.0) {
        base = std::sqrt(base);
        fraction *= 2.0;
        if (fraction >= 1.0) {
            result *= base;
            fraction -= 1.0;
        }
    }
    return result;
}

} // namespace riposte
