#pragma once

#include <map>
#include <set>
#include <string>

#include "driver/schedule.h"

namespace bakewell {

/// Which assets a command line asks about.
struct Selection {
  Names targets;      ///< Ids, patterns or folders of ids, and bare names.
  Names files;        ///< From the project's folder. Each stands for all that it affects.
  Names typed_files;  ///< Those of them that the user named one by one.
  Names staged_files;
  /// By target, the folder of that name. If the target names no asset, it stands for those whose files are there.
  std::map<std::string, std::string> folders;
  bool whole = true;
  bool may_affect_any_asset = false;  ///< As a model does that a check holds the others against.
};

/// Whether a file lies in a folder. Both are from the project's folder, and may be outside it.
bool lies_in(const ProjectSettings& project, const std::string& file, const std::string& folder);

/// Whether a target, as a user types it, covers that asset.
bool names_asset(const std::string& target, const AssetId& id);

/// Whether all that a file affects can be told before any source is read.
bool is_found_only_by_declaration(const std::string& path);

/// Whether some target may be an asset that only the content of sources declares.
bool names_undeclared_asset(const Declarations& declarations, const Selection& selection);

/// What must be built to answer for a selection.
Plan plan_selection(const Project& project, const Declarations& declarations, const Selection& selection);

/// Once it is built: the assets that were asked for, and those that they stand on. Throws UsageError at a target that
/// names none.
std::set<AssetId> scope_of(const Build& build, const Selection& selection);

/// Those that it needs or uses, sorted.
AssetIds assets_under(const Inputs& asset);

}  // namespace bakewell
