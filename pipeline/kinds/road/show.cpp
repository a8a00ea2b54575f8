#include "kinds/road/show.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "formats/gltf_materials.h"
#include "formats/gltf_reader.h"
#include "kinds/road/judging.h"
#include "report/world_lines.h"
#include "world/world.h"

namespace bakewell {
namespace {

/// From 0 for gentle to 3 for at the limit, as the map's legend has them.
int gradient_class(double percent, const RoadType& type) {
  if (percent > type.gradient_limit_percent - 1) return 3;
  if (percent > type.desirable_gradient_percent) return 2;
  return percent > type.desirable_gradient_percent / 2 ? 1 : 0;
}

/// The road in runs of one class of gradient, each with that class first.
Json gradient_runs(const Road& road, const std::vector<double>& centre_z) {
  const RoadType& type = road.design.type;
  const std::vector<int>& frames = road.plan.station_frames;
  const auto class_after = [&](size_t i) {
    const double percent = std::abs(centre_z[frames[i + 1]] - centre_z[frames[i]]) /
                           (road.plan.frames[frames[i + 1]].chainage_m - road.plan.frames[frames[i]].chainage_m) * 100;
    return gradient_class(percent, type);
  };
  Json runs = Json::array();
  for (size_t first = 0, end = 0; first + 1 < frames.size(); first = end) {
    std::vector<Vec2> points{road.plan.frames[frames[first]].at};
    for (; end + 1 < frames.size() && class_after(end) == class_after(first); ++end)
      points.push_back(road.plan.frames[frames[end + 1]].at);
    runs.push_back({class_after(first), map_line_json(points)});
  }
  return runs;
}

/// As it was drawn.
std::vector<Vec2> line_of_refused(const Road& road) {
  std::vector<Vec2> points;
  for (const Frame& frame : road.plan.frames) points.push_back(frame.at);
  for (size_t i = 0; road.plan.frames.empty() && i < road.spec.points.size(); ++i)
    points.push_back(road.spec.points[i].at);
  return points;
}

std::optional<Pattern> pattern_of(const std::string& material) {
  if (material == "marking") return std::nullopt;
  if (material == "verge" || material == member_name(Member::portal_ground)) return Pattern::grass;
  if (material == "footway" || material == "kerb" || material.ends_with("_paved")) return Pattern::slabs;
  if (material == member_name(Member::rail) || material == member_name(Member::sleeper)) return std::nullopt;
  return contains(member_names, material) ? Pattern::panels : Pattern::grit;
}

void add_kerb_lanes(Preview& preview, const Road& road, const std::vector<double>& centre_z) {
  const CrossSection& section = road.design.section;
  for (const int flow : {1, -1}) {
    if (flow < 0 && road.design.one_way) continue;
    const double offset_m = section.lane_count(flow) > 0 && !road.is_railway() ? section.lane(flow, 0).middle_m() : 0;
    std::vector<Vec3>& points = preview.lines.emplace_back(DrivenLine{road_id(road.name)}).points;
    for (const int frame : road.plan.station_frames)
      points.push_back(at_height(road.plan.frames[frame].across(offset_m), centre_z[frame]));
    if (flow < 0) std::reverse(points.begin(), points.end());
  }
}

void add_refused_roads(Build& build, Preview& preview) {
  constexpr double lift_m = 0.5;
  StepContext unrecorded(build.engine);
  RecordedGround ground(unrecorded, Stage::carved);
  for (const Road& road : refused_roads(build)) {
    const std::vector<Vec2> line = line_of_refused(road);
    if (!box_round(line).overlaps(preview.area)) continue;
    std::vector<Vec3> points;
    for (const Vec2 point : line) {
      if (const auto under = ground.at(point)) points.push_back(at_height(point, under->high_z + lift_m));
    }
    Part part = preview.start_part("refused/" + road.name, {0.9, 0.02, 0.02, 1});
    preview.add_ribbon(part, points, 1.5);
    preview.finish_part(std::move(part));
  }
}

void add_road(Preview& preview, Model road) {
  Model& scene = preview.scene;
  const Box& area = preview.area;
  const int first_new = count_of(scene.materials);
  adopt_materials(scene, road);
  for (int material = first_new; material < count_of(scene.materials); ++material) {
    if (const auto pattern = pattern_of(material_names_of(scene)[material])) preview.add_pattern(material, *pattern);
  }
  scene.nodes.push_back(road.nodes.front());
  const auto& placement = road.nodes.front().local.translation;
  for (Part& part : road.parts) {
    std::vector<uint32_t> kept;
    for (auto corner = part.indices.begin(); corner != part.indices.end(); corner += 3) {
      const auto place = [&](int k) {
        return Vec2{part.positions[3 * corner[k]] + placement[0], part.positions[3 * corner[k] + 2] + placement[2]};
      };
      if (area.overlaps(box_of(place(0), place(1), place(2)))) kept.insert(kept.end(), corner, corner + 3);
    }
    part.indices = std::move(kept);
    part.node = count_of(scene.nodes) - 1;
    part.mesh = -1;
    preview.finish_part(std::move(part));
  }
}

}  // namespace

void exhibit_paving(Build& build, const AssetId& id, ExhibitWriter& writer) {
  const Paved* paved = id.is(junction_id) ? build.world().find_paved(id) : nullptr;
  if (paved != nullptr && paved->junction) writer.fields["spot"] = map_line_json({paved->junction->position});
  const auto settled = id.is(road_id) ? build.world().find_road(id.name()) : std::nullopt;
  if (!settled) return;
  const Road& road = *settled->road;
  const std::vector<double>& centre_z = *settled->centre_z;
  writer.fields.update({{"width", road.design.section.width_m}, {"runs", gradient_runs(road, centre_z)}});
  std::vector<Vec3> line;
  for (const int frame : road.plan.station_frames)
    line.push_back(at_height(road.plan.frames[frame].at, centre_z[frame]));
  StepContext unrecorded(build.engine);
  RecordedGround ground(unrecorded, Stage::source);
  const double band_m = road.design.is_on_ground() ? road.design.cut_or_fill_m : 0;
  exhibit_line(line, ground, road.design.type.gradient_limit_percent, band_m, writer);
}

void exhibit_refused_roads(Build& build) {
  for (const Road& road : refused_roads(build)) {
    ExhibitWriter writer(road_id(road.name));
    writer.fields["refused"] = map_line_json(line_of_refused(road));
    std::move(writer).put(build);
  }
}

void add_roads_to_preview(Build& build, Preview& preview) {
  const World& world = build.world();
  if (preview.has_guides) add_refused_roads(build, preview);
  for (const AssetId& id : world.all_paved()) {
    const auto& product = build.find(id)->product;
    const FinishedPaving* finished = world.find_finished(id);
    const bool has_structure_here =
        finished != nullptr && finished->structure && finished->structure->bounds.overlaps(preview.area);
    if (!product || !(product->bounds.overlaps(preview.area) || has_structure_here)) continue;
    if (const auto settled = id.is(road_id) ? world.find_road(id.name()) : std::nullopt)
      add_kerb_lanes(preview, *settled->road, *settled->centre_z);
    for (const OutputFile& file : product->files) {
      if (file.path.ends_with(".glb") && !file.path.starts_with("engine/"))
        add_road(preview, read_gltf(build.engine.blobs().get(file.blob), {}));
    }
  }
}

}  // namespace bakewell
