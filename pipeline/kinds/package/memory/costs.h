#pragma once

#include <optional>
#include <string>

#include "assets/build.h"
#include "assets/memory_cost.h"

namespace bakewell {

/// Nothing if no game has that file. Only in a unit.
std::optional<MemoryCost> cost_of_game_file(Build& build, const std::string& path);

/// Offers the rules the cost of each asset that a convention gives a budget.
void check_memory_budgets(Build& build);

/// On budgets that could not be judged in full.
Names remarks_on_budgets(const Build& build);

}  // namespace bakewell
