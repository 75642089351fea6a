#include "formats/souls/binder.hpp"

#include "formats/store.hpp"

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
    std::optional<std::size_t> unpacked_size_at;
    Encoding encoding = Encoding::shift_jis;

    [[nodiscard]] std::size_t record_at(std::size_t index) const {
        return header_size + (index * record_size);
    }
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
    if (has_unpacked_size) {
        shape.unpacked_size_at = shape.is_bnd4 ? 16 : shape.record_size - 4;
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

/// For when what lies from `end` on moves to `new_end`.
void shift_offsets(std::string& file, const Shape& shape, std::size_t end, std::size_t new_end) {
    const auto shift = [&](std::size_t at, bool wide) {
        if (const std::uint64_t offset = load_size(file, at, wide); offset >= end) {
            store_size(file, at, offset - end + new_end, wide);
        }
    };
    for (std::size_t other = 0; other < shape.count; ++other) {
        shift(shape.record_at(other) + shape.offset_at, shape.wide_offsets);
        if (shape.name_offset_at && *shape.name_offset_at + 4 <= shape.record_size) {
            shift(shape.record_at(other) + *shape.name_offset_at, false);
        }
    }
}

Result<> replace_member(std::string& file, const Shape& shape, std::size_t index, std::string bytes) {
    constexpr std::size_t alignment = 16;
    const auto aligned = [](std::size_t offset) { return (offset + alignment - 1) / alignment * alignment; };
    const auto offset_of = [&](std::size_t member) {
        return load_size(file, shape.record_at(member) + shape.offset_at, shape.wide_offsets);
    };
    const auto size_of = [&](std::size_t member) {
        return load_size(file, shape.record_at(member) + shape.size_at, shape.is_bnd4);
    };
    const std::size_t start = offset_of(index);
    std::size_t end = start + size_of(index);
    std::size_t next = file.size();
    bool is_shared = start < shape.record_at(shape.count) ||
                     shape.record_size < shape.offset_at + (shape.wide_offsets ? 8 : 4);
    for (std::size_t other = 0; other < shape.count; ++other) {
        is_shared = is_shared ||
                    (other != index && offset_of(other) < end && offset_of(other) + size_of(other) > start);
        next = offset_of(other) >= end ? std::min<std::size_t>(next, offset_of(other)) : next;
    }
    if (is_shared) {
        return damaged("a member that is to change shares its bytes with another part of the archive");
    }
    if (bytes.size() != end - start) {
        for (const auto& size_at : {std::optional(shape.size_at), shape.unpacked_size_at}) {
            if (size_at) {
                store_size(file, shape.record_at(index) + *size_at, bytes.size(), shape.is_bnd4);
            }
        }
        if (next == aligned(end) && next < file.size() && file.find_first_not_of('\0', end) >= next) {
            end = next;
        }
        while (end < file.size() && (start + bytes.size()) % alignment != end % alignment) {
            bytes += '\0';
        }
    }
    shift_offsets(file, shape, end, start + bytes.size());
    file.replace(start, end - start, bytes);
    return {};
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
        const std::string_view record = file.view.substr(shape.record_at(index), shape.record_size);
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

Result<std::string> replace_members(std::string_view file,
                                    const std::map<std::size_t, std::string>& members) {
    const Shape shape = read_shape(file);
    std::string changed(file);
    for (const auto& [index, bytes] : members) {
        if (const Result<> replaced = replace_member(changed, shape, index, bytes); !replaced) {
            return tl::unexpected(replaced.error());
        }
    }
    return changed;
}

} // namespace riposte::formats::souls
