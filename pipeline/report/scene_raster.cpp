#include "report/scene_raster.h"

#include <algorithm>

#include "formats/gltf_materials.h"

namespace bakewell {
namespace {

constexpr float nearest_m = 0.3F;

/// A corner of what is left of a triangle, with the weights of the whole one's corners there.
struct ClippedCorner {
  glm::vec3 seen;
  glm::vec3 weights;
};

class Rasteriser {
 public:
  Rasteriser(const StagedScene& scene, const Camera& camera)
      : scene_(scene),
        camera_(camera),
        pixels_(static_cast<size_t>(camera.width) * static_cast<size_t>(camera.height)) {}

  std::vector<SceneFragment> draw() && {
    for (int item = 0; item < count_of(scene_.items); ++item) {
      const auto& [part, matrix] = scene_.items[item];
      std::vector<glm::vec3> seen(part->vertex_count());
      for (size_t i = 0; i < seen.size(); ++i)
        seen[i] = camera_.seen(matrix * glm::vec4(vector_at(part->positions, i), 1));
      for (uint32_t first = 0; first < part->indices.size(); first += 3)
        clip_and_fill({seen[part->indices[first]], seen[part->indices[first + 1]], seen[part->indices[first + 2]]},
                      {.item = item, .first = first});
    }
    return std::move(pixels_);
  }

 private:
  void clip_and_fill(const Triangle& seen, const SceneFragment& fragment) {
    const glm::mat3 own_weights(1);
    const auto is_ahead = [&](const glm::vec3& point) { return !camera_.has_perspective || point.z >= nearest_m; };
    std::array<ClippedCorner, 4> corners;
    size_t count = 0;
    for (int k = 0; k < 3; ++k) {
      const int next = (k + 1) % 3;
      if (is_ahead(seen[k])) corners[count++] = {seen[k], own_weights[k]};
      if (is_ahead(seen[k]) == is_ahead(seen[next])) continue;
      const float share = (nearest_m - seen[k].z) / (seen[next].z - seen[k].z);
      corners[count++] = {glm::mix(seen[k], seen[next], share), glm::mix(own_weights[k], own_weights[next], share)};
    }
    for (size_t k = 2; k < count; ++k) fill({corners[0], corners[k - 1], corners[k]}, fragment);
  }

  void fill(const std::array<ClippedCorner, 3>& corners, SceneFragment fragment) {
    const Part& part = *scene_.items[fragment.item].part;
    const bool is_cut = scene_.looks.cuts(part);
    const Triangle shown{camera_.project(corners[0].seen), camera_.project(corners[1].seen),
                         camera_.project(corners[2].seen)};
    const auto is_off_side = [&](const glm::vec3& point) { return point.x >= static_cast<float>(camera_.width); };
    if (std::all_of(shown.begin(), shown.end(), is_off_side) || std::max({shown[0].x, shown[1].x, shown[2].x}) < 0)
      return;
    for_each_run(shown, std::max(camera_.width, camera_.height), [&](int y, int first_x, int end_x) {
      for (int x = first_x; x < std::min(end_x, camera_.width) && y < camera_.height; ++x) {
        const std::array<float, 3> flat = weights_at(shown, x, y);
        fragment.nearness = flat[0] * shown[0].z + flat[1] * shown[1].z + flat[2] * shown[2].z;
        SceneFragment& pixel = pixels_[static_cast<size_t>(y) * camera_.width + x];
        if (!(fragment.nearness > pixel.nearness)) continue;
        glm::vec3 weights(0);
        for (size_t k = 0; k < 3; ++k)
          weights +=
              corners[k].weights * (camera_.has_perspective ? flat[k] * shown[k].z / fragment.nearness : flat[k]);
        fragment.weights = {weights.x, weights.y, weights.z};
        if (!is_cut || scene_.looks.shows(part, fragment.first, fragment.weights)) pixel = fragment;
      }
    });
  }

  const StagedScene& scene_;
  const Camera& camera_;
  std::vector<SceneFragment> pixels_;
};

}  // namespace

StagedScene::StagedScene(const Preview& preview) : looks{surfaces_of(preview.scene), preview.images} {
  const Vec2 middle = preview.area.centre();
  const glm::dmat4 to_middle = Pose{{-middle.x, 0, -middle.y}}.matrix();
  const std::vector<glm::dmat4> worlds = world_matrices(preview.scene);
  std::multimap<int, int> copies;
  for (const auto& [node, original] : preview.instances) copies.emplace(original, node);
  for (const Part& part : preview.scene.parts) {
    items.push_back({&part, glm::mat4(to_middle * worlds[part.node])});
    for (auto [copy, end] = copies.equal_range(part.node); copy != end; ++copy)
      items.push_back({&part, glm::mat4(to_middle * worlds[copy->second])});
    for (size_t i = 0; i < part.vertex_count(); ++i) {
      const float y = part.positions[3 * i + 1] + items.back().matrix[3].y;
      lowest_y = std::min(lowest_y, y);
      highest_y = std::max(highest_y, y);
    }
  }
}

Camera::Camera(const glm::vec3& from, const glm::vec3& looking, const glm::vec3& up_hint, float zoom,
               bool with_perspective, int width_pixels, int height_pixels)
    : eye(from), pixels_a_metre(zoom), has_perspective(with_perspective), width(width_pixels), height(height_pixels) {
  axes[2] = glm::normalize(looking);
  axes[0] = glm::normalize(glm::cross(axes[2], up_hint));
  axes[1] = glm::cross(axes[0], axes[2]);
}

glm::vec3 Camera::project(const glm::vec3& point) const {
  const float scale = has_perspective ? pixels_a_metre / point.z : pixels_a_metre;
  return {0.5F * static_cast<float>(width) + point.x * scale, 0.5F * static_cast<float>(height) - point.y * scale,
          has_perspective ? 1 / point.z : -point.z};
}

std::vector<SceneFragment> rasterise(const StagedScene& scene, const Camera& camera) {
  return Rasteriser(scene, camera).draw();
}

}  // namespace bakewell
