#pragma once

#include "fighters/roster.hpp"

namespace riposte {

/// Hands the fighter to a row of the catalog's opponents, or with null to the host.
void appoint(Roster& roster, Fighter& fighter, const OpponentDef* opponent);
/// Writes this step's input of a fighter that has an opponent.
void think(Roster& roster, Fighter& fighter);
void drop_plan(Roster& roster, Fighter& fighter);

} // namespace riposte
