#include "report/staged_scene.h"

#include <algorithm>

#include "formats/gltf_materials.h"

namespace bakewell {

StagedScene::StagedScene(const Preview& preview) : materials{surfaces_of(preview.scene), preview.images} {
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

Rasteriser StagedScene::drawn_from(const View& view) const {
  Rasteriser rasteriser(view, materials, BackFaces::drawn);
  for (uint32_t item = 0; item < items.size(); ++item)
    rasteriser.draw(item, *items[item].part, items[item].part->positions, items[item].matrix);
  return rasteriser;
}

}  // namespace bakewell
