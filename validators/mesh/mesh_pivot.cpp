#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/geometry.h"
#include "diagnostics/rule.h"
#include "kinds/mesh/facts.h"

namespace bakewell::mesh_pivot {

constexpr ConventionKey pivot_key{
    .key = "pivot",
    .form = ConventionKey::Form::word,
    .example = "base",
    .meaning = "`base` is on the floor of its bounds, `centre` at their middle, and `inside` anywhere in them",
    .words = "base centre center inside"};

// On each axis, of its extent on that axis and of its longest side.
constexpr double slack_of_own_side = 0.02;
constexpr double slack_of_longest_side = 0.002;

/// Its origin is its skeleton's, so to move it would take it off the body.
bool is_placed_by_bones(const Anatomy& anatomy) {
  const Coverage coverage = anatomy.coverage();
  return std::any_of(coverage.by_bone.begin(), coverage.by_bone.end(),
                     [&](const auto& item) { return anatomy.skeleton[item.first].is_bone; });
}

void check(const MeshFacts& mesh, RuleContext& context) {
  const auto wanted = context.convention(pivot_key);
  if (!wanted || is_placed_by_bones(mesh.anatomy)) return;
  const std::string& place = wanted->words.front();
  double squared_m2 = 0;
  bool is_off = false;
  for (size_t axis = 0; axis < 3; ++axis) {
    double low_m = mesh.inspection.low[axis];
    double high_m = mesh.inspection.high[axis];
    const double slack_m = slack_of_own_side * (high_m - low_m) + slack_of_longest_side * mesh.chain.size_m;
    if (place == "base" && axis == 1) high_m = low_m;
    if (place.starts_with("cent")) low_m = high_m = (low_m + high_m) / 2;
    const double off_m = std::max({low_m, -high_m, 0.0});
    squared_m2 += square(off_m);
    is_off = is_off || off_m > slack_m;
  }
  if (!is_off) return;
  const double off_m = round_to(std::sqrt(squared_m2), 1e3);
  const std::string message =
      place == "inside" ? fmt::format("Its pivot is {:.4g} m outside its bounds, and should be inside.", off_m)
                        : fmt::format("Its pivot is {:.4g} m from its {}, where it should be.", off_m, place);
  context.report_breach(*wanted, message).measuring("metres", off_m);
}

const Rule rule({.id = "mesh-pivot",
                 .severity = Severity::error,
                 .finds = "A mesh whose pivot, the origin of its file, is not where a convention says. One that is "
                          "skinned or hung on a bone is exempt.",
                 .harm = "It lands away from where it is placed, and swings wide when it is turned.",
                 .fix = "Move the model to the scene's origin before exporting it.",
                 .conventions = {pivot_key}},
                check);

}  // namespace bakewell::mesh_pivot
