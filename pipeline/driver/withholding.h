#pragma once

#include "assets/build.h"
#include "driver/session.h"

namespace bakewell {

// What keeps an asset from being published, or withdrawn, though its own task found nothing wrong.

/// Once the graph has run.
void judge_ignored_sources(Build& build);
void judge_namesakes(Build& build);
/// Of a run that has built every declaration.
void judge_lost_namesakes(Build& build);

/// Keeps back the assets that only serve others, such as a mesh's textures, where none of those is published.
void withhold_unneeded(Build& build);

/// Tells whose earlier outputs a run may withdraw. It must have judged the asset, and all that may still point at it.
std::function<bool(const AssetId&)> withdrawable_assets(const Session& session);

}  // namespace bakewell
