#pragma once

#include <set>
#include <string>

#include "manifest/project.h"

namespace bakewell {

/// Moves the models that hold only clips from the project's meshes to its `MeshContext::clip_files`. Those that a
/// manifest has `named` as meshes stay.
void set_clip_files_aside(Project& project, const std::set<std::string>& named);

/// False for a file that cannot be read, which is then reported as a mesh.
bool is_clip_file(const std::string& root, const std::string& path);

}  // namespace bakewell
