#include "formats/souls/binder.hpp"

#include "formats/text.hpp"

#include <fmt/core.h>

namespace riposte::formats::souls {
namespace {

/// Where the two generations of archive keep things. The format flags say which parts a record has.
struct Shape {
    bool is_bnd4 = false;
    bool is_console = false;
    bool wide_offsets = false;
    std::size_t header_size = 0;
    std::uint64_t count = 0;
    std::uint64_t record_size = 0;
    std::size_t size_at = 0;
    std::size_t offset_at = 0;
    std::optional<std::size_t> name_offset_at;
    Encoding encoding = Encoding::shift_jis;
};

Shape read_shape(std::string_view file) {
    const auto byte = [&](std::size_t offset) -> unsigned { return load<std::uint8_t>(file, offset); };
    Shape shape{.is_bnd4 = file.starts_with("BND4")};
    const unsigned flags = byte(shape.is_bnd4 ? 0x31 : 0x0C);
    const std::size_t id_bytes = (flags & 0x40U) != 0 ? 4 : 0;
    const std::size_t name_bytes = (flags & 0x30U) != 0 ? 4 : 0;
    const bool has_unpacked_size = (flags & 0x04U) != 0;
    shape.wide_offsets = (flags & 0x08U) != 0;
    const std::size_t offset_bytes = shape.wide_offsets ? 8 : 4;

    if (shape.is_bnd4) {
        shape.is_console = byte(0x09) != 0 || byte(0x0A) == 0;
        shape.header_size = 0x40;
        shape.count = load<std::uint32_t>(file, 0x0C);
        shape.size_at = 8;
        shape.offset_at = has_unpacked_size ? 24 : 16;
        shape.record_size = load<std::uint64_t>(file, 0x20);
        shape.encoding = byte(0x30) != 0 ? Encoding::utf16 : Encoding::shift_jis;
    } else {
        shape.is_console = byte(0x0D) != 0 || byte(0x0E) != 0 || (flags & 0x80U) != 0;
        shape.header_size = 0x20;
        shape.count = load<std::uint32_t>(file, 0x10);
        shape.size_at = 4;
        shape.offset_at = 8;
        shape.record_size = 8 + offset_bytes + id_bytes + name_bytes + (has_unpacked_size ? 4 : 0);
    }
    if (name_bytes != 0) {
        shape.name_offset_at = shape.offset_at + offset_bytes + id_bytes;
    }
    return shape;
}

std::string member_name(std::string_view file, std::string_view record, const Shape& shape) {
    if (!shape.name_offset_at) {
        return {};
    }
    const auto stored = name_at(file, load<std::uint32_t>(record, *shape.name_offset_at), shape.encoding);
    const std::string path = to_utf8(stored.value_or(""), shape.encoding);
    return path.substr(path.find_last_of("\\/") + 1);
}

} // namespace

Result<Binder> read_binder(const Bytes& file) {
    constexpr std::size_t most_members = 65'536;
    const Shape shape = read_shape(file.view);
    if (file.view.size() < shape.header_size) {
        return damaged("the archive's header is incomplete");
    }
    if (shape.is_console) {
        return console_file();
    }
    if (shape.record_size <= shape.offset_at ||
        shape.count > (file.view.size() - shape.header_size) / shape.record_size) {
        return damaged(fmt::format("the list of its {} members is incomplete", shape.count));
    }
    if (shape.count > most_members) {
        return fail("", fmt::format("it has more than {} members", most_members),
                    "take out the tables that are needed");
    }

    Binder binder;
    binder.version = whole_number<std::uint64_t>(before_zero(file.view.substr(shape.is_bnd4 ? 0x18 : 4, 8)));
    std::size_t unclaimed = file.view.size(); // Members that overlap could multiply the work without bound.
    for (std::size_t index = 0; index < shape.count; ++index) {
        const std::string_view record =
            file.view.substr(shape.header_size + index * shape.record_size, shape.record_size);
        const std::uint64_t size = load_size(record, shape.size_at, shape.is_bnd4);
        const std::uint64_t offset = load_size(record, shape.offset_at, shape.wide_offsets);
        Binder::Member& member = binder.members.emplace_back();
        member.name = member_name(file.view, record, shape);
        if (member.name.empty()) {
            member.name = fmt::format("member {}", index);
        }
        if (holds(file.view, offset, size) && size <= unclaimed) {
            member.bytes = file.part(offset, size);
            unclaimed -= size;
        } else if (index + 1 < shape.count) {
            member.bytes = damaged("it does not fit in the archive");
        } else {
            return damaged("its last member does not fit in it");
        }
    }
    return binder;
}

} // namespace riposte::formats::souls
