#pragma once

#include "formats/souls/columns.hpp"

namespace riposte::formats::souls {

/// Rows of a known table as definitions, in their order. Bullets still need `finish`.
template <HasColumns Def>
std::vector<Def> import_rows(const Table& table, std::span<const Param::Row> rows, Games game,
                             const Context& context, std::vector<Problem>& warnings);

/// How far an orb sees with each row of NpcThinkParam.
std::unordered_map<DefId, BulletDef::Seek> import_sights(const Table& table, Games game);

} // namespace riposte::formats::souls
