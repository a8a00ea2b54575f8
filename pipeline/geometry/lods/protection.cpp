#include "geometry/lods/protection.h"

#include <algorithm>
#include "core/groups.h"

namespace bakewell {
namespace {

Protection matches_of(const Model& model, const Names& material_names, const Names& patterns) {
  const auto is_named = [&](const std::string& name) {
    return std::any_of(patterns.begin(), patterns.end(),
                       [&](const std::string& pattern) { return name_matches(pattern, name); });
  };
  Protection protection;
  for (const ModelNode& node : model.nodes)
    protection.nodes.push_back((node.parent >= 0 && protection.nodes[node.parent]) || is_named(node.name));
  for (const std::string& name : material_names) protection.materials.push_back(is_named(name));
  return protection;
}

bool protects_vertex(const Protection& protection, const Model& model, const Part& part, size_t vertex) {
  if (protection.covers(part)) return true;
  const size_t influences = part.skin >= 0 ? part.influence_count() : 0;
  float weight = 0;
  for (size_t i = vertex * influences; i < (vertex + 1) * influences; ++i)
    weight += protection.nodes[model.skins[part.skin].joints[part.joints[i]]] ? part.weights[i] : 0;
  return weight >= 0.5F;
}

bool protects_anything(const Protection& protection, const Model& model) {
  for (const Part& part : model.parts) {
    for (size_t vertex = 0; vertex < part.vertex_count() && part.level == 0; ++vertex) {
      if (protects_vertex(protection, model, part, vertex)) return true;
    }
  }
  return false;
}

}  // namespace

Protection Protection::of(const Model& model, const Names& material_names, const Names& patterns) {
  if (patterns.empty()) return {};
  Protection protection = matches_of(model, material_names, patterns);
  for (const std::string& pattern : patterns) {
    if (!protects_anything(matches_of(model, material_names, {pattern}), model))
      protection.unused_patterns.push_back(pattern);
  }
  return protection;
}

bool Protection::covers(const Part& part) const {
  if (nodes.empty()) return false;
  return nodes[part.node] || (part.material >= 0 && part.material < count_of(materials) && materials[part.material]);
}

std::vector<bool> Protection::of_vertices(const Model& model, const std::vector<Part>& parts) const {
  std::vector<bool> flags;
  for (const Part& part : parts) {
    for (size_t vertex = 0; vertex < part.vertex_count() && !nodes.empty(); ++vertex)
      flags.push_back(protects_vertex(*this, model, part, vertex));
  }
  return flags;
}

}  // namespace bakewell
