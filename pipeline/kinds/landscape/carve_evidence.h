#pragma once

#include <map>
#include "assets/asset.h"
#include "engine/receipts.h"
#include "manifest/project.h"

namespace bakewell {

/// For each tile whose source is an earlier carve, the points of that carve which show it.
///
/// The next build replaces the receipts that they came from, so they are kept in a file of their own in the output
/// folder. It is there only while some source is carved.
using CarveEvidence = std::map<AssetId, NamedPoints>;

/// Empty if the file is absent or damaged.
CarveEvidence load_carve_evidence(const ProjectSettings& project);
HiddenFile file_of_carve_evidence(const CarveEvidence& evidence);

}  // namespace bakewell
