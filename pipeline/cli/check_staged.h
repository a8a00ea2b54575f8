#pragma once

#include "cli/commands.h"

namespace bakewell {

/// As `find_project_root`, but pipeline.yaml need only be in git's index if it is that folder's own. A sparse checkout
/// may leave it out.
std::string find_staged_project_root(const std::string& folder);

/// `check --staged`, which judges the project as git's index holds it.
ExitStatus check_staged(Options options);

}  // namespace bakewell
