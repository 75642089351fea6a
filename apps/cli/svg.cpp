#include "svg.hpp"

#include <fmt/core.h>
#include <glm/common.hpp>

#include <cmath>
#include <sstream>

namespace riposte::cli::svg {
namespace {

std::string number_text(float number) {
    return fmt::format("{}", std::round(number * 100.0) / 100.0);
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
    std::string list;
    for (const Point point : points) {
        list += (list.empty() ? "" : " ") + number_text(point.x) + "," + number_text(point.y);
    }
    add("polyline", {{"points", list}}, style);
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

Document::Document() {
    Element(document_).add("svg", {{"xmlns", "http://www.w3.org/2000/svg"}});
}

std::string Document::text() const {
    std::ostringstream out;
    document_.save(out, " ");
    return std::move(out).str();
}

} // namespace riposte::cli::svg
