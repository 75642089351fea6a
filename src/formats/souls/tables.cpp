#include "formats/souls/tables.hpp"

#include <riposte/content.hpp>

#include <fmt/core.h>

#include <cctype>
#include <ranges>

namespace riposte::formats::souls {
namespace {

// A name stands before any that is a part of it.
constexpr auto known_tables = std::to_array<KnownTable>({
    {"Bullet", "BULLET_PARAM_ST", Role::bullet, "bullet", false, {160, 160, 256, 272, 256}},
    {"AtkParam_Pc", "ATK_PARAM_ST", Role::attack, "attack", false, {128, 164, 424, 456}},
    {"AtkParam_Npc", "ATK_PARAM_ST", Role::attack, "npc_attack", true, {128, 164, 424, 456}},
    {"Magic", "MAGIC_PARAM_ST", Role::spell, "spell", false, {48, 48, 128, 168}},
    {"EquipParamGoods", "EQUIP_PARAM_GOODS_ST", Role::item, "item", false, {92, 108, 128, 176}},
    {"BehaviorParam_PC", "BEHAVIOR_PARAM_ST", Role::behavior, "behavior", false, {32, 32, 32, 32}},
    {"BehaviorParam", "BEHAVIOR_PARAM_ST", Role::behavior, "behavior", true, {32, 32, 32, 32}},
    {"NpcThinkParam", "NPC_THINK_PARAM_ST", Role::think, "", true, {112, 148, 172, 228}},
    {"SpEffectParam", "SP_EFFECT_PARAM_ST", Role::status, "status", false, {0, 0, 800, 0}},
    {"CalcCorrectGraph", "CACL_CORRECT_GRAPH_ST", Role::curve, "curve", false, {0, 0, 80, 0}},
    {"ReinforceParamWeapon",
     "REINFORCE_PARAM_WEAPON_ST",
     Role::reinforcement,
     "reinforcement",
     false,
     {0, 0, 128, 0}},
    {"AttackElementCorrectParam",
     "ATTACK_ELEMENT_CORRECT_PARAM_ST",
     Role::scaling,
     "",
     false,
     {0, 0, 128, 0}},
    {"KnockBackParam", "KNOCKBACK_PARAM_ST", Role::knockback, "knockback", false, {0, 0, 128, 0}},
    {"ToughnessParam", "TOUGHNESS_PARAM_ST", Role::toughness, "", false, {0, 0, 32, 0}},
    {"EquipParamWeapon", "EQUIP_PARAM_WEAPON_ST", Role::weapon, "weapon", false, {0, 0, 608, 0}},
    {"EquipParamProtector", "EQUIP_PARAM_PROTECTOR_ST", Role::armour, "armour", false, {0, 0, 400, 0}},
    {"CharaInitParam", "CHARACTER_INIT_PARAM", Role::player, "fighter", false, {0, 0, 320, 0}},
    {"NpcParam", "NPC_PARAM_ST", Role::npc, "fighter", true, {0, 0, 580, 0}},
});

/// In the order of the games' bits. Only this tells Sekiro's rows from those of Dark Souls 3.
constexpr std::array<std::uint16_t, 5> bullet_versions{2, 2, 3, 4, 5};

} // namespace

std::string_view game_name(Games games) {
    constexpr auto names =
        std::to_array<std::string_view>({"Dark Souls", "Bloodborne", "Dark Souls 3", "Elden Ring", "Sekiro"});
    return names.at(std::countr_zero(games));
}

std::string Table::row_name(const Param::Row& row) const {
    for (const auto& list : std::views::reverse(name_lists)) {
        if (const auto found = list->names.find(row.id); found != list->names.end()) {
            return found->second;
        }
    }
    return to_utf8(row.stored_name, param->encoding);
}

const KnownTable* Table::known() const {
    const auto* found = std::ranges::find_if(known_tables, [&](const KnownTable& table) {
        return same_name(table.name, name) && (!param || param->type.empty() || param->type == table.type);
    });
    return found != known_tables.end() ? found : nullptr;
}

Result<Games> Table::game() const {
    if (!param) {
        return tl::unexpected(param.error());
    }
    const KnownTable& table = *known();
    if (text) {
        if (text->game == 0) {
            return fail(source,
                        fmt::format("its columns are not those of a {} table that is known", table.name),
                        table.is_for_melee() ? "melee needs the whole tables of Dark Souls 3" : "");
        }
        return text->game & ~ds3_melee;
    }
    Games best = 0;
    std::size_t best_size = 0;
    for (std::size_t index = 0; index < table.row_sizes.size(); ++index) {
        const Games game = 1U << index;
        const std::size_t size = table.row_sizes[index];
        if (param->wide_offsets == (game != ds1) && param->fits(size) && size > best_size) {
            best = game;
            best_size = size;
        }
    }
    if (best == 0) {
        return fail(source,
                    fmt::format("no {} table that is known has version {} and rows of {} bytes", table.name,
                                param->data_version, param->row_size),
                    table.is_for_melee() ? "melee needs the tables of Dark Souls 3"
                                         : "use one from Dark Souls 1 or 3, Bloodborne or Elden Ring 1.12");
    }
    const bool is_of_sekiro =
        table.role == Role::bullet && best == ds3 && param->data_version == bullet_versions.back();
    return is_of_sekiro ? sekiro : best;
}

bool mentions(std::string_view text, std::string_view word) {
    const auto lower = [](unsigned char letter) { return std::tolower(letter); };
    const auto is_edge = [&](std::size_t at) {
        return at >= text.size() || std::isalpha(static_cast<unsigned char>(text[at])) == 0;
    };
    for (std::size_t at = 0; at + word.size() <= text.size(); ++at) {
        if (std::ranges::equal(text.substr(at, word.size()), word, {}, lower, lower) && is_edge(at - 1) &&
            is_edge(at + word.size())) {
            return true;
        }
    }
    return false;
}

Table text_table(std::string name, std::string type, std::size_t row_size) {
    return {.name = std::move(name),
            .param = Param{.type = std::move(type), .encoding = Encoding::utf8, .row_size = row_size},
            .text = TextOrigin{.stored_size = row_size}};
}

std::vector<Table> text_tables(std::string_view name) {
    const Table named{.name = std::string(name)};
    const KnownTable& known = *named.known();
    std::vector<Table> tables;
    const auto add = [&](std::size_t index, Games game) {
        Table& table = tables.emplace_back(
            text_table(std::string(known.name), std::string(known.type), known.row_sizes[index]));
        table.text->game = game;
        table.param->wide_offsets = game != ds1;
        table.param->data_version = known.role == Role::bullet ? bullet_versions[index] : 0;
    };
    for (std::size_t index = 0; index < known.row_sizes.size(); ++index) {
        const Games game = 1U << index;
        if (known.role != Role::bullet && with_melee(named, game) != game) {
            add(index, game | ds3_melee);
        }
        if (known.row_sizes[index] != 0 && !known.is_for_melee()) {
            add(index, game);
        }
    }
    return tables;
}

std::vector<const KnownTable*> tables_behind(std::string_view content_table) {
    std::vector<const KnownTable*> found;
    for (const KnownTable& table : known_tables) {
        if (table.content_table == content_table) {
            found.push_back(&table);
        }
    }
    return found;
}

Games with_melee(const Table& table, Games game) {
    if (table.text) {
        return table.text->game;
    }
    const auto& sizes = table.known()->row_sizes;
    return game != ds1 && sizes[std::countr_zero(game)] == sizes[std::countr_zero(ds3)] ? game | ds3_melee
                                                                                        : game;
}

std::vector<std::string_view> tables_of_type(std::string_view type) {
    std::vector<std::string_view> names;
    for (const KnownTable& table : known_tables) {
        if (type.empty() || type == table.type) {
            names.push_back(table.name);
        }
    }
    return names;
}

std::string loose_table_name(std::string_view type, std::string_view file_stem, std::string_view chosen) {
    const std::vector<std::string_view> names = tables_of_type(type);
    for (const std::string_view hint : {file_stem, chosen}) {
        for (const std::string_view name : names) {
            if (names.size() == 1 || mentions(hint, name)) {
                return std::string(name);
            }
        }
    }
    return std::string(file_stem);
}

} // namespace riposte::formats::souls
