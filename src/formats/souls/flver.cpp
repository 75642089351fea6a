#include "formats/souls/flver.hpp"

#include "formats/bytes.hpp"
#include "formats/text.hpp"

#include <fmt/core.h>

namespace riposte::formats::souls {
namespace {

constexpr std::size_t header_size = 0x80;
constexpr std::size_t point_size = 64;
constexpr std::size_t material_size = 32;
constexpr std::size_t bone_size = 128;
constexpr std::size_t most_points = 65'536;

} // namespace

std::vector<WeaponPoint> Flver::weapon_points() const {
    std::vector<WeaponPoint> turned;
    turned.reserve(points.size());
    for (const auto& [id, at, bone] : points) { // A mirror, since the games' frame is left-handed.
        turned.push_back({std::to_string(id), {at.x, -at.z, -at.y}});
    }
    return turned;
}

bool is_flver(std::string_view file) {
    return file.starts_with(std::string_view("FLVER\0", 6));
}

Result<Flver> read_flver(std::string_view file) {
    const auto count_at = [&](std::size_t offset) -> std::uint64_t {
        return load<std::uint32_t>(file, offset);
    };
    if (!is_flver(file) || file.size() < header_size) {
        return damaged("the FLVER header is incomplete");
    }
    if (file[6] != 'L') {
        return console_file();
    }
    if (const std::uint64_t version = count_at(0x08); version >> 16U != 2) {
        return fail("", fmt::format("FLVER files of version {:#x} are not supported", version),
                    "use one from Dark Souls 1 or 3");
    }
    const std::uint64_t points = count_at(0x14);
    const std::uint64_t bones = count_at(0x1C);
    const std::uint64_t first_bone = header_size + points * point_size + count_at(0x18) * material_size;
    if (!holds(file, first_bone, bones * bone_size) || !holds(file, count_at(0x0C), count_at(0x10))) {
        return damaged("its points, bones or meshes lie past its end");
    }
    if (points > most_points) {
        return fail("", fmt::format("it has more than {} points", most_points), "keep fewer");
    }

    Flver model;
    for (std::size_t index = 0; index < points; ++index) {
        const std::string_view record = file.substr(header_size + index * point_size, point_size);
        const std::uint64_t bone = load<std::uint16_t>(record, 0x1E);
        const auto name = bone < bones
                              ? name_at(file, count_at(first_bone + bone * bone_size + 0x0C), Encoding::utf16)
                              : "";
        model.points.push_back({load<std::int16_t>(record, 0x1C),
                                {load<float>(record, 0), load<float>(record, 4), load<float>(record, 8)},
                                to_utf8(name.value_or(""), Encoding::utf16)});
    }
    return model;
}

} // namespace riposte::formats::souls
