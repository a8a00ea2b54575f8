#pragma once

#include <map>

#include "core/hash.h"
#include "geometry/levels/chain.h"

namespace bakewell {

struct MeshFacts {
  ChainFacts chain;
  Names missing_textures;  ///< By file name, with the cause where there is a file.
  WeightFaults weight_faults;
  std::map<int, Names> drop_bones;  ///< As its own entry gives them.
  bool is_body = false;
  Hash bare_levels;  ///< The blob of a skinned one's, for fitting outfits. Else all zeros.
};

}  // namespace bakewell
