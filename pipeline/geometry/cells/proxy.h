#pragma once

#include <vector>

#include "geometry/cells/ground_mesh.h"
#include "geometry/cells/ground_picture.h"
#include "geometry/cells/viewing.h"

namespace bakewell {

inline constexpr size_t most_prop_triangles_of_cell = 3000;

/// A cell or a group of them, as it is seen from afar. Roads on the ground are only in its picture.
struct Proxy {
  Vec3 pivot;
  GroundMesh ground;
  GroundPicture picture;
  std::vector<FarMesh> structures;  ///< About the pivot, as the props are.
  std::vector<FarMesh> props;
};

/// The side of the picture of an area that is first seen at that detail.
int picture_side_for(const Box& bounds, const Detail& detail);

/// Turned about the vertical, and then moved.
FarMesh moved(FarMesh mesh, const glm::vec3& offset, const glm::quat& turn = {1, 0, 0, 0});

/// The parts' pictures must be parts of the group's. `bounds` are the group's, and `ground` is the colour of any part
/// of them that has no proxy.
Proxy merge_proxies(const std::vector<Proxy>& parts, const Layout& terrain, const Box& bounds, Vec3 pivot,
                    const Detail& detail, const Rgb& ground);

/// One mesh and its one texture.
struct BakedProxy {
  Part part;
  Thumbnail texture;
};

/// The ground wears the picture. Every other triangle has all its UVs on one texel of the texture's last rows.
BakedProxy bake_proxy(const Proxy& proxy, const Layout& terrain);

}  // namespace bakewell
