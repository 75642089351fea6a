#pragma once

// Content without its types: any row and any field, by number. All else in the studio is written against
// this.

#include <riposte/content.hpp>
#include <riposte/fields.hpp>

#include <memory>
#include <optional>

namespace riposte::studio {

struct RowKey {
    std::string_view table; ///< As `for_each_table` names it, or "rules". Empty: no row.
    DefId id = no_def;

    auto operator<=>(const RowKey&) const = default;
};

struct FieldKey {
    RowKey row;
    std::size_t field = 0;

    auto operator<=>(const FieldKey&) const = default;
};

class Table {
public:
    virtual ~Table() = default;

    [[nodiscard]] virtual std::size_t size() const = 0;
    [[nodiscard]] virtual DefId id(std::size_t row) const = 0;
    [[nodiscard]] virtual std::string_view row_name(std::size_t row) const = 0;
    [[nodiscard]] virtual FieldValue get(std::size_t row, std::size_t field) const = 0;
    virtual void set(std::size_t row, std::size_t field, const FieldValue& value) = 0;
    [[nodiscard]] virtual FieldValue usual(std::size_t field) const = 0;

    [[nodiscard]] std::optional<std::size_t> find(DefId wanted) const;
    /// By an id in digits, or by a name.
    [[nodiscard]] std::optional<std::size_t> find(std::string_view id_or_name) const;
    [[nodiscard]] std::size_t field_named(std::string_view field) const;

    std::string_view name;
    std::vector<const FieldInfo*> fields;
};

/// One end of a reference.
struct Link {
    RowKey row;
    std::string_view field; ///< Of the row that refers.
};

/// Baked content, whose values can change while its rows stay.
class Tables {
public:
    explicit Tables(Content content = {});

    [[nodiscard]] const Content& content() const { return *content_; }
    [[nodiscard]] std::span<const std::unique_ptr<Table>> all() const { return tables_; }
    [[nodiscard]] Table& operator[](std::string_view table) const;

    [[nodiscard]] bool has(RowKey row) const;
    /// These need a row that it has.
    [[nodiscard]] std::string_view name_of(RowKey row) const;
    [[nodiscard]] FieldValue get(FieldKey key) const;
    void set(FieldKey key, const FieldValue& value);
    /// As in `row<ClipDef>(key)`. Null if there is none of that type.
    template <class Def> [[nodiscard]] const Def* row(RowKey key) const {
        const Def* found = nullptr;
        for_each_table(content(), [&]<class Row>(std::string_view table, const std::vector<Row>& rows) {
            if constexpr (std::is_same_v<Row, Def>) {
                const std::optional<std::size_t> index =
                    table == key.table ? (*this)[table].find(key.id) : std::nullopt;
                found = index ? &rows[*index] : found;
            }
        });
        return found;
    }

    /// "120 Cinder Seed", without an id that only stands for the name.
    [[nodiscard]] std::string label(RowKey row) const;
    /// How a file names the row so that it is found again: by its name if its id is made from that.
    [[nodiscard]] Ref ref_to(RowKey row) const;
    [[nodiscard]] std::string mention_of(RowKey row) const;

    /// The rows that a reference leads to. An attack may be in both of its tables.
    [[nodiscard]] std::vector<RowKey> targets(const FieldInfo& field, const Ref& ref) const;
    [[nodiscard]] std::vector<Link> links_from(RowKey row) const;
    [[nodiscard]] std::vector<Link> links_to(RowKey target) const;

    /// A copy without those of a game's thousands of rows that nothing else and none of `roots` leads to.
    [[nodiscard]] Content needed_by(std::vector<RowKey> roots) const;
    /// The fields in which rows that both have differ.
    [[nodiscard]] std::vector<FieldKey> differences(const Tables& other) const;

private:
    std::unique_ptr<Content> content_;
    std::vector<std::unique_ptr<Table>> tables_;
};

/// The table that a field's references lead to. For attacks, the player's.
[[nodiscard]] std::string_view table_behind(const FieldInfo& field);

/// Adds the rows of `game` that `content` lacks. One of its own whose id they take lives on under its name.
void add_game_rows(Content& content, Content game);

} // namespace riposte::studio
