#include "output/svg.hpp"

#include <fmt/core.h>
#include <glm/common.hpp>

#include <cmath>
#include <sstream>

namespace riposte::cli::svg {
namespace {

std::string number_text(float number) {
    return fmt::format("{}", std::round(number * 100.0) / 100.0);
}

std::string points_text(std::span<const Point> points) {
    std::string list;
    for (const Point point : points) {
        list += (list.empty() ? "" : " ") + number_text(point.x) + "," + number_text(point.y);
    }
    return list;
}

} // namespace

Attribute::Attribute(const char* key, float number) : name(key), value(number_text(number)) {}

Element Element::add(const char* tag, Attributes attributes, Attributes more) {
    Element child(node_.append_child(tag));
    child.set(attributes);
    child.set(more);
    return child;
}

void Element::set(Attributes attributes) {
    for (const Attribute& attribute : attributes) {
        node_.append_attribute(attribute.name) = attribute.value.c_str();
    }
}

void Element::set_text(const std::string& text) {
    node_.text() = text.c_str();
}

void Element::line(Point from, Point to, Attributes style) {
    add("line", {{"x1", from.x}, {"y1", from.y}, {"x2", to.x}, {"y2", to.y}}, style);
}

void Element::polyline(std::span<const Point> points, Attributes style) {
    add("polyline", {{"points", points_text(points)}}, style);
}

void Element::polygon(std::span<const Point> points, Attributes style) {
    add("polygon", {{"points", points_text(points)}}, style);
}

void Element::circle(Point centre, float radius, Attributes style) {
    add("circle", {{"cx", centre.x}, {"cy", centre.y}, {"r", radius}}, style);
}

void Element::rectangle(Point corner, Point opposite, Attributes style) {
    const Point least = glm::min(corner, opposite);
    const Point size = glm::abs(opposite - corner);
    add("rect", {{"x", least.x}, {"y", least.y}, {"width", size.x}, {"height", size.y}}, style);
}

void Element::text(Point at, const std::string& text, Attributes style) {
    add("text", {{"x", at.x}, {"y", at.y}}, style).set_text(text);
}

std::string shorten(std::string text, std::size_t room) {
    std::size_t used = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto byte = static_cast<unsigned char>(text[i]);
        const bool starts_letter = (byte & 0xC0U) != 0x80U;
        used += static_cast<std::size_t>(starts_letter) + static_cast<std::size_t>(byte >= 0xE0U);
        if (used > room) {
            return text.substr(0, i) + "…";
        }
    }
    return text;
}

Document::Document(const std::string& title, const std::string& summary) {
    Element page = Element(document_).add("svg", {{"xmlns", "http://www.w3.org/2000/svg"}});
    page.add("title").set_text(title);
    page.add("rect", {{"width", "100%"}, {"height", "100%"}, {"fill", "#fff"}});
    page.text({left, 38}, shorten(title, 80), {{"font-size", 20.0F}, {"font-weight", "bold"}});
    page.text({left, 60}, shorten(summary, 150), {{"fill", colour::muted}, {"font-size", 13.0F}});
}

std::string Document::finish(float height) const {
    root().set({{"width", page_width},
                {"height", height},
                {"viewBox", fmt::format("0 0 {} {}", page_width, height)},
                {"font-family", "Helvetica, Arial, sans-serif"},
                {"font-size", 12.5F},
                {"fill", colour::ink}});
    std::ostringstream out;
    document_.save(out, " ");
    return std::move(out).str();
}

} // namespace riposte::cli::svg
