#pragma once

#include <map>
#include <set>
#include "assets/asset_kind.h"

namespace bakewell {

void follow_questions(Graph& graph);

/// For the unit that has made an asset: puts its facts to each of the project's `checks` that is for it.
void pose_questions(Build& build, const Asset& asset);

/// Answers the stale questions on the wanted assets, from the cache or else by running each check on a batch of them.
/// Where no program may run, the assets that a check could reject are held.
void run_studio_checks(Build& build, const Wanted& wanted);

/// By check, the paths that its program read, listed or looked for, for the answers that it has or last had.
using SeenByChecks = std::map<std::string, std::set<std::string>>;
SeenByChecks files_seen_by_checks(const Graph& graph);

}  // namespace bakewell
