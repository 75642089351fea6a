#include "content/catalog_data.hpp"
#include "content/digest.hpp"

#include <charconv>

namespace riposte {
namespace {

std::optional<DefId> number_in(std::string_view text) {
    DefId id = no_def;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), id);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional(id) : std::nullopt;
}

template <class Def>
const Def* find_row(const Catalog::Data& data, std::string_view table, const std::vector<Def>& baked,
                    std::string_view wanted) {
    const std::optional<DefId> id = number_in(wanted);
    const Def* row = id ? data.row(table, baked, *id) : nullptr;
    return row != nullptr ? row : data.named(table, baked, wanted);
}

template <class Def>
tl::unexpected<Problem> not_found(std::string_view table, const std::vector<Def>& rows,
                                  std::string_view wanted) {
    const std::string cause = "there is no " + std::string(table) + " '" + std::string(wanted) + "'";
    const std::optional<DefId> id = number_in(wanted);
    if (rows.empty()) {
        return fail("", cause, "the content has no " + std::string(table) + " at all");
    }
    if (!id) {
        return fail("", cause, suggest(wanted, names_of(rows)));
    }
    const auto nearest = std::ranges::min_element(
        rows, {}, [&](const Def& row) { return std::abs(std::int64_t{row.id} - *id); });
    return fail("", cause, "the nearest is " + row_place(table, *nearest));
}

Result<ActionDef> find_action(const Catalog::Data& data, std::string_view table,
                              const std::vector<ActionDef>& rows, std::string_view wanted) {
    const ActionDef* row = find_row(data, table, rows, wanted);
    return row != nullptr ? Result<ActionDef>(*row) : not_found(table, rows, wanted);
}

Content with_amendments(const Catalog& catalog, const Catalog::Data& data,
                        std::span<const RowAddress> changes) {
    Content content = catalog.base();
    for_each_amendable_table(content, [&]<class Def>(std::string_view table, std::vector<Def>& rows) {
        std::erase_if(rows, [&](const Def& row) { return data.amended({table, row.id}) != nullptr; });
        const auto kept = std::ssize(rows);
        for (const RowAddress& key : changes) {
            if (const Def* row = key.table == table ? data.row(table, rows, key.id) : nullptr) {
                rows.push_back(*row);
            }
        }
        std::ranges::inplace_merge(rows, rows.begin() + kept, {}, &Def::id);
    });
    return content;
}

} // namespace

Catalog::Catalog(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

const Content& Catalog::content() const {
    return !data_->amendments ? base() : data_->amended_content.get([&] {
        return with_amendments(*this, *data_,
                               changes_since(Catalog(std::make_shared<Data>(data_->baked))).value());
    });
}

const Content& Catalog::base() const {
    return data_->baked->content;
}

std::span<const Problem> Catalog::warnings() const {
    return data_->baked->warnings;
}

const Course* Catalog::Compiled::course(const Catalog& catalog, DefId bullet) {
    if (const auto* amended = catalog.data_->amended({"bullet", bullet})) {
        const std::optional<Course>& course = (*amended)->course;
        return course ? &*course : nullptr;
    }
    const std::map<DefId, Course>& courses = catalog.data_->baked->compiled.courses;
    const auto found = courses.find(bullet);
    return found != courses.end() ? &found->second : nullptr;
}

const Polyline& Catalog::Compiled::outline(const Catalog& catalog, DefId pattern) {
    const auto* amended = catalog.data_->amended({"pattern", pattern});
    return amended != nullptr ? (*amended)->outline : catalog.data_->baked->compiled.outlines.at(pattern);
}

template <class Def> const Def* Catalog::amendable_row(DefId id) const {
    const auto [name, rows] = table<Def>();
    return data_->row(name, *rows, id);
}
template const BulletDef* Catalog::amendable_row(DefId id) const;
template const PatternDef* Catalog::amendable_row(DefId id) const;
template const AreaDef* Catalog::amendable_row(DefId id) const;
template const SpriteSheetDef* Catalog::amendable_row(DefId id) const;

const BulletDef* Catalog::bullet(DefId id) const {
    return data_->row("bullet", base().bullets, id);
}

const AttackDef* Catalog::attack(DefId id, Side side) const {
    const AttackDef* players = data_->row("attack", base().attacks, id);
    const AttackDef* npcs = find_by_id(base().npc_attacks, id);
    return players == nullptr || (side == Side::npc && npcs != nullptr) ? npcs : players;
}

Result<DefId> Catalog::find_id(std::string_view table, std::string_view id_or_name) const {
    Result<DefId> found = no_def;
    for_each_table(base(), [&](std::string_view name, const auto& rows) {
        if (const auto* row = name == table ? find_row(*data_, table, rows, id_or_name) : nullptr) {
            found = row->id;
        }
    });
    if (found == no_def) {
        for_each_table(content(), [&](std::string_view name, const auto& rows) {
            if (name == table) {
                found = not_found(table, rows, id_or_name);
            }
        });
    }
    return found;
}

Result<DefId> Catalog::find_bullet(std::string_view id_or_name) const {
    return find_id("bullet", id_or_name);
}

Result<ActionDef> Catalog::find_spell(std::string_view id_or_name) const {
    return find_action(*data_, "spell", base().spells, id_or_name);
}

Result<ActionDef> Catalog::find_item(std::string_view id_or_name) const {
    return find_action(*data_, "item", base().items, id_or_name);
}

Result<ActionDef> Catalog::find_behavior(std::string_view id_or_name) const {
    return find_action(*data_, "behavior", base().behaviors, id_or_name);
}

std::uint64_t Catalog::hash() const {
    return data_->baked->hash.get([&] { return digest_of(base()); }) +
           (data_->amendments ? data_->amendments->hash : 0);
}

std::optional<std::vector<RowAddress>> Catalog::changes_since(const Catalog& other) const {
    if (data_->baked != other.data_->baked) {
        return std::nullopt;
    }
    const auto rows_of = [](const Catalog& one) { return one.data_->amendments.value_or(Amendments{}).rows; };
    const auto ours = rows_of(*this);
    const auto theirs = rows_of(other);
    std::vector<std::uint64_t> keys = ours.keys_not_shared(theirs);
    std::ranges::sort(keys);
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
    std::vector<RowAddress> changes;
    for (const std::uint64_t key : keys) {
        const auto* a = ours.find(key);
        const auto* b = theirs.find(key);
        if (a == nullptr || b == nullptr || *a != *b) {
            changes.push_back(unpacked(key));
        }
    }
    std::ranges::sort(changes);
    return changes;
}

} // namespace riposte
