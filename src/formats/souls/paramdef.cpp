#include "formats/souls/paramdef.hpp"

#include "formats/bytes.hpp"
#include "formats/text.hpp"

#include <fmt/core.h>

namespace riposte::formats::souls {
namespace {

struct StorageName {
    std::string_view name;
    Storage storage;
};
constexpr auto storage_names = std::to_array<StorageName>({{"s8", Storage::s8},
                                                           {"u8", Storage::u8},
                                                           {"s16", Storage::s16},
                                                           {"u16", Storage::u16},
                                                           {"s32", Storage::s32},
                                                           {"u32", Storage::u32},
                                                           {"b32", Storage::b32},
                                                           {"f32", Storage::f32},
                                                           {"angle32", Storage::f32},
                                                           {"f64", Storage::f64},
                                                           {"dummy8", Storage::padding},
                                                           {"fixstr", Storage::text},
                                                           {"fixstrW", Storage::wide_text}});

/// Cuts `open`, a number and `close` off the end of `name`. Other endings, such as "[ON_OFF]", are its own.
std::optional<std::uint32_t> take_suffix(std::string_view& name, char open, std::string_view close) {
    const std::size_t start = name.rfind(open);
    if (start == std::string_view::npos || !name.ends_with(close)) {
        return {};
    }
    const auto number =
        whole_number<std::uint32_t>(trim(name.substr(start + 1, name.size() - start - 1 - close.size())));
    if (number) {
        name = trim(name.substr(0, start));
    }
    return number;
}

bool is_big_endian(std::string_view file) {
    return load<std::uint8_t>(file, 0x2C) == 0xFF;
}

} // namespace

Layout Paramdef::layout(std::optional<std::uint64_t> version) const {
    Layout layout;
    Slot last;
    for (const Field& field : fields) {
        const bool removed = field.removed_version && (!version || *version >= *field.removed_version);
        if (removed || (version && *version < field.first_version)) {
            continue;
        }
        Slot slot{field.storage, layout.row_size, 0, field.bits, field.count};
        const std::size_t unit = size_of(field.storage);
        if (field.bits != 0 && last.bits != 0 && size_of(last.storage) == unit &&
            last.bit + last.bits + field.bits <= unit * 8) {
            slot.offset = last.offset;
            slot.bit = last.bit + last.bits;
        } else {
            layout.row_size += unit * field.count;
        }
        layout.fields.push_back({field.name, slot});
        layout.defaults.push_back(field.usual);
        last = slot;
    }
    return layout;
}

Result<Paramdef::Field> parse_field(std::string_view type, std::string_view declared_name) {
    const auto* known = std::ranges::find(storage_names, type, &StorageName::name);
    if (known == storage_names.end()) {
        return fail("", fmt::format("the field '{}' has the unknown type '{}'", declared_name, type),
                    "use one such as u8, s16, s32, f32 or dummy8");
    }
    std::string_view name = trim(declared_name);
    const std::optional<std::uint32_t> bits = take_suffix(name, ':', "");
    const std::uint32_t count = bits ? 1 : take_suffix(name, '[', "]").value_or(1);
    const bool is_integer = known->storage <= Storage::b32 || known->storage == Storage::padding;
    if (bits && (*bits == 0 || *bits > size_of(known->storage) * 8 || !is_integer)) {
        return fail("", fmt::format("the field '{}' cannot have {} bits of a {}", name, *bits, type),
                    "correct its type or its width");
    }
    return Paramdef::Field{std::string(name), known->storage, bits.value_or(0), count};
}

bool is_paramdef(std::string_view file) {
    const auto word = [&](std::size_t offset) {
        return is_big_endian(file) ? load<std::uint16_t, std::endian::big>(file, offset)
                                   : load<std::uint16_t>(file, offset);
    };
    return (word(0x04) == 0x30 || word(0x04) == 0xFF) && word(0x2E) > 100 && word(0x2E) < 256;
}

Result<Paramdef> read_paramdef(std::string_view file) {
    if (!is_paramdef(file)) {
        return damaged("it does not begin as a definition does");
    }
    if (is_big_endian(file)) {
        return console_file();
    }
    Paramdef def{.type = fixed_text(file.substr(0x0C, 32)),
                 .data_version = load<std::uint16_t>(file, 0x06),
                 .format_version = load<std::uint16_t>(file, 0x2E)};
    if (def.format_version != 104 && def.format_version != 201) {
        return fail("", fmt::format("definitions of version {} are not supported", def.format_version),
                    "give the game's XML definitions from Paramdex");
    }
    if (const std::size_t size = load<std::uint32_t>(file, 0); size > file.size()) {
        return damaged(fmt::format("it has {} of its {} bytes", file.size(), size));
    }
    const bool wide = def.format_version == 201;
    const std::size_t start = wide ? 0x38 : 0x30;
    const std::size_t record_size = wide ? 0xD0 : 0xB0;
    const std::size_t count = load<std::uint16_t>(file, 0x08);
    if (!holds(file, start, count * record_size)) {
        return damaged(fmt::format("the list of its {} fields is incomplete", count));
    }
    for (std::size_t index = 0; index < count; ++index) {
        const std::string_view record = file.substr(start + index * record_size, record_size);
        Result<Paramdef::Field> field = parse_field(fixed_text(record.substr(0x40, 8)),
                                                    fixed_text(record.substr(wide ? 0x90 : 0x8C, 32)));
        if (!field) {
            return tl::unexpected(field.error());
        }
        if (field->bits == 0) { // The name does not always state an array's length.
            field->count =
                std::max<std::size_t>(1, load<std::uint32_t>(record, 0x64) / size_of(field->storage));
        }
        field->usual = load<float>(record, 0x50);
        def.fields.push_back(std::move(*field));
    }
    return def;
}

} // namespace riposte::formats::souls
