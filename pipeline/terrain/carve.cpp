#include "terrain/carve.h"
#include <algorithm>
#include <cmath>
#include <set>

namespace bakewell {
namespace {

// On a hillside steeper than the batter, it steepens over this last stretch until it meets the ground.
constexpr double closing_stretch_m = 12;
// Every corner of a cell under a road is held down, but may lie this share of the formation nearer the surface.
constexpr double corner_slack = 0.25;
constexpr int patch_samples = 8;

Vec2 plan(const BedFace& face, size_t corner) { return face.corners[corner % 3].xy(); }
Box bounds_of(const BedFace& face) { return box_of(plan(face, 0), plan(face, 1), plan(face, 2)); }

/// Whether a face reaches into the square of that half width round `centre`, given that its bounds do.
bool reaches(const BedFace& face, Vec2 centre, double half_m) {
  const double winding = cross(plan(face, 1) - plan(face, 0), plan(face, 2) - plan(face, 0)) < 0 ? -1 : 1;
  for (size_t corner = 0; corner < 3; ++corner) {
    const Vec2 along = plan(face, corner + 1) - plan(face, corner);
    if (winding * cross(along, centre - plan(face, corner)) + half_m * (std::abs(along.x) + std::abs(along.y)) < -1e-9)
      return false;
  }
  return true;
}

/// The height at `point` of a plane that lies on or under the whole face.
double plane_under(const BedFace& face, Vec2 point) {
  // Carried a cell beyond a steep bank, its plane would dig a pit.
  const Vec2 slope = dot(face.slope, face.slope) > square(0.6) ? Vec2{} : face.slope;
  double z = infinity;
  for (const Vec3& corner : face.corners) z = std::min(z, corner.z + dot(slope, point - corner.xy()));
  return z;
}

class Carver {
 public:
  Carver(const HeightImage& source, const Layout& layout, Cell tile, const CarveRules& rules)
      : source_(source),
        layout_(layout),
        rules_(rules),
        first_{tile.x * layout.tile_cells(), tile.y * layout.tile_cells()},
        samples_(source.index(0, source.height)),
        patches_a_side_((source.width + patch_samples - 1) / patch_samples) {
    for (size_t i = 0; i < samples_.size(); ++i)
      samples_[i].ground = source.metres.empty() ? layout.metres(source.samples[i]) : source.metres[i];
  }

  void lay(const BedFace& face) {
    for_each_sample(bounds_of(face).grown(layout_.spacing_m), [&](int x, int y, Vec2 point) {
      if (!reaches(face, point, layout_.spacing_m)) return;
      Sample& sample = samples_[source_.index(x, y)];
      const double z = plane_under(face, point);
      sample.ceiling = std::min(sample.ceiling, z - rules_.formation_m * (1 - corner_slack));
      if (reaches(face, point, 0)) sample.bed = std::min(sample.bed, z - rules_.formation_m);
    });
  }

  void spare(const BedFace& deck) {
    for_each_sample(bounds_of(deck).grown(layout_.spacing_m), [&](int x, int y, Vec2 point) {
      double& ceiling = samples_[source_.index(x, y)].ceiling;
      ceiling =
          std::min(ceiling, std::max(layout_.height_at(source_, x, y), plane_under(deck, point) - rules_.formation_m));
    });
  }

  /// Fills up to the edges' batters where `direction` is 1, and cuts down to them where it is -1.
  void batter(const std::vector<BedEdge>& edges, double direction) {
    std::vector<double> extremes(static_cast<size_t>(patches_a_side_) * static_cast<size_t>(patches_a_side_), infinity);
    for (int y = 0; y < source_.height; ++y) {
      for (int x = 0; x < source_.width; ++x) {
        double& extreme = extremes[y / patch_samples * patches_a_side_ + x / patch_samples];
        extreme = std::min(extreme, direction * samples_[source_.index(x, y)].ground);
      }
    }
    for (const BedEdge& edge : edges) {
      const Window all = window(box_of(edge.from.xy(), edge.to.xy()).grown(rules_.reach_m(layout_.spacing_m)));
      if (all.low.x > all.high.x || all.low.y > all.high.y) continue;
      for (int y = all.low.y / patch_samples; y <= all.high.y / patch_samples; ++y) {
        for (int x = all.low.x / patch_samples; x <= all.high.x / patch_samples; ++x) {
          batter_patch(edge, {x, y}, direction, extremes[y * patches_a_side_ + x]);
        }
      }
    }
  }

  HeightImage result() const {
    HeightImage carved = source_;
    for (size_t i = 0; i < samples_.size(); ++i) {
      const Sample& sample = samples_[i];
      const double z = sample.bed < infinity ? sample.bed : sample.ground;
      if (std::isnan(sample.ground) || (!carved.metres.empty() && z == carved.metres[i] && z <= sample.ceiling))
        continue;
      if (layout_.holds_metres) {
        carved.metres[i] = static_cast<float>(round_mm(std::min(z, sample.ceiling)));
        continue;
      }
      const auto steps = [&](double height) { return (height - layout_.lowest_m) / layout_.step_m(); };
      const double stored =
          std::clamp(std::min(std::round(steps(z)), std::floor(steps(sample.ceiling) + 1e-6)), 0.0, 65535.0);
      if (carved.metres.empty()) {
        carved.samples[i] = static_cast<uint16_t>(stored);
      } else {
        carved.metres[i] = static_cast<float>(layout_.metres(stored));
      }
    }
    return carved;
  }

 private:
  struct Sample {
    double bed = infinity;
    double ceiling = infinity;
    double ground = 0;
  };

  struct Window {
    Cell low;
    Cell high;
  };

  Vec2 position(int x, int y) const { return layout_.position(first_.x + x, first_.y + y); }

  Window window(const Box& box) const {
    const Vec2 low = (box.low - layout_.origin) * (1 / layout_.spacing_m);
    const Vec2 high = (box.high - layout_.origin) * (1 / layout_.spacing_m);
    return {{std::max(0, ceil_int(low.x - 1e-6) - first_.x), std::max(0, ceil_int(low.y - 1e-6) - first_.y)},
            {std::min(source_.width - 1, floor_int(high.x + 1e-6) - first_.x),
             std::min(source_.height - 1, floor_int(high.y + 1e-6) - first_.y)}};
  }

  template <class Visit>
  void for_each_sample(const Box& box, const Visit& visit) const {
    const Window range = window(box);
    for (int y = range.low.y; y <= range.high.y; ++y) {
      for (int x = range.low.x; x <= range.high.x; ++x) visit(x, y, position(x, y));
    }
  }

  double diagonal_m() const { return layout_.spacing_m * std::numbers::sqrt2; }

  /// How far the ground may lie above or below the formation, that far out from the level margin.
  double allowance_m(double out_m) const {
    const double closing =
        (out_m - (rules_.reach_m(layout_.spacing_m) - diagonal_m() - closing_stretch_m)) / closing_stretch_m;
    if (closing >= 1) return infinity;
    return out_m * rules_.batter_percent / 100 + (closing > 0 ? 6 * square(closing) / (1 - closing) : 0);
  }

  void batter_patch(const BedEdge& edge, Cell patch, double direction, double extreme) {
    const Vec2 from = edge.from.xy();
    const Vec2 to = edge.to.xy();
    const Box box{position(patch.x * patch_samples, patch.y * patch_samples),
                  position((patch.x + 1) * patch_samples - 1, (patch.y + 1) * patch_samples - 1)};
    // Most patches lie wholly within this edge's allowance, and need no more thought.
    const double nearest_m = distance_to_segment(from, to, box.centre()) - distance(box.low, box.high) / 2;
    const double least_allowance_m =
        allowance_m(std::max(0.0, nearest_m - diagonal_m())) - length(edge.slope) * diagonal_m() - rules_.formation_m;
    if (extreme > std::max(direction * edge.from.z, direction * edge.to.z) - least_allowance_m) return;
    const Vec2 outward = right_of(unit(from - to));
    const double outward_slope = std::clamp(dot(edge.slope, outward), -0.3, 0.3);
    for_each_sample(box, [&](int x, int y, Vec2 point) {
      const Vec3 foot = mix(edge.from, edge.to, nearest_share(from, to, point));
      const double out_m = dot(point - foot.xy(), outward);
      if (out_m < -1e-9) return;
      // The margin is level outwards only. Along the road, the next edge has the say.
      const double margin_m = std::min(out_m, diagonal_m());
      const double allowance = allowance_m(length(point - foot.xy() - outward * margin_m));
      const double z = foot.z + outward_slope * margin_m - rules_.formation_m;
      double& ground = samples_[source_.index(x, y)].ground;
      ground = direction * std::max(direction * ground, direction * z - allowance);
    });
  }

  const HeightImage& source_;
  const Layout& layout_;
  const CarveRules& rules_;
  Cell first_;
  std::vector<Sample> samples_;
  int patches_a_side_;
};

}  // namespace

double CarveRules::reach_m(double spacing_m) const {
  return spacing_m * std::numbers::sqrt2 + (cut_or_fill_m + 1) * 100 / batter_percent + closing_stretch_m;
}

HeightImage carve_tile(const HeightImage& source, const Layout& layout, Cell tile, const RoadBed& bed,
                       const CarveRules& rules) {
  if (bed.faces.empty()) return source;
  Carver carver(source, layout, tile, rules);
  for (const BedFace& face : bed.faces) carver.lay(face);
  carver.batter(bed.edges, 1);
  carver.batter(bed.edges, -1);
  for (const BedFace& deck : bed.decks) carver.spare(deck);
  return carver.result();
}

CarveWitnesses pick_witnesses(const HeightImage& source, const HeightImage& carved, const Layout& layout, Cell tile,
                              const RoadBed& bed) {
  constexpr size_t most_carved = 16;
  constexpr double least_change_m = 0.1;
  const Cell first = layout.first_sample(tile);
  const auto change_m = [&](Cell at) {
    return std::abs(layout.height_at(carved, at.x, at.y) - layout.height_at(source, at.x, at.y));
  };
  const auto point = [&](Cell at) {
    return at_height(layout.position(first.x + at.x, first.y + at.y), layout.height_at(carved, at.x, at.y));
  };
  std::set<Cell> under_roads;
  for (const BedFace& face : bed.faces) {
    const Vec2 place = (bounds_of(face).centre() - layout.tile_bounds(tile).low) * (1 / layout.spacing_m);
    const Cell at{floor_int(place.x + 0.5), floor_int(place.y + 0.5)};
    if (at.x > 0 && at.y > 0 && at.x < source.width - 1 && at.y < source.height - 1 && change_m(at) > least_change_m)
      under_roads.insert(at);
  }
  CarveWitnesses witnesses;
  size_t number = 0;
  for (const Cell at : under_roads) {
    if (number++ % (under_roads.size() / most_carved + 1) == 0) witnesses.carved.push_back(point(at));
  }
  for (int k = 0; k < 9 && !under_roads.empty(); ++k) {
    const Cell at{source.width * (1 + 2 * (k % 3)) / 6, source.height * (1 + 2 * (k / 3)) / 6};
    if (change_m(at) == 0) witnesses.untouched.push_back(point(at));
  }
  return witnesses;
}

std::vector<uint8_t> mask_roads(const Layout& layout, Cell first, Cell size, const RoadBed& bed) {
  std::vector<uint8_t> mask(static_cast<size_t>(size.x) * static_cast<size_t>(size.y));
  const Vec2 corner = layout.position(first.x, first.y);
  for (const BedFace& face : bed.faces) {
    // An engine blends a mask between its samples, so all four round a piece of road must be set.
    const double reach_m = layout.spacing_m * 0.999;
    const Box near = bounds_of(face).grown(reach_m);
    for (int y = std::max(0, ceil_int((near.low.y - corner.y) / layout.spacing_m));
         y < size.y && corner.y + y * layout.spacing_m <= near.high.y; ++y) {
      for (int x = std::max(0, ceil_int((near.low.x - corner.x) / layout.spacing_m));
           x < size.x && corner.x + x * layout.spacing_m <= near.high.x; ++x) {
        if (reaches(face, layout.position(first.x + x, first.y + y), reach_m))
          mask[static_cast<size_t>(y) * static_cast<size_t>(size.x) + static_cast<size_t>(x)] = 255;
      }
    }
  }
  return mask;
}

}  // namespace bakewell
