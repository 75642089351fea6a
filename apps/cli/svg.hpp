#pragma once

#include <glm/ext/vector_float2.hpp>
#include <pugixml.hpp>

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

namespace riposte::cli::svg {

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
    void circle(Point centre, float radius, Attributes style = {});
    void rectangle(Point corner, Point opposite, Attributes style = {});
    void text(Point at, const std::string& text, Attributes style = {});

private:
    pugi::xml_node node_;
};

class Document {
public:
    Document();

    [[nodiscard]] Element root() const { return Element(document_.document_element()); }
    [[nodiscard]] std::string text() const;

private:
    pugi::xml_document document_;
};

} // namespace riposte::cli::svg
