#pragma once

#include "core/json_fwd.h"
#include "kinds/mesh/facts.h"

namespace bakewell {

void describe_mesh(const MeshFacts& mesh, Json& facts);

/// What is published of one LOD.
Json lod_json(const LodFacts& lod);

}  // namespace bakewell
