#include "tests/support/figures.h"

#include "geometry/meshes/skeleton.h"
#include "geometry/meshes/vertices.h"
#include "tests/support/models.h"

namespace bakewell {
namespace {

void bind_at_rest(Model& model) {
  const std::vector<glm::dmat4> worlds = world_matrices(model);
  Skin& skin = model.skins[0];
  for (size_t joint = 0; joint < skin.joints.size(); ++joint)
    skin.inverse_binds[joint] = from_glm(glm::inverse(worlds[skin.joints[joint]]));
}

}  // namespace

Model rebound(Model model, const std::string& bone, double angle_deg) {
  model.nodes[node_named(model, bone)].local.rotation = {0, 0, std::sin(radians(angle_deg) / 2),
                                                         std::cos(radians(angle_deg) / 2)};
  model.parts[0].positions = posed_shape(model, 0, world_matrices(model)).front().positions;
  bind_at_rest(model);
  return model;
}

Model enlarged(Model model, double scale) {
  for (ModelNode& node : model.nodes) {
    for (double& metres : node.local.translation) metres *= scale;
  }
  for (float& metres : model.parts[0].positions) metres *= static_cast<float>(scale);
  bind_at_rest(model);
  return model;
}

Model in_centimetres(Model model) {
  for (const int joint : model.skins[0].joints) {
    for (double& length : model.nodes[joint].local.translation) length *= 100;
  }
  for (ModelNode& node : model.nodes) ++node.parent;
  model.nodes.insert(model.nodes.begin(), {.name = "Armature", .local = {.scale = {0.01, 0.01, 0.01}}});
  for (int& joint : model.skins[0].joints) ++joint;
  model.nodes[++model.parts[0].node].parent = -1;
  bind_at_rest(model);
  return model;
}

Model dented(Model model, double distance_m, const std::function<bool(const glm::dvec3&)>& is_inside) {
  Part& part = model.parts[0];
  for (size_t vertex = 0; vertex < part.vertex_count(); ++vertex) {
    if (!is_inside(vector_at(part.positions, vertex))) continue;
    for (size_t i = 3 * vertex; i < 3 * vertex + 3; ++i)
      part.positions[i] += static_cast<float>(distance_m) * part.normals[i];
  }
  return model;
}

Model make_helmet(double radius_m, const std::string& bone) {
  Model model = make_figure(Figure::body);
  const int head = node_named(model, "head");
  model.nodes[head].name = bone;
  model.nodes.back() = {"Helmet", head, {.translation = {0, 0.125, 0}}};
  Part& ball = model.parts[0] = make_boulder(16).parts[0];
  ball.node = count_of(model.nodes) - 1;
  for (size_t vertex = 0; vertex < ball.vertex_count(); ++vertex) {
    const glm::dvec3 out = glm::normalize(vector_at(ball.positions, vertex));
    for (int axis = 0; axis < 3; ++axis) {
      ball.positions[3 * vertex + axis] = static_cast<float>(out[axis] * radius_m);
      ball.normals[3 * vertex + axis] = static_cast<float>(out[axis]);
    }
  }
  return model;
}

void add_piece(Model& model, const Model& other, const std::string& name, int level) {
  Part& part = model.parts.emplace_back(other.parts[0]);
  model.nodes.emplace_back(other.nodes[part.node]).name = name;
  part.node = count_of(model.nodes) - 1;
  part.level = level;
}

Model cut_to(Model model, const std::string& name, const std::function<bool(const glm::dvec3&)>& is_inside) {
  Part& part = model.parts[0];
  std::vector<uint32_t> kept;
  for (size_t first = 0; first < part.indices.size(); first += 3) {
    if (is_inside(vector_at(part.positions, part.indices[first])))
      kept.insert(kept.end(), {part.indices[first], part.indices[first + 1], part.indices[first + 2]});
  }
  part = optimised(part, kept);
  model.nodes[part.node].name = name;
  return model;
}

void bake_translations(const Model& model, Animation& clip) {
  for (const int joint : model.skins[0].joints) {
    const auto& translation = model.nodes[joint].local.translation;
    clip.channels.push_back({joint,
                             Channel::Target::translation,
                             Channel::Interpolation::linear,
                             {0},
                             Floats(translation.begin(), translation.end())});
  }
}

Model clip_file(Model model, const Animation& clip) {
  for (const int joint : model.skins[0].joints) model.nodes[joint].is_bone = true;
  return {.nodes = std::move(model.nodes), .animations = {clip}};
}

}  // namespace bakewell
