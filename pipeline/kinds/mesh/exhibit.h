#pragma once

#include "geometry/meshes/model.h"
#include "report/exhibit.h"

namespace bakewell {

/// Its figures, its picture, its levels as files, its faulty faces and the clips in its source.
void exhibit_mesh(Build& build, const Asset& asset, ExhibitWriter& writer);

/// A GLB file of only its nodes, and of the clips that move those.
std::string glb_of_clips(Model model);

}  // namespace bakewell
