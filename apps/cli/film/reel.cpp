#include "film/reel.hpp"

#include <cgif.h>
#include <fmt/core.h>
#include <glm/common.hpp>
#include <glm/ext/vector_double3.hpp>
#include <stb_easy_font.h>
#include <stb_image_write.h>
#include <webp/encode.h>
#include <webp/mux.h>

#include <algorithm>
#include <cmath>
#include <span>

namespace riposte::cli {
namespace {

using render::Picture;

Result<std::string> unless_failed(bool is_sound, std::string bytes) {
    return is_sound ? Result<std::string>(std::move(bytes))
                    : fail("", "the picture's encoder ran out of memory");
}

/// In the top left corner.
void write_on(Picture& picture, std::string text) {
    struct Vertex {
        float x, y, z;
        std::uint32_t color;
    };
    constexpr int zoom = 2;
    std::array<std::array<Vertex, 4>, 512> strokes{};
    std::ranges::replace_if(text, [](unsigned char c) { return c < ' ' || c > '~'; }, '?');
    stb_easy_font_spacing(0.0F);
    const int count = stb_easy_font_print(5, 5, text.data(), nullptr, strokes.data(), sizeof(strokes));
    const auto at = [](float place, int most) { return std::min(static_cast<int>(place) * zoom, most); };
    for (const auto& stroke : std::span(strokes).first(count)) {
        for (int y = at(stroke[0].y, picture.height); y < at(stroke[2].y, picture.height); ++y) {
            for (int x = at(stroke[0].x, picture.width); x < at(stroke[2].x, picture.width); ++x) {
                picture.pixels[(y * picture.width) + x] = {215, 220, 230, 255};
            }
        }
    }
}

class ContactSheet final : public Reel {
public:
    ContactSheet(int columns, std::string title) : columns_(columns), title_(std::move(title)) {}

    void add(const Picture& frame, float time, float /*duration*/) override {
        constexpr int gap = 2;
        Picture cell = frame;
        write_on(cell, fmt::format("{:.2f} s   {}", time, count_ == 0 ? title_ : ""));
        const int left = count_ % columns_ * (cell.width + gap);
        const int top = count_ / columns_ * (cell.height + gap);
        ++count_;
        sheet_.width = (columns_ * (cell.width + gap)) - gap;
        sheet_.height = top + cell.height;
        sheet_.pixels.resize(static_cast<std::size_t>(sheet_.width) * sheet_.height, {0, 0, 0, 255});
        for (std::ptrdiff_t y = 0; y < cell.height; ++y) {
            std::copy_n(&cell.pixels[y * cell.width], cell.width,
                        &sheet_.pixels[((top + y) * sheet_.width) + left]);
        }
    }

    Result<std::string> finish() override { return png_of(sheet_); }

private:
    int columns_;
    std::string title_;
    int count_ = 0;
    Picture sheet_;
};

struct Sample {
    Picture::Pixel color;
    std::uint32_t place;
};

/// Pixels that will share a colour of the palette.
struct Cluster {
    std::span<Sample> samples;
    glm::dvec3 mean{0.0};
    int axis = 0;       ///< The channel that varies most.
    double error = 0.0; ///< Its sum of squares.

    explicit Cluster(std::span<Sample> members) : samples(members) {
        glm::dvec3 squares(0.0);
        for (const Sample& sample : samples) {
            const glm::dvec3 color(sample.color[0], sample.color[1], sample.color[2]);
            mean += color;
            squares += color * color;
        }
        const auto count = static_cast<double>(std::max<std::size_t>(samples.size(), 1));
        const glm::dvec3 errors = squares - mean * mean / count;
        mean /= count;
        axis = std::ranges::max({0, 1, 2}, {}, [&](int channel) { return errors[channel]; });
        error = errors[axis] > count * 0.75 ? errors[axis] : 0.0; // Finer colours would only swell the file.
    }
};

/// Halves the worst cluster until there are enough.
std::vector<Cluster> cluster(std::span<Sample> samples, std::size_t most) {
    std::vector<Cluster> clusters{Cluster(samples)};
    while (clusters.size() < most) {
        Cluster& worst = *std::ranges::max_element(clusters, {}, &Cluster::error);
        if (worst.error == 0.0) {
            break;
        }
        const auto upper = std::ranges::partition(worst.samples, [&](const Sample& sample) {
            return sample.color[worst.axis] < worst.mean[worst.axis];
        });
        worst = Cluster(worst.samples.first(worst.samples.size() - upper.size()));
        clusters.emplace_back(std::span(upper.begin(), upper.end()));
    }
    return clusters;
}

/// Each frame holds only the pixels that changed, in a palette made for them.
class Gif final : public Reel {
public:
    Gif(int width, int height) {
        CGIF_Config config{.attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE,
                           .width = static_cast<std::uint16_t>(width),
                           .height = static_cast<std::uint16_t>(height),
                           .pWriteFn =
                               [](void* target, const std::uint8_t* data, std::size_t size) {
                                   static_cast<std::string*>(target)->append(data, data + size);
                                   return 0;
                               },
                           .pContext = &bytes_};
        gif_.reset(cgif_newgif(&config));
    }

    void add(const Picture& frame, float /*time*/, float duration) override {
        constexpr std::size_t later_colors = 95; // More would mostly record the noise at moving edges.
        const long start = std::lround(end_ * 100);
        end_ += duration;
        const bool is_first = spots_.empty();
        std::vector<Sample> changed = changes(frame);
        std::vector<std::uint8_t> indices(frame.pixels.size());
        std::vector<std::uint8_t> palette(3); // The first entry lets the last frame through.
        for (const Cluster& alike : cluster(changed, is_first ? 255 : later_colors)) {
            const glm::vec<3, std::uint8_t> color(round(alike.mean));
            for (const Sample& sample : alike.samples) {
                indices[sample.place] = static_cast<std::uint8_t>(palette.size() / 3);
                spots_[sample.place].shown = {color.r, color.g, color.b};
            }
            palette.insert(palette.end(), {color.r, color.g, color.b});
        }
        CGIF_FrameConfig config{
            .pLocalPalette = palette.data(),
            .pImageData = indices.data(),
            .attrFlags = static_cast<std::uint32_t>(CGIF_FRAME_ATTR_USE_LOCAL_TABLE |
                                                    (is_first ? 0 : CGIF_FRAME_ATTR_HAS_SET_TRANS)),
            .delay = static_cast<std::uint16_t>(std::max(std::lround(end_ * 100) - start, 2L)),
            .numLocalPaletteEntries = static_cast<std::uint16_t>(palette.size() / 3)};
        if (gif_ && cgif_addframe(gif_.get(), &config) != CGIF_OK) {
            gif_.reset();
        }
    }

    Result<std::string> finish() override {
        const bool is_sound = gif_ && cgif_close(gif_.release()) == CGIF_OK;
        return unless_failed(is_sound, std::move(bytes_));
    }

private:
    struct Spot {
        Picture::Pixel shown{};
        Picture::Pixel wanted{};
        std::uint8_t still_for = 0; ///< Frames.
    };

    /// A moving pixel may be further off than one that has come to rest, where the eye would see a stain.
    std::vector<Sample> changes(const Picture& frame) {
        const bool is_first = spots_.empty();
        spots_.resize(frame.pixels.size());
        std::vector<Sample> changed;
        for (std::uint32_t i = 0; i < spots_.size(); ++i) {
            Spot& spot = spots_[i];
            spot.still_for =
                static_cast<std::uint8_t>(spot.wanted == frame.pixels[i] ? spot.still_for + 1 : 0);
            spot.wanted = frame.pixels[i];
            const auto error = [&](int channel) {
                return std::abs(spot.wanted[channel] - spot.shown[channel]);
            };
            const int worst = std::max({error(0), error(1), error(2)});
            if (is_first || (spot.still_for == 0 && worst > 9) || (spot.still_for % 16 == 3 && worst > 3)) {
                changed.push_back({spot.wanted, i});
            }
        }
        return changed;
    }

    std::string bytes_;
    std::unique_ptr<CGIF, decltype(&cgif_close)> gif_{nullptr, cgif_close};
    std::vector<Spot> spots_;
    float end_ = 0.0F;
};

class Webp final : public Reel {
public:
    Webp(int width, int height)
        : encoder_(WebPAnimEncoderNew(width, height, nullptr), WebPAnimEncoderDelete) {
        is_sound_ = encoder_ && WebPConfigPreset(&config_, WEBP_PRESET_DEFAULT, 90.0F) != 0;
        config_.method = 2;
    }

    void add(const Picture& frame, float /*time*/, float duration) override {
        WebPPicture picture{};
        picture.use_argb = 1;
        picture.width = frame.width;
        picture.height = frame.height;
        is_sound_ = is_sound_ &&
                    WebPPictureImportRGBX(&picture, frame.pixels.front().data(), frame.width * 4) != 0 &&
                    WebPAnimEncoderAdd(encoder_.get(), &picture, milliseconds(end_), &config_) != 0;
        WebPPictureFree(&picture);
        end_ += duration;
    }

    Result<std::string> finish() override {
        WebPData data{};
        is_sound_ = is_sound_ &&
                    WebPAnimEncoderAdd(encoder_.get(), nullptr, milliseconds(end_), nullptr) != 0 &&
                    WebPAnimEncoderAssemble(encoder_.get(), &data) != 0;
        std::string bytes(data.bytes, data.bytes + data.size);
        WebPDataClear(&data);
        return unless_failed(is_sound_, std::move(bytes));
    }

private:
    static int milliseconds(float seconds) { return static_cast<int>(std::lround(seconds * 1000)); }

    std::unique_ptr<WebPAnimEncoder, decltype(&WebPAnimEncoderDelete)> encoder_;
    WebPConfig config_{};
    bool is_sound_ = false;
    float end_ = 0.0F;
};

} // namespace

Result<std::string> png_of(const Picture& picture) {
    std::string bytes;
    const auto append = [](void* target, void* data, int size) {
        static_cast<std::string*>(target)->append(static_cast<const char*>(data), size);
    };
    const bool is_sound = stbi_write_png_to_func(append, &bytes, picture.width, picture.height, 4,
                                                 picture.pixels.data(), 0) != 0;
    return unless_failed(is_sound, std::move(bytes));
}

std::unique_ptr<Reel> contact_sheet(int columns, std::string title) {
    return std::make_unique<ContactSheet>(columns, std::move(title));
}

std::unique_ptr<Reel> gif_reel(int width, int height) {
    return std::make_unique<Gif>(width, height);
}

std::unique_ptr<Reel> webp_reel(int width, int height) {
    return std::make_unique<Webp>(width, height);
}

} // namespace riposte::cli
