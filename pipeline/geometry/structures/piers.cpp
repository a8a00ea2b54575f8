#include "geometry/structures/piers.h"

#include <algorithm>
#include <tuple>

#include "geometry/roads/plan/frames.h"

namespace bakewell {
namespace {

constexpr double pier_step_m = 0.5;
constexpr double pier_share_of_width = 0.6;
constexpr double into_deck_m = 0.05;
// A road that is less than this under the deck is its own approach, or runs beside it.
constexpr double underpass_m = 1;
// In piers. A full-width pier is worth a little unevenness, and any number are worth a metre less of overlong span.
constexpr double cost_of_column = 0.2;
constexpr double cost_of_offset = 0.1;
constexpr double cost_a_metre_too_long = 10;

/// A place where the deck can be held up.
struct Support {
  double chainage_m = 0;
  double cost = 0;
  std::optional<Wall> pier;  ///< Nothing where the ground or another bridge does it.
};

class PierPlanner {
 public:
  PierPlanner(const StructurePlan& plan, const Site& site) : plan_(plan), rules_(plan.rules), site_(site) {}

  std::vector<Support> choose() const {
    const std::vector<Support> all = candidates();
    std::vector<double> least(all.size(), infinity);
    std::vector<int> before(all.size(), -1);
    least[0] = 0;
    for (int last = 1; last < count_of(all); ++last) {
      for (int first = last - 1; first >= 0; --first) {
        const double span_m = all[last].chainage_m - all[first].chainage_m;
        const double cost = least[first] + all[last].cost + square(std::min(span_m / rules_.span_m, 1.0)) / 2 +
                            std::max(0.0, span_m - rules_.span_m) * cost_a_metre_too_long +
                            (span_m > rules_.span_m ? cost_a_metre_too_long : 0);
        if (cost < least[last]) std::tie(least[last], before[last]) = std::pair(cost, first);
        if (span_m > 2 * rules_.span_m) break;
      }
    }
    std::vector<Support> chosen;
    for (int i = count_of(all) - 1; i >= 0; i = before[i]) chosen.push_back(all[i]);
    std::reverse(chosen.begin(), chosen.end());
    return chosen;
  }

 private:
  Vec3 centre_at(double chainage_m) const {
    return at_height(frame_at(plan_.frames, chainage_m).at, plan_.centre_z[frame_from(plan_.frames, chainage_m)]);
  }

  bool is_deck_at(double chainage_m) const {
    const SiteFace* face = site_.face_at(centre_at(chainage_m));
    return face != nullptr && face->structure == Structure::bridge;
  }

  /// Where another bridge carries the deck on, each has a pier within half a span of the join.
  Support end_support(double chainage_m, double outwards) const {
    const bool runs_on = is_deck_at(chainage_m + outwards * pier_step_m);
    return {chainage_m + (runs_on ? outwards * rules_.span_m / 2 : 0)};
  }

  std::vector<Support> candidates() const {
    const double length_m = plan_.frames.back().chainage_m;
    std::vector<Support> all{end_support(0, -1)};
    for (int step = 1; step * pier_step_m < length_m; ++step) {
      const double chainage_m = step * pier_step_m;
      if (!is_deck_at(chainage_m)) {
        all.push_back({chainage_m});
      } else if (auto support = support_at(chainage_m)) {
        all.push_back(std::move(*support));
      }
    }
    all.push_back(end_support(length_m, 1));
    return all;
  }

  /// A wall across the deck, or else a column wherever under it there is room.
  std::optional<Support> support_at(double chainage_m) const {
    const Frame frame = frame_at(plan_.frames, chainage_m);
    const double column_m = rules_.pier_thickness_m / 2;
    if (auto pier = pier_at(frame, 0, std::max(column_m, frame.half_width_m * pier_share_of_width)))
      return Support{chainage_m, 1, std::move(pier)};
    for (const double share : {0.0, -0.35, 0.35, -0.7, 0.7}) {
      if (auto pier = pier_at(frame, share * frame.half_width_m, column_m))
        return Support{chainage_m, 1 + cost_of_column + cost_of_offset * std::abs(share), std::move(pier)};
    }
    return std::nullopt;
  }

  std::optional<Wall> pier_at(const Frame& frame, double offset_m, double half_width_m) const {
    const Vec2 centre = frame.across(offset_m);
    const double half_length_m = rules_.pier_thickness_m / 2;
    const Ring foot = rectangle_about(centre, frame.heading, half_length_m, half_width_m);
    std::array<double, 4> deck_z{};
    for (size_t k = 0; k < 4; ++k) {
      const SiteFace* deck = site_.face_at(at_height(foot[k], centre_at(frame.chainage_m).z));
      if (deck == nullptr || deck->structure != Structure::bridge) return std::nullopt;
      deck_z[k] = deck->z_at(foot[k]);
    }
    const double left_z = std::max(deck_z[0], deck_z[1]) - plan_.limits.skirt_m + into_deck_m;
    const double right_z = std::max(deck_z[2], deck_z[3]) - plan_.limits.skirt_m + into_deck_m;
    const double clear_m = rules_.pier_clearance_m + into_deck_m;
    const Ring kept_clear = rectangle_about(centre, frame.heading, half_length_m + clear_m, half_width_m + clear_m);
    if (has_way_in(kept_clear, *std::min_element(deck_z.begin(), deck_z.end()) - underpass_m)) return std::nullopt;
    const auto ground_z = site_.lowest_ground_z(foot);
    if (!ground_z) return std::nullopt;
    const double low_z = std::min({*ground_z, left_z, right_z}) - buried_m;
    // Swept across the deck, so that its top follows the crossfall.
    return Wall{Member::pier, {{foot[1], foot[0], low_z, left_z}, {foot[2], foot[3], low_z, right_z}}};
  }

  /// A verge or a median on the ground may take a pier. No part of another structure may.
  bool has_way_in(const Ring& area, double below_z) const {
    const std::vector<const SiteFace*> faces = site_.faces_in(area);
    return std::any_of(faces.begin(), faces.end(), [&](const SiteFace* face) {
      return face->lowest_z() < below_z && (face->paving != Paving::verge || face->structure != Structure::none);
    });
  }

  const StructurePlan& plan_;
  const StructureRules& rules_;
  const Site& site_;
};

}  // namespace

void add_piers(const StructurePlan& plan, const Site& site, BuiltStructure& built) {
  const std::vector<Support> supports = PierPlanner(plan, site).choose();
  for (size_t i = 1; i < supports.size(); ++i) {
    const double span_m = supports[i].chainage_m - supports[i - 1].chainage_m;
    const double middle_m = std::clamp(supports[i].chainage_m - span_m / 2, 0.0, plan.frames.back().chainage_m);
    if (span_m > built.facts.longest_span.length_m)
      built.facts.longest_span = {span_m, plan.rules.span_m, frame_at(plan.frames, middle_m).at};
    if (const auto& pier = supports[i].pier) built.form.walls.push_back(*pier);
  }
}

}  // namespace bakewell
