#include <array>
#include <cmath>

#include "cli/commands.h"

#include "formats/glb_writer.h"
#include "formats/gltf_materials.h"
#include "formats/gltf_reader.h"
#include "geometry/meshes/vertices.h"

namespace bakewell {
namespace {

constexpr int most_cells = 600;
constexpr double route_lift_m = 0.3;

Part new_part(Model& scene, const std::string& name, const std::array<double, 4>& colour) {
  scene.nodes.push_back({name});
  scene.materials.push_back(
      material_from_json({{"name", name},
                          {"doubleSided", true},
                          {"pbrMetallicRoughness", {{"baseColorFactor", colour}, {"metallicFactor", 0}}}}));
  return {.node = count_of(scene.nodes) - 1, .material = count_of(scene.materials) - 1};
}

/// The corners go clockwise on the map.
void add_quad(Part& part, const std::array<Vec3, 4>& corners) {
  for (const size_t k : {0, 2, 1, 0, 3, 2}) {
    part.indices.push_back(static_cast<uint32_t>(part.vertex_count()));
    for (const double value : {corners[k].x, corners[k].z, corners[k].y})
      part.positions.push_back(static_cast<float>(value));
  }
}

void finish(Model& scene, Part part) {
  weld(part);
  repair_directions(part);
  if (!part.indices.empty()) scene.parts.push_back(std::move(part));
}

void add_terrain(Model& scene, Session& session, const Box& area) {
  StepContext unrecorded(session.build.engine);
  RecordedGround ground(session.world.terrain, Stage::carved, unrecorded);
  for (const Landscape& landscape : session.world.terrain.landscapes) {
    const Layout& layout = landscape.layout;
    const double step_m = layout.spacing_m * std::ceil((area.high.x - area.low.x) / layout.spacing_m / most_cells);
    Part part = new_part(scene, "landscape/" + landscape.name, {0.2, 0.3, 0.12, 1});
    for_each_cell({area.low - layout.origin, area.high - layout.origin}, step_m, [&](Cell cell) {
      std::array<Vec3, 4> corners;
      for (int k = 0; k < 4; ++k) {
        const Vec2 at =
            layout.origin + Vec2{cell.x + (k == 1 || k == 2 ? 1.0 : 0.0), cell.y + (k >= 2 ? 1.0 : 0.0)} * step_m;
        const auto point = layout.bounds().contains(at) ? ground.at(at) : std::nullopt;
        if (!point) return;
        corners[k] = at_height(at, point->z);
      }
      add_quad(part, corners);
    });
    finish(scene, std::move(part));
  }
}

void add_road(Model& scene, Model road, const Box& area) {
  adopt_materials(scene, road);
  scene.nodes.push_back(road.nodes.front());
  const Matrix& placement = road.nodes.front().local;
  for (Part& part : road.parts) {
    std::vector<uint32_t> kept;
    for (auto corner = part.indices.begin(); corner != part.indices.end(); corner += 3) {
      if (area.contains({part.positions[3 * *corner] + placement[12], part.positions[3 * *corner + 2] + placement[14]}))
        kept.insert(kept.end(), corner, corner + 3);
    }
    part.indices = std::move(kept);
    part.node = count_of(scene.nodes) - 1;
    finish(scene, std::move(part));
  }
}

void add_route(Model& scene, const std::string& id, const Json& route, const Box& area) {
  Part part = new_part(scene, id, {0.9, 0.05, 0.4, 1});
  const Json& points = route["waypoints"];
  const auto point = [&](size_t i) {
    return Vec3{points[i % points.size()]["x"], points[i % points.size()]["y"],
                points[i % points.size()]["z"].get<double>() + route_lift_m};
  };
  for (size_t i = 0; i + (route["closed"] == true ? 0 : 1) < points.size(); ++i) {
    const Vec3 from = point(i);
    const Vec3 to = point(i + 1);
    const Vec2 aside = right_of(unit(to.xy() - from.xy())) * 0.15;
    if (!area.contains(from.xy())) continue;
    add_quad(part, {at_height(from.xy() - aside, from.z), at_height(to.xy() - aside, to.z),
                    at_height(to.xy() + aside, to.z), at_height(from.xy() + aside, from.z)});
  }
  finish(scene, std::move(part));
}

}  // namespace

ExitStatus preview_command(const Options& options) {
  Options adjusted = options;
  adjusted.output.clear();
  return answer(adjusted, Goal::check, {}, [&](Session& session) {
    if (!(std::abs(adjusted.around[0]) <= 1e7 && std::abs(adjusted.around[1]) <= 1e7))
      throw UsageError("X and Y are metres, within 10,000 km of the origin");
    const Box area = Box::around({adjusted.around[0], adjusted.around[1]}, adjusted.radius_m);
    Model scene;
    add_terrain(scene, session, area);
    for (const auto& [id, asset] : session.build.assets) {
      if (!asset.product || !asset.product->bounds.overlaps(area)) continue;
      for (const OutputFile& file : asset.product->files) {
        if (file.path.ends_with(".glb") && !file.path.starts_with("engine/"))
          add_road(scene, read_gltf(session.build.engine.blobs().get(file.blob), {}), area);
        if (id.starts_with("route/"))
          add_route(scene, id, Json::parse(session.build.engine.blobs().get(file.blob)), area);
      }
    }
    if (scene.parts.empty()) throw UsageError("there is nothing around " + place_text(area.centre()));
    return save_document(options, session, session.build.project.state + "/preview.glb", write_glb(scene));
  });
}

}  // namespace bakewell
