#pragma once

#include <string>
#include <vector>

#include "assets/asset_kind.h"
#include "kinds/clip/spec.h"
#include "kinds/mesh/model_import.h"

// The clips of files that a wildcard of meshes has matched.

namespace bakewell {

/// Declares one clip for each such file, unless it is under `clips` already.
void declare_clip_files(Project& project);

/// A file's one clip has the name of the file. Several each have their own below that.
Names names_of_found_clips(const Project& project, const std::string& name, const std::vector<ModelClip>& clips);

struct RiggedClip {
  Declared<ClipSpec> clip;
  const ClipRig* rig = nullptr;  ///< Null if it cannot be read.
};

/// The clips that an entry comes to, once its file is read.
std::vector<RiggedClip> clips_of_entry(Build& build, const Declared<ClipSpec>& entry);

Declaration declaration_of_clip(const Project& project, const ClipEntry& entry);
/// As the manifests' characters have it.
ClipEntry entry_of_clip(const Project& project, const Declared<ClipSpec>& clip);

/// Replaces each planned entry whose file has several clips by those.
Redeclared declare_found_clips(Build& build, const Wanted& is_planned);

}  // namespace bakewell
