#pragma once

#include "assets/asset_kind.h"
#include "manifest/project.h"
#include "sources/adopter.h"
#include "sources/new_project.h"

namespace bakewell {

// Finding Content folders that no manifest declares.

/// The nearest folder of that name. Empty if there is none, or the file is one of the editor's own copies.
std::string content_folder_above(const std::string& path);

/// Such as `Saved`, beside each .uproject and .uplugin.
Names folders_made_by_unreal(const Project& project);

/// For `init`.
void adopt_unreal_projects(NewProject& project);

/// Takes the folders, packages and descriptors from among the files, and mounts all that they could refer to.
void mount_loose_packages(LooseFiles& loose, Project& project);

}  // namespace bakewell
