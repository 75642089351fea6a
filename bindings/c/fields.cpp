// Reading, writing and listing fields. To C, every value is a run of numbers or a run of texts.

#include "tables.hpp"

#include <charconv>
#include <cmath>
#include <deque>

namespace riposte::c {
namespace {

using Records = std::vector<Record>;
using Numbers = std::span<const double>;
using Words = std::span<const char* const>;

template <class T> constexpr bool is_list = false;
template <class T> constexpr bool is_list<std::vector<T>> = true;

template <class T> struct ItemOf : std::type_identity<T> {};
template <class T> struct ItemOf<std::vector<T>> : std::type_identity<T> {};

template <class Item> constexpr std::size_t numbers_in = 1;
template <> constexpr std::size_t numbers_in<Vec3> = 3;
template <> constexpr std::size_t numbers_in<Quat> = 4;

template <class T, class... Any> constexpr bool is_one_of = (std::is_same_v<T, Any> || ...);

[[noreturn]] void refuse_value(std::string cause, std::string fix = {}) {
    refuse(RIPOSTE_ERROR_INVALID, {"", std::move(cause), std::move(fix)});
}

std::int32_t whole(double value, double min = INT32_MIN, double max = INT32_MAX) {
    if (!(value >= min && value <= max) || value != std::floor(value)) {
        refuse_value("it takes a whole number from " + std::to_string(static_cast<std::int32_t>(min)) +
                     " to " + std::to_string(static_cast<std::int32_t>(max)));
    }
    return static_cast<std::int32_t>(value);
}

template <class Item> Item item_from(const double* numbers, const FieldInfo& field) {
    const auto real = [&](std::size_t i) { return static_cast<float>(numbers[i]); };
    if constexpr (std::is_same_v<Item, bool>) {
        return whole(*numbers, 0, 1) == 1;
    } else if constexpr (is_one_of<Item, std::int32_t, Ref>) {
        return whole(*numbers);
    } else if constexpr (std::is_same_v<Item, Choice>) {
        return {static_cast<std::uint8_t>(whole(*numbers, 0, static_cast<double>(field.choices.size() - 1)))};
    } else if constexpr (std::is_same_v<Item, float>) {
        return real(0);
    } else if constexpr (std::is_same_v<Item, Vec3>) {
        return {real(0), real(1), real(2)};
    } else if constexpr (std::is_same_v<Item, Quat>) {
        return {real(3), real(0), real(1), real(2)};
    } else {
        refuse_value("it takes text", "use riposte_row_set_text");
    }
}

template <class Item> Item item_from(const char* const* words, const FieldInfo& field) {
    const std::string_view word = need_text(*words, "a text");
    if constexpr (is_one_of<Item, std::string, Ref>) {
        return std::string(word);
    } else if constexpr (std::is_same_v<Item, Choice>) {
        const auto found =
            std::ranges::find_if(field.choices, [&](std::string_view name) { return same_name(name, word); });
        if (found == field.choices.end()) {
            refuse_name("choice", word, field.choices);
        }
        return {static_cast<std::uint8_t>(found - field.choices.begin())};
    } else {
        refuse_value("it takes numbers", "use riposte_row_set_number or riposte_row_set_numbers");
    }
}

/// `Given` is `Numbers` or `Words`.
template <class Value, class Given> void assign(Value& value, Given given, const FieldInfo& field) {
    using Item = typename ItemOf<Value>::type;
    constexpr std::size_t each = std::is_same_v<Given, Numbers> ? numbers_in<Item> : 1;
    constexpr bool takes_many = is_list<Value> && !std::is_same_v<Value, Records>;
    if (takes_many ? given.size() % each != 0 : given.size() != each) {
        refuse_value(std::to_string(given.size()) + " values do not fit",
                     (takes_many ? "give a multiple of " : "give ") + std::to_string(each));
    }
    if constexpr (std::is_same_v<Value, Records>) {
        const double length = item_from<std::int32_t>(given.data(), field);
        value.resize(whole(length, 0, static_cast<double>(field.most_items)), field.record().usual);
    } else if constexpr (is_list<Value>) {
        value.clear();
        for (std::size_t i = 0; i < given.size(); i += each) {
            value.push_back(item_from<Item>(&given[i], field));
        }
    } else {
        value = item_from<Item>(given.data(), field);
    }
}

template <class Value> void append(std::vector<double>& numbers, const Value& value, const FieldInfo& field) {
    if constexpr (std::is_same_v<Value, Records>) {
        numbers.push_back(static_cast<double>(value.size()));
    } else if constexpr (is_list<Value>) {
        std::ranges::for_each(value, [&](const auto& item) { append(numbers, item, field); });
    } else if constexpr (std::is_arithmetic_v<Value>) {
        numbers.push_back(value);
    } else if constexpr (std::is_same_v<Value, Choice>) {
        numbers.push_back(value.index);
    } else if constexpr (std::is_same_v<Value, Ref>) {
        if (value.id == no_def && value) {
            refuse_value("it refers by name", "read it as text, or from riposte_catalog_content");
        }
        numbers.push_back(value.id);
    } else if constexpr (std::is_same_v<Value, Vec3>) {
        numbers.insert(numbers.end(), {value.x, value.y, value.z});
    } else if constexpr (std::is_same_v<Value, Quat>) {
        numbers.insert(numbers.end(), {value.x, value.y, value.z, value.w});
    } else {
        refuse_value("it holds text", "use riposte_row_text");
    }
}

template <class Value>
void append(std::vector<std::string>& texts, const Value& value, const FieldInfo& field) {
    if constexpr (is_one_of<Value, std::vector<std::string>, std::vector<Ref>>) {
        std::ranges::for_each(value, [&](const auto& item) { append(texts, item, field); });
    } else if constexpr (std::is_same_v<Value, std::string>) {
        texts.push_back(value);
    } else if constexpr (std::is_same_v<Value, Choice>) {
        texts.emplace_back(field.choices[value.index]);
    } else if constexpr (std::is_same_v<Value, Ref>) {
        texts.push_back(value.name.empty() && value ? std::to_string(value.id) : value.name);
    } else {
        refuse_value("it holds numbers", "use riposte_row_number or riposte_row_numbers");
    }
}

/// The value that a path leads to, within a copy of the row's field that holds it.
class Path {
public:
    Path(const OpenRow& row, std::string_view path, bool appends)
        : row_(row), top_index_(index_of(row.table.fields, "field", take_name(path))),
          top_(row.table.get(row.row, top_index_)), field_(&row.table.fields[top_index_]) {
        while (!path.empty()) {
            Record& record = take_record(path, appends);
            const std::vector<FieldInfo>& inner = field_->record().fields;
            const std::size_t index = index_of(inner, "field", take_name(path));
            value_ = &record.values[index];
            field_ = &inner[index];
        }
    }

    template <class Given> void set(Given given) {
        std::visit([&](auto& value) { assign(value, given, *field_); }, *value_);
        if (field_->record == nullptr) {
            value_of(field_->check(*value_));
        }
        row_.table.set(row_.row, top_index_, top_);
    }

    template <class Item> [[nodiscard]] std::vector<Item> get() const {
        std::vector<Item> items;
        std::visit([&](const auto& value) { append(items, value, *field_); }, *value_);
        return items;
    }

private:
    static std::string_view take_name(std::string_view& path) {
        const std::string_view name = path.substr(0, path.find('['));
        path.remove_prefix(name.size());
        return name;
    }

    /// Takes "[2]." off the path.
    Record& take_record(std::string_view& path, bool appends) {
        Records* records = std::get_if<Records>(value_);
        if (records == nullptr) {
            refuse_value("only a list of records takes an index", "set or read the whole of it");
        }
        std::size_t index = 0;
        const auto [end, error] = std::from_chars(path.data() + 1, path.data() + path.size(), index);
        path.remove_prefix(static_cast<std::size_t>(end - path.data()));
        if (error != std::errc{} || !path.starts_with("].")) {
            refuse_value("the path is malformed", "write it like 'windows[2].start'");
        }
        path.remove_prefix(2);
        if (appends && index == records->size() && index < field_->most_items) {
            records->push_back(field_->record().usual);
        }
        if (index >= records->size()) {
            refuse(RIPOSTE_ERROR_NOT_FOUND,
                   {"", "the list has " + std::to_string(records->size()) + " items"});
        }
        return (*records)[index];
    }

    const OpenRow& row_;
    std::size_t top_index_;
    FieldValue top_;
    FieldValue* value_ = &top_;
    const FieldInfo* field_;
};

/// Runs `work(path, content)`, and gives what it refuses the row and the field as its place.
template <class Work>
RiposteStatus on_field(const char* function, RiposteRow row, const char* field, bool appends, Work work) {
    return call(function, [&] {
        const OpenRow open(row);
        const std::string_view name = need_text(field, "field");
        try {
            Path path(open, name, appends);
            work(path, open.owner);
        } catch (Refusal& refusal) {
            refusal.problem.place = open.place() + ", " + field;
            throw;
        }
    });
}

template <class Items> auto only(const Items& items) {
    if (items.size() != 1) {
        refuse_value("it holds " + std::to_string(items.size()) + " values", "read them as an array");
    }
    return items[0];
}

template <class Item> constexpr RiposteFieldType type_of() {
    constexpr std::array is{
        std::is_same_v<Item, bool>,   std::is_same_v<Item, std::int32_t>, std::is_same_v<Item, float>,
        std::is_same_v<Item, Choice>, std::is_same_v<Item, Ref>,          std::is_same_v<Item, std::string>,
        std::is_same_v<Item, Vec3>,   std::is_same_v<Item, Quat>,         std::is_same_v<Item, Record>};
    return static_cast<RiposteFieldType>(std::ranges::find(is, true) - is.begin());
}

/// The field tables as C reads them.
class Listing {
public:
    Listing() {
        for (const Table& table : tables()) {
            std::vector<RiposteField>& listed = fields_.emplace_back();
            add(listed, "", table.fields, table.usual);
            tables_.push_back({keep(table.name), listed.data(), listed.size()});
        }
    }
    [[nodiscard]] std::span<const RiposteTable> all() const { return tables_; }

private:
    const char* keep(std::string_view text) { return strings_.emplace_back(text).c_str(); }

    void add(std::vector<RiposteField>& listed, const std::string& prefix, std::span<const FieldInfo> fields,
             const Record& usual) {
        for (std::size_t i = 0; i < fields.size(); ++i) {
            const FieldInfo& field = fields[i];
            const std::string name = prefix + std::string(field.name);
            const Words choices = choices_.emplace_back().hold({field.choices.begin(), field.choices.end()});
            const auto [type, many] = std::visit(
                []<class Value>(const Value& /*value*/) {
                    return std::pair(type_of<typename ItemOf<Value>::type>(), is_list<Value>);
                },
                usual.values[i]);
            listed.push_back({keep(name), type, many, keep(field.unit), field.min, field.max,
                              keep(field.refers_to), choices.data(), choices.size(), keep(field.help)});
            if (field.record != nullptr) {
                add(listed, name + "[].", field.record().fields, field.record().usual);
            }
        }
    }

    std::deque<std::string> strings_;
    std::deque<Texts> choices_;
    std::deque<std::vector<RiposteField>> fields_;
    std::vector<RiposteTable> tables_;
};

template <class T>
RiposteStatus set_field(const char* function, RiposteRow row, const char* field, const T* values,
                        std::size_t count) {
    return on_field(function, row, field, true, [&](Path& path, RiposteContent& /*content*/) {
        path.set(need_array(values, count, "the array", limits::file_bytes / sizeof(double)));
    });
}

} // namespace
} // namespace riposte::c

using namespace riposte::c;

RiposteStatus riposte_row_set_number(RiposteRow row, const char* field, double number) {
    return set_field(__func__, row, field, &number, 1);
}

RiposteStatus riposte_row_set_numbers(RiposteRow row, const char* field, const double* numbers,
                                      size_t count) {
    return set_field(__func__, row, field, numbers, count);
}

RiposteStatus riposte_row_set_text(RiposteRow row, const char* field, const char* text) {
    return set_field(__func__, row, field, &text, 1);
}

RiposteStatus riposte_row_set_texts(RiposteRow row, const char* field, const char* const* texts,
                                    size_t count) {
    return set_field(__func__, row, field, texts, count);
}

RiposteStatus riposte_row_number(RiposteRow row, const char* field, double* number) {
    return on_field(__func__, row, field, false, [&](const Path& path, RiposteContent& /*content*/) {
        need(number, "number") = only(path.get<double>());
    });
}

RiposteStatus riposte_row_numbers(RiposteRow row, const char* field, const double** numbers, size_t* count) {
    return on_field(__func__, row, field, false, [&](const Path& path, RiposteContent& content) {
        ArrayOutput(numbers, count).give(content.numbers = path.get<double>());
    });
}

RiposteStatus riposte_row_text(RiposteRow row, const char* field, const char** text) {
    return on_field(__func__, row, field, false, [&](const Path& path, RiposteContent& content) {
        need(text, "text") = only(content.texts.hold(path.get<std::string>()));
    });
}

RiposteStatus riposte_row_texts(RiposteRow row, const char* field, const char* const** texts, size_t* count) {
    return on_field(__func__, row, field, false, [&](const Path& path, RiposteContent& content) {
        ArrayOutput(texts, count).give(content.texts.hold(path.get<std::string>()));
    });
}

RiposteStatus riposte_tables(const RiposteTable** tables, size_t* count) {
    return call(__func__, [&] {
        static const Listing listing;
        ArrayOutput(tables, count).give(listing.all());
    });
}
