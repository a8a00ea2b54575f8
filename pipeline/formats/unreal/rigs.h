#pragma once

#include "formats/unreal/header.h"
#include "formats/unreal/package.h"

namespace bakewell {

// What characters are made of, from the properties of a package's exports. Each throws FormatError.

void read_level_settings(const PackageHeader& header, PackagedMesh& mesh);
std::vector<PackagedBone> read_skeleton_bones(const PackageHeader& header);
void read_components(const PackageHeader& header, Blueprint& blueprint);

}  // namespace bakewell
