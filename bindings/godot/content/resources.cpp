#include "content/resources.hpp"

#include <fmt/format.h>

#include <list>
#include <map>

namespace riposte::godot {
namespace {

constexpr std::int32_t present_format = 1;
constexpr Type packed_colours = GDEXTENSION_VARIANT_TYPE_PACKED_COLOR_ARRAY;

struct Schema {
    std::string_view table;
    RecordType type;
    decltype(Draft::add) add;
};

template <class Def> void put(std::vector<Def>& rows, const Seat& seat, Def row) {
    row.name = seat.name;
    row.id = seat.id;
    (seat.replaces ? rows[*seat.replaces] : rows.emplace_back()) = std::move(row);
}

template <class Def> Schema schema_of(std::string_view table, std::vector<Def> Content::* rows) {
    Schema schema{table, {{fields<Def>().begin(), fields<Def>().end()}}};
    for (const Field<Def>& field : fields<Def>()) {
        schema.type.usual.values.push_back(field.get(Def{}));
    }
    schema.add = [rows](Content& content, const Seat& seat, const Record& record) {
        Def row;
        for (std::size_t i = 0; i < record.values.size(); ++i) {
            fields<Def>()[i].set(row, record.values[i]);
        }
        put(content.*rows, seat, std::move(row));
    };
    return schema;
}

std::string property_name(std::string_view field) {
    std::string name(field);
    std::ranges::replace(name, '.', '_');
    return name;
}

std::string item_class(const FieldInfo& list) {
    static const std::map<std::string_view, std::string> names{{"triggers", "RiposteTrigger"},
                                                               {"when", "RiposteCondition"},
                                                               {"variations", "RiposteVariation"},
                                                               {"shapes", "RiposteHitShape"}};
    const auto found = names.find(list.name);
    return found != names.end()
               ? found->second
               : "Riposte" + Variant(property_name(list.name)).call("to_pascal_case").as<std::string>();
}

/// The class of the Resources that a field holds, or nothing.
std::string held_class(const FieldInfo& field) {
    return field.record != nullptr ? item_class(field) : class_of(field.refers_to);
}

bool is_colour(const FieldInfo& field) {
    return field.name.find("colour") != std::string_view::npos;
}

template <class T> constexpr bool is_list = requires(T list) { list.emplace_back(); };

/// The Godot value for a field's value. A reference is given by its name.
template <class T> Variant to_godot(const T& value, const FieldInfo& field) {
    if constexpr (is_list<T>) {
        using Item = typename T::value_type;
        constexpr bool is_text = std::is_same_v<Item, std::string> || std::is_same_v<Item, Ref>;
        Type type = is_text ? type::strings : type::packed<Item>;
        type = type == type::packed<Vec3> && is_colour(field) ? packed_colours : type;
        Variant list = Variant::make(type == type::any ? type::array : type);
        for (const Item& item : value) {
            list.call("append", to_godot(item, field));
        }
        return list;
    } else if constexpr (std::is_same_v<T, Vec3>) {
        return is_colour(field) ? Variant(Colour(value, 1.0F)) : Variant(value);
    } else if constexpr (std::is_same_v<T, Ref>) {
        return value.id != no_def ? std::to_string(value.id) : value.name;
    } else if constexpr (std::is_same_v<T, Choice>) {
        return value.index;
    } else if constexpr (std::is_same_v<T, Record>) {
        return {};
    } else {
        return value;
    }
}

template <class T> void from_godot(const Variant& given, T& value) {
    if constexpr (is_list<T>) {
        value.clear();
        for (const Variant& item : given.items()) {
            from_godot(item, value.emplace_back());
        }
    } else if constexpr (std::is_same_v<T, Vec3>) {
        value = given.type() == type::plain<Colour> ? Vec3(given.as<Colour>()) : given.as<Vec3>();
    } else if constexpr (std::is_same_v<T, Ref>) {
        value = given.call("is_valid_int").as<bool>() ? Ref(given.call("to_int").as<DefId>())
                                                      : Ref(given.as<std::string>());
    } else if constexpr (std::is_same_v<T, Choice>) {
        value.index = given.as<std::uint8_t>();
    } else if constexpr (!std::is_same_v<T, Record>) {
        value = given.as<T>();
    }
}

Hint hint_of(const FieldInfo& field, const FieldValue& usual) {
    const Type type = std::visit([&](const auto& value) { return to_godot(value, field).type(); }, usual);
    Hint hint;
    if (!field.choices.empty()) {
        hint = Hint::choice(field.choices);
    } else if (type == type::integer || type == type::real || type == type::vector3) {
        hint = Hint::range(field.min, field.max, type == type::integer ? 1.0 : 0.001, field.unit);
    } else if (type == type::plain<Colour>) {
        hint.hint = property_hint::colour_without_alpha;
    }
    hint.type = type;
    return hint;
}

/// One of a field table's rows or items.
class Fields : public Definition {
public:
    explicit Fields(const Schema* schema)
        : schema_(*schema), record_(schema->type.usual), held_(record_.values.size()) {}

    static void declare(const std::string& class_name, const std::string& help, Schema schema);

    [[nodiscard]] std::string_view table() const override { return schema_.table; }

    [[nodiscard]] Draft draft(const Link& link) const override {
        check_format();
        Draft made{record_, schema_.add};
        for (std::size_t i = 0; i < held_.size(); ++i) {
            if (!held_[i].is_nil()) {
                add_held(held_[i], link, made.record.values[i]);
            }
        }
        return made;
    }

private:
    static void add_held(const Variant& held, const Link& link, FieldValue& value) {
        if (auto* one = std::get_if<Ref>(&value)) {
            *one = link(held);
            return;
        }
        std::vector<Ref> refs;
        for (const Variant& item : held.items()) {
            const Definition* definition = of<Definition>(item); // The inspector adds empty slots.
            if (definition != nullptr && definition->table().empty()) {
                link(item);
                std::get<std::vector<Record>>(value).push_back(definition->draft(link).record);
            } else if (definition != nullptr) {
                refs.push_back(link(item));
            }
        }
        if (auto* named = std::get_if<std::vector<Ref>>(&value)) {
            named->insert(named->begin(), refs.begin(), refs.end());
        }
    }

    static void declare_value(Class<Fields>& type, const std::string& name, const std::string& help,
                              const Schema& schema, std::size_t index) {
        const FieldInfo& field = schema.type.fields[index];
        type.add_property(
            name, hint_of(field, schema.type.usual.values[index]), help,
            [&field, index](Instance& instance) {
                return std::visit([&](const auto& value) { return to_godot(value, field); },
                                  static_cast<Fields&>(instance).record_.values[index]);
            },
            [&field, index](Instance& instance, const Variant& given) {
                auto& self = static_cast<Fields&>(instance);
                FieldValue changed = self.record_.values[index];
                std::visit([&](auto& value) { from_godot(given, value); }, changed);
                must(field.check(changed));
                self.record_.values[index] = std::move(changed);
                self.touch();
            });
        for (std::size_t i = 0; i < field.choices.size(); ++i) {
            const Variant word(name + "_" + std::string(field.choices[i]));
            type.constant(Variant(name).call("to_pascal_case").as<std::string>(),
                          word.call("to_upper").as<std::string>(), static_cast<std::int64_t>(i), help);
        }
    }

    static void declare_slot(Class<Fields>& type, const FieldInfo& field, std::size_t index, bool is_one) {
        const std::string held = held_class(field);
        const auto typed = [held](const Variant& list) {
            return Variant::make(type::array, {list, type::object, Variant::make(type::name, {held}), {}});
        };
        type.add_property(
            property_name(field.name), is_one ? Hint::resource(held) : Hint::resources(held),
            std::string(field.help),
            [=](Instance& instance) {
                Variant& slot = static_cast<Fields&>(instance).held_[index];
                if (!is_one) {
                    slot = slot.is_nil() ? typed(Variant::make(type::array)) : slot;
                    static_cast<Fields&>(instance)
                        .tell_watches(); // The caller can change the array in place.
                }
                return slot;
            },
            [=](Instance& instance, const Variant& given) {
                static_cast<Fields&>(instance).held_[index] = is_one ? given : typed(given);
                static_cast<Fields&>(instance).touch();
            });
    }

    static void declare_field(Class<Fields>& type, const Schema& schema, std::size_t index) {
        const FieldInfo& field = schema.type.fields[index];
        const std::string name = property_name(field.name);
        const bool is_one = std::holds_alternative<Ref>(schema.type.usual.values[index]);
        if (held_class(field).empty()) {
            declare_value(type, name, std::string(field.help), schema, index);
            return;
        }
        declare_slot(type, field, index, is_one);
        if (field.record == nullptr) {
            declare_value(type, name + "_by_name",
                          fmt::format("The same by name or id, for rows of a world's `sources`. {}",
                                      is_one ? "A Resource in the slot wins." : "They follow the Resources."),
                          schema, index);
        }
    }

    const Schema& schema_;
    Record record_;
    std::vector<Variant> held_; ///< By field: a Resource, an array of them, or nil.
};

std::string_view group_of(const FieldInfo& field) {
    const std::size_t dot = field.name.find('.');
    return field.name.substr(0, dot == std::string_view::npos ? 0 : dot);
}

void Fields::declare(const std::string& class_name, const std::string& help, Schema schema) {
    static std::list<Schema> schemas;
    if (Variant::singleton("ClassDB").call("class_exists", class_name).as<bool>()) {
        return;
    }
    const Schema& kept = schemas.emplace_back(std::move(schema));
    std::vector<std::string_view> groups{""};
    for (const FieldInfo& field : kept.type.fields) {
        if (field.record != nullptr) {
            declare(item_class(field), fmt::format("An item of `{}`. {}", field.name, field.help),
                    {.type = field.record()});
        }
        if (std::ranges::find(groups, group_of(field)) == groups.end()) {
            groups.push_back(group_of(field));
        }
    }
    Class<Fields> type(class_name, "Resource", help, &kept);
    Definition::declare(type, !kept.table.empty());
    for (const std::string_view group : groups) {
        if (!group.empty()) {
            type.group(Variant(group).call("capitalize").as<std::string>(), std::string(group) + "_");
        }
        for (std::size_t i = 0; i < kept.type.fields.size(); ++i) {
            if (group_of(kept.type.fields[i]) == group) {
                declare_field(type, kept, i);
            }
        }
    }
}

} // namespace

void Definition::touch() {
    format_ = std::max(format_, present_format);
    tell_watches();
    self().call("emit_changed"_n);
}

void Definition::check_format() const {
    if (format_ > present_format) {
        refuse(fmt::format("the {} '{}' is of format {}, and this add-on reads format {}", self().kind(),
                           self().call("get_path").as<std::string>(), format_, present_format),
               "update the add-on");
    }
}

template <class T> void Definition::declare(Class<T>& type, bool is_row) {
    type.property("format", &Definition::format_, {.is_shown = false},
                  "The version of the stored form. A later one than the add-on knows is refused.", &T::touch);
    if (is_row) {
        type.property("name", &Definition::name_, {},
                      "Optional. It takes the place of the row with this name in a world's `sources`.",
                      &T::touch);
    }
}

void Sheet::declare() {
    Class<Sheet> type(class_of("sprite_sheet"), "Resource",
                      "A bullet's pictures, or its mesh, material or scene. It goes into `look_sheet`.");
    Definition::declare(type, true);
    const auto add = [&](const char* name, auto member, const Hint& hint, const char* help) {
        type.property(name, member, hint, help, &Sheet::touch);
    };
    add("texture", &Sheet::texture, Hint::resource("Texture2D"), "A grid of pictures that face right.");
    add("columns", &Sheet::columns, Hint::range(1, 256, 1), "Of that grid.");
    add("rows", &Sheet::rows, Hint::range(1, 256, 1), "Of that grid. Each is one sequence.");
    add("lengths", &Sheet::lengths, {},
        "Cuts the grid, read like a page, into sequences of these many frames, and not into rows.");
    add("material", &Sheet::material, Hint::resource("Material"),
        "Takes the place of the add-on's. `INSTANCE_CUSTOM` is the frame's left, top, right and bottom.");
    add("mesh", &Sheet::mesh, Hint::resource("Mesh"), "In 3D: drawn in place of a sprite, with -Z leading.");
    add("scene", &Sheet::scene, Hint::resource("PackedScene"),
        "Each bullet carries an instance, whose metadata `bullet` is its id. Nodes are slow: use it for "
        "few.");
    add("z_index", &Sheet::z_index, Hint::range(-4096, 4096, 1), "In 2D: higher ones are drawn on top.");
}

Draft Sheet::draft(const Link& /*link*/) const {
    check_format();
    const std::vector<std::int32_t> counts = lengths.empty() ? std::vector(rows, columns) : lengths;
    const Vec2 cell = 1.0F / Vec2(columns, rows);
    SpriteSheetDef def{.images = {Image{}}};
    std::int32_t next = 0;
    for (const std::int32_t count : counts) {
        if (count < 1 || count > (columns * rows) - next) {
            refuse(fmt::format("a sheet's lengths do not fit its {} x {} frames", columns, rows),
                   "give each sequence at least one frame, and no more than there are");
        }
        SheetSequence& sequence = def.sequences.emplace_back();
        for (const std::int32_t end = next + count; next < end; ++next) {
            const Vec2 corner = Vec2(next % columns, next / columns) * cell;
            sequence.frames.push_back({0, corner.x, std::min(corner.x + cell.x, 1.0F), corner.y,
                                       std::min(corner.y + cell.y, 1.0F)});
        }
    }
    // What is drawn is in the record too, so that a change of it is noticed.
    std::string drawn = std::to_string(z_index);
    for (const Variant* part : {&texture, &material, &mesh, &scene}) {
        drawn += fmt::format(" {}", part->object());
    }
    return {{{columns, rows, counts, drawn}},
            [def](Content& content, const Seat& seat, const Record& /*record*/) {
                put(content.sprite_sheets, seat, def);
            }};
}

std::string class_of(std::string_view table) {
    static const std::map<std::string_view, std::string> names{{"bullet", "RiposteBullet"},
                                                               {"pattern", "RipostePattern"},
                                                               {"attack", "RiposteAttack"},
                                                               {"area", "RiposteArea"},
                                                               {"sprite_sheet", "RiposteSheet"}};
    const auto found = names.find(table);
    return found != names.end() ? found->second : "";
}

void declare_resources() {
    const auto declare = [](Schema schema, const char* help) {
        const std::string name = class_of(schema.table);
        Fields::declare(name, help, std::move(schema));
    };
    Sheet::declare();
    declare(schema_of("attack", &Content::attacks), "The damage that a bullet deals.");
    declare(schema_of("area", &Content::areas),
            "A name for the layers that bullets are on and that they hit.");
    declare(schema_of("bullet", &Content::bullets),
            "A kind of bullet. Its lengths are metres, which a RiposteWorld2D turns into pixels.");
    declare(schema_of("pattern", &Content::patterns),
            "Figures of bullets and their timing. Its lengths are metres, which a RiposteWorld2D turns into "
            "pixels.");
}

} // namespace riposte::godot
