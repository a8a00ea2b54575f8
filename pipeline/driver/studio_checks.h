#pragma once

#include "assets/asset_kind.h"

namespace bakewell {

/// Runs each of the project's `checks` on those of the wanted assets that it has no cached answer for. Every task must
/// be over.
void run_studio_checks(Build& build, const Wanted& wanted);

/// A line for each convention and check that is for no asset of the run.
Names remarks_on_idle_rules(const Build& build);

}  // namespace bakewell
