#pragma once

#include "assets/asset_kind.h"

namespace bakewell {

void follow_questions(Graph& graph);

/// For the unit that has made an asset: puts its facts to each of the project's `checks` that is for it.
void pose_questions(Build& build, const Asset& asset);

/// Answers the stale questions on the wanted assets, from the cache or else by running each check on a batch of them.
/// Where no program may run, the assets that a check could reject are held.
void run_studio_checks(Build& build, const Wanted& wanted);

/// Fills `Build::seen_by_checks` from earlier runs on this machine.
void recall_what_checks_saw(Build& build);
bool has_a_check_seen_any(const Build& build, const Names& files);

}  // namespace bakewell
