#include "workers/model/assimp_reader.h"

#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>
#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <map>

#include "core/encoding.h"
#include "core/json.h"
#include "formats/gltf_materials.h"
#include "geometry/meshes/authored.h"

namespace bakewell {
namespace {

class RecordedFiles : public Assimp::IOSystem {
 public:
  explicit RecordedFiles(SideFiles& files) : files_(files) {}

  bool Exists(const char* path) const override { return content(path).has_value(); }
  char getOsSeparator() const override { return '/'; }
  void Close(Assimp::IOStream* stream) override { delete stream; }
  Assimp::IOStream* Open(const char* path, const char* /*mode*/) override {
    const auto& bytes = content(path);
    return bytes ? new Assimp::MemoryIOStream(reinterpret_cast<const uint8_t*>(bytes->data()), bytes->size()) : nullptr;
  }

 private:
  const std::optional<std::string>& content(const std::string& path) const {
    if (!contents_.contains(path)) contents_[path] = files_.read(path);
    return contents_[path];
  }

  SideFiles& files_;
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

class SceneReader {
 public:
  explicit SceneReader(const aiScene& scene) : scene_(scene) {}

  Model read() {
    for (unsigned i = 0; i < scene_.mNumMaterials; ++i) read_material(*scene_.mMaterials[i]);
    add_node(*scene_.mRootNode, -1);
    for (int node = 0; node < count_of(sources_); ++node) {
      const int skin = count_of(model_.skins);
      for (unsigned i = 0; i < sources_[node]->mNumMeshes; ++i)
        read_mesh(*scene_.mMeshes[sources_[node]->mMeshes[i]], node, skin);
    }
    for (unsigned i = 0; i < scene_.mNumAnimations; ++i) read_animation(*scene_.mAnimations[i]);
    return std::move(model_);
  }

 private:
  void add_node(const aiNode& source, int parent) {
    const int node = count_of(model_.nodes);
    model_.nodes.push_back({to_utf8(source.mName.C_Str()), parent, matrix_of(source.mTransformation)});
    sources_.push_back(&source);
    // A bone may share its name with a mesh.
    if (source.mNumMeshes == 0 || !by_name_.contains(source.mName.C_Str())) by_name_[source.mName.C_Str()] = node;
    for (unsigned i = 0; i < source.mNumChildren; ++i) add_node(*source.mChildren[i], node);
  }

  Json texture_slot(const aiMaterial& source, std::initializer_list<aiTextureType> types) {
    for (const aiTextureType type : types) {
      aiString path;
      if (source.GetTexture(type, 0, &path) != AI_SUCCESS || path.length == 0) continue;
      const auto [entry, added] = textures_.try_emplace(path.C_Str(), count_of(model_.textures));
      if (added) {
        Image image{to_utf8(path.C_Str())};
        if (const aiTexture* embedded = scene_.GetEmbeddedTexture(path.C_Str());
            embedded != nullptr && embedded->mHeight == 0) {
          image.bytes.assign(reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth);
          if (image.path.starts_with('*')) image.path += std::string(".") + embedded->achFormatHint;
        }
        model_.textures.push_back({count_of(model_.images)});
        model_.images.push_back(std::move(image));
      }
      return {{"index", entry->second}};
    }
    return {};
  }

  void read_material(const aiMaterial& source) {
    aiColor3D colour(1, 1, 1);
    aiColor3D glow(0, 0, 0);
    float opacity = 1;
    int two_sided = 0;
    source.Get(AI_MATKEY_COLOR_DIFFUSE, colour);
    source.Get(AI_MATKEY_COLOR_EMISSIVE, glow);
    source.Get(AI_MATKEY_OPACITY, opacity);
    source.Get(AI_MATKEY_TWOSIDED, two_sided);
    const auto share = [](float value) { return value > 0 ? std::min(value, 1.0F) : 0.0F; };
    // Many exporters write an opacity of 0 for a solid material.
    if (!(opacity > 0)) opacity = 1;
    aiString name;
    source.Get(AI_MATKEY_NAME, name);
    Json material{{"name", to_utf8(name.C_Str())}};
    Json surface{{"metallicFactor", 0},
                 {"baseColorFactor", {share(colour.r), share(colour.g), share(colour.b), share(opacity)}}};
    // In these formats a colour map replaces the colour, where in glTF it multiplies it.
    if (const Json slot = texture_slot(source, {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE}); !slot.is_null()) {
      surface["baseColorFactor"] = {1, 1, 1, share(opacity)};
      surface["baseColorTexture"] = slot;
    }
    material["pbrMetallicRoughness"] = surface;
    if (const Json slot = texture_slot(source, {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA}); !slot.is_null())
      material["normalTexture"] = slot;
    if (const Json slot = texture_slot(source, {aiTextureType_AMBIENT_OCCLUSION, aiTextureType_LIGHTMAP});
        !slot.is_null())
      material["occlusionTexture"] = slot;
    if (const Json slot = texture_slot(source, {aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR});
        !slot.is_null()) {
      material["emissiveTexture"] = slot;
      glow = {1, 1, 1};
    }
    if (!glow.IsBlack()) material["emissiveFactor"] = {share(glow.r), share(glow.g), share(glow.b)};
    if (opacity < 1 || source.GetTextureCount(aiTextureType_OPACITY) > 0)
      material["alphaMode"] = opacity < 1 ? "BLEND" : "MASK";
    if (two_sided != 0) material["doubleSided"] = true;
    model_.materials.push_back(material_from_json(material));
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

  void read_mesh(const aiMesh& mesh, int node, int skin) {
    const unsigned count = mesh.mNumVertices;
    Part part{.node = node,
              .material = static_cast<int>(mesh.mMaterialIndex),
              .positions = vectors_of(mesh.mVertices, count),
              .normals = vectors_of(mesh.mNormals, count)};
    for (unsigned i = 0; i < mesh.mNumFaces; ++i) {
      if (mesh.mFaces[i].mNumIndices == 3)
        part.indices.insert(part.indices.end(), mesh.mFaces[i].mIndices, mesh.mFaces[i].mIndices + 3);
    }
    for (unsigned set = 0; mesh.HasTextureCoords(set); ++set) {
      Floats& uvs = part.uv_sets.emplace_back();
      for (unsigned i = 0; i < count; ++i)
        uvs.insert(uvs.end(), {mesh.mTextureCoords[set][i].x, 1 - mesh.mTextureCoords[set][i].y});
    }
    for (unsigned i = 0; mesh.HasVertexColors(0) && i < count; ++i) {
      for (unsigned k = 0; k < 4; ++k) part.colours.push_back(mesh.mColors[0][i][k]);
    }
    if (mesh.HasBones()) {
      part.skin = skin;
      read_weights(mesh, part);
    }
    for (unsigned i = 0; i < mesh.mNumAnimMeshes; ++i) {
      const aiAnimMesh& morph = *mesh.mAnimMeshes[i];
      if (morph.mNumVertices != count) throw FormatError("a morph target has other vertices than its mesh");
      part.morphs.push_back({to_utf8(morph.mName.C_Str()), 0, vectors_of(morph.mVertices, count, mesh.mVertices),
                             mesh.HasNormals() ? vectors_of(morph.mNormals, count, mesh.mNormals) : Floats{}});
    }
    model_.parts.push_back(std::move(part));
  }

  void read_animation(const aiAnimation& source) {
    Animation animation{to_utf8(source.mName.C_Str())};
    const double ticks_a_second = source.mTicksPerSecond > 0 ? source.mTicksPerSecond : 25;
    for (unsigned i = 0; i < source.mNumChannels; ++i) {
      const aiNodeAnim& keys = *source.mChannels[i];
      const auto node = by_name_.find(keys.mNodeName.C_Str());
      if (node == by_name_.end()) continue;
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
    model_.animations.push_back(std::move(animation));
  }

  const aiScene& scene_;
  Model model_;
  std::vector<const aiNode*> sources_;
  std::map<std::string, int> by_name_;
  std::map<std::string, int> textures_;
};

double triangles_under(const aiScene& scene, const aiNode& node) {
  double triangles = 0;
  for (unsigned i = 0; i < node.mNumMeshes; ++i) triangles += scene.mMeshes[node.mMeshes[i]]->mNumFaces;
  for (unsigned i = 0; i < node.mNumChildren; ++i) triangles += triangles_under(scene, *node.mChildren[i]);
  return triangles;
}

}  // namespace

Model read_with_assimp(const std::string& path, SideFiles& files) {
  Assimp::Importer importer;
  importer.SetIOHandler(new RecordedFiles(files));
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, false);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
  // No more than this: Assimp's welding, weight limiting and graph optimising each lose something.
  const aiScene* scene = importer.ReadFile(path, aiProcess_Triangulate | aiProcess_GlobalScale);
  if (scene != nullptr && scene->mRootNode != nullptr) {
    check_triangle_limit(triangles_under(*scene, *scene->mRootNode));
    return SceneReader(*scene).read();
  }
  std::string cause(trimmed(importer.GetErrorString()));
  if (cause.ends_with('.')) cause.pop_back();
  if (cause.find("old format version") != std::string::npos)
    cause = "it is FBX 6100 or older; export it as FBX 2011 or later";
  throw FormatError(to_utf8(cause));
}

}  // namespace bakewell
