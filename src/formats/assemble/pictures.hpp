#pragma once

#include "formats/stack/state.hpp"

namespace riposte::formats {

/// Reads the PNG files that the sprite sheets of TOML files name.
class Pictures {
public:
    explicit Pictures(const Sources::State& state) : state_(state) {}

    /// An image whose file cannot be had is left empty, with a warning.
    Result<> load(const ContentFile& file, std::size_t line, SpriteSheetDef& sheet,
                  std::vector<Problem>& warnings);

private:
    [[nodiscard]] Result<Bytes> find(const ContentFile& file, std::string name) const;

    const Sources::State& state_;
    std::size_t bytes_left_ = limits::file_bytes;
};

} // namespace riposte::formats
