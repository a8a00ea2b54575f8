#include "geometry/cells/ground_levels.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "geometry/cells/lattice_mesh.h"
#include "geometry/meshes/shape.h"

namespace bakewell {
namespace {

// For the rounding of floats.
constexpr float least_excess_m = 1e-3F;
// A first few vertices, without which the rim's would start as long slivers that are slow to scan.
constexpr int seed_spacing = 64;

/// Of a triangle's plane, for each step east and south.
Vec2 rise_of(const std::array<Vec3, 3>& corners) {
  const auto& [a, b, c] = corners;
  const Vec2 one = b.xy() - a.xy();
  const Vec2 other = c.xy() - a.xy();
  return right_of(one * (c.z - a.z) - other * (b.z - a.z)) * (1 / cross(one, other));
}

/// Calls `visit(y, first_x, last_x, first_z, rise_m)` for each row of the samples that are in a triangle or on its
/// edge.
template <class Visit>
void for_each_row(std::array<Vec3, 3> corners, const Visit& visit) {
  // Far less than an edge can miss a sample by.
  constexpr double slack = 1e-6;
  auto& [top, middle, bottom] = corners;
  if (top.y > middle.y) std::swap(top, middle);
  if (middle.y > bottom.y) std::swap(middle, bottom);
  if (top.y > middle.y) std::swap(top, middle);
  const Vec2 one = middle.xy() - top.xy();
  const Vec2 other = bottom.xy() - top.xy();
  const Vec2 rise_m = rise_of(corners);
  const double long_lean = other.x / other.y;
  const double upper_lean = one.y > 0 ? one.x / one.y : 0;
  const double lower_lean = other.y > one.y ? (other.x - one.x) / (other.y - one.y) : 0;
  for (int y = static_cast<int>(top.y); y <= static_cast<int>(bottom.y); ++y) {
    const double long_x = top.x + long_lean * (y - top.y);
    const double short_x = middle.x + (y < middle.y ? upper_lean : lower_lean) * (y - middle.y);
    const int first_x = static_cast<int>(std::min(long_x, short_x) + 1 - slack);
    const int last_x = static_cast<int>(std::max(long_x, short_x) + slack);
    visit(y, first_x, last_x, top.z + rise_m.x * (first_x - top.x) + rise_m.y * (y - top.y), rise_m.x);
  }
}

class GroundMesher {
 public:
  explicit GroundMesher(const GroundPatch& patch)
      : patch_(patch), mesh_(patch.last()), is_vertex_(patch.heights_m.size()) {
    for (const Cell corner : mesh_.points()) is_vertex_[patch.index(corner)] = true;
  }

  /// It gains no vertex later.
  void mesh_rim(double error_m) {
    const Cell last = patch_.last();
    for (int y = seed_spacing; y < last.y; y += seed_spacing) {
      for (int x = seed_spacing; x < last.x; x += seed_spacing) insert({x, y});
    }
    for (const Cell sample : patch_.kept) insert(sample);
    for (const Cell corner : corners_of_holes()) {
      if (patch_.is_on_rim(corner)) insert(corner);
    }
    set_error(error_m, true);
    mesh_side({0, 0}, {1, 0}, last.x);
    mesh_side({0, last.y}, {1, 0}, last.x);
    mesh_side({0, 0}, {0, 1}, last.y);
    mesh_side({last.x, 0}, {0, 1}, last.y);
  }

  /// Each is then just two triangles, which are left out.
  void cut_holes() {
    for (const Cell corner : corners_of_holes()) insert(corner);
    holes_ = patch_.holes;
    sort_unique(holes_);
  }

  void refine(double error_m, bool minds_footings) {
    set_error(error_m, minds_footings);
    mesh_.mark_all_changed();
    while (const auto triangle = mesh_.take_changed()) {
      const auto sample = sample_to_add(*triangle);
      if (!sample) continue;
      insert(*sample, triangle);
      // A sample beside it may have left it whole.
      mesh_.mark_changed(*triangle);
    }
  }

  GroundMesh snapshot(const Layout& terrain) const {
    GroundMesh ground;
    for (const Cell point : mesh_.points()) {
      ground.samples.push_back({patch_.first().x + point.x, patch_.first().y + point.y});
      ground.heights_m.push_back(height_at(point));
    }
    for (int triangle = 0; triangle < mesh_.triangle_count(); ++triangle) {
      if (is_left_out(triangle)) continue;
      const std::array vertices = mesh_.vertices_of(triangle);
      for (const size_t k : {0, 2, 1}) ground.indices.push_back(static_cast<uint32_t>(vertices[k]));
    }
    ground.normals = normals_of(ground, terrain);
    return ground;
  }

  std::optional<double> height_at_seat(Vec2 seat) const {
    constexpr int parts = 4096;
    const Cell last = patch_.last();
    if (!Box{{}, {1.0 * last.x, 1.0 * last.y}}.contains(seat)) return std::nullopt;
    const int triangle = mesh_.locate(cell_at(seat, 1.0 / parts), 0, parts);
    if (is_left_out(triangle)) return std::nullopt;
    const auto [a, b, c] = points_of(triangle);
    return a.z + dot(rise_of({a, b, c}), seat - a.xy());
  }

 private:
  void set_error(double error_m, bool minds_footings) {
    error_m_ = static_cast<float>(error_m);
    footing_error_m_ = static_cast<float>(minds_footings ? std::min(error_m, footing_error_m) : error_m);
  }

  std::array<Vec3, 3> points_of(int triangle) const {
    const auto point = [&](Cell sample) { return Vec3{1.0 * sample.x, 1.0 * sample.y, height_at(sample)}; };
    const auto [a, b, c] = corners_of(triangle);
    return {point(a), point(b), point(c)};
  }

  float height_at(Cell sample) const {
    const float height_m = patch_.heights_m[patch_.index(sample)];
    return std::isnan(height_m) ? 0 : height_m;
  }

  std::array<Cell, 3> corners_of(int triangle) const {
    const auto [a, b, c] = mesh_.vertices_of(triangle);
    return {mesh_.points()[a], mesh_.points()[b], mesh_.points()[c]};
  }

  std::vector<Cell> corners_of_holes() const {
    std::vector<Cell> corners;
    for (const Cell quad : patch_.holes) {
      for (int k = 0; k < 4; ++k) {
        const Cell at{quad.x + k % 2, quad.y + k / 2};
        if (at.x >= 0 && at.y >= 0 && at.x <= patch_.last().x && at.y <= patch_.last().y) corners.push_back(at);
      }
    }
    return corners;
  }

  void insert(Cell sample, std::optional<int> near_triangle = {}) {
    const size_t i = patch_.index(sample);
    if (is_vertex_[i]) return;
    is_vertex_[i] = true;
    mesh_.insert(sample, near_triangle);
  }

  /// How far a mesh that passes a sample at `z` is beyond what is allowed. NaN at a void.
  float excess_m(Cell sample, float z) const {
    const SampleLimits limits = patch_.limits_at(sample);
    const float error_m = limits.is_footing ? footing_error_m_ : error_m_;
    return std::max(
        {std::abs(z - patch_.heights_m[patch_.index(sample)]) - error_m, z - limits.ceiling_m, limits.floor_m - z});
  }

  /// Eastward or southward, as the neighbour goes along it too.
  void mesh_side(Cell start, Cell way, int length) {
    const auto at = [&](int step) { return Cell{start.x + step * way.x, start.y + step * way.y}; };
    int from = 0;
    for (int to = 1; to <= length; ++to) {
      // Then no edge can pass between the rim and the next sample, where nothing could be added to lower it.
      if (std::isfinite(patch_.limits_at(at(to)).ceiling_m)) insert(at(to));
      if (!is_vertex_[patch_.index(at(to))]) continue;
      mesh_run(at(from), way, to - from);
      from = to;
    }
  }

  /// Douglas and Peucker's simplification, between two vertices.
  void mesh_run(Cell start, Cell way, int length) {
    const auto at = [&](int step) { return Cell{start.x + step * way.x, start.y + step * way.y}; };
    int worst = 0;
    float worst_m = 0;
    for (int step = 1; step < length; ++step) {
      const auto z = static_cast<float>(mix(height_at(start), height_at(at(length)), 1.0 * step / length));
      if (const float own_m = excess_m(at(step), z); own_m > worst_m) {
        worst_m = own_m;
        worst = step;
      }
    }
    if (worst == 0) return;
    insert(at(worst));
    mesh_run(start, way, worst);
    mesh_run(at(worst), way, length - worst);
  }

  std::optional<Cell> sample_to_add(int triangle) const {
    const auto [a, b, c] = corners_of(triangle);
    const std::array corners = points_of(triangle);
    // Only rounding can find fault with the rim or with a vertex.
    const auto is_free = [&](Cell sample) { return !patch_.is_on_rim(sample) && !is_vertex_[patch_.index(sample)]; };
    if (!patch_.has_voids) {
      if (const auto farthest = farthest_sample_in(corners); farthest && is_free(*farthest)) return farthest;
      const Cell low{std::min({a.x, b.x, c.x}), std::min({a.y, b.y, c.y})};
      const Cell high{std::max({a.x, b.x, c.x}), std::max({a.y, b.y, c.y})};
      if (!patch_.may_have_limits(low, high)) return std::nullopt;
    }
    if (const auto worst = worst_sample_in(corners); worst && is_free(*worst)) return worst;
    return sample_beside_high_edge(triangle);
  }

  std::optional<Cell> worst_sample_in(const std::array<Vec3, 3>& corners) const {
    std::optional<Cell> worst;
    float worst_m = least_excess_m;
    for_each_row(corners, [&](int y, int first_x, int last_x, double z, double rise_m) {
      for (int x = first_x; x <= last_x; ++x, z += rise_m) {
        if (const float own_m = excess_m({x, y}, static_cast<float>(z)); own_m > worst_m) {
          worst_m = own_m;
          worst = Cell{x, y};
        }
      }
    });
    return worst;
  }

  /// The same by the error alone, where there are no voids. Most of the time goes here, so it has no branch: the bits
  /// of a positive float are in the order of its values, and the sample's place lies beneath them.
  std::optional<Cell> farthest_sample_in(const std::array<Vec3, 3>& corners) const {
    uint64_t farthest = 0;
    for_each_row(corners, [&](int y, int first_x, int last_x, double first_z, double rise_m) {
      const size_t end = patch_.index({last_x + 1, y});
      double z = first_z;
      for (size_t i = patch_.index({first_x, y}); i < end; ++i, z += rise_m) {
        const float off_m = std::abs(static_cast<float>(z) - patch_.heights_m[i]);
        farthest = std::max(farthest, uint64_t{std::bit_cast<uint32_t>(off_m)} << 32U | i);
      }
    });
    if (std::bit_cast<float>(static_cast<uint32_t>(farthest >> 32U)) <= error_m_ + least_excess_m) return std::nullopt;
    const auto index = static_cast<int>(static_cast<uint32_t>(farthest));
    return Cell{index % (patch_.last().x + 1), index / (patch_.last().x + 1)};
  }

  /// An edge may pass over a road between two samples, though the mesh is low enough at both.
  std::optional<Cell> sample_beside_high_edge(int triangle) const {
    const std::array corners = corners_of(triangle);
    for (size_t k = 0; k < 3; ++k) {
      const Cell from = corners[k];
      const Cell to = corners[(k + 1) % 3];
      // The triangle on its other side has it the other way round, and is as new as it.
      if (to < from) continue;
      for (const bool crosses_rows : {false, true}) {
        if (const auto sample = sample_beside_high_crossing(from, to, crosses_rows)) return sample;
      }
    }
    return std::nullopt;
  }

  std::optional<Cell> sample_beside_high_crossing(Cell from, Cell to, bool crosses_rows) const {
    const auto turned = [&](Cell cell) { return crosses_rows ? Cell{cell.y, cell.x} : cell; };
    const auto [start, end] = std::minmax({turned(from), turned(to)});
    if (start.y == end.y) return std::nullopt;
    const double share_a_step = 1.0 / std::max(1, end.x - start.x);
    for (int x = start.x + 1; x < end.x; ++x) {
      const double share = (x - start.x) * share_a_step;
      const double y = mix(start.y, end.y, share);
      const int before = static_cast<int>(y);
      const std::array pair{turned({x, before}), turned({x, before + 1})};
      const float first_m = patch_.limits_at(pair[0]).ceiling_m;
      if (std::isinf(first_m)) continue;
      const double ceiling_m = mix(first_m, patch_.limits_at(pair[1]).ceiling_m, y - before);
      if (!(mix(height_at(turned(start)), height_at(turned(end)), share) > ceiling_m + least_excess_m)) continue;
      for (const Cell sample : pair) {
        if (!is_vertex_[patch_.index(sample)]) return sample;
      }
    }
    return std::nullopt;
  }

  bool is_left_out(int triangle) const {
    if (!patch_.has_voids && holes_.empty()) return false;
    const auto [a, b, c] = corners_of(triangle);
    const Cell quad{(a.x + b.x + c.x) / 3, (a.y + b.y + c.y) / 3};
    return patch_.is_void(quad) || std::binary_search(holes_.begin(), holes_.end(), quad);
  }

  /// Weighted by area. On the rim they are the heightmap's, so that neighbours are lit alike.
  Floats normals_of(const GroundMesh& ground, const Layout& terrain) const {
    const Floats positions =
        ground_positions(ground, terrain, at_height(terrain.position(patch_.first().x, patch_.first().y), 0));
    std::vector<glm::vec3> sums(ground.samples.size(), {0, 1e-9F, 0});
    for (size_t first = 0; first < ground.indices.size(); first += 3) {
      const uint32_t* corners = &ground.indices[first];
      const glm::vec3 normal = normal_of(
          {point_at(positions, corners[0]), point_at(positions, corners[1]), point_at(positions, corners[2])});
      for (size_t k = 0; k < 3; ++k) sums[corners[k]] += normal;
    }
    Floats normals;
    normals.reserve(3 * sums.size());
    for (size_t vertex = 0; vertex < sums.size(); ++vertex) {
      if (const Cell point = mesh_.points()[vertex]; patch_.is_on_rim(point)) {
        const Vec2 slope = patch_.slope_at(point);
        sums[vertex] = {-slope.x, 1, -slope.y};
      }
      const glm::vec3 normal = glm::normalize(sums[vertex]);
      normals.insert(normals.end(), {normal.x, normal.y, normal.z});
    }
    return normals;
  }

  const GroundPatch& patch_;
  LatticeMesh mesh_;
  float error_m_ = 0;
  float footing_error_m_ = 0;
  std::vector<bool> is_vertex_;
  std::vector<Cell> holes_;  ///< Sorted.
};

}  // namespace

GroundLevels mesh_ground(const GroundPatch& patch, const Layout& terrain, const Viewing& viewing) {
  const std::vector<Detail> details = viewing.ground_levels();
  GroundMesher mesher(patch);
  mesher.mesh_rim(viewing.error_m);
  mesher.refine(viewing.proxy().error_m, false);
  GroundLevels ground{std::vector<GroundMesh>(details.size()), mesher.snapshot(terrain)};
  mesher.cut_holes();
  for (size_t level = details.size(); level-- > 0;) {
    mesher.refine(details[level].error_m, level == 0);
    ground.levels[level] = mesher.snapshot(terrain);
  }
  for (const Vec2 seat : patch.seats) ground.seats_z.push_back(mesher.height_at_seat(seat));
  return ground;
}

}  // namespace bakewell
