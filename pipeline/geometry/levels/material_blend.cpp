#include "geometry/levels/material_blend.h"

#include <algorithm>
#include <cmath>
#include <type_traits>
#include <utility>
#include "core/groups.h"
#include "core/hash.h"
#include "geometry/meshes/vertices.h"

namespace bakewell {
namespace {

/// The same for parts whose vertices can stand in one list.
Hash layout_of(const Part& part) {
  Part vertex = with_vertices(part, {0});
  Part::for_each_stream(vertex, [](auto& stream) { std::fill(stream.begin(), stream.end(), 0); });
  return hash_values(vertex.node, vertex.skin, vertex.mesh, vertex.normals, vertex.tangents, vertex.colours,
                     vertex.uv_sets, vertex.weights, vertex.morphs, vertex.attributes);
}

void append_part(Part& whole, const Part& part) {
  for (const uint32_t index : part.indices)
    whole.indices.push_back(static_cast<uint32_t>(whole.vertex_count()) + index);
  append(whole.joints, part.joints);
  std::vector<const Floats*> streams;
  Part::for_each_stream(part, [&](const auto& stream) {
    if constexpr (std::is_same_v<decltype(stream), const Floats&>) streams.push_back(&stream);
  });
  auto next = streams.begin();
  Part::for_each_stream(whole, [&](auto& stream) {
    if constexpr (std::is_same_v<decltype(stream), Floats&>) append(stream, **next++);
  });
}

}  // namespace

MaterialBlend::MaterialBlend(const Model& model) : simplifier_(joined(model)) {}

// A part's place on its node goes in front of its UVs, so that to the simplifier a material is one more island.
Model MaterialBlend::joined(const Model& model) {
  Model result{.nodes = model.nodes, .skins = model.skins};
  std::map<Hash, size_t> by_layout;
  for (const Part& part : model.parts) {
    if (part.level != 0) continue;
    std::vector<const Part*>& siblings = parts_on_node_[part.node];
    Part marked = part;
    marked.uv_sets.emplace(marked.uv_sets.begin(), 2 * part.vertex_count(), static_cast<float>(siblings.size()));
    siblings.push_back(&part);
    const auto [known, is_new] = by_layout.try_emplace(layout_of(part), result.parts.size());
    has_borders_ = has_borders_ || !is_new;
    if (is_new) {
      result.parts.push_back(std::move(marked));
    } else {
      append_part(result.parts[known->second], marked);
    }
  }
  return result;
}

void MaterialBlend::split(const Part& part, std::vector<Part>& parts) const {
  std::map<long, std::vector<uint32_t>> by_place;
  for (const uint32_t index : part.indices) by_place[std::lround(part.uv_sets[0][2 * index])].push_back(index);
  for (auto& [place, indices] : by_place) {
    const Part& source = *parts_on_node_.at(part.node).at(place);
    Part own = optimised(part, std::move(indices));
    own.uv_sets.erase(own.uv_sets.begin());
    own.material = source.material;
    own.variant_materials = source.variant_materials;
    own.extras_json = source.extras_json;
    weld(own);
    parts.push_back(std::move(own));
  }
}

std::vector<Part> MaterialBlend::reduced(size_t triangles) const {
  Reduction start = simplifier_.whole();
  start.crosses_seams = true;
  std::vector<Part> parts;
  for (const Part& part : simplifier_.parts(simplifier_.reduced(std::move(start), triangles))) split(part, parts);
  return parts;
}

}  // namespace bakewell
