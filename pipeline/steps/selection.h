#pragma once

#include <optional>
#include <set>
#include <string>

#include "steps/build.h"

// Which assets a command line asks about.

namespace bakewell {

/// Whether an id, a pattern or a folder of ids, as a user types them, covers that asset.
bool names_asset(const std::string& target, const std::string& id);

/// Before anything is read: the assets that those files can affect, if all of them are models. A model shapes only what
/// names it, where a tile or a texture may shape anything.
std::optional<std::set<std::string>> assets_of_models(const Project& project, const Names& files);

/// The assets that a change to a file could touch.
std::set<std::string> assets_touched_by(const Build& build, const std::string& file);

/// The assets that were asked for, and those that they stand on. Throws UsageError at a target that names none.
std::set<std::string> select(const Build& build, const Names& targets, const Names& files);

/// A path as the user typed it, as a path from the project's folder.
std::string project_path(const Project& project, const std::string& start_folder, const std::string& typed);

}  // namespace bakewell
