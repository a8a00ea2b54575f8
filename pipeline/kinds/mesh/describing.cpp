#include "kinds/mesh/describing.h"

#include "core/json.h"

namespace bakewell {
namespace {

Json rounded_point(const std::array<double, 3>& point) {
  return {round_to(point[0], 1e5), round_to(point[1], 1e5), round_to(point[2], 1e5)};
}

Json levels_json(const ChainFacts& chain) {
  Json levels = Json::array();
  for (const LodFacts& level : chain.levels) levels.push_back(lod_json(level));
  return levels;
}

Json geometry_json(const Soundness& soundness) {
  SurfaceFaults all;
  for (const auto& [node, faults] : soundness.unsound_nodes) all.add(faults);
  return {{"inside_out_shells", all.inside_out_shells},       {"flipped_edges", all.flipped_edges},
          {"degenerate_triangles", all.degenerate_triangles}, {"doubled_faces", all.doubled_faces},
          {"inward_lit_shells", all.shells_lit_from_within},  {"zero_normals", all.zero_normals}};
}

}  // namespace

Json lod_json(const LodFacts& lod) {
  return {{"triangles", lod.triangles},
          {"error", round_to(lod.error_m, 1e7)},
          {"screen_size", round_to(lod.screen_size, 1e5)},
          {"silhouette", round_to(lod.silhouette, 1e3)},
          {"paint", round_to(lod.paint, 1e4)},
          {"shading", round_to(lod.shading, 1e4)},
          {"patch", round_to(lod.patch_m, 1e7)}};
}

void describe_mesh(const MeshFacts& mesh, Json& facts) {
  const Inspection& inspection = mesh.inspection;
  facts["triangles"] = mesh.chain.levels.front().triangles;
  facts["levels"] = levels_json(mesh.chain);
  facts["materials"] = inspection.materials;
  facts["nodes"] = inspection.nodes;
  facts["textures"] = Json::array();
  for (const TextureSize& size : mesh.textures)
    facts["textures"].push_back({{"name", size.name}, {"width", size.width}, {"height", size.height}});
  facts["missing_textures"] = mesh.missing_textures;
  facts["size"] = round_to(mesh.chain.size_m, 1e5);
  facts["box"] = {{"min", rounded_point(inspection.low)}, {"max", rounded_point(inspection.high)}};
  facts["uv_sets"] = inspection.fewest_uv_sets();
  facts["texel_density"] = Json::object();
  for (const MaterialCover& cover : inspection.covers) {
    if (const auto density = mesh.texel_density_of(cover)) facts["texel_density"][cover.material] = *density;
  }
  facts["geometry"] = geometry_json(mesh.soundness());
  facts["bones"] = Json::array();
  for (const Bone& bone : mesh.chain.skeleton) {
    if (bone.is_joint) facts["bones"].push_back(bone.name);
  }
}

}  // namespace bakewell
