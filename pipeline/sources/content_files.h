#pragma once

#include <string>

#include "manifest/project.h"
#include "os/listing.h"

namespace bakewell {

/// Whether `ignore` leaves out that path, or a folder above it.
bool is_ignored(const ProjectSettings& project, const std::string& path);

/// Whether it leaves out all that a folder holds, and not only some files by their names.
bool is_ignored_folder(const ProjectSettings& project, const std::string& folder);

/// As it may through a link.
bool lies_in_another_project(const ProjectSettings& project, const std::string& path);

/// What a listing does at `Project::claimed_folders`.
enum class ClaimedFolders { skipped, searched };

/// All below those folders, but for what is ignored, other projects, and this one's outputs or copies of them.
Listing list_content(const Project& project, const Names& folders, ClaimedFolders claimed = ClaimedFolders::skipped);

}  // namespace bakewell
