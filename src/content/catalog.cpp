#include "base/hash.hpp"
#include "content/catalog_data.hpp"
#include "content/lookup.hpp"
#include "content/names.hpp"

#include <riposte/fields.hpp>

#include <bit>
#include <charconv>

namespace riposte {
namespace {

template <class Def>
Result<const Def*> find_row(NameIndex& names, std::string_view table, const std::vector<Def>& rows,
                            std::string_view wanted) {
    DefId id = no_def;
    const auto [end, error] = std::from_chars(wanted.data(), wanted.data() + wanted.size(), id);
    const bool is_number = error == std::errc{} && end == wanted.data() + wanted.size();
    if (const Def* row = is_number ? find_by_id(rows, id) : nullptr) {
        return row;
    }
    if (const Def* row = names.find(rows, wanted)) {
        return row;
    }

    const std::string cause = "there is no " + std::string(table) + " '" + std::string(wanted) + "'";
    if (rows.empty()) {
        return fail("", cause, "the content has no " + std::string(table) + " at all");
    }
    if (!is_number) {
        return fail("", cause, suggest(wanted, names_of(rows)));
    }
    const auto nearest = std::ranges::min_element(
        rows, {}, [&](const Def& row) { return std::abs(std::int64_t{row.id} - id); });
    return fail("", cause, "the nearest is " + row_place(table, *nearest));
}

Result<ActionDef> find_action(NameIndex& names, std::string_view table, const std::vector<ActionDef>& rows,
                              std::string_view wanted) {
    return find_row(names, table, rows, wanted).map([](const ActionDef* row) { return *row; });
}

/// Field values as 32-bit words, without the names that do not affect play.
struct Words {
    std::vector<std::int32_t> words;

    void operator()(std::int32_t value) { words.push_back(value); }
    void operator()(bool value) { words.push_back(value ? 1 : 0); }
    void operator()(float value) { words.push_back(std::bit_cast<std::int32_t>(value)); }
    void operator()(Choice value) { words.push_back(value.index); }
    void operator()(const Ref& value) { words.push_back(value.id); }
    void operator()(const std::string& name) { words.push_back(id_from_name(name)); }
    void operator()(Vec3 v) { add_floats({v.x, v.y, v.z}); }
    void operator()(Quat q) { add_floats({q.x, q.y, q.z, q.w}); }
    void operator()(const Record& record) {
        for (const FieldValue& value : record.values) {
            std::visit(*this, value);
        }
    }
    void add_floats(std::initializer_list<float> values) {
        for (const float value : values) {
            (*this)(value);
        }
    }
    template <class T> void operator()(const std::vector<T>& list) {
        words.push_back(static_cast<std::int32_t>(list.size()));
        for (const T& item : list) {
            (*this)(item);
        }
    }
    template <class Def> void add_fields(const Def& def) {
        for (const Field<Def>& field : fields<Def>()) {
            if (field.name.starts_with("equation.")) { // No name: its minus signs count.
                const auto text = std::get<std::string>(field.get(def));
                (*this)(std::vector<std::int32_t>(text.begin(), text.end()));
            } else if (!field.name.starts_with("particles.") && !field.name.starts_with("look.")) {
                std::visit(*this, field.get(def));
            }
        }
    }
};

std::uint64_t hash_content(const Content& content) {
    Words all;
    all.add_fields(content.rules);
    for_each_gameplay_table(content, [&](std::string_view /*table*/, const auto& rows) {
        all(static_cast<std::int32_t>(rows.size()));
        for (const auto& row : rows) {
            all(row.id);
            all.add_fields(row);
        }
    });
    return hash_bytes(std::as_bytes(std::span(all.words)));
}

} // namespace

Catalog::Catalog(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

const Content& Catalog::content() const {
    return data_->content;
}

const Catalog::Compiled& Catalog::compiled() const {
    return data_->compiled;
}

std::span<const Problem> Catalog::warnings() const {
    return data_->warnings;
}

const BulletDef* Catalog::bullet(DefId id) const {
    return find_by_id(content().bullets, id);
}

const AttackDef* Catalog::attack(DefId id, Side side) const {
    const AttackDef* players = find_by_id(content().attacks, id);
    const AttackDef* npcs = find_by_id(content().npc_attacks, id);
    return players == nullptr || (side == Side::npc && npcs != nullptr) ? npcs : players;
}

Result<DefId> Catalog::find_id(std::string_view table, std::string_view id_or_name) const {
    Result<DefId> found;
    for_each_table(content(), [&](std::string_view name, const auto& rows) {
        if (name == table) {
            found = find_row(data_->names, table, rows, id_or_name).map([](const auto* match) {
                return match->id;
            });
        }
    });
    return found;
}

Result<DefId> Catalog::find_bullet(std::string_view id_or_name) const {
    return find_id("bullet", id_or_name);
}

Result<ActionDef> Catalog::find_spell(std::string_view id_or_name) const {
    return find_action(data_->names, "spell", content().spells, id_or_name);
}

Result<ActionDef> Catalog::find_item(std::string_view id_or_name) const {
    return find_action(data_->names, "item", content().items, id_or_name);
}

Result<ActionDef> Catalog::find_behavior(std::string_view id_or_name) const {
    return find_action(data_->names, "behavior", content().behaviors, id_or_name);
}

std::uint64_t Catalog::hash() const {
    std::call_once(data_->hashed, [&] { data_->hash = hash_content(content()); });
    return data_->hash;
}

} // namespace riposte
