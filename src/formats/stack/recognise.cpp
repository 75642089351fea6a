#include "formats/stack/recognise.hpp"

#include "formats/csv/reader.hpp"
#include "formats/gltf/model.hpp"
#include "formats/halo/tag.hpp"
#include "formats/png.hpp"
#include "formats/souls/flver.hpp"
#include "formats/souls/param.hpp"
#include "formats/souls/paramdef.hpp"
#include "formats/souls/tables.hpp"
#include "formats/souls/tae.hpp"
#include "formats/text.hpp"

namespace riposte::formats {
namespace {

FileKind recognise_text(std::string_view start) {
    const std::string_view text = trim(without_byte_order_mark(start));
    if (text.starts_with('<')) {
        return text.find("<PARAMDEF") != std::string_view::npos ? FileKind::paramdef_xml
                                                                : FileKind::other_text;
    }
    if (text.starts_with('{') && text.find("\"Entries\"") != std::string_view::npos) {
        return FileKind::names_json;
    }
    if (!text.starts_with('{') && csv::is_csv(text)) {
        return FileKind::csv;
    }
    const std::string_view first_word = text.substr(0, text.find_first_of(" \t\r\n"));
    return whole_number<DefId>(first_word) ? FileKind::names_text : FileKind::other_text;
}

} // namespace

FileKind recognise(std::string_view bytes) {
    using namespace std::string_view_literals;
    if (bytes.starts_with("DCX\0"sv) || bytes.starts_with("DCP\0"sv)) {
        return FileKind::dcx;
    }
    if (bytes.starts_with("BND3") || bytes.starts_with("BND4")) {
        return FileKind::binder;
    }
    if (souls::is_tae(bytes)) {
        return FileKind::tae;
    }
    if (souls::is_flver(bytes)) {
        return FileKind::flver;
    }
    if (gltf::is_gltf(bytes)) {
        return FileKind::gltf;
    }
    if (halo::is_tag(bytes)) {
        return halo::group_of(bytes) != nullptr ? FileKind::tag : FileKind::other_tag;
    }
    if (is_png(bytes)) {
        return FileKind::png;
    }
    if (souls::is_paramdef(bytes)) {
        return FileKind::paramdef;
    }
    if (souls::is_param(bytes)) {
        return FileKind::param;
    }
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        return FileKind::utf16_text;
    }
    const std::string_view start = bytes.substr(0, 4096);
    return before_zero(start) == start ? recognise_text(start) : FileKind::other_binary;
}

bool looks_encrypted(std::string_view file_name, std::string_view bytes) {
    constexpr std::size_t cipher_block = 16;
    return bytes.size() % cipher_block == 0 &&
           (souls::mentions(file_name, "Data0") || souls::mentions(file_name, "regulation"));
}

} // namespace riposte::formats
