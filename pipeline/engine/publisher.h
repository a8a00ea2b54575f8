#pragma once

#include <string>
#include "engine/engine.h"
#include "engine/publication.h"
#include "engine/task_graph.h"

namespace bakewell {

/// Where a user's files go that Bakewell takes out of the way. Not inside .bakewell/, which users may delete.
inline constexpr const char* quarantine_folder = ".bakewell-quarantine";
/// Hidden there, as `prune --restore` is not to put these back.
inline constexpr const char* replaced_folder = ".bakewell-quarantine/.replaced";

struct Published {
  size_t changed_count = 0;
  std::vector<HeldOutput> held;  ///< The index and the receipts go on saying what these hold.
};

/// Carries out a plan.
Published publish(Engine& engine, const std::string& output_folder, const Publication& plan, const Progress& progress);

}  // namespace bakewell
