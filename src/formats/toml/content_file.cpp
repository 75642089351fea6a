#include "formats/toml/content_file.hpp"

#include "formats/souls/columns.hpp"
#include "formats/toml/game_table.hpp"
#include "formats/toml/rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace riposte::formats {
namespace {

constexpr std::int64_t format_version = 1;

double read_frame_rate(const toml::node* node) {
    const double rate = node != nullptr ? number_in(*node) : 30.0;
    if (std::isnan(rate) || rate < 1.0 || rate > 1000.0) {
        Entry{"frame_rate", node}.must_be("a number from 1 to 1000", "30");
    }
    return rate;
}

std::vector<ContentFile::Model> read_models(const toml::node& node) {
    const toml::array* list = node.as_array();
    if (list == nullptr || !(list->empty() || list->is_homogeneous(toml::node_type::string))) {
        Entry{"models", &node}.must_be("a list of paths", R"(["hero.glb"])");
    }
    std::vector<ContentFile::Model> models;
    for (const toml::node& path : *list) {
        models.push_back({path.as_string()->get(), line_of(path)});
    }
    return models;
}

void check_version(const toml::table& root) {
    const toml::node* node = root.get("format");
    if (node == nullptr) {
        refuse(root, "it does not state its format",
               fmt::format("make its first line: format = {}", format_version));
    }
    const std::int32_t version = Entry{"format", node}.integer();
    if (version > format_version) {
        refuse(*node,
               fmt::format("it has format {}, and this Riposte reads format {}", version, format_version),
               "use a newer Riposte");
    }
    if (version != format_version) {
        refuse(*node, fmt::format("there is no format {}", version), fmt::format("use {}", format_version));
    }
}

void check_root_key(std::string_view key, const toml::node& node, std::span<const std::string_view> keys) {
    if (std::ranges::find(keys, key) == keys.end()) {
        const std::string near =
            souls::field_named<Rules>(key) != nullptr ? "put it under [rules]" : suggest(key, keys);
        refuse(node, fmt::format("unknown key '{}'", key),
               near.empty() ? fmt::format("a file holds only {}", fmt::join(keys, ", ")) : near);
    }
}

ContentFile read_root(toml::table& root, std::vector<Problem>* mistakes) {
    Reading reading{.mistakes = mistakes};
    std::vector<std::string_view> keys{"format", "frame_rate", "models", "table"};
    std::ranges::transform(schemas(), std::back_inserter(keys), &Schema::table);
    for (const auto& entry : root) {
        reading.attempt([&] { check_root_key(entry.first.str(), entry.second, keys); });
    }

    ContentFile file;
    if (const toml::node* node = root.get("models")) {
        file.models = read_models(*node);
    }
    if (const toml::node* node = root.get("table")) {
        file.game_tables = read_game_tables(*node, root);
    }
    reading.frame_rate = read_frame_rate(root.get("frame_rate"));
    for (const Schema& schema : schemas()) {
        if (toml::node* node = root.get(schema.table)) {
            file.tables.push_back(schema.table);
            reading.attempt([&] { read_rows(schema, *node, reading, file.patches); });
        }
    }
    return file;
}

/// Hands the root of a file of our format to `read`.
template <class Read>
auto parse(std::string_view text, Read read) -> Result<std::invoke_result_t<Read, toml::table&>> {
    try {
        toml::table root = parse_document(text);
        check_version(root);
        return read(root);
    } catch (const Refusal& refusal) {
        return tl::unexpected(refusal.problem);
    }
}

} // namespace

Result<ContentFile> read_content_file(std::string_view text, std::vector<Problem>* mistakes) {
    return parse(text, [&](toml::table& root) { return read_root(root, mistakes); });
}

Result<Patch> read_record_file(std::string_view text, std::string_view kind, const RecordType& type) {
    return parse(text, [&](toml::table& root) {
        const double frame_rate = read_frame_rate(root.get("frame_rate"));
        root.erase("format");
        root.erase("frame_rate");
        Patch patch = read_row({kind, type}, root, {frame_rate});
        for (Patch::Value& given : patch.values) {
            given.field = &type.fields[given.index];
        }
        return patch;
    });
}

} // namespace riposte::formats
