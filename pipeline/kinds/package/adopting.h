#pragma once

#include "assets/asset_kind.h"
#include "assets/new_project.h"
#include "manifest/project.h"

namespace bakewell {

// Finding Content folders that no manifest declares.

/// For `init`.
void adopt_unreal_projects(NewProject& project);

/// Takes the folders, packages and descriptors from among the files, and mounts all that they could refer to.
void mount_loose_packages(LooseFiles& loose, Project& project);

}  // namespace bakewell
