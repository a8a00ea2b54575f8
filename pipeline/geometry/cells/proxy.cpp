#include "geometry/cells/proxy.h"

#include <algorithm>
#include <bit>
#include <map>

#include "geometry/cells/clumps.h"

namespace bakewell {
namespace {

constexpr double pixels_a_texel = 2.5;
constexpr unsigned smallest_texture = 64;
constexpr unsigned largest_texture = 1024;
// Beyond the picture, to the east and south. They repeat its edge, but for the swatches in the last rows.
constexpr int spare_texels = 8;
constexpr int swatch_rows = 2;

constexpr size_t most_prop_triangles_of_group = 12'000;

/// The colours of the triangles that stand on the ground, with as many low bits dropped as makes them fit.
class Swatches {
 public:
  Swatches(const std::vector<const FarMesh*>& meshes, size_t room) {
    for (;; ++dropped_bits_) {
      numbers_.clear();
      for (const FarMesh* mesh : meshes) {
        for (const Rgb& colour : mesh->colours) numbers_.try_emplace(rounded(colour), count_of(numbers_));
      }
      if (numbers_.size() <= room) return;
    }
  }

  int number_of(const Rgb& colour) const { return numbers_.at(rounded(colour)); }
  const std::map<Rgb, int>& numbers() const { return numbers_; }

 private:
  Rgb rounded(Rgb colour) const {
    const unsigned step = 1U << dropped_bits_;
    for (uint8_t& value : colour) value = static_cast<uint8_t>(value / step * step + step / 2);
    return colour;
  }

  unsigned dropped_bits_ = 0;
  std::map<Rgb, int> numbers_;
};

Cell swatch_place(int number, int side) { return {number % side, side - 1 - number / side}; }

Thumbnail texture_of(const GroundPicture& picture, const Swatches& swatches) {
  constexpr uint8_t opaque = 255;
  const int side = picture.size.x + spare_texels;
  Thumbnail texture{side, std::vector<uint8_t>(4 * static_cast<size_t>(side * side), opaque)};
  const auto set = [&](Cell at, const Rgb& colour) {
    std::copy(colour.begin(), colour.end(), &texture.values[4 * static_cast<size_t>(at.y * side + at.x)]);
  };
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x)
      set({x, y}, picture.at(std::min(x, picture.size.x - 1), std::min(y, picture.size.x - 1)));
  }
  for (const auto& [colour, number] : swatches.numbers()) set(swatch_place(number, side), colour);
  return texture;
}

void map_to_picture(const GroundPicture& picture, Vec3 pivot, Part& ground) {
  const Vec2 size_m = picture.bounds.high - picture.bounds.low;
  const double share = 1.0 * picture.size.x / (picture.size.x + spare_texels);
  for (size_t vertex = 0; vertex < ground.vertex_count(); ++vertex) {
    const glm::vec3 at = point_at(ground.positions, vertex);
    const Vec2 offset_m = pivot.xy() + Vec2{at.x, at.z} - picture.bounds.low;
    ground.uv_sets[0][2 * vertex] = static_cast<float>(offset_m.x / size_m.x * share);
    ground.uv_sets[0][2 * vertex + 1] = static_cast<float>(offset_m.y / size_m.y * share);
  }
}

void add_flat_faces(const FarMesh& mesh, const Swatches& swatches, int side, Part& part) {
  constexpr float least_doubled_area_m2 = 1e-4F;
  for (size_t triangle = 0; triangle < mesh.colours.size(); ++triangle) {
    const Triangle corners = mesh.shape.triangle(triangle);
    if (glm::length(normal_of(corners)) < least_doubled_area_m2) continue;
    const glm::vec3 normal = glm::normalize(normal_of(corners));
    const Cell swatch = swatch_place(swatches.number_of(mesh.colours[triangle]), side);
    const glm::vec2 uv = (glm::vec2(swatch.x, swatch.y) + 0.5F) / static_cast<float>(side);
    for (const glm::vec3& at : corners) {
      part.indices.push_back(static_cast<uint32_t>(part.vertex_count()));
      part.positions.insert(part.positions.end(), {at.x, at.y, at.z});
      part.normals.insert(part.normals.end(), {normal.x, normal.y, normal.z});
      part.uv_sets[0].insert(part.uv_sets[0].end(), {uv.x, uv.y});
    }
  }
}

}  // namespace

int picture_side_for(const Box& bounds, const Detail& detail) {
  const double size_m = std::max(bounds.high.x - bounds.low.x, bounds.high.y - bounds.low.y);
  const double texel_m = pixels_a_texel * detail.from_m / pixel_distance_m;
  const double texels = std::clamp<double>(size_m / texel_m, smallest_texture, largest_texture);
  return static_cast<int>(std::bit_ceil(static_cast<unsigned>(texels))) - spare_texels;
}

FarMesh moved(FarMesh mesh, const glm::vec3& offset, const glm::quat& turn) {
  Floats& positions = mesh.shape.positions;
  for (size_t vertex = 0; vertex < positions.size() / 3; ++vertex) {
    const glm::vec3 at = turn * point_at(positions, vertex) + offset;
    for (int axis = 0; axis < 3; ++axis) positions[3 * vertex + axis] = at[axis];
  }
  return mesh;
}

Proxy merge_proxies(const std::vector<Proxy>& parts, const Layout& terrain, const Box& bounds, Vec3 pivot,
                    const Detail& detail, const Rgb& ground) {
  // A bridge that is shorter shows no more than its paint does.
  constexpr double least_structure_pixels = 8;
  Proxy merged{pivot, {}, plain_picture(bounds, picture_side_for(bounds, detail), ground)};
  std::vector<const GroundMesh*> grounds;
  for (const Proxy& part : parts) {
    const glm::vec3 offset(part.pivot.x - pivot.x, part.pivot.z - pivot.z, part.pivot.y - pivot.y);
    grounds.push_back(&part.ground);
    merged.picture.paste(part.picture);
    for (const FarMesh& structure : part.structures) {
      if (distance_hiding_m(structure.size_m / least_structure_pixels) >= detail.from_m)
        merged.structures.push_back(moved(structure, offset));
    }
    for (const FarMesh& prop : part.props) merged.props.push_back(moved(prop, offset));
  }
  merged.ground = merge_ground(grounds, terrain, detail.error_m / 2);
  merged.props = fit_props(std::move(merged.props), detail, most_prop_triangles_of_group);
  return merged;
}

BakedProxy bake_proxy(const Proxy& proxy, const Layout& terrain) {
  const int side = proxy.picture.size.x + spare_texels;
  std::vector<const FarMesh*> standing;
  for (const FarMesh& mesh : proxy.structures) standing.push_back(&mesh);
  for (const FarMesh& mesh : proxy.props) standing.push_back(&mesh);
  const Swatches swatches(standing, static_cast<size_t>(swatch_rows * side));
  BakedProxy baked{ground_part(proxy.ground, terrain, proxy.pivot), texture_of(proxy.picture, swatches)};
  map_to_picture(proxy.picture, proxy.pivot, baked.part);
  for (const FarMesh* mesh : standing) add_flat_faces(*mesh, swatches, side, baked.part);
  return baked;
}

}  // namespace bakewell
