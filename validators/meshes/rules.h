#pragma once

#include "core/finding.h"
#include "geometry/meshes/chain.h"
#include "geometry/meshes/root_yaw.h"
#include "project/rules.h"

namespace bakewell {

Findings check_textures(const Subject& mesh, const Names& missing);
Findings check_budget(const Subject& mesh, const ChainFacts& facts, const CheckLimits& limits);
Findings check_skin_weights(const Subject& mesh, const WeightFaults& faults);
Findings check_scale(const Subject& mesh, const ChainFacts& facts, bool is_body, const CheckLimits& limits);
Findings check_lod_targets(const Subject& mesh, const ChainFacts& facts, const CheckLimits& limits);
Findings check_drop_bones(const Subject& mesh, const std::map<int, Names>& drop_bones, const ChainFacts& facts);
Findings check_root_yaw(const Subject& clip, const RootTurn& turn, const CheckLimits& limits);

}  // namespace bakewell
