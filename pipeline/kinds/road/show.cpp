#include "kinds/road/show.h"

#include <fmt/format.h>

#include <cmath>

#include "formats/gltf_materials.h"
#include "formats/gltf_reader.h"
#include "report/long_section.h"
#include "world/world.h"

namespace bakewell {
namespace {

/// From 0 for gentle to 3 for at the limit, as the map's legend has them.
int gradient_class(double percent, const RoadType& type) {
  if (percent > type.gradient_limit_percent - 1) return 3;
  if (percent > type.desirable_gradient_percent) return 2;
  return percent > type.desirable_gradient_percent / 2 ? 1 : 0;
}

/// The road in runs of one class of gradient.
std::string road_lines(const Road& road, const std::vector<double>& centre_z) {
  const RoadType& type = road.design.type;
  const std::vector<int>& ribs = road.plan.station_ribs;
  const auto class_after = [&](size_t i) {
    const double percent = std::abs(centre_z[ribs[i + 1]] - centre_z[ribs[i]]) /
                           (road.plan.ribs[ribs[i + 1]].chainage_m - road.plan.ribs[ribs[i]].chainage_m) * 100;
    return gradient_class(percent, type);
  };
  std::string svg;
  for (size_t first = 0, end = 0; first + 1 < ribs.size(); first = end) {
    std::vector<Vec2> points{road.plan.ribs[ribs[first]].at};
    for (; end + 1 < ribs.size() && class_after(end) == class_after(first); ++end)
      points.push_back(road.plan.ribs[ribs[end + 1]].at);
    svg += titled("polyline",
                  fmt::format(R"(class="road g{}" stroke-width="{}" points="{}")", class_after(first),
                              road.design.section.width_m, points_text(points)),
                  with_street(road_id(road.name), road.spec.street));
  }
  return svg;
}

void add_road(Preview& preview, Model road) {
  Model& scene = preview.scene;
  const Box& area = preview.area;
  adopt_materials(scene, road);
  scene.nodes.push_back(road.nodes.front());
  const auto& placement = road.nodes.front().local.translation;
  for (Part& part : road.parts) {
    std::vector<uint32_t> kept;
    for (auto corner = part.indices.begin(); corner != part.indices.end(); corner += 3) {
      if (area.contains({part.positions[3 * *corner] + placement[0], part.positions[3 * *corner + 2] + placement[2]}))
        kept.insert(kept.end(), corner, corner + 3);
    }
    part.indices = std::move(kept);
    part.node = count_of(scene.nodes) - 1;
    part.mesh = -1;
    preview.finish_part(std::move(part));
  }
}

}  // namespace

void add_roads_to_page(Build& build, Page& page) {
  World& world = build.world();
  StepContext unrecorded(build.engine);
  RecordedGround ground(world.terrain, Stage::source, unrecorded);
  std::string html;
  for (size_t number = 0; number < world.network.roads.size(); ++number) {
    const Road& road = world.network.roads[number];
    page.map += road_lines(road, world.centre_z[number]);
    std::vector<Vec3> line;
    for (const int rib : road.plan.station_ribs)
      line.push_back(at_height(road.plan.ribs[rib].at, world.centre_z[number][rib]));
    const double band_m = road.design.is_on_ground() ? road.design.cut_or_fill_m : 0;
    html += long_section(road_id(road.name), line, ground, road.design.type.gradient_limit_percent, band_m);
  }
  page.add(long_sections, html);
  for (const Junction& junction : world.network.junctions) {
    const std::string circle =
        fmt::format(R"(class="junction" cx="{:.1f}" cy="{:.1f}" r="4")", junction.position.x, junction.position.y);
    page.map += titled("circle", circle, junction_id(junction.name).text());
  }
}

void add_roads_to_preview(const Build& build, Preview& preview) {
  for (const auto& entry : build.world().paved) {
    const auto& product = build.assets().at(entry.first).product;
    if (!product || !product->bounds.overlaps(preview.area)) continue;
    for (const OutputFile& file : product->files) {
      if (file.path.ends_with(".glb") && !file.path.starts_with("engine/"))
        add_road(preview, read_gltf(build.engine.blobs().get(file.blob), {}));
    }
  }
}

}  // namespace bakewell
