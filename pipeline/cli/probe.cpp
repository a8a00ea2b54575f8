#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "cli/commands.h"
#include "core/json.h"
#include "world/recorded_survey.h"

namespace bakewell {

ExitStatus probe_command(const Options& options) {
  if (!(std::abs(options.point.x) <= 1e7 && std::abs(options.point.y) <= 1e7))
    throw UsageError("X and Y are metres, within 10,000 km of the origin");
  return answer(options, Goal::dry_run, {}, [&](Session& session) {
    StepContext unrecorded(session.build.engine);
    SurfaceStack stack = RecordedSurvey(session.build.world(), unrecorded, true).stack_at(options.point);
    const AssetId ground = stack.empty() ? AssetId{} : stack.front().owner;
    const double ground_z = stack.empty() ? 0 : stack.front().z;
    std::stable_sort(stack.begin(), stack.end(), [](const Surface& a, const Surface& b) { return a.z > b.z; });
    Json document{{"version", 1},
                  {"x", options.point.x},
                  {"y", options.point.y},
                  {"surfaces", Json::array()},
                  {"ground", nullptr}};
    std::string text = stack.empty() ? fmt::format("There is no ground at {}.\n", place_text(options.point)) : "";
    for (const Surface& surface : stack) {
      const bool counts = surface.owner == ground && surface.z == ground_z;
      const char* kind = surface.paving ? paving_name(*surface.paving) : "terrain";
      document["surfaces"].push_back(
          {{"z", surface.z}, {"surface", surface.owner.text()}, {"kind", kind}, {"ground", counts}});
      if (counts) document["ground"] = document["surfaces"].back();
      text += fmt::format("{:10.3f} m  {:<11}  {}{}\n", surface.z, kind, printable(surface.owner.text()),
                          counts ? "  <- ground" : "");
    }
    return options.json() ? json_text(document) : text;
  });
}

}  // namespace bakewell
