#include "geometry/inspection/shells.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "core/geometry.h"
#include "core/groups.h"
#include "geometry/inspection/flipped_faces.h"
#include "geometry/meshes/vertices.h"

namespace bakewell {
namespace {

// Of its longest edge. A float cannot tell a thinner triangle from a line.
constexpr double least_height_share = 1e-7;
// A box with no bottom has a fifth.
constexpr double most_share_of_holes = 0.21;
// Of its area to the power of 1.5. A flatter shell is a sheet with two sides.
constexpr double least_volume_share = 1e-5;
// Of a shell's diagonal.
constexpr double widest_outline = 0.25;

// Of the angle between a face and its normals. Rounded shading never turns them so far.
constexpr double most_cosine_against = -0.5;
// Leaves and hair have their normals bent on purpose, so an open sheet counts only if all of its node is so.
constexpr double least_share_against = 0.9;

struct Shell {
  Bounds bounds{glm::dvec3(infinity), glm::dvec3(-infinity)};
  double area = 0;
  double hole_area = 0;
  double area_against_normals = 0;
  double volume = 0;  ///< With its holes capped, so that it is the same about any point.
  bool has_flipped_edge = false;
  bool is_inside_out = false;
  bool is_lit_from_within = false;

  bool encloses() const { return !has_flipped_edge && hole_area <= most_share_of_holes * area; }
};

struct HalfEdge {
  uint32_t low = 0;
  uint32_t high = 0;
  bool rises = false;
  uint32_t face = 0;

  friend bool operator<(const HalfEdge& a, const HalfEdge& b) {
    return std::tie(a.low, a.high) < std::tie(b.low, b.high);
  }
};

double area_of(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c) {
  return glm::length(glm::cross(b - a, c - a)) / 2;
}

bool is_degenerate(const Triangle& corners) {
  const double longest = std::max({glm::distance(corners[0], corners[1]), glm::distance(corners[1], corners[2]),
                                   glm::distance(corners[2], corners[0])});
  return 2 * area_of(corners[0], corners[1], corners[2]) <= least_height_share * longest * longest;
}

bool holds(const Bounds& outer, const Bounds& inner) {
  return glm::all(glm::lessThanEqual(outer.low, inner.low)) && glm::all(glm::lessThanEqual(inner.high, outer.high));
}

/// Marks the inward shells that are neither a cavity in a sound one nor an outline round it. A sweep along x.
int mark_unaccounted(const std::vector<Shell*>& inward, std::vector<Bounds> sound) {
  std::sort(sound.begin(), sound.end(), [](const Bounds& a, const Bounds& b) { return a.low.x < b.low.x; });
  std::vector<double> farthest_x;
  farthest_x.reserve(sound.size());
  for (const Bounds& bounds : sound)
    farthest_x.push_back(std::max(bounds.high.x, farthest_x.empty() ? -infinity : farthest_x.back()));
  int count = 0;
  for (Shell* shell : inward) {
    const Bounds& bounds = shell->bounds;
    const auto accounts_for_it = [&](const Bounds& other) {
      return holds(other, bounds) ||
             (holds(bounds, other) && bounds.diagonal() <= (1 + widest_outline) * other.diagonal());
    };
    const auto first =
        sound.begin() + (std::lower_bound(farthest_x.begin(), farthest_x.end(), bounds.low.x) - farthest_x.begin());
    const auto end =
        std::partition_point(first, sound.end(), [&](const Bounds& other) { return other.low.x <= bounds.high.x; });
    shell->is_inside_out = std::none_of(first, end, accounts_for_it);
    count += int{shell->is_inside_out};
  }
  return count;
}

class ShellFinder {
 public:
  ShellFinder(const std::vector<Triangle>& triangles, const std::vector<glm::vec3>& normals)
      : triangles_(triangles),
        normals_(normals),
        knots_(number_alike(triangles.data(), 3 * triangles.size(), sizeof(glm::vec3))),
        places_(*std::max_element(knots_.begin(), knots_.end()) + 1),
        pieces_(places_.size()) {
    for (size_t corner = 0; corner < knots_.size(); ++corner) {
      places_[knots_[corner]] = triangles[corner / 3][corner % 3];
      pieces_.join(static_cast<int>(knots_[corner]), static_cast<int>(knots_[corner - corner % 3]));
    }
  }

  SurfaceFaults find() {
    measure_shells();
    measure_holes(open_edges());
    count_doubled_faces();
    count_shells_lit_from_within();
    std::vector<Bounds> sound;
    std::vector<Shell*> inward;
    for (auto& [leader, shell] : shells_) {
      const double least_volume = least_volume_share * shell.area * std::sqrt(shell.area);
      if (shell.volume > least_volume) sound.push_back(shell.bounds);
      if (shell.volume < -least_volume && shell.encloses()) inward.push_back(&shell);
    }
    faults_.inside_out_shells = mark_unaccounted(inward, std::move(sound));
    return faults_;
  }

  std::map<FaceFault, std::vector<size_t>> faulty_faces() {
    find();
    std::map<FaceFault, std::vector<size_t>> faces;
    if (faults_.flipped_edges > 0) faces[FaceFault::flipped] = flipped_faces(triangles_, hinges());
    std::set<std::array<uint32_t, 3>> seen;
    for (size_t number = 0; number < triangles_.size(); ++number) {
      const Shell& shell = shell_at(knots_[3 * number]);
      if (shell.is_inside_out) faces[FaceFault::inside_out].push_back(number);
      if (shell.is_lit_from_within) faces[FaceFault::lit_from_within].push_back(number);
      if (is_degenerate(triangles_[number])) {
        faces[FaceFault::degenerate].push_back(number);
      } else if (!seen.insert(face_of(number)).second) {
        faces[FaceFault::doubled].push_back(number);
      }
    }
    return faces;
  }

 private:
  /// The same for each copy of it.
  std::array<uint32_t, 3> face_of(size_t number) const {
    std::array face{knots_[3 * number], knots_[3 * number + 1], knots_[3 * number + 2]};
    std::rotate(face.begin(), std::min_element(face.begin(), face.end()), face.end());
    return face;
  }

  Shell& shell_at(uint32_t knot) { return shells_[pieces_.leader(static_cast<int>(knot))]; }

  void measure_shells() {
    for (uint32_t knot = 0; knot < places_.size(); ++knot) {
      Bounds& bounds = shell_at(knot).bounds;
      bounds = {glm::min(bounds.low, places_[knot]), glm::max(bounds.high, places_[knot])};
    }
    for (size_t number = 0; number < triangles_.size(); ++number) {
      faults_.degenerate_triangles += int{is_degenerate(triangles_[number])};
      Shell& shell = shell_at(knots_[3 * number]);
      const auto corner = [&](size_t k) { return glm::dvec3(triangles_[number][k]) - shell.bounds.centre(); };
      shell.area += area_of(corner(0), corner(1), corner(2));
      shell.volume += glm::dot(corner(0), glm::cross(corner(1), corner(2))) / 6;
      if (normals_.empty()) continue;
      const glm::dvec3 face = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
      const glm::dvec3 normal = normals_[number];
      if (glm::dot(face, normal) < most_cosine_against * glm::length(face) * glm::length(normal))
        shell.area_against_normals += glm::length(face) / 2;
    }
  }

  void count_doubled_faces() {
    std::vector<std::array<uint32_t, 3>> faces;
    faces.reserve(triangles_.size());
    for (size_t number = 0; number < triangles_.size(); ++number) {
      if (!is_degenerate(triangles_[number])) faces.push_back(face_of(number));
    }
    const int count = count_of(faces);
    sort_unique(faces);
    faults_.doubled_faces = count - count_of(faces);
  }

  void count_shells_lit_from_within() {
    double area = 0;
    double area_against = 0;
    for (const auto& [leader, shell] : shells_) {
      area += shell.area;
      area_against += shell.area_against_normals;
    }
    for (auto& [leader, shell] : shells_) {
      shell.is_lit_from_within = area_against > least_share_against * area ||
                                 (shell.encloses() && 2 * shell.area_against_normals > shell.area);
      faults_.shells_lit_from_within += int{shell.is_lit_from_within};
    }
  }

  /// Hands `visit` the first of the halves of each edge, and how many it has.
  template <class Visit>
  void for_each_edge(const Visit& visit) const {
    std::vector<HalfEdge> edges;
    edges.reserve(knots_.size());
    for (size_t first = 0; first < knots_.size(); first += 3) {
      const uint32_t* knot = &knots_[first];
      if (knot[0] == knot[1] || knot[1] == knot[2] || knot[2] == knot[0]) continue;
      for (const auto& [from, to] : {std::pair(knot[0], knot[1]), {knot[1], knot[2]}, {knot[2], knot[0]}})
        edges.push_back({std::min(from, to), std::max(from, to), from < to, static_cast<uint32_t>(first / 3)});
    }
    std::sort(edges.begin(), edges.end());
    for (auto first = edges.begin(), end = first; first != edges.end(); first = end) {
      end = std::find_if(first, edges.end(), [&](const HalfEdge& edge) { return *first < edge; });
      visit(&*first, end - first);
    }
  }

  /// Counts the flipped ones on the way.
  std::vector<HalfEdge> open_edges() {
    std::vector<HalfEdge> open;
    for_each_edge([&](const HalfEdge* halves, ptrdiff_t count) {
      if (count == 1) open.push_back(*halves);
      if (count != 2 || halves[0].rises != halves[1].rises) return;
      ++faults_.flipped_edges;
      shell_at(halves->low).has_flipped_edge = true;
    });
    return open;
  }

  std::vector<Hinge> hinges() const {
    std::vector<Hinge> all;
    for_each_edge([&](const HalfEdge* halves, ptrdiff_t count) {
      if (count == 2) all.push_back({halves[0].face, halves[1].face, halves[0].rises == halves[1].rises});
    });
    return all;
  }

  /// Each as a fan about the middle of its rim.
  void measure_holes(const std::vector<HalfEdge>& open) {
    UnionFind rims(places_.size());
    for (const HalfEdge& edge : open) rims.join(static_cast<int>(edge.low), static_cast<int>(edge.high));
    std::map<int, glm::dvec4> sums;
    for (const HalfEdge& edge : open)
      sums[rims.leader(static_cast<int>(edge.low))] += glm::dvec4(places_[edge.low] + places_[edge.high], 2);
    for (const HalfEdge& edge : open) {
      const glm::dvec4& sum = sums[rims.leader(static_cast<int>(edge.low))];
      Shell& shell = shell_at(edge.low);
      const glm::dvec3 middle = glm::dvec3(sum) / sum.w - shell.bounds.centre();
      const glm::dvec3 low = places_[edge.low] - shell.bounds.centre();
      const glm::dvec3 high = places_[edge.high] - shell.bounds.centre();
      shell.hole_area += area_of(middle, low, high);
      // The cap runs along the edge the other way from the face beside it.
      shell.volume += glm::dot(middle, edge.rises ? glm::cross(high, low) : glm::cross(low, high)) / 6;
    }
  }

  const std::vector<Triangle>& triangles_;
  const std::vector<glm::vec3>& normals_;
  std::vector<uint32_t> knots_;  ///< For each corner, a number that it shares with those at its place.
  std::vector<glm::dvec3> places_;
  UnionFind pieces_;
  std::map<int, Shell> shells_;
  SurfaceFaults faults_;
};

}  // namespace

SurfaceFaults find_surface_faults(const std::vector<Triangle>& triangles, const std::vector<glm::vec3>& normals) {
  return triangles.empty() ? SurfaceFaults{} : ShellFinder(triangles, normals).find();
}

std::map<FaceFault, std::vector<size_t>> find_faulty_faces(const std::vector<Triangle>& triangles,
                                                           const std::vector<glm::vec3>& normals) {
  if (triangles.empty()) return {};
  return ShellFinder(triangles, normals).faulty_faces();
}

}  // namespace bakewell
