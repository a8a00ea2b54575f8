#include "geometry/terrain/carve.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <memory>
#include <set>
#include <utility>

namespace bakewell {
namespace {

// On a hillside steeper than the batter, it steepens over this last stretch until it meets the ground.
constexpr double closing_stretch_m = 12;
// Every corner of a cell under a road is held down, but may lie this share of the formation nearer the surface.
constexpr double corner_slack = 0.25;
// A smaller drop than this is hidden by the skirt as it is.
constexpr double least_wall_m = 0.4;
constexpr int patch_samples = 8;
constexpr double longest_run_m = 16;
// An edge that is no farther above or below a portal than this is part of its approach.
constexpr double approach_rise_m = 4;
// Metres of height for each metre behind a portal, which is as good as upright.
constexpr double portal_steepness = 50;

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
  Carver(const HeightImage& source, const Layout& layout, Cell first, const CarveRules& rules)
      : source_(source),
        layout_(layout),
        rules_(rules),
        first_(first),
        patches_a_side_((source.width + patch_samples - 1) / patch_samples),
        patches_(static_cast<size_t>(patches_a_side_) * static_cast<size_t>(patches_a_side_)) {}

  void lay(const BedFace& face) {
    for_each_sample(window(bounds_of(face).grown(layout_.spacing_m)), [&](int x, int y, Vec2 point) {
      if (!reaches(face, point, layout_.spacing_m)) return;
      Sample& sample = sample_at(x, y);
      const double z = plane_under(face, point);
      sample.ceiling = std::min(sample.ceiling, z - rules_.formation_m * (1 - corner_slack));
      if (reaches(face, point, 0)) sample.bed = std::min(sample.bed, z - rules_.formation_m);
    });
  }

  void spare(const BedFace& deck) {
    for_each_sample(window(bounds_of(deck).grown(layout_.spacing_m)), [&](int x, int y, Vec2 point) {
      double& ceiling = sample_at(x, y).ceiling;
      ceiling =
          std::min(ceiling, std::max(layout_.height_at(source_, x, y), plane_under(deck, point) - rules_.formation_m));
    });
  }

  /// Lets the cuts that follow reach under the very edge of a road. Where a lower road's cutting ends at a retaining
  /// wall, the ground then climbs behind the wall, and not in a row of teeth before it.
  void open_rims(const std::vector<BedEdge>& edges) {
    for (const BedEdge& edge : edges) {
      for_each_sample(window(box_of(edge.from.xy(), edge.to.xy()).grown(diagonal_m())), [&](int x, int y, Vec2 point) {
        Sample& sample = sample_at(x, y);
        if (sample.bed == infinity || std::isnan(sample.ground) ||
            distance_to_segment(edge.from.xy(), edge.to.xy(), point) > diagonal_m())
          return;
        sample.ground = sample.bed;
        sample.is_rim = true;
      });
    }
  }

  /// Fills up to the edges' batters where `direction` is 1, and cuts down to them where it is -1.
  void batter(const std::vector<BedEdge>& edges, double direction, const std::vector<BedEdge>& portals = {}) {
    std::vector<std::optional<double>> extremes(patches_.size());
    std::vector<Slope> run;
    Box bounds;
    for (const BedEdge& edge : edges) {
      const Box own = box_of(edge.from.xy(), edge.to.xy());
      Box with_it = bounds;
      with_it.add(own);
      if (!run.empty() && distance(with_it.low, with_it.high) > longest_run_m)
        batter_run(std::exchange(run, {}), std::exchange(bounds, {}), extremes);
      bounds.add(own);
      const double utmost = std::max(direction * edge.from.z, direction * edge.to.z) +
                            length(edge.slope) * diagonal_m() - direction * rules_.formation_m;
      run.push_back(
          {edge, direction, right_of(unit(edge.from.xy() - edge.to.xy())), utmost, portals_beyond(edge, portals)});
    }
    if (!run.empty()) batter_run(run, bounds, extremes);
  }

  HeightImage result() const {
    HeightImage carved = source_;
    for (int number = 0; number < count_of(patches_); ++number) {
      if (patches_[number])
        for_each_sample(window_of({number % patches_a_side_, number / patches_a_side_}), [&](int x, int y, Vec2) {
          store((*patches_[number])[place_in_patch(x, y)], carved, source_.index(x, y));
        });
    }
    return carved;
  }

 private:
  struct Sample {
    double bed = infinity;
    double ceiling = infinity;
    double ground = 0;
    bool is_rim = false;
  };
  /// Made when it is first touched, as most of a tile never is.
  using Patch = std::array<Sample, size_t{patch_samples} * patch_samples>;

  /// The batter of one edge, in one direction.
  struct Slope {
    BedEdge edge;
    double direction = 0;
    Vec2 outward;
    double utmost = 0;  ///< Nowhere does it ask for ground whose height, times `direction`, is more than this.
    std::vector<BedEdge> portals;
  };

  struct Window {
    Cell low;
    Cell high;
  };

  static double behind_m(const BedEdge& portal, Vec2 point) {
    return cross(unit(portal.to.xy() - portal.from.xy()), point - portal.from.xy());
  }

  /// Those that an edge leads up to.
  std::vector<BedEdge> portals_beyond(const BedEdge& edge, const std::vector<BedEdge>& portals) const {
    const Vec3 middle = mix(edge.from, edge.to, 0.5);
    std::vector<BedEdge> beyond;
    for (const BedEdge& portal : portals) {
      const double gap_m = distance_to_segment(portal.from.xy(), portal.to.xy(), middle.xy());
      if (gap_m < 2 * reach_m(portal) && std::abs(middle.z - portal.from.z) < approach_rise_m &&
          behind_m(portal, middle.xy()) < 0)
        beyond.push_back(portal);
    }
    return beyond;
  }

  /// How much of a cut the walls of portals spare the ground behind them. It fades to nothing at the carve's reach, as
  /// a tile knows of no portal beyond that.
  double retained_m(const Slope& slope, Vec2 point) const {
    double height_m = 0;
    for (const BedEdge& portal : slope.portals) {
      const double within_m = reach_m(portal) - distance_to_segment(portal.from.xy(), portal.to.xy(), point);
      const double share = square(ease(within_m / closing_stretch_m));
      // A cell behind, so that no corner of a cell that is before the wall stays high.
      height_m = std::max(height_m, (behind_m(portal, point) - diagonal_m()) * portal_steepness * share);
    }
    return height_m;
  }

  static int place_in_patch(int x, int y) { return y % patch_samples * patch_samples + x % patch_samples; }

  Window window_of(Cell patch) const {
    return {{patch.x * patch_samples, patch.y * patch_samples},
            {std::min((patch.x + 1) * patch_samples, source_.width) - 1,
             std::min((patch.y + 1) * patch_samples, source_.height) - 1}};
  }

  Patch& patch_at(Cell cell) {
    std::unique_ptr<Patch>& patch = patches_[cell.y * patches_a_side_ + cell.x];
    if (patch) return *patch;
    patch = std::make_unique<Patch>();
    for_each_sample(window_of(cell), [&](int x, int y, Vec2) {
      (*patch)[place_in_patch(x, y)].ground = layout_.height_at(source_, x, y);
    });
    return *patch;
  }

  Sample& sample_at(int x, int y) { return patch_at({x / patch_samples, y / patch_samples})[place_in_patch(x, y)]; }

  /// The least of a patch's heights, each times `direction`.
  double extreme_of(Cell cell, double direction) const {
    const std::unique_ptr<Patch>& patch = patches_[cell.y * patches_a_side_ + cell.x];
    double extreme = infinity;
    for_each_sample(window_of(cell), [&](int x, int y, Vec2) {
      extreme = std::min(
          extreme, direction * (patch ? (*patch)[place_in_patch(x, y)].ground : layout_.height_at(source_, x, y)));
    });
    return extreme;
  }

  void store(const Sample& sample, HeightImage& carved, size_t i) const {
    const bool is_behind_wall = sample.is_rim && sample.ground < sample.bed - least_wall_m;
    const double z = sample.bed < infinity && !is_behind_wall ? sample.bed : sample.ground;
    if (std::isnan(sample.ground) || (!carved.metres.empty() && z == carved.metres[i] && z <= sample.ceiling)) return;
    if (layout_.holds_metres) {
      carved.metres[i] = static_cast<float>(round_mm(std::min(z, sample.ceiling)));
      return;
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

  Vec2 position(int x, int y) const { return layout_.position(first_.x + x, first_.y + y); }

  Window window(const Box& box) const {
    const Vec2 low = (box.low - layout_.origin) * (1 / layout_.spacing_m);
    const Vec2 high = (box.high - layout_.origin) * (1 / layout_.spacing_m);
    return {{std::max(0, ceil_int(low.x - 1e-6) - first_.x), std::max(0, ceil_int(low.y - 1e-6) - first_.y)},
            {std::min(source_.width - 1, floor_int(high.x + 1e-6) - first_.x),
             std::min(source_.height - 1, floor_int(high.y + 1e-6) - first_.y)}};
  }

  template <class Visit>
  void for_each_sample(const Window& range, const Visit& visit) const {
    for (int y = range.low.y; y <= range.high.y; ++y) {
      for (int x = range.low.x; x <= range.high.x; ++x) visit(x, y, position(x, y));
    }
  }

  double reach_m(const BedEdge& edge) const { return rules_.reach_m(layout_.spacing_m, edge.cut_or_fill_m); }

  double diagonal_m() const { return layout_.spacing_m * std::numbers::sqrt2; }

  /// How far the ground may lie above or below the formation, that far out from the level margin.
  double allowance_m(const BedEdge& edge, double out_m) const {
    const double closing = (out_m - (reach_m(edge) - diagonal_m() - closing_stretch_m)) / closing_stretch_m;
    if (closing >= 1) return infinity;
    return out_m * rules_.batter_percent / 100 + (closing > 0 ? 6 * square(closing) / (1 - closing) : 0);
  }

  /// Whether ground of that height, times the direction, is sure to be left alone when it is at least that far from the
  /// edge.
  bool is_out_of_reach(const Slope& slope, double ground, double distance_m) const {
    return ground > slope.utmost - std::max(0.0, distance_m - diagonal_m()) * rules_.batter_percent * 0.01;
  }

  /// Between a box and the samples of a window, along whichever axis has more.
  double gap_m(const Box& near, const Window& range) const {
    const Vec2 low = position(range.low.x, range.low.y);
    const Vec2 high = position(range.high.x, range.high.y);
    return std::max({low.x - near.high.x, near.low.x - high.x, low.y - near.high.y, near.low.y - high.y});
  }

  /// Edges that lie together are tried on a patch as one, as most patches within their reach are left alone by all.
  void batter_run(const std::vector<Slope>& run, const Box& bounds, std::vector<std::optional<double>>& extremes) {
    Slope utmost{.direction = run.front().direction, .utmost = -infinity};
    double most_reach_m = 0;
    for (const Slope& slope : run) {
      utmost.utmost = std::max(utmost.utmost, slope.utmost);
      most_reach_m = std::max(most_reach_m, reach_m(slope.edge));
    }
    const Window all = window(bounds.grown(most_reach_m));
    if (all.low.x > all.high.x || all.low.y > all.high.y) return;
    for (int y = all.low.y / patch_samples; y <= all.high.y / patch_samples; ++y) {
      for (int x = all.low.x / patch_samples; x <= all.high.x / patch_samples; ++x) {
        std::optional<double>& extreme = extremes[y * patches_a_side_ + x];
        if (!extreme) extreme = extreme_of({x, y}, utmost.direction);
        if (is_out_of_reach(utmost, *extreme, gap_m(bounds, window_of({x, y})))) continue;
        for (const Slope& slope : run) batter_patch(slope, {x, y}, *extreme);
      }
    }
  }

  void batter_patch(const Slope& slope, Cell cell, double extreme) {
    const BedEdge& edge = slope.edge;
    const double direction = slope.direction;
    const Vec2 outward = slope.outward;
    const Vec2 from = edge.from.xy();
    const Vec2 to = edge.to.xy();
    const Window range = window_of(cell);
    const Box near = box_of(from, to);
    // Most patches, and most samples of the rest, lie within this edge's allowance and need no more thought.
    if (is_out_of_reach(slope, extreme, gap_m(near, range))) return;
    Patch& patch = patch_at(cell);
    const double outward_slope = std::clamp(dot(edge.slope, outward), -0.3, 0.3);
    for_each_sample(range, [&](int x, int y, Vec2 point) {
      double& ground = patch[place_in_patch(x, y)].ground;
      // The line of the edge is never farther than the edge, and is a closer bound than its box unless the sample lies
      // along it.
      const double out_m = dot(point - from, outward);
      if (out_m < -1e-9 || is_out_of_reach(slope, direction * ground, std::max(out_m, gap_m(near, {{x, y}, {x, y}}))))
        return;
      const Vec3 foot = mix(edge.from, edge.to, nearest_share(from, to, point));
      // The margin is level outwards only. Along the road, the next edge has the say.
      const double margin_m = std::min(out_m, diagonal_m());
      const double allowance =
          allowance_m(edge, length(point - foot.xy() - outward * margin_m)) + retained_m(slope, point);
      const double z = foot.z + outward_slope * margin_m - rules_.formation_m;

      ground = direction * std::max(direction * ground, direction * z - allowance);
    });
  }

  const HeightImage& source_;
  const Layout& layout_;
  const CarveRules& rules_;
  Cell first_;
  int patches_a_side_;
  std::vector<std::unique_ptr<Patch>> patches_;
};

struct Mask {
  const Layout& layout;
  Cell first;
  Cell size;
  std::vector<uint8_t> samples = std::vector<uint8_t>(static_cast<size_t>(size.x) * static_cast<size_t>(size.y));

  template <class Test>
  void set(const Box& area, const Test& is_covered) {
    const Vec2 corner = layout.position(first.x, first.y);
    for (int y = std::max(0, ceil_int((area.low.y - corner.y) / layout.spacing_m));
         y < size.y && corner.y + y * layout.spacing_m <= area.high.y; ++y) {
      for (int x = std::max(0, ceil_int((area.low.x - corner.x) / layout.spacing_m));
           x < size.x && corner.x + x * layout.spacing_m <= area.high.x; ++x) {
        if (is_covered(layout.position(first.x + x, first.y + y)))
          samples[static_cast<size_t>(y) * static_cast<size_t>(size.x) + static_cast<size_t>(x)] = 255;
      }
    }
  }
};

}  // namespace

double CarveRules::reach_m(double spacing_m, double own_cut_or_fill_m) const {
  return spacing_m * std::numbers::sqrt2 + (std::max(cut_or_fill_m, own_cut_or_fill_m) + 1) * 100 / batter_percent +
         closing_stretch_m;
}

HeightImage carve_square(const HeightImage& source, const Layout& layout, Cell first, const RoadBed& bed,
                         const CarveRules& rules) {
  if (bed.faces.empty()) return source;
  assert(source.width == source.height);
  Carver carver(source, layout, first, rules);
  for (const BedFace& face : bed.faces) carver.lay(face);
  carver.batter(bed.edges, 1);
  carver.open_rims(bed.edges);
  carver.batter(bed.edges, -1, bed.portals);
  for (const BedFace& deck : bed.decks) carver.spare(deck);
  return carver.result();
}

CarveWitnesses pick_witnesses(const HeightImage& source, const HeightImage& carved, const Layout& layout, Cell first,
                              const RoadBed& bed) {
  constexpr double least_change_m = 0.1;

  const auto change_m = [&](Cell at) {
    return std::abs(layout.height_at(carved, at.x, at.y) - layout.height_at(source, at.x, at.y));
  };
  const auto point = [&](Cell at) {
    return at_height(layout.position(first.x + at.x, first.y + at.y), layout.height_at(carved, at.x, at.y));
  };
  std::set<Cell> under_roads;
  for (const BedFace& face : bed.faces) {
    const Vec2 place = (bounds_of(face).centre() - layout.position(first.x, first.y)) * (1 / layout.spacing_m);
    const Cell at{floor_int(place.x + 0.5), floor_int(place.y + 0.5)};
    if (at.x > 0 && at.y > 0 && at.x < source.width - 1 && at.y < source.height - 1 && change_m(at) > least_change_m)
      under_roads.insert(at);
  }
  CarveWitnesses witnesses;
  for (const Cell at : under_roads) witnesses.carved.push_back(point(at));
  for (int k = 0; k < 9 && !under_roads.empty(); ++k) {
    const Cell at{source.width * (1 + 2 * (k % 3)) / 6, source.height * (1 + 2 * (k / 3)) / 6};
    if (change_m(at) == 0) witnesses.untouched.push_back(point(at));
  }
  witnesses.thin();
  return witnesses;
}

void CarveWitnesses::thin() {
  constexpr size_t most_points = 16;
  for (std::vector<Vec3>* points : {&carved, &untouched}) {
    const std::vector<Vec3> all = std::exchange(*points, {});
    for (size_t i = 0; i < all.size(); i += all.size() / most_points + 1) points->push_back(all[i]);
  }
}

std::vector<uint8_t> mask_roads(const Layout& layout, Cell first, Cell size, const RoadBed& bed) {
  Mask mask{layout, first, size};
  // An engine blends a mask between its samples, so all four round a piece of road must be set.
  const double reach_m = layout.spacing_m * 0.999;
  for (const BedFace& face : bed.faces)
    mask.set(bounds_of(face).grown(reach_m), [&](Vec2 point) { return reaches(face, point, reach_m); });
  return std::move(mask.samples);
}

std::vector<uint8_t> mask_areas(const Layout& layout, Cell first, Cell size, const std::vector<Box>& areas) {
  Mask mask{layout, first, size};
  for (const Box& area : areas) mask.set(area.grown(0.001), [](Vec2 /*point*/) { return true; });
  return std::move(mask.samples);
}

}  // namespace bakewell
