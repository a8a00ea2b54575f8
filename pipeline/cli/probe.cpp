#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "cli/commands.h"
#include "core/json.h"
#include "geometry/structures/structure_mesh.h"
#include "world/recorded_survey.h"

namespace bakewell {
namespace {

struct ProbedSurface {
  double z = 0;
  AssetId owner;
  std::string kind;
  bool is_ground = false;
};

/// From the top down.
std::vector<ProbedSurface> probe_world(const World& world, StepContext& step, Vec2 point) {
  std::vector<ProbedSurface> found;
  for (const Surface& surface : RecordedSurvey(step, RecordedSurvey::TerrainUse::always).stack_at(point))
    found.push_back(
        {surface.z, surface.owner, surface.paving ? paving_name(*surface.paving) : "terrain", found.empty()});
  for (const auto& [id, structure] : world.structures_in(box_of(point))) {
    for (const auto& [member, z] :
         tops_at(mesh_structure(step.blobs().load<StructureForm>(structure->form), {}), point))
      found.push_back({z, id, member});
  }
  std::stable_sort(found.begin(), found.end(), [](const auto& a, const auto& b) { return a.z > b.z; });
  return found;
}

}  // namespace

ExitStatus probe_command(const Options& options) {
  if (!(std::abs(options.point.x) <= 1e7 && std::abs(options.point.y) <= 1e7))
    throw UsageError("X and Y are metres, within 10,000 km of the origin");
  return answer(options, Goal::dry_run, {}, [&](Session& session) {
    StepContext unrecorded(session.build.engine);
    const std::vector<ProbedSurface> stack = probe_world(session.build.world(), unrecorded, options.point);
    Json document{{"version", 1},
                  {"x", options.point.x},
                  {"y", options.point.y},
                  {"surfaces", Json::array()},
                  {"ground", nullptr}};
    std::string text = stack.empty() ? fmt::format("There is no ground at {}.\n", place_text(options.point)) : "";
    for (const auto& [z, owner, kind, is_ground] : stack) {
      document["surfaces"].push_back({{"z", z}, {"surface", owner.text()}, {"kind", kind}, {"ground", is_ground}});
      if (is_ground) document["ground"] = document["surfaces"].back();
      text +=
          fmt::format("{:10.3f} m  {:<11}  {}{}\n", z, kind, printable(owner.text()), is_ground ? "  <- ground" : "");
    }
    return options.json() ? json_text(document) : text;
  });
}

}  // namespace bakewell
