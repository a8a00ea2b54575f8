#pragma once

#include <map>

#include "geometry/meshes/chain.h"

namespace bakewell {

struct MeshFacts {
  ChainFacts chain;
  Names missing_textures;  ///< By file name, with the cause where there is a file.
  WeightFaults weight_faults;
  std::map<int, Names> drop_bones;  ///< As its own entry gives them.
  bool is_body = false;
};

}  // namespace bakewell
