#pragma once

#include <string>
#include "manifest/project.h"
#include "os/files.h"

namespace bakewell {

/// Whether a project's own `.bakewell/` can be written, and trusted.
bool can_keep_state(const std::string& root);
/// That folder or, in a read-only checkout, a temporary one that lasts as long as this process.
std::string state_folder_for(const std::string& root);

/// Creates a folder for local state that git ignores, and returns it.
std::string prepare_state_folder(std::string folder);

/// Waits, and says so, while another Bakewell holds that folder.
FileLock lock_state(const std::string& folder);
std::string blob_folder(const ProjectSettings& project);

}  // namespace bakewell
