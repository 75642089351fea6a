#include "formats/toml/values.hpp"

#include "content/names.hpp"
#include "formats/text.hpp"

#include <riposte/content.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace riposte::formats {
namespace {

class ValueReader {
public:
    /// `path` leads to the field from its row, as in "plans[1].steps".
    ValueReader(const Entry& entry, const RecordType& type, std::string path, Reading reading, Patch& patch)
        : entry_(entry), field_(type.fields[*entry.field]),
          given_{*entry.field, &field_, type.usual.values[*entry.field]}, path_(std::move(path)),
          reading_(reading), patch_(patch) {}

    Patch::Value read() && {
        patch_.lines.emplace_back(path_, line_of(*entry_.node));
        std::visit([&](auto& typed) { read_into(typed, entry_); }, given_.plain);
        if (const Result<> checked = field_.check(given_.plain); !checked) {
            refuse(*entry_.node, fmt::format("'{}': {}", entry_.key, checked.error().cause),
                   checked.error().fix);
        }
        return std::move(given_);
    }

private:
    static void read_into(bool& value, const Entry& entry) {
        if (!entry.node->is_boolean()) {
            entry.must_be("true or false", "true");
        }
        value = entry.node->as_boolean()->get();
    }

    static void read_into(std::int32_t& value, const Entry& entry) { value = entry.integer(); }

    static void read_into(std::string& value, const Entry& entry) {
        if (!entry.node->is_string() && !entry.node->is_integer()) {
            entry.must_be("text", "\"name\"");
        }
        value = entry.node->is_string() ? entry.node->as_string()->get() : std::to_string(entry.integer());
    }

    void read_into(float& value, const Entry& entry) const {
        if (!entry.node->is_string() || field_.unit != "s") {
            value = static_cast<float>(entry.real());
            return;
        }
        const std::string_view text = entry.node->as_string()->get();
        const auto frames =
            text.ends_with('f') ? whole_number<double>(text.substr(0, text.size() - 1)) : std::nullopt;
        if (!frames) {
            entry.must_be("a number of seconds, or of frames as in \"14f\"", "1.5");
        }
        value = static_cast<float>(*frames / reading_.frame_rate);
    }

    /// Empty unless the entry is a list of numbers.
    static std::vector<float> numbers_in(const Entry& entry) {
        std::vector<float> numbers;
        if (const toml::array* list = entry.node->as_array()) {
            for (const toml::node& item : *list) {
                numbers.push_back(static_cast<float>(number_in(item)));
            }
        }
        return std::ranges::all_of(numbers, [](float x) { return std::isfinite(x); }) ? numbers
                                                                                      : std::vector<float>{};
    }

    static void read_into(Vec3& value, const Entry& entry) {
        const std::vector<float> n = numbers_in(entry);
        if (n.size() != (entry.has_alpha ? 4 : 3)) {
            entry.must_be("three numbers in brackets", "[0, 1.5, 0]");
        }
        value = {n[0], n[1], n[2]};
    }

    static void read_into(Quat& value, const Entry& entry) {
        const std::vector<float> n = numbers_in(entry);
        if (n.size() != 3 && n.size() != 4) {
            entry.must_be("three angles in degrees, or the x, y, z and w of a quaternion", "[0, 90, 0]");
        }
        value = n.size() == 4 ? Quat(n[3], n[0], n[1], n[2])
                              : rotation_about({0, 1, 0}, n[1]) * rotation_about({1, 0, 0}, n[0]) *
                                    rotation_about({0, 0, 1}, n[2]);
    }

    void read_into(Choice& value, const Entry& entry) const {
        const std::string_view name = entry.node->value_or(std::string_view{});
        const auto found = std::ranges::find_if(
            field_.choices, [&](std::string_view choice) { return same_name(choice, name); });
        if (found == field_.choices.end()) {
            refuse(*entry.node,
                   fmt::format("'{}' must be one of \"{}\"", entry.key, fmt::join(field_.choices, "\", \"")),
                   name.empty() ? "" : suggest(name, field_.choices));
        }
        value.index = static_cast<std::uint8_t>(found - field_.choices.begin());
    }

    static void read_into(Ref& value, const Entry& entry) {
        if (!entry.node->is_string() && !entry.node->is_number()) {
            entry.must_be("a name or an id", "\"burst\"");
        }
        value = entry.node->is_string() ? Ref(entry.node->as_string()->get()) : Ref(entry.integer());
    }

    void read_into(std::vector<Record>& usual, const Entry& entry) {
        const toml::array* list = entry.node->as_array();
        if (list == nullptr || !(list->empty() || list->is_array_of_tables())) {
            entry.must_be("a list of records",
                          fmt::format("[{{ {} = ... }}]", field_.record().fields.front().name));
        }
        if (list->size() > field_.most_items) {
            refuse(*list, fmt::format("'{}': the list has {} entries", entry.key, list->size()),
                   fmt::format("keep at most {}", field_.most_items));
        }
        usual.clear();
        given_.records.reserve(list->size());
        for (const toml::node& item : *list) {
            given_.records.push_back(read_record(*item.as_table(), item_place(path_, given_.records.size())));
        }
    }

    std::vector<Patch::Value> read_record(const toml::table& item, const std::string& path) {
        const RecordType& type = field_.record();
        patch_.lines.emplace_back(path, line_of(item));
        std::vector<Patch::Value> values;
        for (const Entry& inner : entries_of(item, type)) {
            reading_.attempt([&] {
                if (!inner.field) {
                    refuse_key(inner, fmt::format("{}.{}", patch_.table, path), type);
                }
                values.push_back(ValueReader(inner, type, path + "." + inner.key, reading_, patch_).read());
            });
        }
        return values;
    }

    template <class T> void read_into(std::vector<T>& list, const Entry& entry) {
        constexpr bool of_names = std::is_same_v<T, std::string> || std::is_same_v<T, Ref>;
        list.clear();
        if (of_names && entry.node->is_string()) {
            read_into(list.emplace_back(), entry);
            return;
        }
        if (!entry.node->is_array()) {
            entry.must_be("a list", "[1, 2]");
        }
        for (const toml::node& item : *entry.node->as_array()) {
            read_into(list.emplace_back(), {entry.key, &item});
        }
    }

    const Entry& entry_;
    const FieldInfo& field_;
    Patch::Value given_; ///< It begins as the default, and so has the field's type.
    std::string path_;
    Reading reading_;
    Patch& patch_;
};

} // namespace

void Reading::attempt(const std::function<void()>& read, const std::function<std::string()>& part) const {
    const std::size_t known = mistakes != nullptr ? mistakes->size() : 0;
    try {
        read();
    } catch (const Refusal& refusal) {
        if (mistakes == nullptr) {
            throw;
        }
        mistakes->push_back(refusal.problem);
    }
    for (std::size_t i = known; part && mistakes != nullptr && i < mistakes->size(); ++i) {
        std::string& place = (*mistakes)[i].place;
        place.insert(std::min(place.find(','), place.size()), ", " + part());
    }
}

Patch::Value read_value(const Entry& entry, const RecordType& type, Reading reading, Patch& patch) {
    return ValueReader(entry, type, entry.key, reading, patch).read();
}

} // namespace riposte::formats
