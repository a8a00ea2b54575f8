#include "report/preview.h"

#include "assets/asset_kind.h"
#include "core/json.h"
#include "formats/gltf_materials.h"
#include "formats/png_writer.h"
#include "geometry/meshes/vertices.h"
#include "report/presenter.h"

namespace bakewell {
namespace {

// Floats are good to a millimetre within this of their node.
constexpr double pivot_step_m = 10'000;

}  // namespace

Preview::Preview(Build& build, const Box& of_area, bool with_guides)
    : area(of_area),
      has_guides(with_guides),
      pivot_{round_to(area.centre().x / pivot_step_m, 1) * pivot_step_m,
             round_to(area.centre().y / pivot_step_m, 1) * pivot_step_m} {
  for (const Presenter* kind : kinds_in_role<Presenter>()) kind->add_to_preview(build, *this);
}

Part Preview::start_part(const std::string& name, const std::array<double, 4>& colour) {
  scene.nodes.push_back({name, -1, {.translation = {pivot_.x, 0, pivot_.y}}});
  scene.materials.push_back(
      material_from_json({{"name", name},
                          {"doubleSided", true},
                          {"pbrMetallicRoughness", {{"baseColorFactor", colour}, {"metallicFactor", 0}}}}));
  return {.node = count_of(scene.nodes) - 1, .material = count_of(scene.materials) - 1, .uv_sets = {{}}};
}

void Preview::add_quad(Part& part, const std::array<Vec3, 4>& corners) const {
  for (const size_t k : {0, 2, 1, 0, 3, 2}) {
    const Vec2 place = corners[k].xy() - pivot_;
    part.indices.push_back(static_cast<uint32_t>(part.vertex_count()));
    for (const double value : {place.x, corners[k].z, place.y}) part.positions.push_back(static_cast<float>(value));
    for (const double value : {place.x, place.y}) part.uv_sets[0].push_back(static_cast<float>(value));
  }
}

void Preview::add_ribbon(Part& part, const std::vector<Vec3>& points, double width_m) const {
  for (size_t i = 1; i < points.size(); ++i) {
    const Vec3& from = points[i - 1];
    const Vec3& to = points[i];
    if (!area.contains(from.xy()) && !area.contains(to.xy())) continue;
    const Vec2 aside = right_of(unit(to.xy() - from.xy())) * (width_m / 2);
    add_quad(part, {at_height(from.xy() - aside, from.z), at_height(to.xy() - aside, to.z),
                    at_height(to.xy() + aside, to.z), at_height(from.xy() + aside, from.z)});
  }
}

void Preview::finish_part(Part part) {
  weld(part);
  repair_directions(part);
  if (!part.indices.empty()) scene.parts.push_back(std::move(part));
}

void Preview::add_pattern(int material, Pattern pattern) {
  const auto [texture, is_new] = textures_.try_emplace(pattern, count_of(scene.textures));
  if (is_new) {
    const Thumbnail& image = images.emplace_back(draw_pattern(pattern));
    scene.textures.push_back({.image = count_of(scene.images)});
    scene.images.push_back({.bytes = write_rgba_png(image.values, image.width)});
  }
  Json json = parse_json(scene.materials[material].json);
  const Json scale{1 / pattern_size_m, 1 / pattern_size_m};
  json["pbrMetallicRoughness"]["baseColorTexture"] = {{"index", texture->second},
                                                      {"extensions", {{"KHR_texture_transform", {{"scale", scale}}}}}};
  scene.materials[material] = material_from_json(std::move(json));
}

}  // namespace bakewell
