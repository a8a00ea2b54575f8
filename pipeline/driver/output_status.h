#pragma once

#include <optional>

#include "assets/build.h"
#include "engine/publication.h"

// How each asset stands with the output folder. A unit for each compares what it would publish with what is there, so
// that a run need plan for only those that differ. Anything that one asset cannot judge by itself casts a *doubt*, and
// the whole folder is then planned for, as it is where the graph is not kept.

namespace bakewell {

void follow_outputs(Build& build);

/// Lists the output folder's receipts, if any has come or gone. It must come before the functions below.
void update_list_of_receipts(Build& build);
/// Of those, the ids that end as a file's name does.
AssetIds receipted_ids_with_endings(const Build& build);

/// For the unit that has made an asset.
void put_outputs(Build& build, const Asset& asset);

/// Runs the stale units. The functions below do so by themselves.
void update_output_status(Build& build);

/// The assets whose outputs are not as they should be, sorted. For a check, which publishes nothing, there are none.
/// Nothing if there is any doubt, or if the index is not as it was at the last `agree_with_folder`.
std::optional<AssetIds> assets_to_plan_for(Build& build);

/// The whole folder is now as `index` has it, and nothing in it clashes. After a plan for only some assets, or for
/// none, `index` has only theirs.
void agree_with_folder(Build& build, const OutputIndex& index);

/// So that the next run plans for the whole folder.
void disagree_with_folder(Build& build);

/// Whether that kind of unit is one of those here, which run only once every asset is made.
bool only_compares_outputs(const std::string& unit_kind);

/// Null unless it is to be published now.
const Product* product_to_publish(const Build& build, const AssetId& id);

}  // namespace bakewell
