#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>
#include "core/loss.h"

// A model in glTF's terms: metres, Y up, right-handed, and texture coordinates from the top left.
// A field that ends in `_json` holds JSON that is passed on as it is, or nothing.

namespace bakewell {

/// Column by column.
using Matrix = std::array<double, 16>;
inline constexpr Matrix identity_matrix{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

using Floats = std::vector<float>;

/// Not a matrix, as a clip may replace one of the three, and a matrix forgets which axis was mirrored.
struct Transform {
  std::array<double, 3> translation{};
  std::array<double, 4> rotation{0, 0, 0, 1};  ///< x, y, z, w.
  std::array<double, 3> scale{1, 1, 1};

  friend bool operator==(const Transform&, const Transform&) = default;
};

enum class Visibility { shown, hidden_alone, hidden_with_children };

struct ModelNode {
  std::string name;
  int parent = -1;  ///< Always an earlier node.
  Transform local;
  std::vector<int> lower_levels;  ///< The nodes that stand in for it at a distance. They are outside the scene.
  std::vector<double> screen_sizes;
  int group_level = -1;  ///< Its place among the children of an LOD group.
  Visibility visibility = Visibility::shown;
  std::string extras_json;
  std::string camera_json;
  std::string light_json;
  Losses losses;
  int collapsed_triangles = 0;  ///< Those of its source that had two corners in one, and were dropped.
  int zero_normals = 0;         ///< Those of its source that had no length, and were made anew.
  bool is_bone = false;         ///< Its source calls it one, though no skin may list it.
};

/// Numbers for each vertex that Bakewell only carries along, such as COLOR_1 or _WIND.
struct Attribute {
  std::string name;
  Floats values;
};

/// Offsets from the part's own vertices. Any list may be empty.
struct MorphTarget {
  std::string name;
  float weight = 0;
  Floats positions;
  Floats normals;
  Floats tangents;  ///< Three for each vertex.
  std::vector<Attribute> attributes;
};

/// The material that a part wears in some of its model's variants.
struct VariantMaterial {
  int material = 0;
  std::vector<int> variants;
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
  std::vector<Attribute> attributes;
  int mesh = -1;  ///< Among its source's meshes. Each instance of a mesh has parts of its own.
  std::vector<VariantMaterial> variant_materials;
  std::string extras_json;

  size_t vertex_count() const { return positions.size() / 3; }
  size_t triangle_count() const { return indices.size() / 3; }
  size_t influence_count() const { return weights.size() / vertex_count(); }

  /// Visits every list that holds something for each vertex.
  template <class Self, class Visit>
  static void for_each_stream(Self& part, const Visit& visit) {
    const auto each = [&](auto&... streams) { ((streams.empty() ? void() : visit(streams)), ...); };
    each(part.positions, part.normals, part.tangents, part.colours, part.joints, part.weights);
    for (auto& uvs : part.uv_sets) each(uvs);
    for (auto& attribute : part.attributes) each(attribute.values);
    for (auto& morph : part.morphs) {
      each(morph.positions, morph.normals, morph.tangents);
      for (auto& attribute : morph.attributes) each(attribute.values);
    }
  }
};

/// What a source says of one mesh, apart from its parts.
struct SourceMesh {
  std::string name;
  std::string extras_json;
};

struct Skin {
  std::vector<int> joints;
  std::vector<Matrix> inverse_binds;
  std::string name;
  std::string extras_json;
};

struct Material {
  std::string json;           ///< A glTF material, whose texture indices are the model's.
  std::vector<int> textures;  ///< Those that it uses.
  Losses losses;
  /// The UV set that its tangents follow, if it shades along them and has no normal map from which an engine would make
  /// them.
  std::optional<int> tangent_uv_set;
};

/// How a texture's channels come from its images. Other formats keep apart what glTF packs together.
enum class Packing {
  whole,                ///< Its one image, as it is.
  bump,                 ///< The same, unless it is grey: it then holds heights, and is no normal map.
  colour_and_opacity,   ///< The second image is the alpha of the first.
  roughness_and_metal,  ///< They become green and blue.
  gloss_and_metal,      ///< The same, with the first inverted.
};

struct Texture {
  int image = 0;  ///< Of two that are packed, either may be -1.
  std::string sampler_json;
  Packing packing = Packing::whole;
  int second_image = -1;
  bool second_is_misplaced = false;  ///< Its tiling or UV set is not the first's, which it must share.
  std::string name;
  std::string extras_json;
};

struct Image {
  std::string path;   ///< As the source names it.
  std::string bytes;  ///< If the source holds them.
  std::string name;
  std::string extras_json;
};

struct Channel {
  enum class Target { translation, rotation, scale, weights };
  enum class Interpolation { linear, step, cubic };

  int node = 0;
  Target target = Target::translation;
  Interpolation interpolation = Interpolation::linear;
  Floats times_s;
  Floats values;  ///< Rotations are x, y, z, w. A cubic key is its slope in, its value and its slope out.

  /// How many numbers make one value.
  size_t width() const { return values.size() / times_s.size() / (interpolation == Interpolation::cubic ? 3 : 1); }
};

struct Animation {
  std::string name;
  std::vector<Channel> channels;
  std::string extras_json;
  Losses losses;
};

/// What a source says of itself as a whole.
struct ModelNotes {
  std::string copyright;
  std::string scene_name;
  std::string extras_json;
  std::string asset_extras_json;
  std::string scene_extras_json;
  std::string variants_json;      ///< The list of KHR_materials_variants.
  double unit_scale = 1;          ///< A scale on its nodes that would only make up for the unit of its file.
  bool has_srgb_colours = false;  ///< Its vertex colours are not linear, as glTF's are.
  std::vector<std::string> required_extensions;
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
  std::vector<SourceMesh> meshes;
  ModelNotes notes;
  /// Those of a node, material or clip are kept with it, so that they go unnamed if the manifest drops it.
  Losses losses;
};

}  // namespace bakewell
