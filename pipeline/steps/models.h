#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "geometry/meshes/chain.h"
#include "steps/build.h"

namespace bakewell {

/// The facts of each of the project's meshes; nothing for one that was not wanted or could not be read.
using MeshFacts = std::vector<std::optional<ChainFacts>>;

/// Builds the wanted meshes, characters and clips, and the meshes that anything wanted needs.
void build_models(Build& build, const Wanted& wanted);

void build_character(Build& build, const Declared<CharacterSpec>& character, const MeshFacts& meshes);
void build_clip(Build& build, const Declared<ClipSpec>& clip);

/// The GLB files of a model's levels, which take over at `screen_sizes`. `path` has no extension.
std::vector<OutputFile> write_levels(Model model, const std::string& path, LodLayout layout,
                                     const std::vector<double>& screen_sizes, StepContext& step);

/// The files that a step read or looked for.
Names files_read(const std::vector<Read>& reads);

}  // namespace bakewell
