#include "geometry/meshes/nodes.h"

#include <Eigen/SVD>
#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <numeric>
#include "core/geometry.h"
#include "core/groups.h"

namespace bakewell {
namespace {

// The cosine between two axes that rounding to floats can leave.
constexpr double most_skew = 1e-5;

void renumber_nodes(Model& model, const std::vector<int>& numbers) {
  for (ModelNode& node : model.nodes) node.parent = node.parent < 0 ? -1 : numbers[node.parent];
  for (Part& part : model.parts) part.node = numbers[part.node];
  for (Skin& skin : model.skins) {
    for (int& joint : skin.joints) joint = numbers[joint];
  }
  for (Animation& animation : model.animations) {
    for (Channel& channel : animation.channels) channel.node = numbers[channel.node];
    std::erase_if(animation.channels, [](const Channel& channel) { return channel.node < 0; });
  }
}

/// As two poses, of which the first is applied last.
std::pair<Pose, Pose> split_matrix(const glm::dmat4& matrix) {
  const glm::dmat3 linear(matrix);
  const Eigen::Matrix3d numbers = Eigen::Map<const Eigen::Matrix3d>(glm::value_ptr(linear));
  const Eigen::JacobiSVD<Eigen::Matrix3d, Eigen::NoQRPreconditioner> parts(numbers,
                                                                           Eigen::ComputeFullU | Eigen::ComputeFullV);
  Pose outer{.translation = glm::dvec3(matrix[3])};
  glm::dmat3 outer_turn;
  glm::dmat3 inner_turn;
  for (int column = 0; column < 3; ++column) {
    outer.scale[column] = parts.singularValues()[column];
    for (int row = 0; row < 3; ++row) {
      outer_turn[column][row] = parts.matrixU()(row, column);
      inner_turn[column][row] = parts.matrixV()(row, column);
    }
  }
  for (glm::dmat3* turn : {&outer_turn, &inner_turn}) {
    if (glm::determinant(*turn) > 0) continue;
    (*turn)[0] *= -1;
    outer.scale.x *= -1;
  }
  outer.rotation = glm::quat_cast(outer_turn);
  return {outer, {.rotation = glm::quat_cast(glm::transpose(inner_turn))}};
}

}  // namespace

bool has_shear(const glm::dmat4& matrix) {
  const glm::dmat3 axes(matrix);
  for (int axis = 0; axis < 3; ++axis) {
    const glm::dvec3& next = axes[(axis + 1) % 3];
    if (std::abs(glm::dot(axes[axis], next)) > most_skew * glm::length(axes[axis]) * glm::length(next)) return true;
  }
  return false;
}

int add_node(Model& model, ModelNode node, const glm::dmat4& matrix) {
  node.local = Pose::of(matrix).transform();
  if (has_shear(matrix)) {
    const auto [outer, inner] = split_matrix(matrix);
    model.nodes.push_back({node.name + "_shear", node.parent, outer.transform()});
    node.parent = count_of(model.nodes) - 1;
    node.local = inner.transform();
  } else if (glm::determinant(glm::dmat3(matrix)) == 0) {
    // A shape that is squashed flat still faces some way, which its columns alone do not give.
    const auto [outer, inner] = split_matrix(matrix);
    Pose pose{outer.translation, outer.rotation * inner.rotation};
    const glm::dmat3 stretch = glm::transpose(glm::mat3_cast(pose.rotation)) * glm::dmat3(matrix);
    pose.scale = {stretch[0][0], stretch[1][1], stretch[2][2]};
    node.local = pose.transform();
  }
  model.nodes.push_back(std::move(node));
  return count_of(model.nodes) - 1;
}

std::vector<int> keep_nodes(Model& model, const std::vector<bool>& keep) {
  std::vector<int> numbers(keep.size(), -1);
  std::vector<ModelNode> kept;
  for (size_t node = 0; node < keep.size(); ++node) {
    if (!keep[node]) continue;
    numbers[node] = count_of(kept);
    kept.push_back(std::move(model.nodes[node]));
  }
  model.nodes = std::move(kept);
  renumber_nodes(model, numbers);
  return numbers;
}

void give_skins_a_root(Model& model) {
  const auto top_of = [&](int node) {
    while (model.nodes[node].parent >= 0) node = model.nodes[node].parent;
    return node;
  };
  std::vector<int> tops;
  for (const Skin& skin : model.skins) {
    const bool scattered = std::any_of(skin.joints.begin(), skin.joints.end(),
                                       [&](int joint) { return top_of(joint) != top_of(skin.joints.front()); });
    if (scattered) std::transform(skin.joints.begin(), skin.joints.end(), std::back_inserter(tops), top_of);
  }
  if (tops.empty()) return;
  std::vector<int> numbers(model.nodes.size());
  std::iota(numbers.begin(), numbers.end(), 1);
  renumber_nodes(model, numbers);
  for (ModelNode& node : model.nodes) {
    for (int& level : node.lower_levels) ++level;
  }
  for (const int top : tops) model.nodes[top].parent = 0;
  model.nodes.insert(model.nodes.begin(), {"Skeleton"});
}

}  // namespace bakewell
