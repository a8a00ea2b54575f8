#pragma once

#include <optional>
#include <string>

#include "assets/build.h"
#include "assets/memory_cost.h"
#include "report/exhibit.h"

namespace bakewell {

/// Nothing if no game has that file. Only in a unit.
std::optional<MemoryCost> cost_of_game_file(Build& build, const std::string& path);

/// Offers the rules the cost of each asset that a convention gives a budget.
void check_memory_budgets(Build& build);

/// What each of the games' files refers to. It leaves an entry for each, for `exhibit_weight`.
void exhibit_references(Build& build);
void exhibit_weight(Build& build, const std::string& entry, ExhibitWriter& writer);

/// On budgets that could not be judged in full.
Names remarks_on_budgets(const Build& build);

}  // namespace bakewell
