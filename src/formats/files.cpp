#include "formats/folder.hpp"

#include <riposte/formats/files.hpp>
#include <riposte/limits.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <random>

namespace riposte::formats {
namespace {

std::string last_error() {
    return std::generic_category().message(errno);
}

} // namespace

Result<std::string> read_file(const std::filesystem::path& path) {
    const auto too_large = [&] {
        return fail(path.string(), fmt::format("it is larger than {} MiB", limits::file_bytes >> 20U),
                    "split it, or take out the part that is needed");
    };
    std::error_code no_size; // A pipe has none.
    const std::uintmax_t size = std::filesystem::file_size(path, no_size);
    if (!no_size && size > limits::file_bytes) {
        return too_large();
    }

    std::ifstream file(path, std::ios::binary);
    std::string bytes;
    bytes.reserve(no_size ? 0 : size);
    std::array<char, std::size_t{1} << 16U> chunk{};
    while (file.read(chunk.data(), chunk.size()).gcount() > 0) {
        if (bytes.size() + file.gcount() > limits::file_bytes) {
            return too_large();
        }
        bytes.append(chunk.data(), file.gcount());
    }
    if (!file.eof()) {
        return fail(path.string(), "cannot read it: " + last_error(), "check the path");
    }
    return bytes;
}

bool lies_in(const std::filesystem::path& folder, const std::filesystem::path& file) {
    std::error_code error;
    const std::filesystem::path root = std::filesystem::canonical(folder.empty() ? "." : folder, error);
    const std::filesystem::path whole =
        std::filesystem::weakly_canonical(std::filesystem::absolute(file, error), error);
    return !error && !root.empty() && std::ranges::mismatch(root, whole).in1 == root.end();
}

Result<std::string> Folder::read(const std::string& name) {
    namespace fs = std::filesystem;
    if (!path) {
        return fail("", "a file that is given as bytes, or in an archive, has no folder");
    }
    const fs::path file = *path / name;
    if (!lies_in(*path, file)) {
        return fail("", "it is outside the folder");
    }
    std::error_code error;
    const std::uintmax_t size = fs::file_size(file, error); // Fails for all but regular files.
    if (error || size > bytes_left) {
        return fail("", error ? error.message() : "the files are too large together");
    }
    bytes_left -= size;
    return read_file(file);
}

Result<> write_file(const std::filesystem::path& path, std::string_view bytes) {
    std::error_code error;
    // Renaming would replace a link, a device or a pipe, where the caller means to write through it.
    const bool in_place = std::filesystem::is_other(path, error);
    const std::filesystem::path resolved = std::filesystem::canonical(path, error);
    const std::filesystem::path& target = error ? path : resolved;
    const std::filesystem::path written =
        in_place ? path : target.parent_path() / fmt::format(".riposte-{:08x}.tmp", std::random_device{}());

    std::ofstream file(written, std::ios::binary);
#ifndef _WIN32 // There a file takes its permissions from its folder.
    if (const auto old = std::filesystem::status(target, error); !in_place && is_regular_file(old)) {
        std::filesystem::permissions(written, old.permissions() & std::filesystem::perms::all, error);
    }
#endif
    file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    file.close();
    std::string cause = file ? "" : last_error();
    if (!in_place) {
        if (file) {
            std::filesystem::rename(written, target, error);
            cause = error ? error.message() : "";
        }
        std::filesystem::remove(written, error);
    }
    if (!cause.empty()) {
        return fail(path.string(), "cannot write it: " + cause,
                    "check that its folder exists and is writable");
    }
    return {};
}

} // namespace riposte::formats
