#pragma once

#include "formats/bytes.hpp"
#include "formats/halo/layouts.hpp"

#include <riposte/formats/listing.hpp>

namespace riposte::formats::halo {

struct Reference {
    std::string_view code; ///< Of the group.
    std::string path;      ///< From the tags folder, with backslashes and no extension. May be empty.
};

/// One structure of a tag, as a view of the file's bytes. Fields are named as in its layout.
struct Element {
    /// What follows the array for one field: a path, a blob, constants or elements.
    struct Tail {
        std::string_view bytes;
        std::vector<Element> elements;
    };

    const Layout* layout = nullptr;
    std::string_view bytes;
    std::vector<Tail> tails; ///< One for each field that has such data.

    [[nodiscard]] std::int64_t whole(std::string_view field) const;
    /// Zero past the end of the field's floats or constants.
    [[nodiscard]] float real(std::string_view field, std::size_t index = 0) const;
    [[nodiscard]] std::vector<float> reals(std::string_view field) const;
    [[nodiscard]] std::string text(std::string_view field) const;
    [[nodiscard]] Reference reference(std::string_view field) const;
    [[nodiscard]] std::string_view blob(std::string_view field) const;
    [[nodiscard]] const std::vector<Element>& block(std::string_view field) const;
};

struct Tag {
    const Group* group = nullptr;
    Bytes bytes; ///< The whole file, as it was.
    Element root;
    std::vector<Problem> warnings; ///< Without a place.
};

/// Whether it has a tag's header, of any group.
bool is_tag(std::string_view bytes);
/// The group that the header names. Null for one that is not read.
const Group* group_of(std::string_view bytes);

Result<Tag> read_tag(const Bytes& file);

/// A structure that can be changed. What is not set keeps its bytes, junk and padding included.
struct Draft {
    struct Tail {
        std::string bytes;
        std::vector<Draft> elements;
    };

    const Layout* layout;
    std::string bytes;
    std::vector<Tail> tails;

    explicit Draft(const Element& element);
    /// All zeros, but for the ends of references.
    explicit Draft(const Layout& its_layout);

    // Each is false if the field cannot hold the value.
    bool set_whole(std::string_view field, std::int64_t value);
    bool set_text(std::string_view field, std::string_view text);
    /// A path that differs only in letter case leaves the stored one.
    bool set_reference(std::string_view field, const Reference& reference);

    void set_bit(std::string_view field, std::size_t bit, bool is_set);
    /// A list of constants grows to hold it.
    void set_real(std::string_view field, std::size_t index, float value);
    std::vector<Draft>& block(std::string_view field);
    [[nodiscard]] const Layout& layout_of_block(std::string_view field) const;
};

/// With the header of `original`, if there is one, whose checksum stays unless the body changes.
std::string write_tag(const Group& group, const Draft& root, const Tag* original);

/// Every field as it is stored, under paths such as "particle_types[0].radius".
std::vector<Cell> cells_of(const Tag& tag);

} // namespace riposte::formats::halo
