#pragma once

#include "assets/build.h"
#include "driver/session.h"

namespace bakewell {

// What keeps an asset from being published, or withdrawn, though its own task found nothing wrong.

/// For the unit that has made the asset.
void validate_ignored_sources(Build& build, const Asset& asset);

// Each is one unit, once the tasks are over.
void validate_namesakes(Build& build);
void validate_misnamed_files(Build& build);
/// Of a run that covers every declaration.
void validate_lost_namesakes(Build& build);

/// Tells whose earlier outputs a run may withdraw. It must have judged the asset, and all that may still point at it.
std::function<bool(const AssetId&)> withdrawable_assets(const Session& session);

}  // namespace bakewell
