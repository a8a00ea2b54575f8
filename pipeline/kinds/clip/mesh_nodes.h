#pragma once

#include <string>
#include "assets/build.h"
#include "geometry/characters/motion.h"

namespace bakewell {

/// What the manifests do to the levels of the meshes from one file.
struct MeshLevels {
  int most = 0;               ///< 0 unless one has its levels made, or taken from further files.
  bool one_is_plain = false;  ///< One has a single level, or the file's own.
};

MeshLevels levels_of_meshes_from(const Project& project, const std::string& source);

/// The meshes from other files that have a node whose morphs a clip animates.
struct MorphedMeshes {
  Names files;
  int most_levels = 0;
};

MorphedMeshes meshes_morphed_by(Build& build, const Motion& motion, const std::string& source);

/// Gives a clip the nodes that those meshes have, so that each channel finds its own by name.
/// glTF animates morph weights only on a node with a mesh, so those keep their stand-ins.
Model arranged_as_mesh(Model clip, const MeshLevels& levels);

}  // namespace bakewell
