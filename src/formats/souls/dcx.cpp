#include "formats/souls/dcx.hpp"

#include "formats/store.hpp"

#include <riposte/limits.hpp>

#include <fmt/core.h>
#include <zlib.h>
#include <zstd.h>

#include <span>

namespace riposte::formats::souls {
namespace {

constexpr std::size_t header_size = 0x4C;

tl::unexpected<Problem> unsupported(std::string_view method) {
    return fail("", fmt::format("it is compressed with {}, which is not supported", method),
                "unpack it with a tool such as WitchyBND, and give the result");
}

bool inflate_zlib(std::string_view payload, std::span<char> out) {
    auto size = static_cast<uLongf>(out.size());
    return uncompress(reinterpret_cast<Bytef*>(out.data()), &size,
                      reinterpret_cast<const Bytef*>(payload.data()),
                      static_cast<uLong>(payload.size())) == Z_OK &&
           size == out.size();
}

bool inflate_zstd(std::string_view payload, std::span<char> out) {
    return ZSTD_decompress(out.data(), out.size(), payload.data(), payload.size()) == out.size();
}

/// The lowest level whose stream begins 78 DA, as those of the games do. Empty if memory runs out.
std::string deflate_zlib(std::string_view bytes) {
    constexpr int level = 7;
    uLongf size = compressBound(static_cast<uLong>(bytes.size()));
    std::string payload(size, '\0');
    const int status =
        compress2(reinterpret_cast<Bytef*>(payload.data()), &size,
                  reinterpret_cast<const Bytef*>(bytes.data()), static_cast<uLong>(bytes.size()), level);
    payload.resize(status == Z_OK ? size : 0);
    return payload;
}

/// Like the game's own frame it does not state its size, and a small window asks little of its reader.
std::string deflate_zstd(std::string_view bytes) {
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    if (!context) {
        return {};
    }
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 9);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_contentSizeFlag, 0);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_windowLog, 16);
    std::string payload(ZSTD_compressBound(bytes.size()), '\0');
    const std::size_t size =
        ZSTD_compress2(context.get(), payload.data(), payload.size(), bytes.data(), bytes.size());
    payload.resize(ZSTD_isError(size) != 0 ? 0 : size);
    return payload;
}

std::string deflate_header(bool for_remastered) {
    std::string header(header_size, '\0');
    for (const auto& [offset, mark] : {std::pair(0x00, "DCX"), std::pair(0x18, "DCS"), std::pair(0x24, "DCP"),
                                       std::pair(0x28, "DFLT"), std::pair(0x44, "DCA")}) {
        std::ranges::copy(std::string_view(mark), header.begin() + offset);
    }
    const std::uint32_t shift = for_remastered ? 0 : 0x20;
    for (const auto& [offset, word] :
         std::to_array<std::pair<std::size_t, std::uint32_t>>({{0x04, 0x10000},
                                                               {0x08, 0x18},
                                                               {0x0C, 0x24},
                                                               {0x10, 0x24 + shift},
                                                               {0x14, 0x2C + shift},
                                                               {0x2C, 0x20},
                                                               {0x30, 0x09000000},
                                                               {0x40, 0x00010100},
                                                               {0x48, 8}})) {
        store<std::endian::big>(header, offset, word);
    }
    return header;
}

} // namespace

Result<Bytes> unpack_dcx(std::string_view file, std::size_t most_bytes) {
    if (file.starts_with("DCP")) {
        return unsupported("the old DCP wrapper");
    }
    if (file.size() < header_size) {
        return damaged("the DCX header is incomplete");
    }
    const std::string_view method = file.substr(0x28, 4);
    if (method == "KRAK") {
        return unsupported("Oodle Kraken");
    }
    if (method == "EDGE") {
        return unsupported("EDGE");
    }
    if (method != "DFLT" && method != "ZSTD") {
        return unsupported("an unknown method");
    }

    const std::size_t size = load<std::uint32_t, std::endian::big>(file, 0x1C);
    const std::size_t payload_size = load<std::uint32_t, std::endian::big>(file, 0x20);
    if (size > most_bytes) {
        return fail("", fmt::format("it unpacks to more than {} MiB", limits::file_bytes >> 20U),
                    "take out the tables that are needed");
    }
    if (!holds(file, header_size, payload_size)) {
        return damaged(
            fmt::format("it has {} of its {} compressed bytes", file.size() - header_size, payload_size));
    }

    // Not cleared, so a header that overstates the size costs no memory.
    const std::shared_ptr<void> buffer(::operator new(size), [](void* block) { ::operator delete(block); });
    const std::span out(static_cast<char*>(buffer.get()), size);
    const auto inflate = method == "DFLT" ? inflate_zlib : inflate_zstd;
    if (!inflate(file.substr(header_size, payload_size), out)) {
        return damaged(fmt::format("its compressed data does not unpack to the stated {} bytes", size));
    }
    return Bytes{buffer, {out.data(), out.size()}};
}

Result<std::string> pack_dcx(std::string_view bytes, std::string_view model) {
    std::string file =
        model.empty() ? deflate_header(bytes.starts_with("BND3")) : std::string(model.substr(0, header_size));
    const std::string payload = file.substr(0x28, 4) == "ZSTD" ? deflate_zstd(bytes) : deflate_zlib(bytes);
    if (payload.empty()) {
        return fail("", "there is not enough memory to compress it");
    }
    store<std::endian::big>(file, 0x1C, static_cast<std::uint32_t>(bytes.size()));
    store<std::endian::big>(file, 0x20, static_cast<std::uint32_t>(payload.size()));
    return file + payload;
}

} // namespace riposte::formats::souls
