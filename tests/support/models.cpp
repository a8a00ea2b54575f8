#include "tests/support/models.h"

#include <algorithm>
#include "core/groups.h"
#include "geometry/meshes/animation.h"
#include "tests/support/testing.h"

namespace bakewell {

int node_named(const Model& model, const std::string& name) {
  const auto found =
      std::find_if(model.nodes.begin(), model.nodes.end(), [&](const ModelNode& node) { return node.name == name; });
  INFO(name);
  REQUIRE(found != model.nodes.end());
  return static_cast<int>(found - model.nodes.begin());
}

Names family_of(const Model& model) {
  Names names;
  for (const ModelNode& node : model.nodes)
    names.push_back((node.parent < 0 ? "" : model.nodes[node.parent].name + ">") + node.name);
  std::sort(names.begin(), names.end());
  return names;
}

Names kinds_of(const Losses& losses) {
  Names kinds;
  for (const Loss& loss : losses) kinds.push_back(loss.what);
  sort_unique(kinds);
  return kinds;
}

Model posed_at(Model model, double time_s) {
  for (const Channel& channel : model.animations.at(0).channels) {
    const std::vector<double> value = value_at(channel, time_s);
    Transform& local = model.nodes[channel.node].local;
    if (channel.target == Channel::Target::translation)
      std::copy(value.begin(), value.end(), local.translation.begin());
    if (channel.target == Channel::Target::rotation) std::copy(value.begin(), value.end(), local.rotation.begin());
    if (channel.target == Channel::Target::scale) std::copy(value.begin(), value.end(), local.scale.begin());
    for (Part& part : model.parts) {
      if (channel.target != Channel::Target::weights || part.node != channel.node) continue;
      for (size_t morph = 0; morph < value.size(); ++morph)
        part.morphs.at(morph).weight = static_cast<float>(value[morph]);
    }
  }
  return model;
}

glm::dvec3 place_of(const Model& model, const std::string& node, const glm::dvec3& point) {
  return world_matrices(model)[node_named(model, node)] * glm::dvec4(point, 1);
}

}  // namespace bakewell
