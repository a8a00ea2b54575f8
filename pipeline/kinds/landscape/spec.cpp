#include "kinds/landscape/spec.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/encoding.h"
#include "core/tile_pattern.h"
#include "formats/height_file.h"
#include "manifest/mistake.h"
#include "sources/map_files.h"

namespace bakewell {
namespace {

constexpr Range tile_size_range{2, 8193};

void read_cell(const Setting& setting, Cell& cell, Range range) {
  if (setting.numbers(2, 2, "[4, 4]").empty()) return;
  setting.items()[0].read(cell.x, range);
  setting.items()[1].read(cell.y, range);
}

/// Where the files' numbers are padded with zeros and the pattern does not say so, the files have it.
std::string as_padded_on_disk(const Project& project, const std::string& pattern, Cell grid) {
  for (int tile = 0; tile < std::min(grid.x * grid.y, 4); ++tile) {
    for (int digits = 1; digits <= most_tile_digits; ++digits) {
      std::string padded = digits == 1 ? pattern : padded_pattern(pattern, digits);
      if (stamp_of(join_path(project.root, tile_path(padded, {tile % grid.x, tile / grid.x})))) return padded;
    }
  }
  return pattern;
}

void read_tile_pattern(const Setting& setting, const Project& project, Cell grid, std::string& pattern) {
  setting.read_path(pattern);
  const std::string first = tile_path(pattern, {0, 0});
  if (!pattern.empty() && (first == tile_path(pattern, {1, 0}) || first == tile_path(pattern, {0, 1}))) {
    setting.reject(fmt::format("'{}' does not say where the tile numbers go.", pattern),
                   "Put {x} and {y} in it, as in terrain/town_x{x}_y{y}.png.");
  }
  if (!pattern.empty()) pattern = as_padded_on_disk(project, pattern, grid);
}

void read_range(const Setting& setting, std::optional<HeightRange>& range) {
  const auto ends = setting.numbers(2, 2, "[-256, 256]");
  if (ends.empty()) return;
  range = {ends[0], ends[1]};
  if (ends[0] >= ends[1])
    setting.reject("`height` does not rise.", "Give the metres at the lowest sample first, then at the highest.");
}

void read_byte_order(const Setting& setting, std::optional<bool>& big_endian) {
  bool is_big = false;
  setting.choose(is_big, {{"little", false}, {"big", true}});
  if (setting) big_endian = is_big;
}

void read_format(Settings& keys, const std::string& file, HeightFormat& format) {
  using Encoding = HeightFormat::Encoding;
  keys["encoding"].choose(format.encoding,
                          {{"grey", Encoding::grey}, {"terrarium", Encoding::terrarium}, {"mapbox", Encoding::mapbox}});
  const bool is_unsigned =
      format.encoding == Encoding::grey && contains(Names{".png", ".r16", ".raw"}, extension_of(file));
  if (is_unsigned || (keys["height"] && keys["unreal"])) keys.require_one_of({"height", "unreal"});
  read_range(keys["height"], format.range);
  keys["unreal"].read_map([&](Settings& unreal) {
    double z_scale = 100;
    double actor_z_cm = 0;
    unreal["z_scale"].read(z_scale, {0.001, 1e5});
    unreal["z"].read(actor_z_cm, coordinate_range);
    format.range = {(actor_z_cm - 32768.0 / 128 * z_scale) / 100, (actor_z_cm + 32767.0 / 128 * z_scale) / 100};
  });
  if (keys["size"]) read_cell(keys["size"], format.size.emplace(), {2, most_image_side});
  read_byte_order(keys["byte_order"], format.big_endian);
  keys["nodata"].read(format.nodata, {-1e39, 1e39});
  keys["flip_y"].read(format.flip_y);
  keys["height_unit"].choose<std::optional<double>>(
      format.unit_m, {{"metres", 1.0}, {"meters", 1.0}, {"feet", foot_m}, {"us_feet", us_survey_foot_m}});
  if (format.unit_m && (format.range || format.encoding != Encoding::grey))
    keys["height_unit"].reject("`height`, `unreal` and `encoding` give metres, so there is no unit to choose.",
                               "Remove `height_unit`.");
}

void read_tiling(Settings& keys, const Project& project, LandscapeSpec& landscape) {
  read_cell(keys.required("grid", "[4, 4]"), landscape.grid, {1, most_tiles_a_side});
  read_tile_pattern(keys["tiles"], project, landscape.grid, landscape.tile_pattern);
  keys["rows"].choose(landscape.rows_count_up, {{"down", false}, {"up", true}});
  const Setting samples = keys["samples"];
  if (!samples) return;
  read_cell(samples, landscape.samples.emplace(), {2, 1e7});
  const Cell most = landscape.samples_in_tiles();
  if (landscape.samples->x > most.x || landscape.samples->y > most.y)
    samples.reject(fmt::format("The tiles hold only {} by {} samples.", most.x, most.y),
                   "Correct `samples`, `grid` or `tile_size`.");
}

TerrainExportSpec preset_export(TerrainExportSpec::Engine engine, int tile_size) {
  using enum TerrainExportSpec::Engine;
  using Format = TerrainExportSpec::Format;
  switch (engine) {
    case unreal:
      return {.name = "unreal",
              .engine = engine,
              .tile_size = tile_size,
              .shared_edges = false,
              .may_resize_tiles = true,
              .may_join_tiles = true};
    case unity:
      return {"unity", engine, Format::r16, 513, true, true};
    case godot:
      return {"godot", engine, Format::exr};
    case any:
      break;
  }
  return {};
}

void read_export_keys(Settings& keys, int tile_size, TerrainExportSpec& form) {
  using Format = TerrainExportSpec::Format;
  keys["format"].choose(form.format, {{"png", Format::png}, {"r16", Format::r16}, {"exr", Format::exr}});
  if (form.name.empty()) form.name = form.format_name();
  keys["name"].read(form.name);
  if (name_fault(form.name, most_name_bytes) || form.name.find('/') != std::string::npos)
    keys["name"].reject(fmt::format("'{}' cannot be a folder's name.", form.name), "Rename it.");
  bool tiles = form.tile_size || keys["tile_size"];
  keys["tiles"].read(tiles);
  form.tile_size = tiles ? form.tile_size.value_or(tile_size) : std::optional<int>();
  if (!tiles && keys["tile_size"])
    keys["tile_size"].reject("There are no tiles to give a size.", "Remove `tile_size` or `tiles: false`.");
  keys["tile_size"].read(form.tile_size, {17, tile_size_range.most});
  form.may_resize_tiles = form.may_resize_tiles && !keys["tile_size"];
  form.may_join_tiles = form.may_join_tiles && !keys["tiles"];
  keys["shared_edges"].read(form.shared_edges);
  keys["flip_y"].read(form.flip_y);
  read_range(keys["height"], form.range);
}

void read_exports(const Setting& setting, LandscapeSpec& landscape) {
  if (!setting) return;
  using enum TerrainExportSpec::Engine;
  const auto read_preset = [&](const Setting& preset) {
    TerrainExportSpec::Engine engine = any;
    preset.choose(engine, {{"unreal", unreal}, {"unity", unity}, {"godot", godot}});
    return preset_export(engine, landscape.tile_size);
  };
  std::set<std::string> names;
  for (const Setting& item : setting.is_list() ? setting.items() : std::vector{setting}) {
    TerrainExportSpec form;
    if (item.is_map()) {
      item.read_map(
          [&](Settings& keys) { read_export_keys(keys, landscape.tile_size, form = read_preset(keys["preset"])); });
    } else {
      form = read_preset(item);
    }
    if (form.name.empty()) continue;
    if (!names.insert(folded_case(form.name)).second)
      item.reject(fmt::format("Two exports are called '{}'.", form.name), "Give one of them a `name`.");
    landscape.exports.push_back(std::move(form));
  }
}

void read_survey_keys(Settings& keys, LandscapeSpec& landscape) {
  constexpr double usual_fill_m = 200;
  keys["survey"].read_paths(landscape.survey);
  if (keys["survey"].is_list() && landscape.survey.empty())
    keys["survey"].reject("`survey` names no file.", "List its rasters, as in [dem/*.tif].");
  if (keys["fill_voids"].is_word("true")) {
    landscape.fill_m = usual_fill_m;
  } else if (!keys["fill_voids"].is_word("false")) {
    keys["fill_voids"].read(landscape.fill_m, {0, 2000});
  }
  for (const char* key :
       {"origin", "height", "unreal", "size", "byte_order", "nodata", "encoding", "flip_y", "shared_edges"}) {
    if (keys[key])
      keys[key].reject(fmt::format("A survey's files and the world say what `{}` would.", key), "Remove it.");
  }
}

void check_surveys(const Project& project, Findings& mistakes) {
  const auto& world = world_frame(project);
  for (const auto& [subject, name, spec] : project.declared<LandscapeSpec>()) {
    if (spec.survey.empty()) continue;
    if (!world) {
      mistakes.push_back(manifest_mistake(subject, "A `survey` needs to know where the world is.",
                                          "Add `world: {centre: [LON, LAT], size: [4032, 4032]}`."));
    } else if (std::max(world->size_m.x, world->size_m.y) / spec.spacing_m.value_or(1) / (spec.tile_size - 1) >
               most_tiles_a_side) {
      mistakes.push_back(manifest_mistake(subject, fmt::format("It would be over {} tiles a side.", most_tiles_a_side),
                                          "Raise `spacing` or `tile_size`."));
    }
  }
}

void check_tile_cells(const Project& project, Findings& mistakes) {
  std::map<std::pair<std::string, Cell>, std::string> filled;
  for (const auto& tile : project.declared<TileSpec>()) {
    const auto* parent = project.find<LandscapeSpec>(tile.spec.parent);
    if (parent == nullptr) continue;
    if (parent->spec.tile_pattern.empty()) {
      mistakes.push_back(manifest_mistake(
          tile.subject,
          fmt::format("Landscape '{}' is one heightmap or a survey, so it takes no single tiles.", tile.spec.parent),
          "Remove this entry, or declare the landscape with `tiles` and `grid`."));
    } else if (const auto [first, added] = filled.emplace(std::pair(tile.spec.parent, tile.spec.cell), tile.name);
               !added) {
      mistakes.push_back(manifest_mistake(
          tile.subject, fmt::format("Tile '{}' already fills this cell.", first->second), "Remove one of them."));
    }
  }
}

void check_sources_are_not_outputs(const Project& project, Findings& mistakes) {
  for (const auto& landscape : project.declared<LandscapeSpec>()) {
    if (!(landscape.spec.tile_pattern + landscape.spec.heightmap).starts_with(project.output + "/")) continue;
    mistakes.push_back(manifest_mistake(
        landscape.subject, "This landscape's source is in the output folder, so each build would carve it again.",
        "Point it at the uncarved source, or choose another `output` in pipeline.yaml."));
  }
}

}  // namespace

void read_landscape(Settings& keys, const Project& project, LandscapeSpec& landscape) {
  keys.require_one_of({"tiles", "heightmap", "survey"});
  if (keys["survey"]) read_survey_keys(keys, landscape);
  keys["heightmap"].read_path(landscape.heightmap);
  keys["tile_size"].read(landscape.tile_size, tile_size_range);
  keys["shared_edges"].read(landscape.shared_edges);
  if (keys["tiles"]) read_tiling(keys, project, landscape);
  keys["spacing"].read(landscape.spacing_m, {0.05, 1000});
  if (const auto origin = keys["origin"].numbers(2, 2, "[0, 0]"); !origin.empty())
    landscape.origin = {origin[0], origin[1]};
  read_format(keys, landscape.heightmap + landscape.tile_pattern, landscape.format);
  for (const Setting& layer : keys["layers"].entries()) {
    std::string& pattern = landscape.layer_patterns.emplace_back();
    keys["tiles"] ? read_tile_pattern(layer, project, landscape.grid, pattern) : layer.read_path(pattern);
  }
  read_exports(keys["export"], landscape);
}

void read_world(const Setting& section, Project& project) {
  if (!section) return;
  auto& world = project.contents.edit<WorldSection>();
  if (world.frame)
    return section.reject(fmt::format("`world` is already given at {}:{}.", world.where.file, world.where.line),
                          "Remove one of them.");
  world.where = section.subject().where;
  WorldFrame& frame = world.frame.emplace();
  section.read_map([&](Settings& keys) {
    if (const Setting centre = keys.required("centre", "[11.54, 50.003]");
        !centre.numbers(2, 2, "[11.54, 50.003]").empty()) {
      centre.items()[0].read(frame.longitude_deg, {-180, 180});
      centre.items()[1].read(frame.latitude_deg, {-89, 89});
    }
    if (const Setting size = keys.required("size", "[4032, 4032]"); !size.numbers(2, 2, "[4032, 4032]").empty()) {
      size.items()[0].read(frame.size_m.x, world_size_range);
      size.items()[1].read(frame.size_m.y, world_size_range);
    }
  });
}

void read_tile(Settings& keys, const Project& /*project*/, TileSpec& tile) {
  keys.required("parent", "town").read(tile.parent);
  read_cell(keys.required("cell", "[3, 4]"), tile.cell, {-1e5, 1e5});
  keys.required("file", "content/terrain/pad_0.png").read_path(tile.file);
}

void resolve_landscapes(const Project& project, Findings& mistakes) {
  check_tile_cells(project, mistakes);
  check_surveys(project, mistakes);
  check_sources_are_not_outputs(project, mistakes);
}

}  // namespace bakewell
