#pragma once

#include <optional>
#include <vector>

#include "assets/build.h"
#include "geometry/characters/anatomy.h"
#include "geometry/characters/clip_fit.h"
#include "geometry/inspection/inspection.h"
#include "geometry/lods/texture_footprint.h"
#include "geometry/meshes/skinning.h"
#include "kinds/mesh/spec.h"
#include "kinds/mesh/texture_uses.h"

namespace bakewell {

/// What tells which other assets a mesh goes with. It is known before its levels are made.
struct MeshOutline {
  Anatomy anatomy;
  int level_count = 0;   ///< In its source.
  Names morphing_nodes;  ///< Without their levels, and sorted.
};

struct Imported {
  std::optional<SourceFault> fault;
  Hash model;
  WeightFaults weight_faults;
  Names lost_materials;
  int64_t model_bytes = 0;
  std::vector<TextureUse> textures;
  Losses losses;
  Names dropped_clips;
  MeshOutline outline;
  Inspection inspection;
  std::vector<TextureFootprint> footprints;
  std::vector<KeptClip> kept_clips;
};

Computed<Imported> run_import(Build& build, const Declared<MeshSpec>& mesh);

}  // namespace bakewell
