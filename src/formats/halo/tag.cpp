#include "formats/halo/tag.hpp"

#include "content/names.hpp"
#include "formats/text.hpp"

#include <riposte/limits.hpp>

#include <fmt/core.h>
#include <zlib.h>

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

const TagField& field_of(const Element& element, std::string_view name) {
    const auto found = std::ranges::find(element.layout->fields, name, &TagField::name);
    if (found == element.layout->fields.end()) {
        throw std::logic_error(fmt::format("the layout has no field '{}'", name));
    }
    return *found;
}

const Element::Tail& tail_of(const Element& element, std::string_view name) {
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
                     "some editors leave it so, and it is read all the same"});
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
