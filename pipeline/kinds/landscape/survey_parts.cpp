#include "kinds/landscape/survey_parts.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/errors.h"
#include "kinds/landscape/facts.h"
#include "sources/map_files.h"

namespace bakewell {
namespace {

constexpr Step locate_step({"locate", 2}, locate_file);

SourceFault unreadable_raster(const std::string& path, const std::string& cause) {
  return {SourceFault::Kind::unreadable, path, cause};
}

/// A key is for the rasters whose unit is in doubt, or else for those that state none. So a survey in feet may lie
/// over one in metres.
std::optional<SourceFault> settle_units(std::vector<SurveyPart>& parts, std::optional<double> declared_m) {
  const auto doubt_of = [](const SurveyPart& part) {
    return int{part.raster.unit.is_in_doubt()} + int{!part.raster.unit.stated_m};
  };
  int most_doubt = 0;
  for (const SurveyPart& part : parts) most_doubt = std::max(most_doubt, doubt_of(part));
  for (SurveyPart& part : parts) {
    try {
      if (doubt_of(part) == most_doubt) part.height_factor = part.raster.unit.factor(declared_m);
    } catch (const FormatError& error) {
      return unreadable_raster(part.path, error.what());
    }
  }
  return std::nullopt;
}

/// Those of one grid stay together, so that any two grids are in the same order in every tile.
void sort_coarsest_first(std::vector<SurveyPart>& parts) {
  std::map<std::string, std::pair<double, size_t>> places;
  for (const SurveyPart& part : parts) places.try_emplace(part.raster.grid, -part.coarseness(), places.size());
  std::stable_sort(parts.begin(), parts.end(), [&](const SurveyPart& a, const SurveyPart& b) {
    return places.at(a.raster.grid) < places.at(b.raster.grid);
  });
}

std::optional<SourceFault> why_no_ground(const std::vector<SurveyPart>& parts, const WorldFrame& world,
                                         const std::string& first_path) {
  if (parts.empty())
    return unreadable_raster(first_path,
                             "it is named as a download's masks and counts are, and the survey has no raster of "
                             "heights; list that, or rename this if it is one");
  if (std::any_of(parts.begin(), parts.end(), [&](const SurveyPart& part) { return part.lies_on(world.bounds()); }))
    return std::nullopt;
  const Vec2 centre = parts.front().raster.centre_deg;
  return unreadable_raster(parts.front().path,
                           fmt::format("it lies about [{:g}, {:g}], and no raster is in the world; check the world's "
                                       "`centre`, which has its longitude first",
                                       centre.x, centre.y));
}

}  // namespace

double SurveyPart::coarseness() const { return std::round(4 * std::log2(raster.cell_m)); }

LocatedFile locate_file(StepContext& step, const WorldFrame& world, const std::string& path) {
  LocatedFile located;
  try {
    if (const auto file = depend_on_map(step, path, located.fault))
      located.rasters = ask_map_worker(step, {MapRequest::Task::locate_rasters, {*file}, world}).rasters;
  } catch (const FormatError& error) {
    located.fault = unreadable_raster(path, error.what());
  }
  return located;
}

std::optional<std::vector<SurveyPart>> locate_parts(Build& build, const Declared<LandscapeSpec>& landscape,
                                                    const WorldFrame& world, const Names& paths) {
  const Subject& subject = landscape.subject;
  std::vector<LocatedFile> files(paths.size());
  build.run_shared("Placing rasters", paths.size(),
                   [&](size_t i) { files[i] = build.engine.run(subject.asset, locate_step, world, paths[i]).value; });
  std::vector<SurveyPart> parts;
  SurveyCompanions companions;
  bool is_whole = true;
  for (size_t i = 0; i < paths.size(); ++i) {
    if (const auto& fault = files[i].fault) build.diagnostics.validate(subject, *fault);
    is_whole = is_whole && !files[i].fault;
    for (const LocatedRaster& raster : files[i].rasters) {
      const SurveyPart part{paths[i], raster};
      if (raster.holds_heights) parts.push_back(part);
      if (!raster.holds_heights) companions.names.push_back(part.name());
    }
  }
  if (!is_whole) return std::nullopt;
  auto fault = why_no_ground(parts, world, paths.front());
  std::erase_if(parts, [](const SurveyPart& part) { return !part.raster.area; });
  if (!fault) fault = settle_units(parts, landscape.spec.format.unit_m);
  if (fault) {
    build.diagnostics.validate(subject, *fault);
    return std::nullopt;
  }
  build.diagnostics.validate(subject, companions);
  sort_coarsest_first(parts);
  return parts;
}

}  // namespace bakewell
