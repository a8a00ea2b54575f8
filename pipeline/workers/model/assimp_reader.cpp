#include "workers/model/assimp_reader.h"

#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>
#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <map>

#include <assimp/commonMetaData.h>
#include <cmath>
#include "core/encoding.h"
#include "core/groups.h"
#include "formats/collada_text.h"
#include "formats/lights_and_cameras.h"
#include "formats/obj_smoothing.h"
#include "formats/obj_text.h"
#include "geometry/meshes/authored.h"
#include "geometry/meshes/nodes.h"
#include "workers/model/assimp_materials.h"

namespace bakewell {
namespace {

class RecordedFiles : public Assimp::IOSystem {
 public:
  RecordedFiles(SideFiles& files, std::string model_path) : files_(files), model_path_(std::move(model_path)) {}

  bool Exists(const char* path) const override { return content(path).has_value(); }
  char getOsSeparator() const override { return '/'; }
  void Close(Assimp::IOStream* stream) override { delete stream; }
  Assimp::IOStream* Open(const char* path, const char* /*mode*/) override {
    const auto& bytes = content(path);
    return bytes ? new Assimp::MemoryIOStream(reinterpret_cast<const uint8_t*>(bytes->data()), bytes->size()) : nullptr;
  }

  std::string_view model_bytes() const { return content(model_path_).value(); }
  /// The texts of an OBJ file's MTL files.
  const Names& libraries() const { return libraries_; }

 private:
  const std::optional<std::string>& content(const std::string& path) const {
    const auto [entry, is_new] = contents_.try_emplace(path);
    std::optional<std::string>& bytes = entry->second;
    if (is_new) bytes = files_.read(path);
    if (!is_new || !bytes || extension_of(model_path_) != ".obj") return bytes;
    // Assimp reads OBJ as bytes, so it sees nothing in UTF-16.
    bytes = to_utf8(*bytes);
    const bool is_library = normal_path(path) != model_path_;
    bytes = is_library ? mtl_names_only(libraries_.emplace_back(*bytes)) : with_smoothing_as_normals(std::move(*bytes));
    return bytes;
  }

  SideFiles& files_;
  std::string model_path_;
  mutable Names libraries_;
  mutable std::map<std::string, std::optional<std::string>> contents_;
};

Matrix matrix_of(const aiMatrix4x4& source) {
  Matrix matrix{};
  for (unsigned i = 0; i < 16; ++i) matrix[i] = source[i % 4][i / 4];
  return matrix;
}

/// With `base`, the offsets from it.
Floats vectors_of(const aiVector3D* vectors, unsigned count, const aiVector3D* base = nullptr) {
  Floats values;
  if (vectors != nullptr) values.reserve(size_t{3} * count);
  for (unsigned i = 0; vectors != nullptr && i < count; ++i) {
    const aiVector3D vector = base != nullptr ? vectors[i] - base[i] : vectors[i];
    values.insert(values.end(), {vector.x, vector.y, vector.z});
  }
  return values;
}

/// They may have gaps, as 3ds Max numbers its first set 1.
std::vector<int> uv_channels_of(const aiMesh& mesh) {
  std::vector<int> channels;
  for (int channel = 0; channel < AI_MAX_NUMBER_OF_TEXTURECOORDS; ++channel) {
    if (mesh.HasTextureCoords(channel)) channels.push_back(channel);
  }
  return channels;
}

class SceneReader {
 public:
  explicit SceneReader(const aiScene& scene) : scene_(scene) {}

  /// `libraries` are the texts of an OBJ file's MTL files, which say more than Assimp does.
  Model read(const Names& libraries) {
    read_notes();
    read_materials(libraries);
    read_node(*scene_.mRootNode, -1);
    for (const auto& [node, source] : sources_) {
      const int skin = count_of(model_.skins);
      for (unsigned i = 0; i < source->mNumMeshes; ++i)
        read_mesh(*scene_.mMeshes[source->mMeshes[i]], node, skin, mesh_number(*source));
    }
    for (unsigned i = 0; i < scene_.mNumLights; ++i) read_light(*scene_.mLights[i]);
    for (unsigned i = 0; i < scene_.mNumCameras; ++i) read_camera(*scene_.mCameras[i]);
    for (unsigned i = 0; i < scene_.mNumAnimations; ++i) read_animation(*scene_.mAnimations[i]);
    return std::move(model_);
  }

 private:
  void read_notes() {
    aiString copyright;
    if (scene_.mMetaData != nullptr && scene_.mMetaData->Get(AI_METADATA_SOURCE_COPYRIGHT, copyright))
      model_.notes.copyright = text_of(copyright);
  }

  void read_materials(const Names& libraries) {
    std::map<std::string, ClassicMaterial> described;
    for (const std::string& text : libraries) described.merge(read_mtl(text, model_));
    for (unsigned i = 0; i < scene_.mNumMaterials; ++i) {
      ClassicMaterial material = read_assimp_material(scene_, *scene_.mMaterials[i], model_);
      for (auto& [slot, map] : material.maps) map.placement.uv_set = place_of_uv_set(i, map.placement.uv_set);
      add_classic_material(model_, described.contains(material.name) ? described.at(material.name) : material);
    }
  }

  /// Among those of the first mesh that wears the material. It is the first set if that mesh has none such.
  int place_of_uv_set(unsigned material, int channel) const {
    for (unsigned i = 0; i < scene_.mNumMeshes; ++i) {
      if (scene_.mMeshes[i]->mMaterialIndex != material) continue;
      const std::vector<int> channels = uv_channels_of(*scene_.mMeshes[i]);
      const auto found = std::find(channels.begin(), channels.end(), channel);
      return found == channels.end() ? 0 : static_cast<int>(found - channels.begin());
    }
    return 0;
  }

  /// Nodes with the same list of Assimp's meshes are instances.
  int mesh_number(const aiNode& source) {
    const auto [entry, is_new] =
        meshes_.try_emplace({source.mMeshes, source.mMeshes + source.mNumMeshes}, count_of(model_.meshes));
    if (is_new) model_.meshes.emplace_back();
    return entry->second;
  }

  /// Null if there is none of that name.
  ModelNode* node_named(const aiString& name) {
    const auto found = by_name_.find(name.C_Str());
    return found == by_name_.end() ? nullptr : &model_.nodes[found->second];
  }

  void read_light(const aiLight& source) {
    static const std::map<aiLightSourceType, Light::Type> types{{aiLightSource_POINT, Light::Type::point},
                                                                {aiLightSource_DIRECTIONAL, Light::Type::directional},
                                                                {aiLightSource_SPOT, Light::Type::spot}};
    ModelNode* node = node_named(source.mName);
    if (node == nullptr || !types.contains(source.mType))
      return model_.losses.push_back(
          {"ambient and area lights", text_of(source.mName), "Use point, spot and directional lights."});
    const aiColor3D& colour = source.mColorDiffuse;
    // The file gives one angle, which Assimp calls the inner.
    node->light_json = light_json(
        {node->name, types.at(source.mType), {colour.r, colour.g, colour.b}, 1, 0, source.mAngleInnerCone / 2});
  }

  void read_camera(const aiCamera& source) {
    ModelNode* node = node_named(source.mName);
    if (node == nullptr)
      return model_.losses.push_back({"cameras that are on no node", text_of(source.mName), bake_or_remove});
    const double aspect = source.mAspect > 0 ? source.mAspect : 1;
    node->camera_json =
        camera_json({node->name, source.mAspect, 2 * std::atan(std::tan(source.mHorizontalFOV / 2.0) / aspect),
                     source.mOrthographicWidth / aspect, source.mClipPlaneNear, source.mClipPlaneFar});
  }

  void read_node(const aiNode& source, int parent) {
    const int node = add_node(model_, {text_of(source.mName), parent}, to_glm(matrix_of(source.mTransformation)));
    sources_[node] = &source;
    // A bone may share its name with a mesh.
    if (source.mNumMeshes == 0 || !by_name_.contains(source.mName.C_Str())) by_name_[source.mName.C_Str()] = node;
    for (unsigned i = 0; i < source.mNumChildren; ++i) read_node(*source.mChildren[i], node);
  }

  /// The meshes of one node are its materials' shares of one mesh, so they take one skin.
  void read_weights(const aiMesh& mesh, Part& part) {
    model_.skins.resize(static_cast<size_t>(part.skin) + 1);
    Skin& skin = model_.skins[part.skin];
    std::vector<std::vector<std::pair<uint32_t, float>>> by_vertex(mesh.mNumVertices);
    size_t width = 1;
    for (unsigned i = 0; i < mesh.mNumBones; ++i) {
      const aiBone& bone = *mesh.mBones[i];
      if (!by_name_.contains(bone.mName.C_Str()))
        throw FormatError(std::string("it is weighted to a bone that it does not hold, '") + bone.mName.C_Str() + "'");
      const int node = by_name_.at(bone.mName.C_Str());
      const auto joint =
          static_cast<uint32_t>(std::find(skin.joints.begin(), skin.joints.end(), node) - skin.joints.begin());
      if (joint == skin.joints.size()) {
        skin.joints.push_back(node);
        skin.inverse_binds.push_back(matrix_of(bone.mOffsetMatrix));
      }
      for (unsigned k = 0; k < bone.mNumWeights; ++k) {
        if (bone.mWeights[k].mWeight == 0) continue;
        auto& list = by_vertex.at(bone.mWeights[k].mVertexId);
        list.emplace_back(joint, bone.mWeights[k].mWeight);
        width = std::max(width, list.size());
      }
    }
    for (auto& list : by_vertex) {
      list.resize(width);
      for (const auto& [joint, weight] : list) {
        part.joints.push_back(joint);
        part.weights.push_back(weight);
      }
    }
  }

  static void read_tangents(const aiMesh& mesh, Part& part) {
    for (unsigned i = 0; mesh.HasNormals() && mesh.HasTangentsAndBitangents() && i < mesh.mNumVertices; ++i) {
      const aiVector3D& tangent = mesh.mTangents[i];
      const bool is_mirrored = (mesh.mNormals[i] ^ tangent) * mesh.mBitangents[i] < 0;
      part.tangents.insert(part.tangents.end(), {tangent.x, tangent.y, tangent.z, is_mirrored ? -1.0F : 1.0F});
    }
  }

  static void read_colours(const aiMesh& mesh, Part& part) {
    for (unsigned set = 0; set < AI_MAX_NUMBER_OF_COLOR_SETS; ++set) {
      if (!mesh.HasVertexColors(set)) continue;
      const std::string name = "COLOR_" + std::to_string(part.attributes.size() + 1);
      Floats& colours = part.colours.empty() ? part.colours : part.attributes.emplace_back(Attribute{name}).values;
      for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
        for (unsigned k = 0; k < 4; ++k) colours.push_back(mesh.mColors[set][i][k]);
      }
    }
  }

  void read_mesh(const aiMesh& mesh, int node, int skin, int source_mesh) {
    const unsigned count = mesh.mNumVertices;
    Part part{.node = node,
              .material = static_cast<int>(mesh.mMaterialIndex),
              .positions = vectors_of(mesh.mVertices, count),
              .normals = vectors_of(mesh.mNormals, count),
              .mesh = source_mesh};
    for (unsigned i = 0; i < mesh.mNumFaces; ++i) {
      if (mesh.mFaces[i].mNumIndices == 3)
        part.indices.insert(part.indices.end(), mesh.mFaces[i].mIndices, mesh.mFaces[i].mIndices + 3);
    }
    if (part.triangle_count() < mesh.mNumFaces || mesh.mNumFaces == 0)
      model_.nodes[node].losses.push_back(loss_of_lines(model_.nodes[node].name));
    for (const int set : uv_channels_of(mesh)) {
      Floats& uvs = part.uv_sets.emplace_back();
      for (unsigned i = 0; i < count; ++i)
        uvs.insert(uvs.end(), {mesh.mTextureCoords[set][i].x, 1 - mesh.mTextureCoords[set][i].y});
    }
    read_tangents(mesh, part);
    read_colours(mesh, part);
    if (mesh.HasBones()) {
      part.skin = skin;
      read_weights(mesh, part);
    }
    for (unsigned i = 0; i < mesh.mNumAnimMeshes; ++i) {
      const aiAnimMesh& morph = *mesh.mAnimMeshes[i];
      if (morph.mNumVertices != count) throw FormatError("a morph target has other vertices than its mesh");
      part.morphs.push_back({text_of(morph.mName), morph.mWeight, vectors_of(morph.mVertices, count, mesh.mVertices),
                             mesh.HasNormals() ? vectors_of(morph.mNormals, count, mesh.mNormals) : Floats{}});
    }
    model_.parts.push_back(std::move(part));
  }

  void read_animation(const aiAnimation& source) {
    Animation animation{text_of(source.mName)};
    const double ticks_a_second = source.mTicksPerSecond > 0 ? source.mTicksPerSecond : 25;
    for (unsigned i = 0; i < source.mNumChannels; ++i) {
      const aiNodeAnim& keys = *source.mChannels[i];
      const auto node = by_name_.find(keys.mNodeName.C_Str());
      if (node == by_name_.end()) continue;
      if (has_shear(to_glm(matrix_of(sources_.at(node->second)->mTransformation))))
        animation.losses.push_back({"the true motion of sheared nodes", model_.nodes[node->second].name,
                                    "Apply the shear to the mesh before you export."});
      const auto add = [&](Channel::Target target, const auto* first, unsigned count) {
        Channel channel{node->second, target};
        for (const auto* key = first; key != first + count; ++key) {
          channel.times_s.push_back(static_cast<float>(key->mTime / ticks_a_second));
          channel.values.insert(channel.values.end(), {key->mValue.x, key->mValue.y, key->mValue.z});
          if constexpr (requires { key->mValue.w; }) channel.values.push_back(key->mValue.w);
        }
        if (count > 0) animation.channels.push_back(std::move(channel));
      };
      add(Channel::Target::translation, keys.mPositionKeys, keys.mNumPositionKeys);
      add(Channel::Target::rotation, keys.mRotationKeys, keys.mNumRotationKeys);
      add(Channel::Target::scale, keys.mScalingKeys, keys.mNumScalingKeys);
    }
    if (source.mNumMorphMeshChannels + source.mNumMeshChannels > 0)
      animation.losses.push_back(
          {"the animation of morph weights", animation.name, "Export a clip of morphs as glTF or FBX."});
    model_.animations.push_back(std::move(animation));
  }

  const aiScene& scene_;
  Model model_;
  std::map<int, const aiNode*> sources_;
  std::map<std::string, int> by_name_;
  std::map<std::vector<unsigned>, int> meshes_;
};

double triangles_under(const aiScene& scene, const aiNode& node) {
  double triangles = 0;
  for (unsigned i = 0; i < node.mNumMeshes; ++i) triangles += scene.mMeshes[node.mMeshes[i]]->mNumFaces;
  for (unsigned i = 0; i < node.mNumChildren; ++i) triangles += triangles_under(scene, *node.mChildren[i]);
  return triangles;
}

/// Assimp does not say what it passes over, so the file itself is looked through.
void note_what_is_unread(const std::string& path, std::string_view bytes, Model& model) {
  const std::string format = extension_of(path);
  if (format == ".obj") {
    append(model.losses, unread_obj_statements(bytes));
  } else if (format == ".dae") {
    const ColladaLosses losses = unread_collada_elements(to_utf8(bytes));
    append(model.losses, losses.of_file);
    for (Animation& animation : model.animations) append(animation.losses, losses.of_clips);
  } else if (format != ".stl" && format != ".bvh") {
    model.losses.push_back({"whatever the importer of " + format + " files passes over", "",
                            "Export glTF, FBX, OBJ or COLLADA, in which Bakewell can tell what is lost."});
  }
}

/// Assimp makes each group of an OBJ file the next sibling of its object.
void put_groups_in_objects(Names objects, Model& model) {
  sort_unique(objects);
  int object = 0;
  for (int node = 1; node < count_of(model.nodes); ++node) {
    if (std::binary_search(objects.begin(), objects.end(), model.nodes[node].name)) {
      object = node;
    } else {
      model.nodes[node].parent = object;
    }
  }
}

/// OBJ and PLY hold colours as a screen shows them, but from Houdini, which writes what it holds.
bool has_srgb_colours(const aiScene& scene, const std::string& path, std::string_view bytes) {
  if (extension_of(path) != ".obj" && extension_of(path) != ".ply") return is_from_blender(scene);
  return bytes.substr(0, 200).find("Houdini") == std::string_view::npos;
}

Model model_of(const aiScene& scene, const std::string& path, const RecordedFiles& files) {
  Model model = SceneReader(scene).read(files.libraries());
  if (extension_of(path) == ".obj") put_groups_in_objects(obj_object_names(files.model_bytes()), model);
  note_what_is_unread(path, files.model_bytes(), model);
  model.notes.has_srgb_colours = has_srgb_colours(scene, path, files.model_bytes());
  model.notes.unit_scale = std::abs(model.nodes.front().local.scale[0]);
  return model;
}

}  // namespace

Model read_with_assimp(const std::string& path, SideFiles& files) {
  Assimp::Importer importer;
  auto* recorded = new RecordedFiles(files, path);
  importer.SetIOHandler(recorded);
  if (recorded->model_bytes().find("<COLLADA") != std::string::npos || extension_of(path) == ".dae")
    check_collada_size(to_utf8(recorded->model_bytes()));
  importer.SetPropertyBool(AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, false);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
  // No more than this: Assimp's welding, weight limiting and graph optimising each lose something.
  const aiScene* scene = importer.ReadFile(path, aiProcess_Triangulate | aiProcess_GlobalScale);
  if (scene != nullptr && scene->mRootNode != nullptr) {
    check_triangle_limit(triangles_under(*scene, *scene->mRootNode));
    return model_of(*scene, path, *recorded);
  }
  std::string cause(trimmed(importer.GetErrorString()));
  if (cause.ends_with('.')) cause.pop_back();

  throw FormatError(cause);
}

}  // namespace bakewell
