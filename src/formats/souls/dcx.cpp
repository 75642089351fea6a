#include "formats/souls/dcx.hpp"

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
    uLongf size = out.size();
    return uncompress(reinterpret_cast<Bytef*>(out.data()), &size,
                      reinterpret_cast<const Bytef*>(payload.data()), payload.size()) == Z_OK &&
           size == out.size();
}

bool inflate_zstd(std::string_view payload, std::span<char> out) {
    return ZSTD_decompress(out.data(), out.size(), payload.data(), payload.size()) == out.size();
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

} // namespace riposte::formats::souls
