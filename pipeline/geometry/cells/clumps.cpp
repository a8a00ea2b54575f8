#include "geometry/cells/clumps.h"

#include <algorithm>
#include <map>

#include "core/box_index.h"
#include "geometry/meshes/shape.h"

namespace bakewell {
namespace {

constexpr double least_standing_pixels = 2;
// Of the middling prop's size.
constexpr double outstanding_size = 1.5;
constexpr size_t triangles_of_mound = 10;

/// Props that are drawn as one.
class Clump {
 public:
  void add(const FarMesh& prop) {
    const Bounds bounds = bounds_of({{nullptr, prop.shape.positions}});
    const double weight = std::max(prop.plan_m2, 1e-3);
    middle_ = middle_ + Vec2{bounds.centre().x, bounds.centre().z} * weight;
    top_z_ += bounds.high.y * weight;
    foot_z_ = std::min(foot_z_, bounds.low.y);
    size_m_ = std::max(size_m_, prop.size_m);
    plan_m2_ += weight;
    count_ += prop.count;
    for (size_t triangle = 0; triangle < prop.colours.size(); ++triangle)
      colour_.add(prop.colours[triangle], glm::length(normal_of(prop.shape.triangle(triangle))));
  }

  /// A frustum of a square pyramid, with no bottom.
  FarMesh mound(double square_m) const {
    // Its foot is wider than its top, and a full square's then meets its neighbours' halfway up.
    constexpr double foot_share = 0.7;
    constexpr double top_share = 0.35;
    const double side_m = std::min(std::sqrt(plan_m2_), square_m);
    const Vec2 middle = middle_ * (1 / plan_m2_);
    FarMesh mound{.size_m = size_m_, .plan_m2 = side_m * side_m, .count = count_};
    for (const auto& [share, z] : {std::pair(foot_share, foot_z_), {top_share, top_z_ / plan_m2_}}) {
      for (const Vec2 corner : {Vec2{-1, -1}, {-1, 1}, {1, 1}, {1, -1}}) {
        const Vec2 at = middle + corner * (share * side_m);
        for (const double value : {at.x, z, at.y}) mound.shape.positions.push_back(static_cast<float>(value));
      }
    }
    mound.shape.indices = {0, 1, 5, 0, 5, 4, 1, 2, 6, 1, 6, 5, 2, 3, 7, 2, 7, 6, 3, 0, 4, 3, 4, 7, 4, 5, 6, 4, 6, 7};
    mound.colours.assign(triangles_of_mound, colour_.rgb());
    return mound;
  }

 private:
  // These two are sums, weighted by area.
  Vec2 middle_;
  double top_z_ = 0;

  double foot_z_ = infinity;
  double size_m_ = 0;
  double plan_m2_ = 0;
  int64_t count_ = 0;
  ColourMean colour_;
};

Cell square_of(const FarMesh& prop, double square_m) {
  return cell_at({prop.shape.positions[0], prop.shape.positions[2]}, square_m);
}

/// The smallest side, to within a fifth, at which they fall in that few squares.
double square_for_m(const std::vector<FarMesh>& props, size_t most_squares) {
  for (double square_m = 4;; square_m *= 1.2) {
    std::vector<Cell> squares;
    squares.reserve(props.size());
    for (const FarMesh& prop : props) squares.push_back(square_of(prop, square_m));
    sort_unique(squares);
    // Four squares meet at the pivot, however large they are.
    if (squares.size() <= std::max<size_t>(most_squares, 4)) return square_m;
  }
}

}  // namespace

std::vector<FarMesh> fit_props(std::vector<FarMesh> props, const Detail& detail, size_t triangle_limit) {
  std::erase_if(props, [&](const FarMesh& prop) {
    return prop.colours.empty() || distance_hiding_m(prop.size_m / least_standing_pixels) < detail.from_m;
  });
  size_t triangles = 0;
  for (const FarMesh& prop : props) triangles += prop.colours.size();
  if (triangles <= triangle_limit) return props;

  std::stable_sort(props.begin(), props.end(), [](const FarMesh& a, const FarMesh& b) { return a.size_m > b.size_m; });
  const double least_size_m = outstanding_size * props[props.size() / 2].size_m;
  std::vector<FarMesh> fitted;
  std::vector<FarMesh> rest;
  size_t room = triangle_limit;
  for (FarMesh& prop : props) {
    const bool keeps_shape = prop.size_m >= least_size_m && prop.colours.size() + triangle_limit / 2 <= room;
    if (keeps_shape) room -= prop.colours.size();
    (keeps_shape ? fitted : rest).push_back(std::move(prop));
  }
  const double square_m = square_for_m(rest, room / triangles_of_mound);
  std::map<Cell, Clump> clumps;
  for (const FarMesh& prop : rest) clumps[square_of(prop, square_m)].add(prop);
  for (const auto& entry : clumps) fitted.push_back(entry.second.mound(square_m));
  return fitted;
}

}  // namespace bakewell
