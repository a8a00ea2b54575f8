#pragma once

#include <set>
#include <vector>

#include "assets/asset.h"
#include "assets/build.h"
#include "manifest/project.h"

namespace bakewell {

/// Which of those assets a change to any of those files could touch. The files need not exist.
///
/// This is the only answer to that question. It is asked of declarations, to choose what to build, and of built
/// assets, to choose what to report.
std::set<AssetId> affected_by(const ProjectSettings& project, const std::vector<const Inputs*>& assets,
                              const Names& files);

/// The same, of every asset of a run that is over.
std::set<AssetId> affected_by(const Build& build, const Names& files);

/// Those of the files that are neither a manifest nor some asset's source.
std::set<std::string> files_of_no_asset(const Build& build, const Names& files);

}  // namespace bakewell
