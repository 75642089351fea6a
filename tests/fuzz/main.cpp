// The libFuzzer program. `riposte-fuzz --target=NAME` starts from the target's seeds, and takes libFuzzer's
// arguments too. With no target it lists them.

#include "fuzz/play.hpp"
#include "fuzz/targets.hpp"

#include <riposte/formats/files.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <csignal>
#include <iostream>
#include <limits>
#include <random>

// NOLINTBEGIN(readability-identifier-naming): libFuzzer sets these names.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace {

using namespace riposte;
using Random = std::minstd_rand;

const fuzz::Target*& chosen() {
    static const fuzz::Target* target = nullptr;
    return target;
}

/// libFuzzer takes seeds only as files. Returns the option that names them.
std::string write_seeds(const fuzz::Target& target) {
    const std::filesystem::path folder = RIPOSTE_SEEDS_DIR;
    std::filesystem::create_directories(folder);
    std::string files;
    for (std::size_t count = 0; const std::string& seed : target.seeds()) {
        const std::filesystem::path file =
            folder / (std::string(target.name) + "-" + std::to_string(++count));
        fuzz::require(formats::write_file(file, seed).has_value(), "the build folder is writable");
        files += (files.empty() ? "" : ",") + file.string();
    }
    return "-seed_inputs=" + files;
}

/// Random bytes seldom make the numbers that break arithmetic. This puts one in place of a number in text.
void spoil_text(std::string& text, Random& random) {
    constexpr std::array extremes{"nan",   "inf",        "-inf",        "3e38",      "-3e38", "1e308",
                                  "1e-45", "1e-20",      "0.001",       "0",         "-1",    "1",
                                  "2",     "90",         "180",         "255",       "1000",  "4096",
                                  "65535", "1000000",    "10000000",    "-1e6",      "1e9",   "100",
                                  "0.5",   "2147483647", "-2147483648", "4294967296"};
    const std::size_t digit = text.find_first_of("0123456789", random() % text.size());
    if (digit != std::string::npos) {
        constexpr std::string_view parts = "0123456789.-";
        const std::size_t start = text.find_last_not_of(parts, digit) + 1;
        text.replace(start, text.find_first_not_of(parts, digit) - start,
                     extremes[random() % extremes.size()]);
    }
}

/// And this in place of four bytes, in either order.
void spoil_word(std::string& bytes, Random& random) {
    using Float = std::numeric_limits<float>;
    constexpr std::array extremes{Float::quiet_NaN(),
                                  Float::infinity(),
                                  Float::max(),
                                  Float::denorm_min(),
                                  1e-20F,
                                  1e-6F,
                                  0.0F,
                                  1.0F,
                                  1e3F,
                                  1e6F,
                                  1e7F,
                                  1e19F,
                                  std::bit_cast<float>(std::numeric_limits<std::int32_t>::max())};
    const float value = extremes[random() % extremes.size()];
    auto word = std::bit_cast<std::array<char, 4>>(random() % 4 == 0 ? -value : value);
    if (random() % 2 == 0) {
        std::ranges::reverse(word);
    }
    const std::size_t at = random() % bytes.size();
    bytes.replace(random() % 2 == 0 ? at : at / 4 * 4, word.size(), word.data(), word.size());
}

} // namespace

extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
    constexpr std::string_view option = "--target=";
    for (char*& word : std::span(*argv, *argc)) {
        if (const std::string_view given = word; given.starts_with(option)) {
            chosen() = &fuzz::target_named(given.substr(option.size()));
            static std::string seeds = write_seeds(*chosen());
            word = seeds.data();
        }
    }
    if (chosen() == nullptr) {
        for (const fuzz::Target& target : fuzz::targets()) {
            std::cout << target.name << std::endl;
        }
        std::_Exit(0);
    }
    // Under `ulimit -S -t`, it then ends with its figures.
    std::ignore = std::signal(SIGXCPU, [](int /*signal*/) { std::ignore = std::raise(SIGUSR1); });
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most,
                                               unsigned seed) {
    Random random(seed);
    if (size == 0 || random() % 2 == 0) {
        return LLVMFuzzerMutate(data, size, most);
    }
    std::string bytes(data, data + size);
    const bool is_text = bytes.find('\0') == std::string::npos;
    (is_text || random() % 8 == 0 ? spoil_text : spoil_word)(bytes, random);
    return bytes.copy(reinterpret_cast<char*>(data), most);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    std::ignore = chosen()->run({reinterpret_cast<const char*>(data), size});
    return 0;
}
// NOLINTEND(readability-identifier-naming)
