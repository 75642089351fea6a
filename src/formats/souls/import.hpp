#pragma once

#include "formats/souls/columns.hpp"

namespace riposte::formats::souls {

/// The rows of a known table as definitions, in the file's order. Bullets still need `finish`.
template <class Def>
std::vector<Def> import_rows(const Table& table, Games game, const Context& context,
                             std::vector<Problem>& warnings);

/// How far an orb sees with each row of NpcThinkParam.
std::unordered_map<DefId, BulletDef::Seek> import_sights(const Table& table, Games game);

} // namespace riposte::formats::souls
