#include "validators/roads/rules.h"
#include "validators/rule.h"

namespace bakewell {
namespace {

const Rule rule("footway-broken",
                "An edge of a paved street with no footway behind it. It is measured on the finished surface.",
                "Characters who walk the pavement fall off it there.",
                "Move the roads there a little apart, or make them meet more squarely.");

// A character steps over less.
constexpr double least_gap_m = 0.3;

}  // namespace

Findings check_footway(const Subject& subject, const FootwayGap& gap) {
  if (gap.length_m < least_gap_m) return {};
  return {rule.found(
      subject, fmt::format("{:.1f} m of its kerb line have no footway, near {}.", gap.length_m, place_text(gap.at)),
      gap.at)};
}

}  // namespace bakewell
