#include "core/nearest_point.h"

#include <cassert>

namespace bakewell {
namespace {

constexpr size_t points_a_leaf = 16;

}  // namespace

NearestPoint::NearestPoint(std::vector<Vec2> points)
    : points_(std::move(points)), boxes_(4 * (points_.size() / points_a_leaf + 1)) {
  assert(!points_.empty());
  enclose({.end = points_.size()});
}

Box NearestPoint::enclose(const Run& run) {
  Box& box = boxes_[run.node];
  if (run.end - run.first <= points_a_leaf) {
    for (size_t i = run.first; i < run.end; ++i) box.add(points_[i]);
  } else {
    box.add(enclose(run.halves().first));
    box.add(enclose(run.halves().second));
  }
  return box;
}

void NearestPoint::search(const Run& run, Vec2 place, std::pair<double, size_t>& nearest) const {
  const auto gap_m = [&](const Run& other) { return gap_between(boxes_[other.node], Box::around(place, 0)); };
  // A hair more, as the two distances are rounded in their own ways.
  if (gap_m(run) > nearest.first + 1e-6) return;
  if (run.end - run.first <= points_a_leaf) {
    for (size_t i = run.first; i < run.end; ++i) nearest = std::min(nearest, {distance(points_[i], place), i});
    return;
  }
  auto [nearer, farther] = run.halves();
  if (gap_m(farther) < gap_m(nearer)) std::swap(nearer, farther);
  search(nearer, place, nearest);
  search(farther, place, nearest);
}

size_t NearestPoint::index_for(Vec2 place) const {
  std::pair<double, size_t> nearest{infinity, 0};
  search({.end = points_.size()}, place, nearest);
  return nearest.second;
}

}  // namespace bakewell
