#include "geometry/cells/stand_ins.h"

#include <algorithm>
#include <numeric>

#include "geometry/meshes/vertices.h"
#include "geometry/raster/rasteriser.h"

namespace bakewell {
namespace {

constexpr double collision_error_m = 0.02;
constexpr double collision_error_share = 0.005;
constexpr double collision_triangles_a_metre = 100;
constexpr double fewest_collision_triangles = 200;
constexpr double most_collision_triangles = 4000;

constexpr double far_error_share = 0.06;
constexpr double largest_far_error_m = 0.5;
constexpr double far_triangles_a_metre = 4;
constexpr double fewest_far_triangles = 24;
constexpr double most_far_triangles = 400;
constexpr int far_view_pixels = 64;

double longest_side_m(const Bounds& bounds) {
  const glm::dvec3 sides = bounds.high - bounds.low;
  return std::max({sides.x, sides.y, sides.z});
}

void add_placed(const PlacedPart& placed, BareMesh& mesh) {
  std::vector<uint32_t> indices = placed.part->indices;
  if (placed.is_mirrored) std::reverse(indices.begin(), indices.end());
  mesh.add(placed.positions, indices);
}

BareMesh lowest_first(const BareMesh& mesh) {
  const auto height = [&](size_t triangle) {
    const Triangle corners = mesh.triangle(triangle);
    return corners[0].y + corners[1].y + corners[2].y;
  };
  std::vector<size_t> order(mesh.triangle_count());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](size_t a, size_t b) { return height(a) < height(b); });
  BareMesh sorted{mesh.positions};
  for (const size_t triangle : order) {
    for (size_t k = 0; k < 3; ++k) sorted.indices.push_back(mesh.indices[3 * triangle + k]);
  }
  return sorted;
}

View view_of(const Bounds& bounds, const glm::dvec3& side) {
  const glm::dvec3 up = side.y > 0 ? glm::dvec3(0, 0, 1) : glm::dvec3(0, 1, 0);
  return View::around(bounds.centre(), side, up, longest_side_m(bounds), far_view_pixels);
}

/// From above. `bounds` are those of the prop.
double area_covered_m2(const Shape& shape, const Materials& materials, const Bounds& bounds) {
  Rasteriser picture(view_of(bounds, {0, 1, 0}), materials, BackFaces::drawn);
  picture.draw(shape);
  const auto& nearness = picture.nearness();
  const auto pixels =
      std::count_if(nearness.begin(), nearness.end(), [](float own) { return own != Rasteriser::nothing; });
  return static_cast<double>(pixels) * square(longest_side_m(bounds) / far_view_pixels);
}

/// A crown shrinks as it is simplified.
void widen_to_cover(double area_m2, const Bounds& bounds, BareMesh& mesh) {
  constexpr double widest_share = 2;
  const Part part = mesh.as_part();
  const double own_m2 = area_covered_m2({{&part, part.positions}}, {}, bounds);
  if (own_m2 == 0) return;
  const double share = std::clamp(std::sqrt(area_m2 / own_m2), 1.0, widest_share);
  const glm::dvec3 middle = bounds_of({{nullptr, mesh.positions}}).centre();
  for (size_t first = 0; first < mesh.positions.size(); first += 3) {
    for (const int axis : {0, 2})
      mesh.positions[first + axis] = static_cast<float>(mix(middle[axis], mesh.positions[first + axis], share));
  }
}

/// Draws both from above and from four sides, and gives each triangle the pixels that it covers.
std::vector<Rgb> colours_seen(const Shape& shape, const Materials& materials, const Bounds& bounds,
                              const BareMesh& simple) {
  const Part part = simple.as_part();
  std::vector<ColourMean> means(simple.triangle_count());
  ColourMean whole;
  for (const glm::dvec3& side : {glm::dvec3(0, 1, 0), {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}) {
    const View view = view_of(bounds, side);
    Rasteriser source(view, materials, BackFaces::drawn);
    Rasteriser stand_in(view, materials, BackFaces::drawn);
    source.draw(shape);
    stand_in.draw(0, part, part.positions, glm::mat4(1));
    for (size_t pixel = 0; pixel < source.nearness().size(); ++pixel) {
      const Fragment* seen = source.at(pixel);
      if (seen == nullptr) continue;
      const glm::vec3 colour = materials.colour_at(*shape[seen->item].part, seen->first, seen->weights());
      whole.add(colour);
      if (const Fragment* covering = stand_in.at(pixel)) means[covering->first / 3].add(colour);
    }
  }
  std::vector<Rgb> colours;
  colours.reserve(means.size());
  for (const ColourMean& mean : means) colours.push_back((mean.total > 0 ? mean : whole).rgb());
  return colours;
}

}  // namespace

Rgb rgb_of(const std::array<double, 4>& colour) {
  ColourMean alone;
  alone.add(srgb_of({colour[0], colour[1], colour[2]}) * 255.0F);
  return alone.rgb();
}

BareMesh simple_collision(const Shape& shape, const Materials& materials) {
  const auto is_solid = [&](const PlacedPart& placed) {
    const SurfaceMaterial& surface = materials.surface_of(*placed.part);
    // With no map to cut it, what is see-through is glass.
    return surface.cutoff == 0 || surface.image < 0;
  };
  const bool has_solid = std::any_of(shape.begin(), shape.end(), is_solid);
  BareMesh mesh;
  for (const PlacedPart& placed : shape) {
    if (is_solid(placed) || !has_solid) add_placed(placed, mesh);
  }
  const double size_m = longest_side_m(bounds_of(shape));
  const double most =
      std::clamp(collision_triangles_a_metre * size_m, fewest_collision_triangles, most_collision_triangles);
  return simplified(mesh, std::max(collision_error_m, collision_error_share * size_m), static_cast<size_t>(most));
}

FarMesh far_prop(const Shape& shape, const Materials& materials) {
  BareMesh mesh;
  for (const PlacedPart& placed : shape) add_placed(placed, mesh);
  const Bounds bounds = bounds_of(shape);
  const double size_m = longest_side_m(bounds);
  if (!(size_m > 0)) return {};
  const double most = std::clamp(far_triangles_a_metre * size_m, fewest_far_triangles, most_far_triangles);
  const double error_m = std::min(far_error_share * size_m, largest_far_error_m);
  FarMesh far{lowest_first(simplified(mesh, error_m, static_cast<size_t>(most))), {}, size_m};
  far.plan_m2 = area_covered_m2(shape, materials, bounds);
  widen_to_cover(far.plan_m2, bounds, far.shape);
  far.colours = colours_seen(shape, materials, bounds, far.shape);
  return far;
}

FarMesh far_structure(const RoadMesh& mesh, Vec3 pivot, const ColourOf& colour_of) {
  constexpr double error_m = 0.3;
  const Names unseen{"marking", "kerb", "rail", "sleeper", "lining", "portal_ground"};
  FarMesh far;
  Box plan;
  for (const auto& [material, corners] : mesh) {
    if (contains(unseen, material)) continue;
    BareMesh whole{{}, every_vertex(corners.size())};
    for (const RoadVertex& corner : corners) {
      const glm::vec3 at(corner.at.x - pivot.x, corner.at.z - pivot.z, corner.at.y - pivot.y);
      whole.positions.insert(whole.positions.end(), {at.x, at.y, at.z});
      plan.add(corner.at.xy());
    }
    const BareMesh simple = simplified(whole, error_m, whole.triangle_count());
    far.shape.add(simple.positions, simple.indices);
    far.colours.resize(far.shape.triangle_count(), colour_of(material));
  }
  far.size_m = plan.empty() ? 0 : distance(plan.low, plan.high);
  return far;
}

}  // namespace bakewell
