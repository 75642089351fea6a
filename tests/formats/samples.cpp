#include "samples.hpp"

#include <zlib.h>
#include <zstd.h>

namespace riposte::formats::samples {
namespace {

std::uint32_t size32(const std::string& bytes) {
    return static_cast<std::uint32_t>(bytes.size());
}

std::string compressed(const std::string& bytes, const std::string& method) {
    std::string payload(bytes.size() + 1024, '\0');
    uLongf size = payload.size();
    if (method == "ZSTD") {
        size = ZSTD_compress(payload.data(), payload.size(), bytes.data(), bytes.size(), 1);
    } else {
        compress(reinterpret_cast<Bytef*>(payload.data()), &size,
                 reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
    }
    return payload.substr(0, size);
}

} // namespace

std::string param(const std::string& type, const std::vector<Row>& rows, Era era) {
    const std::size_t header = era == Era::ds1 ? 0x30 : 0x40;
    const std::size_t word = era == Era::ds1 ? 4 : 8;
    const auto entry = [&](std::size_t row) { return header + row * 3 * word; };
    std::string bytes(entry(rows.size()), '\0');
    put(bytes, 0x08, std::uint16_t{2});
    put(bytes, 0x0A, static_cast<std::uint16_t>(rows.size()));
    bytes[0x2D] = "\x02\x04\x85"[static_cast<std::size_t>(era)];
    bytes[0x2E] = era == Era::ds3 ? 1 : 0;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        put(bytes, entry(row), rows[row].id);
        put(bytes, entry(row) + word, size32(bytes));
        bytes += rows[row].data;
    }
    put(bytes, 0, size32(bytes));
    if (era == Era::ds3) {
        put(bytes, 0x10, size32(bytes));
        bytes += type + '\0';
    } else {
        bytes.replace(0x0C, type.size(), type);
    }
    for (std::size_t row = 0; row < rows.size(); ++row) {
        put(bytes, entry(row) + 2 * word, size32(bytes));
        bytes += rows[row].name + std::string(era == Era::ds3 ? 2 : 1, '\0');
    }
    return bytes;
}

std::string bnd3(const std::vector<File>& members) {
    std::string bytes = "BND307D7R6";
    bytes.resize(0x20 + 24 * members.size());
    bytes[0x0C] = 0x74;
    put(bytes, 0x10, static_cast<std::uint32_t>(members.size()));
    for (std::size_t record = 0x20; const File& member : members) {
        put(bytes, record + 16, size32(bytes));
        bytes += "N:\\param\\" + member.name + '\0';
        put(bytes, record + 4, size32(member.bytes));
        put(bytes, record + 8, size32(bytes));
        bytes += member.bytes;
        record += 24;
    }
    return bytes;
}

std::string bnd4(const std::vector<File>& members, const std::string& version) {
    std::string bytes = "BND4";
    bytes.resize(0x40 + 36 * members.size());
    bytes.replace(0x18, version.size(), version);
    bytes[0x0A] = bytes[0x30] = 1;
    bytes[0x20] = 36;
    bytes[0x31] = 0x74;
    put(bytes, 0x0C, static_cast<std::uint32_t>(members.size()));
    for (std::size_t record = 0x40; const File& member : members) {
        put(bytes, record + 32, size32(bytes));
        for (const char letter : "N:/param/" + member.name + '\0') {
            bytes += {letter, '\0'};
        }
        put(bytes, record + 8, size32(member.bytes));
        put(bytes, record + 24, size32(bytes));
        bytes += member.bytes;
        record += 36;
    }
    return bytes;
}

std::string dcx(const std::string& bytes, const std::string& method) {
    const std::string payload = compressed(bytes, method);
    std::string header = "DCX";
    header.resize(0x4C);
    header.replace(0x28, 4, method);
    put(header, 0x1C, __builtin_bswap32(size32(bytes)));
    put(header, 0x20, __builtin_bswap32(size32(payload)));
    return header + payload;
}

std::string xml_def(const std::string& type, const std::vector<std::string>& fields) {
    std::string text = "<PARAMDEF><ParamType>" + type + "</ParamType><DataVersion>2</DataVersion><Fields>\n";
    for (const std::string& field : fields) {
        text += "<Field Def=\"" + field + "\"/>\n";
    }
    return text + "</Fields></PARAMDEF>";
}

std::string bullet_table(float life) {
    std::string data(160, '\0');
    put(data, 0x10, life);
    return param("BULLET_PARAM_ST", {{10, data, "one"}, {20, data, "two"}});
}

Result<Sources> stack(const std::vector<File>& files) {
    Sources sources;
    for (const auto& [name, bytes] : files) {
        if (const Result<> added = sources.add_bytes(name, bytes); !added) {
            return tl::unexpected(added.error());
        }
    }
    return sources;
}

Result<Loaded> load(const Sources& sources) {
    std::vector<Problem> warnings;
    return sources.content(warnings).map([&](Content content) {
        Loaded loaded{std::move(content)};
        std::ranges::transform(warnings, std::back_inserter(loaded.warnings), &Problem::text);
        return loaded;
    });
}

Result<Loaded> load(const std::vector<File>& files) {
    return stack(files).and_then([](const Sources& sources) { return load(sources); });
}

Scalar cell(const RowListing& row, std::string_view field) {
    const auto found = std::ranges::find(row.cells, field, &Cell::field);
    return found != row.cells.end() ? std::get<Scalar>(found->value) : "no such field";
}

} // namespace riposte::formats::samples
