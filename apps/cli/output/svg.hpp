#pragma once

#include <glm/ext/vector_float2.hpp>
#include <pugixml.hpp>

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

namespace riposte::cli::colour {
inline constexpr std::string_view ink = "#1f2933";
inline constexpr std::string_view muted = "#66727f";
} // namespace riposte::cli::colour

namespace riposte::cli::svg {

inline constexpr float page_width = 1100.0F;
inline constexpr float left = 56.0F; ///< The margin.

/// Pixels, Y down.
using Point = glm::vec2;

struct Attribute {
    const char* name;
    std::string value;

    Attribute(const char* key, std::string_view text) : name(key), value(text) {}
    Attribute(const char* key, float number);
};

using Attributes = std::initializer_list<Attribute>;

/// An element of a Document. Each call adds a child, and text is escaped.
class Element {
public:
    explicit Element(pugi::xml_node node) : node_(node) {}

    Element add(const char* tag, Attributes attributes = {}, Attributes more = {});
    void set(Attributes attributes);
    void set_text(const std::string& text);

    Element group(Attributes style) { return add("g", style); }
    void line(Point from, Point to, Attributes style = {});
    void polyline(std::span<const Point> points, Attributes style = {});
    void polygon(std::span<const Point> points, Attributes style = {});
    void circle(Point centre, float radius, Attributes style = {});
    void rectangle(Point corner, Point opposite, Attributes style = {});
    void text(Point at, const std::string& text, Attributes style = {});

private:
    pugi::xml_node node_;
};

/// A white page under a heading.
class Document {
public:
    Document(const std::string& title, const std::string& summary);

    [[nodiscard]] Element root() const { return Element(document_.document_element()); }
    /// Gives the page its height, and returns the text of the file.
    [[nodiscard]] std::string finish(float height) const;

private:
    pugi::xml_document document_;
};

/// Cuts UTF-8 text to about `room` narrow letters. Letters of three or more bytes are taken to be wide.
[[nodiscard]] std::string shorten(std::string text, std::size_t room);

} // namespace riposte::cli::svg
