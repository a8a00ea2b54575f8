#pragma once

#include "assets/asset_kind.h"

namespace bakewell {

/// Runs each of the project's `checks` on those of the wanted assets that it has no cached answer for. Every task must
/// be over. Where no program may run, those that a check could reject are held.
void run_studio_checks(Build& build, const Wanted& wanted);

/// Fills `Build::seen_by_checks` from earlier runs on this machine.
void recall_what_checks_saw(Build& build);
bool has_a_check_seen_any(const Build& build, const Names& files);

}  // namespace bakewell
