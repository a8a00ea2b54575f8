#include "kinds/road/engine_origin.h"

#include <fmt/format.h>
#include <algorithm>

#include "core/json.h"
#include "core/paths.h"
#include "kinds/landscape/spec.h"
#include "kinds/road/spec.h"
#include "os/files.h"

#include "world/world.h"

namespace bakewell {
namespace {

constexpr UnitKind engine_settings_unit{"engine settings", true};
constexpr Index<EngineSettings> engine_settings_index{"engine settings"};

bool goes_to_an_engine(const Declared<LandscapeSpec>& landscape) {
  const auto& forms = landscape.spec.exports;
  return std::any_of(forms.begin(), forms.end(),
                     [](const auto& form) { return form.engine != TerrainExportSpec::Engine::any; });
}

void for_each_place(Json& value, const std::function<void(Json&)>& visit) {
  if (value.is_object() && value.contains("x") && value.contains("y")) {
    visit(value);
  } else if (value.is_structured()) {
    for (Json& item : value) for_each_place(item, visit);
  }
}

void shift_place(Json& place, Vec2 shift) {
  place["x"] = round_mm(place["x"].get<double>() + shift.x);
  place["y"] = round_mm(place["y"].get<double>() + shift.y);
}

void turn_to_gltf_axes(Json& place) {
  place.at("y").swap(place.at("z"));
  if (place.contains("normal")) place["normal"][1].swap(place["normal"][2]);
}

/// Whether any convention may limit a cell.
bool has_cell_budgets(const Conventions& conventions) {
  const auto may_name_a_cell = [](const std::string& pattern) {
    const std::string kind = split(pattern, '/').front();
    return has_wildcard(kind) || kind == cell_id.word();
  };
  return std::any_of(conventions.entries().begin(), conventions.entries().end(), [&](const ConventionEntry& entry) {
    const auto is_set = [&](const char* key) { return entry.keys.contains(key); };
    return std::any_of(cell_budget_keys.begin(), cell_budget_keys.end(), is_set) &&
           std::any_of(entry.patterns.begin(), entry.patterns.end(), may_name_a_cell);
  });
}

constexpr const char* shift_file = ".bakewell-shift.json";

/// Nothing if the file is absent or damaged.
std::optional<Vec2> origin_in(const std::string& path) {
  try {
    const Json shift = parse_json(read_file(path).value_or("")).value("shift", Json{0, 0});
    return Vec2{} - Vec2{shift.at(0), shift.at(1)};
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

std::optional<Vec2> published_origin(const Project& project) {
  std::optional<Vec2> place = origin_in(join_path(join_path(project.root, project.output), shift_file));
  // With no shift there is no such file.
  for (const auto& landscape : project.declared<LandscapeSpec>()) {
    for (const TerrainExportSpec& form : landscape.spec.exports) {
      const std::string path =
          fmt::format("{}/engine/terrain/{}/{}/import.json", project.output, landscape.name, form.name);
      if (!place && form.engine != TerrainExportSpec::Engine::any) place = origin_in(join_path(project.root, path));
    }
  }
  return place;
}

/// Nothing while it depends on a landscape that cannot be read.
std::optional<EngineOrigin> automatic_origin(const Build& build, bool has_cells) {
  // A float is good to a millimetre so far out.
  constexpr double farthest_unshifted_m = 10'000;
  constexpr double step_m = 1000;

  Box land;
  bool is_whole = true;
  for (const auto& declared : build.project().declared<LandscapeSpec>()) {
    if (!has_cells && !goes_to_an_engine(declared)) continue;
    const Landscape* read = build.world().terrain.find_landscape(declared.name);
    is_whole = is_whole && read != nullptr;
    if (read != nullptr) land.add(read->layout.bounds());
  }
  const std::optional<Vec2> published = published_origin(build.project());
  if (!is_whole && published) return EngineOrigin{*published, published};
  if (land.empty() || gap_between(land, Box::around({}, 0)) <= farthest_unshifted_m) return EngineOrigin{{}, published};
  if (!is_whole) return std::nullopt;
  return EngineOrigin{Vec2{std::floor(land.low.x / step_m), std::floor(land.low.y / step_m)} * step_m, published};
}

/// Small enough for an edit to show soon, and few enough for a browser to draw.
CellSpec cells_for_page(const Terrain& terrain) {
  constexpr double cells_a_side = 16;
  double side_m = 0;
  for (const Landscape& landscape : terrain.landscapes()) {
    const Vec2 size = landscape.layout.bounds().high - landscape.layout.bounds().low;
    side_m = std::max({side_m, size.x, size.y});
  }
  return {.size_m = std::clamp(side_m / cells_a_side, 250.0, 1000.0), .viewing = {.range_m = 500}};
}

void put_engine_settings(Build& build) {
  EngineSettings settings{build.project().contents.get<RoadExports>()};
  if (settings.exports.origin) {
    settings.shift = Vec2{} - *settings.exports.origin;
  } else if (const auto origin = automatic_origin(build, settings.exports.cells.has_value())) {
    build.diagnostics.validate({export_id("origin"), settings.exports.where.value_or(Location{project_file})}, *origin);
    settings.shift = Vec2{} - origin->in_force();
  }
  if (const auto& shift = settings.shift) {
    const std::string text = *shift == Vec2{} ? "" : json_text({{"version", 1}, {"shift", {shift->x, shift->y}}});
    build.graph.put(hidden_files_index, "", {shift_file, text});
  }
  settings.cells = settings.exports.cells;
  if (!settings.cells && build.is_for_page) settings.cells = cells_for_page(build.world().terrain);
  if (settings.cells) {
    settings.weighs_cells = build.is_for_page || has_cell_budgets(build.settings.rules.conventions);
    settings.makes_cells = settings.weighs_cells || build.goal != Goal::check;
  }
  // Every road reads these, and must not be meshed again for a line that is added above them in the manifest.
  settings.exports.where.reset();
  build.graph.put(engine_settings_index, "", settings);
}

}  // namespace

void update_engine_settings(Build& build) {
  build.graph.update_one(engine_settings_unit, "", [&] { put_engine_settings(build); });
}

EngineSettings engine_settings(const Build& build) {
  return build.graph.first(engine_settings_index).value_or(EngineSettings{});
}

std::vector<OutputFile> copies_for_engine(Build& build, const OutputFile& file) {
  const EngineSettings settings = engine_settings(build);
  const Vec2 shift = settings.shift.value_or(Vec2{});
  if (shift == Vec2{} && !settings.exports.cells) return {};
  const BlobStore& blobs = build.engine.blobs();
  Json document = parse_json(blobs.get(file.blob));
  std::vector<OutputFile> copies;
  if (shift != Vec2{}) {
    for_each_place(document, [&](Json& place) { shift_place(place, shift); });
    copies.push_back({"engine/" + file.path, blobs.keep(json_text(document))});
  }
  if (settings.exports.cells) {
    for_each_place(document, turn_to_gltf_axes);
    copies.push_back({world_folder + file.path, blobs.keep(json_text(document))});
  }
  return copies;
}

}  // namespace bakewell
