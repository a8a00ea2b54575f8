#pragma once

#include <optional>
#include <string>

#include "assets/build.h"
#include "kinds/character/facts.h"
#include "kinds/mesh/facts.h"
#include "kinds/package/library.h"

namespace bakewell {

/// What there is of one body or outfit: a mesh, a package, or a package and what it was imported from.
struct PartSources {
  std::string mesh;
  const PackageFile* package = nullptr;
  std::string model_file;  ///< The package's source, if no mesh is made from that.
};

/// Pairs each part of every character with its package or its mesh. Such a mesh takes its levels and the bones that
/// they drop from the package.
void link_parts_to_packages(Project& project);

PartSources sources_of_part(const Project& project, const std::string& part);

/// All that a character is judged by.
Inputs inputs_of_character(const Project& project, const Declared<CharacterSpec>& character);

struct PartFacts {
  std::shared_ptr<const ChainFacts> chain;

  PartOrigin origin = PartOrigin::mesh;
  PartShape shape;  ///< With no levels yet.
};

/// Null unless the part has a mesh, and that was built.
const MeshFacts* mesh_of_part(const Build& build, const std::string& part);

/// Nothing if it cannot be read.
std::optional<PartFacts> read_part(Build& build, const AssetId& character, const std::string& part);

/// Nothing unless both are packages, with different Skeletons.
std::optional<OtherSkeleton> compare_skeleton_assets(const Project& project, const std::string& body,
                                                     const std::string& outfit);

}  // namespace bakewell
