#pragma once

#include <riposte/math.hpp>

#include <array>
#include <cstddef>

namespace riposte {

/// One number for each of `Lanes` things, aligned for the widest vectors.
template <class T, std::size_t Lanes> struct alignas(64) Column : std::array<T, Lanes> {};

/// The x, y and z of `Lanes` points.
template <std::size_t Lanes> struct PointColumns : std::array<Column<float, Lanes>, 3> {
    [[nodiscard]] Vec3 get(std::size_t lane) const {
        return {(*this)[0][lane], (*this)[1][lane], (*this)[2][lane]};
    }
    void set(std::size_t lane, Vec3 point) {
        (*this)[0][lane] = point.x;
        (*this)[1][lane] = point.y;
        (*this)[2][lane] = point.z;
    }
};

} // namespace riposte
