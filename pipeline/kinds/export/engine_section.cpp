#include "kinds/export/engine_section.h"

#include <fmt/format.h>

#include "core/srgb.h"
#include "geometry/roads/surface/road_mesh.h"
#include "geometry/structures/form.h"
#include "kinds/mesh/spec.h"
#include "kinds/road/spec.h"

namespace bakewell {
namespace {

Names materials_of_roads(const Project& project) {
  Names ours{"carriageway", "kerb", "footway", "verge", paved_verge_material, "skirt", "marking"};
  ours.insert(ours.end(), member_names.begin(), member_names.end());
  for (const auto& entry : road_standards(project).road_types) {
    if (!entry.second.surface.empty()) ours.push_back("carriageway_" + entry.second.surface);
  }
  for (const auto& entry : project.rules.standards.get<TagTable>().surfaces) {
    if (entry.second != "asphalt") ours.push_back("carriageway_" + entry.second);
  }
  sort_unique(ours);
  return ours;
}

void read_material_names(const Setting& setting, const Names& ours, std::map<std::string, std::string>& names) {
  setting.takes_other_keys().read_map([&](Settings& materials) {
    for (const std::string& name : ours) {
      if (materials[name]) materials[name].read(names[name]);
    }
  });
}

void read_material_colours(const Setting& setting, const Names& ours, RoadPalette& palette) {
  constexpr double full = 255;
  setting.takes_other_keys().read_map([&](Settings& colours) {
    for (const std::string& name : ours) {
      const std::vector<double> srgb =
          colours[name].described("The colour of that material.").numbers(3, 3, "[90, 110, 60]");
      if (srgb.size() != 3) continue;
      if (std::any_of(srgb.begin(), srgb.end(), [](double value) { return value < 0 || value > full; }))
        colours[name].reject("A colour is red, green and blue, each from 0 to 255.", "Write it as [90, 110, 60].");
      const auto light = [&](size_t k) { return round_to(linear_of_srgb(srgb[k] / full), 1e4); };
      palette.colours[name] = {light(0), light(1), light(2), 1};
    }
  });
}

/// `true`, `false`, or a map of keys, which stands for `true`.
bool read_flag_or_map(const Setting& setting, const std::function<void(Settings&)>& read_keys) {
  bool is_wanted = setting.is_map();
  if (is_wanted) {
    setting.read_map(read_keys);
  } else {
    setting.read(is_wanted);
  }
  return is_wanted;
}

void read_road_export(const Setting& setting, const Project& project, RoadExports& exports) {
  RoadExportSpec spec{project.contents.get<MeshContext>().layout};
  const bool is_wanted = read_flag_or_map(setting, [&](Settings& keys) {
    keys["lods"].read(spec.levels, {1, 4});
    read_layout(keys["layout"], spec.layout);
    keys["collision"].read(spec.collision);
    read_material_names(keys["materials"], materials_of_roads(project), spec.materials);
    keys["merge"].choose(exports.merges_by_tile, {{"none", false}, {"tile", true}});
  });
  if (is_wanted) exports.spec = spec;
}

void read_cells(const Setting& setting, const Project& project, RoadExports& exports) {
  CellSpec spec;
  if (exports.spec) spec.palette.names = exports.spec->materials;
  const bool is_wanted = read_flag_or_map(setting, [&](Settings& keys) {
    keys["size"].read(spec.size_m, {32, 8192});
    keys["range"].read(spec.viewing.range_m, {50, 10'000});
    keys["error"].read(spec.viewing.error_m, {0.01, 5});
    Names ours = materials_of_roads(project);
    ours.emplace_back(terrain_material);
    read_material_names(keys["materials"], ours, spec.palette.names);
    read_material_colours(keys["colours"], ours, spec.palette);
  });
  // What stands in for the terrain round a portal must look like it.
  const std::string portal_ground = member_name(Member::portal_ground);
  RoadPalette& palette = spec.palette;
  if (palette.colours.contains(terrain_material))
    palette.colours.try_emplace(portal_ground, palette.colours[terrain_material]);
  if (is_wanted) exports.cells = spec;
}

void read_engine(Settings& keys, const Project& project, RoadExports& exports) {
  read_road_export(keys["roads"], project, exports);
  read_cells(keys["cells"], project, exports);
  if (const auto origin = keys["origin"].numbers(2, 2, "[680000, -5546000]"); !origin.empty())
    exports.origin = {origin[0], origin[1]};
  exports.has_placements = exports.spec.has_value();
  keys["placements"].read(exports.has_placements);
  keys["graph"].read(exports.has_graph_file);
  exports.has_world_graph = exports.cells && (exports.has_graph_file || !keys["graph"]);
}

}  // namespace

void read_engine_section(const Setting& section, Project& project) {
  if (!section) return;
  auto& engine = project.contents.edit<RoadExports>();
  if (engine.where)
    return section.reject(fmt::format("`engine` is already given at {}:{}.", engine.where->file, engine.where->line),
                          "Merge the two.");
  engine.where = section.subject().where;
  section.read_map([&](Settings& keys) { read_engine(keys, project, engine); });
}

}  // namespace bakewell
