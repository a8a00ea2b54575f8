#pragma once

#include <map>
#include <vector>
#include "formats/fbx/deformers.h"
#include "formats/fbx/rig.h"

namespace bakewell {

/// The morph channels of the model's nodes, in the order of their targets.
using FbxMorphs = std::map<int, std::vector<FbxMorphChannel>>;

/// A take as straight keys that stay within a tenth of a millimetre of its curves, on a model of that size.
Animation convert_take(const FbxTake& take, const std::vector<FbxNode>& nodes, const FbxMorphs& morphs,
                       double metres_a_unit, double size_m);

}  // namespace bakewell
