#pragma once

// Godot's values. The engine is called by name through them. That takes about 100 ns: make no such call for
// each bullet, and use direct.hpp for each node.

#include "engine/api.hpp"

#include <riposte/math.hpp>

#include <glm/ext/matrix_float3x2.hpp>
#include <glm/ext/matrix_float3x3.hpp>
#include <glm/ext/matrix_float4x3.hpp>
#include <glm/ext/vector_float2.hpp>
#include <glm/ext/vector_float4.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <array>
#include <span>
#include <string_view>
#include <vector>

namespace riposte::godot {

using Vec2 = glm::vec2;
using Colour = glm::vec4;
using Transform2 = glm::mat3x2; ///< Its columns are the axes and the origin, as in the next.
using Transform3 = glm::mat4x3;
/// A Transform3 as Godot keeps it.
struct RowTransform3 {
    glm::mat3 rows{1.0F};
    Vec3 origin{0.0F};

    [[nodiscard]] static RowTransform3 of(const Transform3& transform) {
        return {glm::transpose(glm::mat3(transform)), transform[3]};
    }
    [[nodiscard]] Transform3 columns() const {
        const glm::mat3 axes = glm::transpose(rows);
        return {axes[0], axes[1], axes[2], origin};
    }
};
struct Rect {
    Vec2 position{0.0F};
    Vec2 size{0.0F};
};
struct Box {
    Vec3 position{0.0F};
    Vec3 size{0.0F};
};

namespace type {
inline constexpr Type any = GDEXTENSION_VARIANT_TYPE_NIL;
inline constexpr Type boolean = GDEXTENSION_VARIANT_TYPE_BOOL;
inline constexpr Type integer = GDEXTENSION_VARIANT_TYPE_INT;
inline constexpr Type real = GDEXTENSION_VARIANT_TYPE_FLOAT;
inline constexpr Type string = GDEXTENSION_VARIANT_TYPE_STRING;
inline constexpr Type name = GDEXTENSION_VARIANT_TYPE_STRING_NAME;
inline constexpr Type vector2 = GDEXTENSION_VARIANT_TYPE_VECTOR2;
inline constexpr Type vector3 = GDEXTENSION_VARIANT_TYPE_VECTOR3;
inline constexpr Type path = GDEXTENSION_VARIANT_TYPE_NODE_PATH;
inline constexpr Type object = GDEXTENSION_VARIANT_TYPE_OBJECT;
inline constexpr Type callable = GDEXTENSION_VARIANT_TYPE_CALLABLE;
inline constexpr Type dictionary = GDEXTENSION_VARIANT_TYPE_DICTIONARY;
inline constexpr Type array = GDEXTENSION_VARIANT_TYPE_ARRAY;
inline constexpr Type strings = GDEXTENSION_VARIANT_TYPE_PACKED_STRING_ARRAY;

/// Of a C++ type with the same bytes as Godot's.
template <class T> inline constexpr Type plain = any;
template <> inline constexpr Type plain<Vec2> = vector2;
template <> inline constexpr Type plain<Vec3> = vector3;
template <> inline constexpr Type plain<Colour> = GDEXTENSION_VARIANT_TYPE_COLOR;
template <> inline constexpr Type plain<Quat> = GDEXTENSION_VARIANT_TYPE_QUATERNION;
template <> inline constexpr Type plain<Transform2> = GDEXTENSION_VARIANT_TYPE_TRANSFORM2D;
template <> inline constexpr Type plain<RowTransform3> = GDEXTENSION_VARIANT_TYPE_TRANSFORM3D;
template <> inline constexpr Type plain<Rect> = GDEXTENSION_VARIANT_TYPE_RECT2;
template <> inline constexpr Type plain<Box> = GDEXTENSION_VARIANT_TYPE_AABB;

/// Of the packed array with such items.
template <class T> inline constexpr Type packed = any;
template <> inline constexpr Type packed<std::byte> = GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY;
template <> inline constexpr Type packed<std::int32_t> = GDEXTENSION_VARIANT_TYPE_PACKED_INT32_ARRAY;
template <> inline constexpr Type packed<std::int64_t> = GDEXTENSION_VARIANT_TYPE_PACKED_INT64_ARRAY;
template <> inline constexpr Type packed<float> = GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY;
template <> inline constexpr Type packed<Vec2> = GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR2_ARRAY;
template <> inline constexpr Type packed<Vec3> = GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY;
} // namespace type

inline constexpr std::size_t most_arguments = 8; ///< Of a call in either direction.

[[nodiscard]] std::string type_name(Type type);

/// A StringName.
class Name {
public:
    Name(std::string_view text);
    Name(const char* text) : Name(std::string_view(text)) {}
    Name(const std::string& text) : Name(std::string_view(text)) {}
    Name(const Name&) = delete;
    Name& operator=(const Name&) = delete;
    ~Name();

    [[nodiscard]] static Name of_class(Object object) { return Name(object); }
    bool operator==(const Name&) const = default; // The engine keeps each name once.
    [[nodiscard]] void* raw() const { return &data_; }

private:
    explicit Name(Object object) { api->object_get_class_name(object, api->library, raw()); }

    mutable void* data_ = nullptr;
};

/// A String.
class Text {
public:
    Text() = default;
    explicit Text(std::string_view text);
    Text(const Text&) = delete;
    Text& operator=(const Text&) = delete;
    ~Text();

    [[nodiscard]] void* raw() const { return &data_; }
    [[nodiscard]] std::string utf8() const;

private:
    mutable void* data_ = nullptr;
};

template <std::size_t Size> struct Literal {
    std::array<char, Size> letters{};
    consteval Literal(const char (&text)[Size]) { std::copy_n(text, Size, letters.begin()); }
};

/// A name that is looked up only once, for calls on every tick. It is never freed: the engine ends first.
template <Literal Word> const Name& operator""_n() {
    static const Name* const name = new Name(Word.letters.data());
    return *name;
}

/// Any value. It keeps a Resource alive, and knows when a Node was freed. Misuse is refused.
class Variant {
public:
    Variant() = default;
    Variant(const Variant& other) : data_(other.data_) {
        if (!is_only_bytes()) {
            api->variant_new_copy(raw(), other.raw());
        }
    }
    Variant(Variant&& other) noexcept { std::swap(data_, other.data_); }
    Variant& operator=(Variant other) noexcept {
        std::swap(data_, other.data_);
        return *this;
    }
    ~Variant() {
        if (!is_only_bytes()) {
            api->variant_destroy(raw());
        }
    }

    template <class Number>
        requires std::is_arithmetic_v<Number> || std::is_enum_v<Number>
    Variant(Number number) {
        if constexpr (std::is_same_v<Number, bool>) {
            take(type::boolean, &number);
        } else {
            constexpr bool is_real = std::is_floating_point_v<Number>;
            const auto wide = static_cast<std::conditional_t<is_real, double, std::int64_t>>(number);
            take(is_real ? type::real : type::integer, &wide);
        }
    }
    template <class Plain>
        requires(type::plain<Plain> != type::any)
    Variant(const Plain& value) {
        take(type::plain<Plain>, &value);
    }
    template <class Item>
        requires(type::packed<Item> != type::any)
    Variant(const std::vector<Item>& items) : Variant(make(type::packed<Item>)) {
        std::ranges::copy(items, resize<Item>(items.size()).begin());
    }
    Variant(const Transform3& transform) : Variant(RowTransform3::of(transform)) {}
    Variant(std::string_view text) { take(type::string, Text(text).raw()); }
    Variant(const char* text) : Variant(std::string_view(text)) {}
    Variant(const std::string& text) : Variant(std::string_view(text)) {}

    /// From the engine's own form of a `type`.
    [[nodiscard]] static Variant from(Type type, const void* native);
    /// Calls a constructor, as in `make(type::callable, {object, "method"})`.
    [[nodiscard]] static Variant make(Type type, std::initializer_list<Variant> arguments = {});
    [[nodiscard]] static Variant array(std::span<const Variant> items);
    [[nodiscard]] static Variant dictionary(std::initializer_list<std::pair<Variant, Variant>> entries = {});
    [[nodiscard]] static Variant singleton(const Name& name);
    /// A new object. A Node must be given a parent.
    [[nodiscard]] static Variant create(std::string_view class_name,
                                        std::initializer_list<std::pair<Variant, Variant>> properties = {});

    [[nodiscard]] Type type() const { return static_cast<Type>(static_cast<std::uint32_t>(data_[0])); }
    [[nodiscard]] bool is_nil() const { return type() == type::any; }
    [[nodiscard]] bool is_text() const { return type() == type::string || type() == type::name; }
    /// Null unless it is an object that still lives.
    [[nodiscard]] Object object() const;
    [[nodiscard]] bool is_object() const { return object() != nullptr; }
    /// Is it a live object of this class or of one derived from it?
    [[nodiscard]] bool is_a(std::string_view class_name) const;
    /// For messages: its class or its type.
    [[nodiscard]] std::string kind() const;

    /// Refuses a value of another type, and a whole number that `T` cannot hold.
    template <class T> [[nodiscard]] T as() const;
    /// Writes the engine's own form of a `wanted` into raw memory.
    void give(Type wanted, void* native) const;

    template <class... Arguments> Variant call(const Name& method, const Arguments&... arguments) const {
        return call_with(method, {Variant(arguments)...});
    }
    Variant call_with(const Name& method, std::initializer_list<Variant> arguments) const;
    /// A property, an item or an entry. Nil if there is none.
    [[nodiscard]] Variant operator[](const Variant& key) const;
    [[nodiscard]] bool equals(const Variant& other) const;
    void set(const Variant& key, const Variant& value) const;
    [[nodiscard]] std::size_t size() const;
    /// Of any kind of array.
    [[nodiscard]] std::vector<Variant> items() const;

    /// The items of a packed array, in place.
    template <class Item> [[nodiscard]] std::span<Item> view() const {
        const auto [first, count] = packed_items(type::packed<Item>);
        return {static_cast<Item*>(first), count};
    }
    template <class Item> std::span<Item> resize(std::size_t count) {
        call("resize"_n, count);
        return view<Item>();
    }

    [[nodiscard]] void* raw() const { return data_.data(); }

private:
    void take(Type type, const void* native);
    [[nodiscard]] std::pair<void*, std::size_t> packed_items(Type packed) const;
    [[nodiscard]] bool is_only_bytes() const {
        return type() <= type::real || type() == type::vector2 || type() == type::vector3;
    }

    mutable std::array<std::uint64_t, 3> data_{}; // It begins with its type, so all zero is nil.
};

template <class T> T Variant::as() const {
    if constexpr (std::is_same_v<T, Variant>) {
        return *this;
    } else if constexpr (std::is_same_v<T, std::string>) {
        const Text text;
        give(type::string, text.raw());
        return text.utf8();
    } else if constexpr (std::is_same_v<T, Transform3>) {
        return as<RowTransform3>().columns();
    } else if constexpr (std::is_same_v<T, bool> || type::plain<T> != type::any) {
        T value{};
        give(std::is_same_v<T, bool> ? type::boolean : type::plain<T>, &value);
        return value;
    } else if constexpr (std::is_floating_point_v<T>) {
        double value = 0.0;
        give(type::real, &value);
        return static_cast<T>(value);
    } else if constexpr (std::is_enum_v<T>) {
        return static_cast<T>(as<std::underlying_type_t<T>>());
    } else if constexpr (std::is_integral_v<T>) {
        std::int64_t value = 0;
        give(type::integer, &value);
        if (sizeof(T) < sizeof value && !std::in_range<T>(value)) {
            refuse(std::to_string(value) + " is out of range");
        }
        return static_cast<T>(value);
    } else {
        using Item = typename T::value_type;
        const Variant packed = make(type::packed<Item>, {*this});
        const std::span<Item> list = packed.view<Item>();
        return T(list.begin(), list.end());
    }
}

} // namespace riposte::godot
