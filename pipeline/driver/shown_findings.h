#pragma once

#include <functional>
#include <vector>

#include "assets/build.h"
#include "driver/aliases.h"

// Each asset's findings are made ready to be shown by a unit of their own. A run then reads one list to print them, and
// looks at none of their assets.

namespace bakewell {

void follow_findings(Graph& graph);

/// Brings the lists up to date with the findings of the batches that are over.
void update_shown_findings(Build& build);

// Both are sorted, and each finding has its `source`.
std::vector<ShownFinding> findings_that_count(const Build& build);
/// Those that the baseline and the waivers hide.
std::vector<ShownFinding> accepted_findings(const Build& build);

size_t count_accepted_by_baseline(const Build& build);

/// Those with a finding for which something was not built.
AssetIds stopped_assets(const Build& build);

/// Runs `work` as a unit whose findings and rejections hold for this run only, and makes those ready to be shown.
void validate_for_this_run(Build& build, const std::function<void()>& work, bool makes_assets = false);
/// Before anything else is judged.
void forget_findings_of_last_run(Build& build);

}  // namespace bakewell
