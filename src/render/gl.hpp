#pragma once

// Owners of OpenGL objects. The context that made one must be current when it is destroyed.

#include <riposte/result.hpp>

#include <epoxy/gl.h>

#include <span>
#include <string_view>
#include <utility>

namespace riposte::render::gl {

class Object {
public:
    using Release = void (*)(GLsizei, const GLuint*);

    Object() = default;
    Object(GLuint name, Release release) : name_(name), release_(release) {}
    /// As in `Object(glGenBuffers, glDeleteBuffers)`.
    Object(void (*generate)(GLsizei, GLuint*), Release release) : release_(release) { generate(1, &name_); }
    Object(Object&& other) noexcept : name_(std::exchange(other.name_, 0)), release_(other.release_) {}
    Object& operator=(Object&& other) noexcept {
        std::swap(name_, other.name_);
        std::swap(release_, other.release_);
        return *this;
    }
    ~Object() {
        if (name_ != 0) {
            release_(1, &name_);
        }
    }

    operator GLuint() const { return name_; }

private:
    GLuint name_ = 0;
    Release release_ = nullptr;
};

/// Both stages are in `source`, told apart by the macro VERTEX. Its samplers are bound by their names.
[[nodiscard]] Result<> link(Object& program, std::string_view source, std::string_view defines = {});

/// Texture units.
enum Unit : std::uint8_t { shadow_unit, primary_unit, secondary_unit };

/// Items of floats, which a shader reads as the attributes 0, 1, 2...
class Stream {
public:
    enum class Per : std::uint8_t { vertex, instance };

    /// `widths` are the numbers of floats in the attributes, and must outlive it.
    Stream(std::span<const int> widths, Per per);

    template <class Item> void fill(std::span<const Item> items) {
        fill(std::as_bytes(items), sizeof(Item));
        count_ = static_cast<GLsizei>(items.size());
    }
    /// Binds it, so that drawing begins at the item `first`.
    void bind(std::size_t first = 0) const;
    [[nodiscard]] GLsizei count() const { return count_; }

private:
    void fill(std::span<const std::byte> bytes, std::size_t stride);

    Object array_{glGenVertexArrays, glDeleteVertexArrays};
    Object buffer_{glGenBuffers, glDeleteBuffers};
    std::span<const int> widths_;
    Per per_;
    std::size_t stride_ = 0;
    GLsizei count_ = 0;
};

} // namespace riposte::render::gl
