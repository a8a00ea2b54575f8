#include "geometry/lods/simplifier.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <numeric>
#include "geometry/meshes/bvh.h"

namespace bakewell {
namespace {

// A pass looks at this share of the points. With more, a dear collapse would go before a cheap one that had to wait.
constexpr float share_a_pass = 0.125F;
// A fan costs the square of its size to price, so the middle of a great one waits until its rim has thinned.
constexpr size_t most_triangles_a_fan = 200;
constexpr size_t points_a_task = 512;
constexpr size_t most_ranks_sampled = 2048;
constexpr size_t most_collapses_sorted = 1000;
// Costs are squared, so this is thirty times less error.
constexpr float protected_importance = 1000;
constexpr float easing_of_protection = 10;
constexpr float favoured_importance = 6;

// Against the planes. It keeps a point on a flat or gently curved face from sliding far along it.
constexpr float fitting_stiffness = 0.01F;

/// The rank up to which points get their turn. It comes from a sample of them.
uint64_t dearest_of_a_pass(const std::vector<uint64_t>& ranks, size_t triangles_to_go) {
  const size_t stride = ranks.size() / most_ranks_sampled + 1;
  std::vector<uint64_t> sample;
  sample.reserve(ranks.size() / stride + 1);
  for (size_t i = 0; i < ranks.size(); i += stride) sample.push_back(ranks[i]);
  const auto share = static_cast<size_t>(share_a_pass * static_cast<float>(sample.size()));
  const auto last = sample.begin() + static_cast<ptrdiff_t>(std::clamp(triangles_to_go / stride, share / 8, share));
  std::nth_element(sample.begin(), last, sample.end());
  return *last;
}

}  // namespace

Simplifier::Simplifier(const WeldedMesh& mesh, const std::vector<bool>& is_protected, ForEach for_each)
    : mesh_(&mesh),
      for_each_(std::move(for_each)),
      corners_(mesh.corners),
      next_corners_(corners_.size(), none),
      is_gone_(corners_.size() / 3),
      points_(mesh.points.size()),
      quadrics_(mesh.points.size()),
      contrasts_(mesh.contrasts),
      movable_points_(mesh.points.size()) {
  for (uint32_t corner = 0; corner < corners_.size(); ++corner) {
    Point& point = points_[mesh.point_of(corners_[corner])];
    if (point.first_corner == none) point.last_corner = corner;
    next_corners_[corner] = std::exchange(point.first_corner, corner);
    if (corner % 3 == 0) drawn_triangles_ += mesh.copies_of(corners_[corner]);
  }
  const std::vector<uint8_t>& locks = mesh.instances.locks();
  for (size_t vertex = 0; vertex < mesh.vertex_points.size(); ++vertex) {
    Point& point = points_[mesh.vertex_points[vertex]];
    if (!locks.empty() && locks[vertex] != 0) point.is_locked = true;
    if (is_protected.empty() || !is_protected[vertex]) continue;
    point.is_protected = true;
    point.importance = protection_ = protected_importance;
  }
  std::iota(movable_points_.begin(), movable_points_.end(), 0);
  for_each_fan(movable_points_, [&](uint32_t point, Fan& fan) {
    quadrics_[point] = fan.quadric();
    return fan.cheapest_collapse(quadrics_[point]);
  });
}

void Simplifier::gather(uint32_t point, size_t most, std::vector<uint32_t>& corners) {
  corners.clear();
  uint32_t* link = &points_[point].first_corner;
  while (*link != none) {
    if (is_gone_[*link / 3] != 0) {
      *link = next_corners_[*link];
      continue;
    }
    corners.push_back(*link);
    if (corners.size() > most) return;
    link = &next_corners_[*link];
  }
  points_[point].last_corner = corners.empty() ? none : corners.back();
}

template <class Work>
void Simplifier::for_each_fan(const std::vector<uint32_t>& points, const Work& work) {
  const auto run_task = [&](size_t task) {
    Fan fan(*mesh_, corners_, contrasts_);
    std::vector<uint32_t> hub_corners;
    hub_corners.reserve(Fan::usual_size);
    for (size_t i = task * points_a_task; i < std::min(points.size(), (task + 1) * points_a_task); ++i) {
      Point& point = points_[points[i]];
      gather(points[i], most_triangles_a_fan, hub_corners);
      point.is_stale = false;
      point.collapse = {};
      if (hub_corners.size() > most_triangles_a_fan) continue;
      fan.spread(hub_corners);
      point.collapse = work(points[i], fan);
      point.collapse.cost *= point.importance;
    }
  };
  if (points.size() <= points_a_task) return run_task(0);
  for_each_((points.size() + points_a_task - 1) / points_a_task, run_task);
}

void Simplifier::reduce_to(size_t triangles) {
  while (drawn_triangles_ > triangles && run_pass(triangles)) {
  }
}

/// Returns false if nothing is left to do.
bool Simplifier::run_pass(size_t triangles) {
  // Floats that are not negative sort as their bits do.
  const auto rank_of = [&](uint32_t point) {
    return uint64_t{std::bit_cast<uint32_t>(points_[point].collapse.cost)} << 32U | point;
  };
  std::vector<uint64_t> ranks;
  ranks.reserve(movable_points_.size());
  std::erase_if(movable_points_, [&](uint32_t point) {
    if (points_[point].first_corner == none || points_[point].is_locked) return true;
    if (points_[point].collapse.cost < Collapse::forbidden) ranks.push_back(rank_of(point));
    return false;
  });
  if (ranks.empty()) return false;
  const uint64_t dearest = dearest_of_a_pass(ranks, drawn_triangles_ - triangles);
  std::erase_if(ranks, [&](uint64_t rank) { return rank > dearest; });

  std::vector<uint32_t> stale;
  for (const uint64_t rank : ranks) {
    if (points_[static_cast<uint32_t>(rank)].is_stale) stale.push_back(static_cast<uint32_t>(rank));
  }
  for_each_fan(stale, [&](uint32_t point, Fan& fan) { return fan.cheapest_collapse(quadrics_[point]); });
  for (uint64_t& rank : ranks) rank = rank_of(static_cast<uint32_t>(rank));
  std::erase_if(ranks, [&](uint64_t rank) { return rank > dearest; });
  // Where there are many, they go in the order in which they lie in memory.
  if (ranks.size() < most_collapses_sorted || 2 * ranks.size() > drawn_triangles_ - triangles)
    std::sort(ranks.begin(), ranks.end());
  for (const uint64_t rank : ranks) {
    const auto point = static_cast<uint32_t>(rank);
    if (drawn_triangles_ > triangles && !points_[point].is_stale) collapse(point);
  }
  return true;
}

void Simplifier::mark_stale(uint32_t point) {
  Point& own = points_[point];
  own.is_stale = true;
  // Prices seldom fall, so the old one serves until it comes up. But one that could not move may now.
  if (own.collapse.cost == Collapse::forbidden) own.collapse.cost = 0;
}

void Simplifier::collapse(uint32_t point) {
  Point& from = points_[point];
  const uint32_t target = from.collapse.target;
  gather(point, most_triangles_a_fan, hub_corners_);
  assert(!from.is_stale && !hub_corners_.empty() && hub_corners_.size() <= most_triangles_a_fan);
  const auto beside = [](uint32_t corner, uint32_t side) { return corner - corner % 3 + (corner + side) % 3; };
  bridges_.clear();
  size_t saved = 0;
  for (const uint32_t corner : hub_corners_) {
    for (const uint32_t side : {1, 2}) {
      if (mesh_->point_of(corners_[beside(corner, side)]) != target) continue;
      bridges_.emplace_back(corners_[corner], corners_[beside(corner, side)]);
      saved += mesh_->copies_of(corners_[corner]);
    }
  }
  from.collapse = {};
  if (saved == drawn_triangles_) return;

  drawn_triangles_ -= saved;
  for (const uint32_t corner : hub_corners_) {
    for (const uint32_t side : {1, 2}) {
      const uint32_t neighbour = mesh_->point_of(corners_[beside(corner, side)]);
      if (neighbour == target) is_gone_[corner / 3] = 1;
      mark_stale(neighbour);
    }
    carry_wedge(corners_[corner], bridges_);
  }
  for (const auto& [own, taken] : bridges_) {
    if (own.paint != taken.paint) contrasts_[taken.paint].add(contrasts_[own.paint], 0.5F);
  }
  quadrics_[target].absorb(quadrics_[point], mesh_->points[target] - mesh_->points[point]);
  Point& to = points_[target];
  to.importance = std::max(to.importance, from.importance);
  to.is_protected = to.is_protected || from.is_protected;
  to.is_favoured = to.is_favoured || from.is_favoured;
  next_corners_[from.last_corner] = std::exchange(to.first_corner, std::exchange(from.first_corner, none));
}

bool Simplifier::can_ease_protection() const { return protection_ > easing_of_protection; }

void Simplifier::ease_protection() {
  assert(can_ease_protection());
  protection_ /= easing_of_protection;
  for (Point& point : points_) {
    if (!point.is_protected) continue;
    point.importance /= easing_of_protection;
    point.collapse.cost /= easing_of_protection;
  }
}

void Simplifier::favour(const std::vector<Sphere>& spots) {
  std::vector<uint32_t> firsts;
  std::vector<Triangle> triangles;
  for (uint32_t first = 0; first < corners_.size(); first += 3) {
    if (is_gone_[first / 3] != 0) continue;
    firsts.push_back(first);
    Triangle& triangle = triangles.emplace_back();
    for (size_t k = 0; k < 3; ++k)
      triangle[k] =
          mesh_->points[mesh_->point_of(corners_[first + k])] * mesh_->unit_m + glm::vec3(mesh_->bounds.centre());
  }
  const Bvh bvh(std::move(triangles));
  std::vector<uint32_t> favoured;
  for (const Sphere& spot : spots) {
    for (const size_t triangle : bvh.within(spot.centre, spot.radius_m)) {
      for (size_t k = 0; k < 3; ++k) favoured.push_back(mesh_->point_of(corners_[firsts[triangle] + k]));
    }
  }
  sort_unique(favoured);
  for (const uint32_t point : favoured) {
    points_[point].importance *= favoured_importance;
    points_[point].is_favoured = true;
    mark_stale(point);
  }
}

Reduction Simplifier::result(bool fits_points) const {
  Reduction reduction{.offsets = std::vector<glm::vec3>(points_.size())};
  reduction.corners.reserve(3 * drawn_triangles_);
  for (size_t corner = 0; corner < corners_.size(); ++corner) {
    if (is_gone_[corner / 3] == 0) reduction.corners.push_back(corners_[corner]);
  }
  if (!fits_points) return reduction;
  // Pieces that are laid side by side must not grow into each other.
  const glm::vec3 reach = glm::vec3(mesh_->bounds.high - mesh_->bounds.low) / (2 * mesh_->unit_m);
  for (const uint32_t point : movable_points_) {
    const Point& own = points_[point];
    if (own.first_corner == none || own.is_locked || own.is_favoured || !(quadrics_[point].constant > 0)) continue;
    const glm::vec3& place = mesh_->points[point];
    reduction.offsets[point] =
        glm::clamp(place + quadrics_[point].best_offset(fitting_stiffness), -reach, reach) - place;
  }
  hold_back_folds(reduction);
  return reduction;
}

/// Puts back the points of each triangle that their moves would turn over.
void Simplifier::hold_back_folds(Reduction& reduction) const {
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    for (size_t first = 0; first < reduction.corners.size(); first += 3) {
      Triangle before;
      Triangle after;
      for (size_t k = 0; k < 3; ++k) {
        const uint32_t point = mesh_->point_of(reduction.corners[first + k]);
        before[k] = mesh_->points[point];
        after[k] = before[k] + reduction.offsets[point];
      }
      if (before == after || glm::dot(normal_of(before), normal_of(after)) > 0) continue;
      for (size_t k = 0; k < 3; ++k) reduction.offsets[mesh_->point_of(reduction.corners[first + k])] = {};
      has_changed = true;
    }
  }
}

}  // namespace bakewell
