#pragma once

#include <optional>
#include <string>
#include <vector>

#include "assets/asset.h"
#include "assets/build.h"
#include "geometry/lods/chain.h"
#include "geometry/meshes/lod_layout.h"
#include "geometry/meshes/model.h"
#include "kinds/mesh/spec.h"

namespace bakewell {

/// All that the project says of one mesh.
struct MeshEntry {
  Declared<MeshSpec> mesh;
  bool is_body = false;      ///< Of some character.
  bool is_packaged = false;  ///< It takes `drop_bones` and `engine_lods` from an Unreal package.
  Names declared_clips;      ///< The `name` of each clip that is published from its file.
};

MeshEntry entry_of_mesh(const Project& project, const Declared<MeshSpec>& mesh);
Declaration declaration_of_mesh(const MeshEntry& entry);
void build_mesh(Build& build, const MeshEntry& entry, Asset& asset);

struct BareChain {
  ChainFacts facts;
  Hash bare_levels;
};

/// The levels and weights of a file that is no asset. It reports nothing, and gives nothing if it cannot be read.
std::optional<BareChain> chain_of_model_file(Build& build, const AssetId& asker, const std::string& path,
                                             const ChainRecipe& recipe);

/// The GLB files of a model's levels, which take over at `screen_sizes`. `path` has no extension.
/// `names_only_level` has even a lone level's nodes named for it.
std::vector<OutputFile> write_levels(Model model, const std::string& path, LodLayout layout,
                                     const std::vector<double>& screen_sizes, StepContext& step,
                                     bool names_only_level = false);

/// Makes the levels of a mesh with `publish: false` again, and stores the files that it would have had.
std::vector<OutputFile> files_of_unpublished(StepContext& step, const std::string& job_bytes);

}  // namespace bakewell
