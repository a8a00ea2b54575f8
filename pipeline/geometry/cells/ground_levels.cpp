#include "geometry/cells/ground_levels.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "geometry/cells/lattice_mesh.h"
#include "geometry/meshes/shape.h"

namespace bakewell {
namespace {

constexpr float unbounded_m = std::numeric_limits<float>::infinity();
// For the rounding of floats.
constexpr float least_excess_m = 1e-3F;
// A first few vertices, without which the rim's would start as long slivers that are slow to scan.
constexpr int seed_spacing = 64;

/// The heights between which a mesh must pass a sample.
struct Band {
  float low_m = -unbounded_m;
  float high_m = unbounded_m;

  /// NaN at a void, which is never more than anything.
  float excess_m(float z) const { return std::max(z - high_m, low_m - z); }
};

class GroundMesher {
 public:
  explicit GroundMesher(const GroundPatch& patch)
      : patch_(patch), mesh_(patch.last()), bands_(patch.heights_m.size()), is_vertex_(patch.heights_m.size()) {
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
    set_bands(error_m);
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
    set_bands(error_m);
    if (minds_footings) narrow_bands_at_footings();
    free_rim();
    mesh_.mark_all_changed();
    while (const auto triangle = mesh_.take_changed()) {
      auto sample = worst_sample_in(*triangle);
      if (!sample && patch_.has_roads) sample = sample_beside_high_edge(*triangle);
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

 private:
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
    bands_[i] = {};
    mesh_.insert(sample, near_triangle);
  }

  void set_bands(double error_m) {
    const auto error = static_cast<float>(error_m);
    for (size_t i = 0; i < bands_.size(); ++i) {
      const float height_m = patch_.heights_m[i];
      bands_[i] = {std::max(height_m - error, patch_.floors_m[i]), std::min(height_m + error, patch_.ceilings_m[i])};
    }
    for (const Cell point : mesh_.points()) bands_[patch_.index(point)] = {};
  }

  void narrow_bands_at_footings() {
    constexpr auto error = static_cast<float>(footing_error_m);
    for (const Cell sample : patch_.footings) {
      const size_t i = patch_.index(sample);
      if (is_vertex_[i]) continue;
      bands_[i].low_m = std::max(bands_[i].low_m, patch_.heights_m[i] - error);
      bands_[i].high_m = std::min(bands_[i].high_m, patch_.heights_m[i] + error);
    }
  }

  void free_rim() {
    const Cell last = patch_.last();
    for (int x = 0; x <= last.x; ++x) bands_[patch_.index({x, 0})] = bands_[patch_.index({x, last.y})] = {};
    for (int y = 0; y <= last.y; ++y) bands_[patch_.index({0, y})] = bands_[patch_.index({last.x, y})] = {};
  }

  /// Eastward or southward, as the neighbour goes along it too.
  void mesh_side(Cell start, Cell way, int length) {
    const auto at = [&](int step) { return Cell{start.x + step * way.x, start.y + step * way.y}; };
    int from = 0;
    for (int to = 1; to <= length; ++to) {
      // Then no edge can pass between the rim and the next sample, where nothing could be added to lower it.
      if (std::isfinite(patch_.ceilings_m[patch_.index(at(to))])) insert(at(to));
      if (!is_vertex_[patch_.index(at(to))]) continue;
      mesh_run(at(from), way, to - from);
      from = to;
    }
  }

  /// Douglas and Peucker's simplification, between two vertices.
  void mesh_run(Cell start, Cell way, int length) {
    const auto at = [&](int step) { return Cell{start.x + step * way.x, start.y + step * way.y}; };
    int worst = 0;
    float worst_m = least_excess_m;
    for (int step = 1; step < length; ++step) {
      const auto z = static_cast<float>(mix(height_at(start), height_at(at(length)), 1.0 * step / length));
      if (const float excess_m = bands_[patch_.index(at(step))].excess_m(z); excess_m > worst_m) {
        worst_m = excess_m;
        worst = step;
      }
    }
    if (worst == 0) return;
    insert(at(worst));
    mesh_run(start, way, worst);
    mesh_run(at(worst), way, length - worst);
  }

  std::optional<Cell> worst_sample_in(int triangle) const {
    // Far less than an edge can miss a sample by.
    constexpr double slack = 1e-6;
    auto [top, middle, bottom] = corners_of(triangle);
    if (top.y > middle.y) std::swap(top, middle);
    if (middle.y > bottom.y) std::swap(middle, bottom);
    if (top.y > middle.y) std::swap(top, middle);
    const Vec2 one{1.0 * (middle.x - top.x), 1.0 * (middle.y - top.y)};
    const Vec2 other{1.0 * (bottom.x - top.x), 1.0 * (bottom.y - top.y)};
    const double area = cross(one, other);
    // By Pick's theorem, it holds only its corners.
    if (std::abs(area) == 1) return std::nullopt;
    const double top_z = height_at(top);
    const Vec2 rise_m = right_of(one * (height_at(bottom) - top_z) - other * (height_at(middle) - top_z)) * (1 / area);
    const double long_lean = other.x / other.y;
    const double upper_lean = one.y > 0 ? one.x / one.y : 0;
    const double lower_lean = other.y > one.y ? (other.x - one.x) / (other.y - one.y) : 0;

    std::optional<Cell> worst;
    float worst_m = least_excess_m;
    for (int y = top.y; y <= bottom.y; ++y) {
      const double long_x = top.x + long_lean * (y - top.y);
      const double short_x = middle.x + (y < middle.y ? upper_lean : lower_lean) * (y - middle.y);
      const int first_x = static_cast<int>(std::min(long_x, short_x) + 1 - slack);
      const int last_x = static_cast<int>(std::max(long_x, short_x) + slack);
      const Band* row = &bands_[patch_.index({0, y})];
      double z = top_z + rise_m.x * (first_x - top.x) + rise_m.y * (y - top.y);
      for (int x = first_x; x <= last_x; ++x, z += rise_m.x) {
        if (const float excess_m = row[x].excess_m(static_cast<float>(z)); excess_m > worst_m) {
          worst_m = excess_m;
          worst = Cell{x, y};
        }
      }
    }
    return worst;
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
      const float first_m = patch_.ceilings_m[patch_.index(pair[0])];
      if (std::isinf(first_m)) continue;
      const double ceiling_m = mix(first_m, patch_.ceilings_m[patch_.index(pair[1])], y - before);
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
    const Floats positions = ground_positions(ground, terrain, at_height(terrain.position(patch_.first().x, patch_.first().y), 0));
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
  std::vector<Band> bands_;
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
  return ground;
}

}  // namespace bakewell
