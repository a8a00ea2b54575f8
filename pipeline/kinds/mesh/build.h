#pragma once

#include <string>
#include <vector>

#include "assets/asset.h"
#include "assets/build.h"
#include "geometry/meshes/lod_layout.h"
#include "geometry/meshes/model.h"
#include "kinds/mesh/spec.h"

namespace bakewell {

void prepare_meshes(Build& build);
void build_mesh(Build& build, const Declared<MeshSpec>& mesh, Asset& asset);

/// The GLB files of a model's levels, which take over at `screen_sizes`. `path` has no extension.
/// `names_only_level` has even a lone level's nodes named for it.
std::vector<OutputFile> write_levels(Model model, const std::string& path, LodLayout layout,
                                     const std::vector<double>& screen_sizes, StepContext& step,
                                     bool names_only_level = false);

}  // namespace bakewell
