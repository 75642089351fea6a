#pragma once

// Small files in the games' formats, made from nothing, and short ways to read them.

#include "support/pack.hpp"
#include "support/test_data.hpp"

#include <riposte/fields.hpp>
#include <riposte/formats/sources.hpp>

#include <gmock/gmock.h>

#include <cstring>

namespace riposte::formats::samples {

class MeleeFiles : public testing::Test {
protected:
    void SetUp() override { RIPOSTE_NEEDS_TEST_DATA(); }
};

inline std::filesystem::path melee_data(const std::string& name) {
    return test::test_data("melee/" + name);
}

struct File {
    std::string name;
    std::string bytes;
};

struct Row {
    DefId id = 0;
    std::string data;
    std::string name; ///< In the table's encoding.
};

enum class Era : std::uint8_t { ds1, bloodborne, ds3 };

template <class T> void put(std::string& bytes, std::size_t offset, T value) {
    bytes.resize(std::max(bytes.size(), offset + sizeof(T)));
    std::memcpy(&bytes[offset], &value, sizeof(T));
}

std::string param(const std::string& type, const std::vector<Row>& rows, Era era = Era::ds1);
std::string bnd3(const std::vector<File>& members);
std::string bnd4(const std::vector<File>& members, const std::string& version = "01350000");
std::string dcx(const std::string& bytes, const std::string& method = "DFLT");
/// `fields` holds such as "u8 flag:1".
std::string xml_def(const std::string& type, const std::vector<std::string>& fields);

/// A Dark Souls Bullet table whose rows 10 ("one") and 20 ("two") have this life and zero elsewhere.
std::string bullet_table(float life = 2.0F);

/// The value, or an exception with the problem's text, which fails the test.
template <class T> T must(Result<T> result) {
    return test::or_throw(std::move(result));
}

template <class T> std::string error_of(const Result<T>& result) {
    return result ? "no error" : result.error().text();
}

Result<Sources> stack(const std::vector<File>& files);

struct Loaded {
    Content content;
    std::vector<std::string> warnings;
};
Result<Loaded> load(const Sources& sources);
Result<Loaded> load(const std::vector<File>& files);

/// The value of a listed field that is not a list.
Scalar cell(const RowListing& row, std::string_view field);

/// The names of the fields in which two definitions differ.
template <class Def> std::vector<std::string_view> differences(const Def& a, const Def& b) {
    std::vector<std::string_view> names;
    for (const Field<Def>& field : fields<Def>()) {
        if (field.get(a) != field.get(b)) {
            names.push_back(field.name);
        }
    }
    return names;
}

} // namespace riposte::formats::samples
