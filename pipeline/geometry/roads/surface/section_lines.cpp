#include "geometry/roads/surface/section_lines.h"

#include <algorithm>
#include <utility>

#include "core/groups.h"

namespace bakewell {
namespace {

/// From the edge of the carriageway outwards: where each strip ends, and what it is.
std::vector<std::pair<double, Paving>> roadside_lines(const Frame& frame, const CrossSection& section, Hand hand,
                                                      Structure structure, double kerb_width_m) {
  const Roadside& side = section.sides[hand];
  const auto out = [&](double out_m) { return roadside_offset_m(frame, section, hand, out_m); };
  std::vector<std::pair<double, Paving>> lines;
  if (side.is_kerbed()) lines.emplace_back(sign_of(hand) * (frame.half_width_m + kerb_width_m), Paving::kerb);
  if (side.footway_from_m > 0) lines.emplace_back(out(side.footway_from_m), Paving::verge);
  if (side.has_footway()) lines.emplace_back(out(side.footway_to_m), Paving::footway);
  if (side.width_m > side.footway_to_m) lines.emplace_back(out(side.width_m), Paving::verge);
  if (structure == Structure::none) lines.emplace_back(frame.foot_m(hand), Paving::slope);
  return lines;
}

}  // namespace

double roadside_offset_m(const Frame& frame, const CrossSection& section, Hand hand, double out_m) {
  const double share = out_m == 0 ? 0 : out_m / section.sides[hand].width_m;
  return sign_of(hand) * (frame.half_width_m + frame.sides_m[hand] * share);
}

double foot_lift_m(const EdgeSizes& sizes) {
  constexpr double buried_m = 0.04;
  return -sizes.formation_m - buried_m;
}

double median_offset_m(const Frame& frame, const CrossSection& section, double offset_m) {
  return offset_m * frame.half_width_m / (section.width_m / 2);
}

SectionLines section_lines_at(const Frame& frame, const CrossSection& section, Structure structure,
                              double kerb_width_m) {
  SectionLines profile;
  const auto left = roadside_lines(frame, section, left_hand, structure, kerb_width_m);
  for (auto line = left.rbegin(); line != left.rend(); ++line) {
    profile.offsets_m.push_back(line->first);
    profile.pavings.push_back(line->second);
  }
  profile.offsets_m.push_back(-frame.half_width_m);
  const auto add = [&](double offset_m, Paving paving) {
    if (profile.offsets_m.back() < 0 && offset_m > 0) {
      profile.offsets_m.push_back(0);
      profile.pavings.push_back(paving);
    }
    profile.offsets_m.push_back(offset_m);
    profile.pavings.push_back(paving);
  };
  for (const Band& band : section.bands) {
    if (band.kind != StripKind::median) continue;
    add(median_offset_m(frame, section, band.left_m), Paving::carriageway);
    add(median_offset_m(frame, section, band.right_m), Paving::verge);
  }
  add(frame.half_width_m, Paving::carriageway);
  for (const auto& [offset_m, paving] : roadside_lines(frame, section, right_hand, structure, kerb_width_m))
    add(offset_m, paving);
  return profile;
}

}  // namespace bakewell
