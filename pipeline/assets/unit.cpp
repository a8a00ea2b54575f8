#include "assets/unit.h"

namespace bakewell {
namespace {

std::vector<const AnyKeptUnit*>& kept_units() {
  static std::vector<const AnyKeptUnit*> all;
  return all;
}

}  // namespace

AnyKeptUnit::AnyKeptUnit(const char* of_name, KeptUnitRank of_rank) noexcept : UnitKind{of_name}, rank(of_rank) {
  kept_units().push_back(this);
}

const std::vector<const AnyKeptUnit*>& AnyKeptUnit::all() { return kept_units(); }

}  // namespace bakewell
