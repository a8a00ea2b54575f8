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

/// Carries out a plan. Returns how many files changed.
size_t publish(Engine& engine, const std::string& output_folder, const Publication& plan, const Progress& progress);

}  // namespace bakewell
