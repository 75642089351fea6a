#include "formats/souls/row_names.hpp"

#include "formats/text.hpp"

#include <riposte/limits.hpp>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace riposte::formats::souls {
namespace {

Result<> add_name(RowNames& list, std::string_view id_text, std::string_view name) {
    const std::optional<DefId> id = whole_number<DefId>(id_text);
    if (!id) {
        return fail("", fmt::format("'{}' is not a row's id", id_text.substr(0, 40)),
                    "give a whole number, and after a blank the name");
    }
    if (list.names.size() == limits::table_rows) {
        return fail("", fmt::format("it has more than {} names", limits::table_rows), "split it");
    }
    if (!name.empty()) {
        list.names.emplace(*id, name);
    }
    return {};
}

} // namespace

Result<RowNames> read_names_text(std::string_view text) {
    text = without_byte_order_mark(text);
    if (trim(text).empty()) {
        return fail("", "the list of names is empty", "give an id, a blank and a name on each line");
    }
    RowNames list;
    for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        end = std::min(text.find_first_of("\r\n", start), text.size());
        const std::string_view line = trim(text.substr(start, end - start));
        if (line.empty()) {
            continue;
        }
        if (to_utf8(line, Encoding::utf8) != line) {
            return fail(line_at(text, start), "the text is not UTF-8", "save the file as UTF-8");
        }
        const std::size_t blank = std::min(line.find_first_of(" \t"), line.size());
        if (const Result<> added = add_name(list, line.substr(0, blank), trim(line.substr(blank))); !added) {
            return fail(line_at(text, start), added.error().cause, added.error().fix);
        }
    }
    return list;
}

Result<RowNames> read_names_json(std::string_view text) {
    try {
        const nlohmann::json root = nlohmann::json::parse(text);
        RowNames list{.table = root.value("Name", "")};
        for (const nlohmann::json& entry : root.at("Entries")) {
            const nlohmann::json& names = entry.at("Entries");
            const nlohmann::json& id = entry.at("ID");
            const std::string name = names.empty() ? "" : names.at(0).get<std::string>();
            if (Result<> added = add_name(list, id.is_primitive() ? id.dump() : id.type_name(), trim(name));
                !added) {
                return fail("", added.error().cause, "get a new copy of the list");
            }
        }
        return list;
    } catch (const nlohmann::json::parse_error& error) {
        return fail(line_at(text, error.byte - 1), "the JSON is not valid",
                    "correct it, and save it as UTF-8");
    } catch (const nlohmann::json::exception&) {
        return fail("", "it is not a list of row names",
                    R"(write {"Name": "Bullet", "Entries": [{"ID": 1, "Entries": ["a name"]}]})");
    }
}

} // namespace riposte::formats::souls
