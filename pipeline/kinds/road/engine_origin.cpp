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

void shift_places(Json& value, Vec2 shift) {
  if (value.is_object() && value.contains("x") && value.contains("y")) {
    value["x"] = round_mm(value["x"].get<double>() + shift.x);
    value["y"] = round_mm(value["y"].get<double>() + shift.y);
  } else if (value.is_structured()) {
    for (Json& item : value) shift_places(item, shift);
  }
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
std::optional<EngineOrigin> automatic_origin(const Build& build) {
  // A float is good to a millimetre so far out.
  constexpr double farthest_unshifted_m = 10'000;
  constexpr double step_m = 1000;

  Box land;
  bool is_whole = true;
  for (const auto& declared : build.project().declared<LandscapeSpec>()) {
    if (!goes_to_an_engine(declared)) continue;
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

void put_engine_settings(Build& build) {
  EngineSettings settings{build.project().contents.get<RoadExports>()};
  if (settings.exports.origin) {
    settings.shift = Vec2{} - *settings.exports.origin;
  } else if (const auto origin = automatic_origin(build)) {
    build.diagnostics.validate({export_id("origin"), settings.exports.where.value_or(Location{project_file})}, *origin);
    settings.shift = Vec2{} - origin->in_force();
  }
  if (const auto& shift = settings.shift) {
    const std::string text = *shift == Vec2{} ? "" : json_text({{"version", 1}, {"shift", {shift->x, shift->y}}});
    build.graph.put(hidden_files_index, "", {shift_file, text});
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

std::vector<OutputFile> shifted_copy(Build& build, const OutputFile& file) {
  const Vec2 shift = engine_shift(build).value_or(Vec2{});
  if (shift == Vec2{}) return {};
  Json document = parse_json(build.engine.blobs().get(file.blob));
  shift_places(document, shift);
  return {{"engine/" + file.path, build.engine.blobs().keep(json_text(document))}};
}

}  // namespace bakewell
