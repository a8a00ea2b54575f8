#pragma once

#include <vector>
#include "geometry/lods/chain.h"
#include "geometry/lods/lod_maker.h"

namespace bakewell {

struct PlannedLod {
  MadeLod made;
  size_t wanted_triangles = 0;
  double ratio = 0;  ///< 0 unless that is what was asked for.
};

/// The LODs that a recipe asks for. `metric` is of the model's level 0.
std::vector<PlannedLod> make_lods(const Model& model, const ChainRecipe& recipe, const ErrorMetric& metric,
                                  const Protection& protection, const ChainSetting& setting);

}  // namespace bakewell
