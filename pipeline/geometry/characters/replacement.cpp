#include "geometry/characters/replacement.h"

#include <algorithm>
#include <iterator>

#include "core/groups.h"
#include "geometry/characters/piece_names.h"

namespace bakewell {
namespace {

// An outfit is worn in place of a piece if it lies over or under this much of it...
constexpr double least_span_of_piece = 0.5;
// ...or this much, when the two are named for the same part of the body.
constexpr double least_span_of_namesake = 0.05;
// Of that. Two versions of a part cross each other all over, where a garment is outside or has sunk in.
constexpr double least_crossing = 0.15;

}  // namespace

Names replaced_pieces(const FittedBody& body, const CoveredSkin& cover, const Names& own_names) {
  Names own_parts;
  std::transform(own_names.begin(), own_names.end(), std::back_inserter(own_parts), body_part_named);
  std::erase(own_parts, "");
  const bool is_plainly_garment = is_plainly_a_garment(own_names);
  Names names;
  for (const MeshPiece* part : body.parts()) {
    const MeshPiece& piece = *part;
    const auto area_m2_in = [&](const std::vector<CoveredSkin::Layer>& layers) {
      const auto is_on_it = [&](const CoveredSkin::Layer& layer) { return body.piece_at(layer.spot) == &piece; };
      return cover.area_a_spot_m2() * static_cast<double>(std::count_if(layers.begin(), layers.end(), is_on_it));
    };
    const double over_m2 = area_m2_in(cover.covered());
    const double under_m2 = area_m2_in(cover.sunken());
    const double span = (over_m2 + under_m2) / piece.coverage.area_m2();
    const bool crosses = std::min(over_m2, under_m2) > least_crossing * (over_m2 + under_m2);
    const bool is_namesake = contains(own_parts, body_part_named(piece.name));
    const bool may_be_its_twin = !body.is_whole() || (crosses && !is_plainly_garment);
    if ((is_namesake && span >= least_span_of_namesake) || (may_be_its_twin && span >= least_span_of_piece))
      names.push_back(piece.name);
  }
  return names;
}

}  // namespace bakewell
