#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/road/facts.h"

namespace bakewell::road_surface {

constexpr Limit most_warp_m2{
    .usual = 1, .range = {0.01, 1e4}, .meaning = "square metres of carriageway that may be warped"};
constexpr Limit most_step_m{
    .usual = 0.03, .range = {0.01, 2}, .meaning = "metres that a step, or a kink within 0.4 m, may be high"};
constexpr Limit most_overlap_m2{
    .usual = 1, .range = {0.01, 1e4}, .meaning = "square metres that may lie on another surface"};
constexpr double most_daylight_m = 0.02;
// An outline has corners of a few centimetres that no vehicle meets.
constexpr double most_wall_in_lane_m = 0.25;

void check_warp(const PavingFacts& paving, RuleContext& context) {
  const Warp& warp = paving.warp;
  if (warp.area_m2 <= context.limit(most_warp_m2)) return;
  const std::string message =
      fmt::format("{:.1f} m² of its carriageway is steeper than {:.0f}%. At {} it slopes by {:.0f}%.", warp.area_m2,
                  100 * warped_slope, place_text(warp.at), 100 * warp.slope);
  context.report(message, warp.at).measuring("square metres", round_to(warp.area_m2, 10));
}

struct Wording {
  double most = 0;
  const char* message = "";  ///< Takes the size, the place and the other road.
  const char* fix = "";
};

Wording wording_of(DefectKind kind, RuleContext& context) {
  switch (kind) {
    case DefectKind::step:
      return {context.limit(most_step_m),
              "At {1} its edge stands {0:.2f} m above {2}, with nothing to close the step."};
    case DefectKind::kink:
      return {context.limit(most_step_m), "At {1} a wheel meets a step or a kink of {0:.2f} m."};
    case DefectKind::pinch:
      return {0, "From {1} it is pinched: for {0:.1f} m a wheel has no carriageway under it."};
    case DefectKind::overlap:
      return {context.limit(most_overlap_m2), "From {1}, {0:.1f} m² of it is laid on {2}."};
    case DefectKind::wall_in_lane:
      return {most_wall_in_lane_m, "From {1}, {0:.1f} m of its wall stands in the carriageway of {2}.",
              "Move it aside, make it a bridge there, or narrow the other road with `width`."};
    case DefectKind::daylight:
      return {most_daylight_m, "At {1} its skirt ends {0:.2f} m above the ground, as a tunnel begins under it.",
              "Start the tunnel farther from it."};
  }
  return {};
}

void check_defects(const PavingFacts& paving, RuleContext& context) {
  for (const auto& [kind, defect] : paving.defects.by_kind) {
    const Wording wording = wording_of(kind, context);
    if (defect.size <= wording.most) continue;
    const bool has_other = defect.other != AssetId{};
    const std::string other = has_other ? defect.other.text() : "a road";
    Finding& finding = context.report(
        fmt::format(fmt::runtime(wording.message), defect.size, place_text(defect.at), other), defect.at, wording.fix);
    finding.measuring(kind == DefectKind::overlap ? "square metres" : "metres", round_to(defect.size, 100));
    if (has_other) finding.naming({other});
  }
}

const Rule rule(
    {.id = "road-surface",
     .severity = Severity::error,
     .finds = "A finished road or junction that has a warp, a step, a kink or a pinch, lies on another, shows daylight "
              "under its skirt, or has a wall or a pier in a lane.",
     .harm = "Vehicles are thrown over there, fall through, or crash.",
     .fix = "Part the roads that meet there, ease the bend, or flatten the ground.",
     .limits = {most_warp_m2, most_step_m, most_overlap_m2}},
    check_warp, check_defects);

}  // namespace bakewell::road_surface
