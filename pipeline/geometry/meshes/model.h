#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

// A model in glTF's terms: metres, Y up, right-handed, and texture coordinates from the top left.

namespace bakewell {

/// Column by column.
using Matrix = std::array<double, 16>;
inline constexpr Matrix identity_matrix{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

using Floats = std::vector<float>;

struct ModelNode {
  std::string name;
  int parent = -1;  ///< Always an earlier node.
  Matrix local = identity_matrix;
  std::vector<int> lower_levels;  ///< The nodes that stand in for it at a distance. They are outside the scene.
  std::vector<double> screen_sizes;
};

/// Offsets from the part's own vertices. Either list may be empty.
struct MorphTarget {
  std::string name;
  float weight = 0;
  Floats positions;
  Floats normals;
};

/// Triangles of one material on one node.
struct Part {
  static constexpr int no_level = -1;  ///< Collision shapes and the like, which pass through untouched.

  int node = 0;
  int material = -1;
  int skin = -1;
  int level = 0;
  Floats positions;  ///< In the node's space; if skinned, in the model's, at the bind pose.
  Floats normals;
  Floats tangents;
  Floats colours;  ///< Four for each vertex.
  std::vector<Floats> uv_sets;
  std::vector<uint32_t> joints;  ///< Indices into the skin, as many for each vertex as there are weights.
  Floats weights;
  std::vector<MorphTarget> morphs;
  std::vector<uint32_t> indices;

  size_t vertex_count() const { return positions.size() / 3; }
  size_t triangle_count() const { return indices.size() / 3; }

  /// Visits every list that holds something for each vertex.
  template <class Self, class Visit>
  static void for_each_stream(Self& part, const Visit& visit) {
    const auto each = [&](auto&... streams) { ((streams.empty() ? void() : visit(streams)), ...); };
    each(part.positions, part.normals, part.tangents, part.colours, part.joints, part.weights);
    for (auto& uvs : part.uv_sets) each(uvs);
    for (auto& morph : part.morphs) each(morph.positions, morph.normals);
  }
};

struct Skin {
  std::vector<int> joints;
  std::vector<Matrix> inverse_binds;
};

struct Material {
  std::string json;           ///< A glTF material, whose texture indices are the model's.
  std::vector<int> textures;  ///< Those that it uses.
};

struct Texture {
  int image = 0;
  std::string sampler_json;
};

struct Image {
  std::string path;   ///< As the source names it.
  std::string bytes;  ///< Empty until it is found.
};

struct Channel {
  enum class Target { translation, rotation, scale };
  int node = 0;
  Target target = Target::translation;
  bool steps = false;  ///< Holds each key, rather than blending to the next.
  Floats times_s;
  Floats values;  ///< Rotations are x, y, z, w.
};

struct Animation {
  std::string name;
  std::vector<Channel> channels;
};

struct Model {
  std::vector<ModelNode> nodes;
  std::vector<Part> parts;
  std::vector<Skin> skins;
  std::vector<Material> materials;
  std::vector<Texture> textures;
  std::vector<Image> images;
  std::vector<Animation> animations;
  bool last_levels_persist = false;  ///< A chain that is shorter than the others goes on showing its last level.
};

}  // namespace bakewell
