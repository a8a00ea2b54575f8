#include "formats/fbx/deformers.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include "core/errors.h"
#include "core/geometry.h"
#include "core/groups.h"

namespace bakewell {
namespace {

using VertexWeights = std::vector<std::vector<std::pair<uint32_t, float>>>;

constexpr size_t most_weights_a_vertex = 64;

size_t control_point(double index, size_t count) {
  const int64_t whole = fbx_whole(index);
  if (whole < 0 || static_cast<size_t>(whole) >= count)
    throw FormatError("a skin or a morph moves a vertex that is not there");
  return static_cast<size_t>(whole);
}

/// Empty if they are all 0.
Floats shape_offsets(const FbxRecord& shape, const char* list, size_t point_count, double scale,
                     const std::vector<double>& percents) {
  const std::vector<double>& indices = shape.child("Indexes").array;
  const std::vector<double>& values = shape.child(list).array;
  if (std::all_of(values.begin(), values.end(), [](double value) { return value == 0; })) return {};
  if (values.size() != 3 * indices.size()) throw FormatError("a morph target has other vertices than it lists");
  Floats offsets(3 * point_count);
  for (size_t i = 0; i < values.size(); ++i) {
    const double share = percents.size() == indices.size() ? percents[i / 3] / 100 : 1;
    offsets[3 * control_point(indices[i / 3], point_count) + i % 3] = static_cast<float>(values[i] * scale * share);
  }
  return offsets;
}

FbxMorphChannel morph_channel_of(const FbxScene& scene, const FbxObject& object) {
  FbxMorphChannel channel{&object, object.children_of("Geometry", "Shape"), object.record->child("FullWeights").array};
  std::vector<double>& percents = channel.full_percents;
  if (scene.is_from("blender")) channel.vertex_percents.swap(percents);
  const bool is_usable = percents.size() == channel.shapes.size() && all_finite(percents) && !contains(percents, 0.0);
  if (!is_usable) {
    percents.clear();
    for (int shape = 1; shape <= count_of(channel.shapes); ++shape)
      percents.push_back(100.0 * shape / count_of(channel.shapes));
  }
  object.is_kept = true;
  for (const FbxObject* shape : channel.shapes) shape->is_kept = true;
  return channel;
}

std::optional<glm::dmat4> matrix_in(const FbxRecord& cluster, const char* name, double metres_a_unit) {
  const std::vector<double>& values = cluster.child(name).array;
  Matrix matrix{};
  if (values.size() != matrix.size()) return std::nullopt;
  std::copy(values.begin(), values.end(), matrix.begin());
  for (size_t i = 12; i < 15; ++i) matrix[i] *= metres_a_unit;
  return to_glm(matrix);
}

/// In the file's own axes.
glm::dmat4 file_world_of(const Model& model, int node) {
  glm::dmat4 world(1);
  for (; model.nodes[node].parent >= 0; node = model.nodes[node].parent)
    world = to_glm(model.nodes[node].local) * world;
  return world;
}

bool is_near(const glm::dmat4& a, const glm::dmat4& b) {
  for (int column = 0; column < 4; ++column) {
    if (glm::length(a[column] - b[column]) > 1e-3 * std::max(1.0, glm::length(b[column]))) return false;
  }
  return true;
}

void add_cluster_weights(const FbxRecord& cluster, uint32_t joint, VertexWeights& weights) {
  const std::vector<double>& indices = cluster.child("Indexes").array;
  const std::vector<double>& values = cluster.child("Weights").array;
  if (indices.size() != values.size()) throw FormatError("its skin weights do not match its vertices");
  for (size_t i = 0; i < indices.size(); ++i) {
    if (values[i] != 0)
      weights[control_point(indices[i], weights.size())].emplace_back(joint, static_cast<float>(values[i]));
  }
}

void note_other_blending(const FbxObject& skin, ModelNode& node) {
  const std::string& type = skin.record->text_of("SkinningType");
  if (type.empty() || type == "Linear" || type == "Rigid") return;
  node.losses.push_back(
      {"dual-quaternion skinning, so twisted joints lose volume", node.name,
       "glTF blends bones linearly: weight the mesh for that, or switch dual quaternions on in the engine."});
}

}  // namespace

double FbxMorphChannel::rest_percent() const {
  return object->properties.contains("DeformPercent") ? object->number("DeformPercent", 0)
                                                      : object->record->child("DeformPercent").value().number;
}

std::vector<double> FbxMorphChannel::weights_at(double percent) const {
  // The mesh itself is one more stop, at 0.
  std::vector<std::pair<double, int>> stops{{0, -1}};
  for (int shape = 0; shape < count_of(shapes); ++shape) stops.emplace_back(full_percents[shape], shape);
  std::sort(stops.begin(), stops.end());
  size_t upper = 1;
  while (upper + 1 < stops.size() && stops[upper].first < percent) ++upper;
  const auto [low_percent, low_shape] = stops[upper - 1];
  const auto [high_percent, high_shape] = stops[upper];
  const double share = high_percent > low_percent ? (percent - low_percent) / (high_percent - low_percent) : 1;
  std::vector<double> weights(shapes.size());
  if (low_shape >= 0) weights[low_shape] = 1 - share;
  if (high_shape >= 0) weights[high_shape] = share;
  return weights;
}

std::vector<FbxMorphChannel> read_morph_channels(const FbxScene& scene, const FbxObject& geometry) {
  std::vector<FbxMorphChannel> channels;
  for (const FbxObject* deformer : geometry.children_of("Deformer", "BlendShape")) {
    deformer->is_kept = true;
    for (const FbxObject* object : deformer->children_of("Deformer", "BlendShapeChannel"))
      channels.push_back(morph_channel_of(scene, *object));
  }
  std::erase_if(channels, [](const FbxMorphChannel& channel) { return channel.shapes.empty(); });
  return channels;
}

void add_morphs(const std::vector<FbxMorphChannel>& channels, double metres_a_unit, Part& points) {
  for (const FbxMorphChannel& channel : channels) {
    const std::vector<double> weights = channel.weights_at(channel.rest_percent());
    if (!all_finite(weights)) throw FormatError("a morph's weight is not a number");
    for (size_t shape = 0; shape < weights.size(); ++shape) {
      const FbxObject& source = *channel.shapes[shape];
      const std::string& name = channel.object->name.empty() ? source.name : channel.object->name;
      const bool is_in_between = shape + 1 < weights.size();
      points.morphs.push_back(
          {is_in_between ? name + "_" + std::to_string(std::lround(channel.full_percents[shape])) : name,
           static_cast<float>(weights[shape]),
           shape_offsets(*source.record, "Vertices", points.vertex_count(), metres_a_unit, channel.vertex_percents),
           shape_offsets(*source.record, "Normals", points.vertex_count(), 1, channel.vertex_percents)});
    }
  }
}

void add_skin(const FbxScene& scene, const FbxObject& geometry, const std::map<const FbxObject*, int>& nodes,
              Model& model, Part& points) {
  const std::vector<const FbxObject*> deformers = geometry.children_of("Deformer", "Skin");
  if (deformers.empty()) return;
  deformers.front()->is_kept = true;
  const glm::dmat4 mesh_world = file_world_of(model, points.node);
  bool is_where_it_was_bound = false;
  Skin skin;
  VertexWeights weights(points.vertex_count());
  for (const FbxObject* cluster : deformers.front()->children_of("Deformer", "Cluster")) {
    const std::vector<const FbxObject*> bones = cluster->children_of("Model");
    cluster->is_kept = !cluster->record->has("Indexes");
    if (bones.empty() || !nodes.contains(bones.front())) continue;
    cluster->is_kept = cluster->record->text_of("Mode") != "Additive";
    const int node = nodes.at(bones.front());
    const auto joint =
        static_cast<uint32_t>(std::find(skin.joints.begin(), skin.joints.end(), node) - skin.joints.begin());
    if (joint == skin.joints.size()) {
      skin.joints.push_back(node);
      const glm::dmat4 bone_world =
          matrix_in(*cluster->record, "TransformLink", scene.metres_a_unit()).value_or(file_world_of(model, node));
      // A file's `Transform` goes from the mesh to the bone, though the FBX SDK shows it otherwise.
      const glm::dmat4 inverse_bind = matrix_in(*cluster->record, "Transform", scene.metres_a_unit())
                                          .value_or(glm::inverse(bone_world) * mesh_world);
      skin.inverse_binds.push_back(from_glm(inverse_bind));
      is_where_it_was_bound = is_where_it_was_bound || is_near(bone_world * inverse_bind, mesh_world);
    }
    add_cluster_weights(*cluster->record, joint, weights);
  }
  size_t width = 0;
  for (const auto& list : weights) width = std::max(width, list.size());
  if (width == 0) return;
  if (width > most_weights_a_vertex) throw FormatError("a vertex has more than 64 bone weights");
  ModelNode& holder = model.nodes[points.node];
  note_other_blending(*deformers.front(), holder);
  if (!is_where_it_was_bound && scene.is_from("maya")) {
    holder.losses.push_back({"the move of a skinned mesh after it was bound", holder.name,
                             "Only bones move a skin in a game, so put the mesh back and move its skeleton."});
  }
  for (auto& list : weights) {
    list.resize(width);
    for (const auto& [joint, weight] : list) {
      points.joints.push_back(joint);
      points.weights.push_back(weight);
    }
  }
  points.skin = count_of(model.skins);
  model.skins.push_back(std::move(skin));
}

}  // namespace bakewell
