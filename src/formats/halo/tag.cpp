#include "formats/halo/tag.hpp"

#include "content/names.hpp"
#include "formats/store.hpp"

#include <riposte/limits.hpp>

#include <fmt/core.h>
#include <zlib.h>

#include <ranges>
#include <stdexcept>

namespace riposte::formats::halo {
namespace {

constexpr std::size_t header_size = 64;
constexpr std::size_t group_at = 0x24;
constexpr std::size_t checksum_at = 0x28;
constexpr std::size_t version_at = 0x38;
constexpr std::size_t mark_at = 0x3C;
constexpr std::size_t code_size = 4;
constexpr std::size_t name_size = 32;
constexpr std::size_t path_size_at = 8; ///< Within a reference.

template <class T> T load_big(std::string_view bytes, std::size_t offset) {
    return load<T, std::endian::big>(bytes, offset);
}

bool has_tail(const TagField& field) {
    return field.kind >= Kind::reference;
}

template <class Structure> const TagField& field_of(const Structure& element, std::string_view name) {
    const auto found = std::ranges::find(element.layout->fields, name, &TagField::name);
    if (found == element.layout->fields.end()) {
        throw std::logic_error(fmt::format("the layout has no field '{}'", name));
    }
    return *found;
}

template <class Structure> auto& tail_of(Structure& element, std::string_view name) {
    return element.tails[std::count_if(element.layout->fields.data(), &field_of(element, name), has_tail)];
}

/// A body stores no offsets: each array is followed by the data of its elements, one after the other.
class BodyReader {
public:
    explicit BodyReader(std::string_view body) : rest_(body) {}

    [[nodiscard]] std::size_t bytes_left() const { return rest_.size(); }

    Result<std::vector<Element>> read_array(const Layout& layout, std::size_t count, std::string_view name) {
        const Result<std::string_view> fixed = take(std::uint64_t{count} * layout.size, name);
        if (!fixed) {
            return tl::unexpected(fixed.error());
        }
        if (count > limits::list_items) {
            return fail("", fmt::format("it has more than {} {}", limits::list_items, name), "keep fewer");
        }
        std::vector<Element> elements;
        for (std::size_t index = 0; index < count; ++index) {
            Element& element = elements.emplace_back(
                Element{.layout = &layout, .bytes = fixed->substr(index * layout.size, layout.size)});
            if (const Result<> read = read_tails(element); !read) {
                return tl::unexpected(read.error());
            }
        }
        return elements;
    }

private:
    Result<> read_tails(Element& element) {
        Result<> read;
        for (const TagField& field : element.layout->fields) {
            if (read && has_tail(field)) {
                read = read_tail(field, element.bytes, element.tails.emplace_back());
            }
        }
        return read;
    }

    Result<> read_tail(const TagField& field, std::string_view bytes, Element::Tail& tail) {
        const bool is_path = field.kind == Kind::reference;
        const std::uint64_t count =
            load_big<std::uint32_t>(bytes, field.offset + (is_path ? path_size_at : 0));
        if (field.kind == Kind::block) {
            return read_array(*field.elements, count, field.name).map([&](std::vector<Element> elements) {
                tail.elements = std::move(elements);
            });
        }
        const std::uint64_t size = field.kind == Kind::constants ? count * sizeof(float) : count;
        const std::uint64_t terminator = is_path && count != 0 ? 1 : 0;
        return take(size + terminator, field.name).map([&](std::string_view taken) {
            tail.bytes = taken.substr(0, size);
        });
    }

    Result<std::string_view> take(std::uint64_t size, std::string_view name) {
        if (size > rest_.size()) {
            return damaged(fmt::format("it ends within its {}", name));
        }
        return std::exchange(rest_, rest_.substr(size)).substr(0, size);
    }

    std::string_view rest_;
};

/// CRC-32 without its last inversion.
std::uint32_t checksum_of(std::string_view body) {
    return ~static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

Result<const Group*> check_header(std::string_view bytes) {
    if (!is_tag(bytes)) {
        return damaged("it does not begin with the header of a tag");
    }
    const Group* group = group_of(bytes);
    if (group == nullptr) {
        return fail(
            "", fmt::format("it is a tag of the group '{}'", fixed_text(bytes.substr(group_at, code_size))),
            "give a particle system, an effect, a bitmap or point physics");
    }
    if (const auto version = load_big<std::uint16_t>(bytes, version_at); version != group->version) {
        return fail("", fmt::format("it has version {}, and only {} is known", version, group->version),
                    "give a tag of Halo: Combat Evolved");
    }
    return group;
}

/// The order that `BodyReader` reads.
void append_array(std::span<const Draft> elements, std::string& body) {
    std::size_t start = body.size();
    for (const Draft& element : elements) {
        body += element.bytes;
    }
    for (const Draft& element : elements) {
        for (const TagField& field : element.layout->fields | std::views::filter(has_tail)) {
            const Draft::Tail& tail = tail_of(element, field.name);
            const bool is_path = field.kind == Kind::reference;
            const std::size_t count =
                tail.elements.size() +
                (tail.bytes.size() / (field.kind == Kind::constants ? sizeof(float) : 1));
            store<std::endian::big>(body, start + field.offset + (is_path ? path_size_at : 0),
                                    static_cast<std::uint32_t>(count));
            body.append(tail.bytes).append(is_path && count != 0 ? 1 : 0, '\0');
            append_array(tail.elements, body);
        }
        start += element.bytes.size();
    }
}

std::string body_of(const Draft& root) {
    std::string body;
    append_array({&root, 1}, body);
    return body;
}

std::string new_header(const Group& group) {
    std::string header(header_size, '\0');
    header.replace(group_at, code_size, group.code).replace(mark_at, code_size, "blam");
    store<std::endian::big>(header, 0x2C, static_cast<std::uint32_t>(header_size));
    store<std::endian::big>(header, version_at, group.version);
    store<std::endian::big>(header, 0x3A, std::uint16_t{255});
    return header;
}

void add_cells(const Element& element, const std::string& prefix, std::vector<Cell>& cells);

void add_cell(const Element& element, const TagField& field, const std::string& path,
              std::vector<Cell>& cells) {
    if (field.kind == Kind::block) {
        const std::vector<Element>& elements = element.block(field.name);
        for (std::size_t index = 0; index < elements.size(); ++index) {
            add_cells(elements[index], item_place(path, index) + ".", cells);
        }
    } else if (field.kind == Kind::constants || field.count > 1) {
        const std::vector<float> reals = element.reals(field.name);
        cells.push_back({path, std::vector<Scalar>(reals.begin(), reals.end())});
    } else if (field.kind == Kind::f32) {
        cells.push_back({path, element.real(field.name)});
    } else if (field.kind == Kind::name) {
        cells.push_back({path, element.text(field.name)});
    } else if (field.kind == Kind::reference) {
        cells.push_back({path, element.reference(field.name).path});
    } else if (field.kind == Kind::blob) {
        cells.push_back({path, fmt::format("{} bytes", element.blob(field.name).size())});
    } else {
        cells.push_back({path, element.whole(field.name)});
    }
}

void add_cells(const Element& element, const std::string& prefix, std::vector<Cell>& cells) {
    for (const TagField& field : element.layout->fields) {
        add_cell(element, field, prefix + std::string(field.name), cells);
    }
}

} // namespace

std::int64_t Element::whole(std::string_view field) const {
    const TagField& found = field_of(*this, field);
    if (found.kind == Kind::u32) {
        return load_big<std::uint32_t>(bytes, found.offset);
    }
    return found.kind == Kind::i16 ? load_big<std::int16_t>(bytes, found.offset)
                                   : load_big<std::uint16_t>(bytes, found.offset);
}

std::vector<float> Element::reals(std::string_view field) const {
    const TagField& found = field_of(*this, field);
    const std::string_view stored =
        has_tail(found) ? blob(field) : bytes.substr(found.offset, found.count * sizeof(float));
    std::vector<float> values;
    for (std::size_t at = 0; at < stored.size(); at += sizeof(float)) {
        values.push_back(load_big<float>(stored, at));
    }
    return values;
}

float Element::real(std::string_view field, std::size_t index) const {
    const std::vector<float> values = reals(field);
    return index < values.size() ? values[index] : 0.0F;
}

std::string Element::text(std::string_view field) const {
    return to_utf8(before_zero(bytes.substr(field_of(*this, field).offset, name_size)), Encoding::western);
}

Reference Element::reference(std::string_view field) const {
    return {bytes.substr(field_of(*this, field).offset, code_size),
            to_utf8(before_zero(blob(field)), Encoding::western)};
}

std::string_view Element::blob(std::string_view field) const {
    return tail_of(*this, field).bytes;
}

const std::vector<Element>& Element::block(std::string_view field) const {
    return tail_of(*this, field).elements;
}

Draft::Draft(const Element& element) : layout(element.layout), bytes(element.bytes) {
    for (const Element::Tail& tail : element.tails) {
        tails.push_back(
            {std::string(tail.bytes), std::vector<Draft>(tail.elements.begin(), tail.elements.end())});
    }
}

Draft::Draft(const Layout& its_layout) : layout(&its_layout), bytes(its_layout.size, '\0') {
    for (const TagField& field : layout->fields | std::views::filter(has_tail)) {
        tails.emplace_back();
        if (field.kind == Kind::reference) {
            store(bytes, field.offset + path_size_at + sizeof(std::uint32_t), UINT32_MAX);
        }
    }
}

bool Draft::set_whole(std::string_view field, std::int64_t value) {
    const TagField& found = field_of(*this, field);
    store<std::endian::big>(bytes, found.offset, static_cast<std::uint16_t>(value));
    return found.kind == Kind::i16 ? std::in_range<std::int16_t>(value) : std::in_range<std::uint16_t>(value);
}

bool Draft::set_text(std::string_view field, std::string_view text) {
    std::optional<std::string> stored = from_utf8(text, Encoding::western);
    if (!stored || stored->size() >= name_size) {
        return false;
    }
    stored->resize(name_size);
    bytes.replace(field_of(*this, field).offset, name_size, *stored);
    return true;
}

bool Draft::set_reference(std::string_view field, const Reference& reference) {
    const std::optional<std::string> path = from_utf8(reference.path, Encoding::western);
    const auto lower = [](unsigned char letter) { return std::tolower(letter); };
    std::string& stored = tail_of(*this, field).bytes;
    if (path && (path->empty() || !std::ranges::equal(*path, stored, {}, lower, lower))) {
        bytes.replace(field_of(*this, field).offset, code_size, reference.code);
        stored = *path;
    }
    return path.has_value();
}

void Draft::set_bit(std::string_view field, std::size_t bit, bool is_set) {
    const TagField& found = field_of(*this, field);
    char& byte = bytes[found.offset + (found.kind == Kind::u32 ? 3 : 1) - (bit / 8)];
    byte = static_cast<char>(is_set ? byte | (1 << (bit % 8)) : byte & ~(1 << (bit % 8)));
}

void Draft::set_real(std::string_view field, std::size_t index, float value) {
    const TagField& found = field_of(*this, field);
    std::string& target = has_tail(found) ? tail_of(*this, field).bytes : bytes;
    const std::size_t offset = (has_tail(found) ? 0 : found.offset) + (index * sizeof(float));
    target.resize(std::max(target.size(), offset + sizeof(float)));
    store<std::endian::big>(target, offset, value);
}

std::vector<Draft>& Draft::block(std::string_view field) {
    return tail_of(*this, field).elements;
}

const Layout& Draft::layout_of_block(std::string_view field) const {
    return *field_of(*this, field).elements;
}

std::string write_tag(const Group& group, const Draft& root, const Tag* original) {
    std::string body = body_of(root);
    std::string header = new_header(group);
    if (original != nullptr) {
        const std::string_view file = original->bytes.view;
        const std::string old_body = body_of(Draft(original->root));
        if (body == old_body) {
            return std::string(file);
        }
        header = file.substr(0, header_size);
        body += file.substr(header_size + old_body.size());
    }
    store<std::endian::big>(header, checksum_at, checksum_of(body));
    return header + body;
}

bool is_tag(std::string_view bytes) {
    return bytes.size() >= header_size && bytes.substr(mark_at, code_size) == "blam" &&
           before_zero(bytes.substr(0, header_size)).size() < header_size; // No text is one.
}

const Group* group_of(std::string_view bytes) {
    return is_tag(bytes) ? group_with_code(bytes.substr(group_at, code_size)) : nullptr;
}

Result<Tag> read_tag(const Bytes& file) {
    return check_header(file.view).and_then([&](const Group* group) {
        const std::string_view body = file.view.substr(header_size);
        BodyReader reader(body);
        return reader.read_array(*group->root, 1, "first fields").map([&](std::vector<Element> roots) {
            Tag tag{group, file, std::move(roots.front())};
            if (const auto stored = load_big<std::uint32_t>(file.view, checksum_at);
                stored != checksum_of(body)) {
                tag.warnings.push_back(
                    {"", fmt::format("its checksum {:#010x} does not match its content", stored),
                     "some editors leave it so, and it is read all the same", WarningKind::wrong_checksum});
            }
            if (reader.bytes_left() != 0) {
                tag.warnings.push_back({"", fmt::format("{} bytes follow its end", reader.bytes_left())});
            }
            return tag;
        });
    });
}

std::vector<Cell> cells_of(const Tag& tag) {
    std::vector<Cell> cells;
    add_cells(tag.root, "", cells);
    return cells;
}

} // namespace riposte::formats::halo
