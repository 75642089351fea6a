#include "formats/bytes.hpp"
#include "formats/souls/paramdef.hpp"
#include "formats/text.hpp"

#include <pugixml.hpp>

namespace riposte::formats::souls {
namespace {

/// `Def` holds a type, a blank, a name and perhaps "= default".
Result<Paramdef::Field> read_field(const pugi::xml_node& node) {
    const std::string declaration = to_utf8(node.attribute("Def").value(), Encoding::utf8);
    const std::string_view typed_name = trim(std::string_view(declaration).substr(0, declaration.find('=')));
    const std::size_t blank = typed_name.find(' ');
    if (blank == std::string_view::npos) {
        return fail("", "the field has no type and name", "write it as <Field Def=\"f32 life\" />");
    }
    Result<Paramdef::Field> field = parse_field(typed_name.substr(0, blank), typed_name.substr(blank + 1));
    if (field) {
        field->usual =
            whole_number<double>(trim(declaration.substr(declaration.find('=') + 1))).value_or(0.0);
        field->first_version = node.attribute("FirstVersion").as_ullong();
        field->removed_version = whole_number<std::uint64_t>(node.attribute("RemovedVersion").value());
    }
    return field;
}

std::uint16_t version(const pugi::xml_node& root, const char* name, const char* old_name) {
    return static_cast<std::uint16_t>(root.child(name).text().as_uint(root.child(old_name).text().as_uint()));
}

} // namespace

Result<Paramdef> read_paramdef_xml(std::string_view text) {
    pugi::xml_document document;
    if (const pugi::xml_parse_result parsed = document.load_buffer(text.data(), text.size()); !parsed) {
        return fail(line_at(text, parsed.offset),
                    std::string("the XML is not valid: ") + parsed.description(),
                    "correct it, or get a new copy");
    }
    const pugi::xml_node root = document.child("PARAMDEF");
    Paramdef def{.type = to_utf8(trim(root.child_value("ParamType")), Encoding::utf8),
                 .data_version = version(root, "DataVersion", "Unk06"),
                 .format_version = version(root, "FormatVersion", "Version")};
    for (const pugi::xml_node& node : root.child("Fields").children("Field")) {
        Result<Paramdef::Field> field = read_field(node);
        if (!field) {
            return tl::unexpected(within(line_at(text, node.offset_debug()), field.error()));
        }
        def.fields.push_back(std::move(*field));
    }
    if (def.type.empty() || def.fields.empty()) {
        return fail("", "it has no PARAMDEF element with a ParamType and Fields",
                    "give a definition from Paramdex or Smithbox");
    }
    return def;
}

} // namespace riposte::formats::souls
