#pragma once

#include "kinds/mesh/facts.h"

namespace bakewell {

/// Two metres tall, with two levels and one bone.
inline MeshFacts sound_mesh() {
  MeshFacts mesh;
  mesh.chain.levels = {{.triangles = 1000, .wanted_triangles = 1000}, {.triangles = 500, .wanted_triangles = 500}};
  mesh.chain.skeleton = {{.name = "finger_1"}};
  mesh.chain.own_levels = 2;
  mesh.chain.size_m = 2;
  return mesh;
}

}  // namespace bakewell
