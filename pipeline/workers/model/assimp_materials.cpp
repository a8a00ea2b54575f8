#include "workers/model/assimp_materials.h"

#include <assimp/commonMetaData.h>

#include <array>
#include <map>
#include <optional>
#include "core/encoding.h"

namespace bakewell {
namespace {

using Role = ClassicMaterial::Role;

std::optional<Role> role_of(aiTextureType type) {
  static const std::map<aiTextureType, Role> roles{{aiTextureType_BASE_COLOR, Role::colour},
                                                   {aiTextureType_DIFFUSE, Role::colour},
                                                   {aiTextureType_OPACITY, Role::opacity},
                                                   // COLLADA's <bump> arrives as a normal map, and may be either.
                                                   {aiTextureType_NORMALS, Role::bump},
                                                   {aiTextureType_HEIGHT, Role::bump},
                                                   {aiTextureType_NORMAL_CAMERA, Role::normal},
                                                   {aiTextureType_DIFFUSE_ROUGHNESS, Role::roughness},
                                                   {aiTextureType_SHININESS, Role::gloss},
                                                   {aiTextureType_METALNESS, Role::metal},
                                                   {aiTextureType_AMBIENT_OCCLUSION, Role::occlusion},
                                                   {aiTextureType_LIGHTMAP, Role::occlusion},
                                                   {aiTextureType_EMISSIVE, Role::emission},
                                                   {aiTextureType_EMISSION_COLOR, Role::emission}};
  const auto role = roles.find(type);
  return role == roles.end() ? std::nullopt : std::optional(role->second);
}

ClassicMap read_map(const aiScene& scene, const aiMaterial& source, aiTextureType type, unsigned index, Model& model) {
  aiString path;
  unsigned uv_set = 0;
  std::array<aiTextureMapMode, 3> modes{};
  source.GetTexture(type, index, &path, nullptr, &uv_set, nullptr, nullptr, modes.data());
  aiUVTransform transform;
  source.Get(AI_MATKEY_UVTRANSFORM(type, index), transform);
  const aiTexture* embedded = scene.GetEmbeddedTexture(path.C_Str());
  std::string name = text_of(path);
  if (embedded != nullptr && name.starts_with('*')) name += std::string(".") + embedded->achFormatHint;
  const int image = image_number(model, name);
  if (embedded != nullptr && embedded->mHeight == 0)
    model.images[image].bytes.assign(reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth);
  return {image,
          {.uv_set = uv_set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? static_cast<int>(uv_set) : 0,
           .offset = {transform.mTranslation.x, transform.mTranslation.y},
           .scale = {transform.mScaling.x, transform.mScaling.y},
           .rotation_rad = transform.mRotation,
           .clamps = {modes[0] == aiTextureMapMode_Clamp, modes[1] == aiTextureMapMode_Clamp}}};
}

float number_of(const aiMaterial& source, const char* key, unsigned type, unsigned index, float usual) {
  source.Get(key, type, index, usual);
  return usual;
}

}  // namespace

std::string text_of(const aiString& bytes) { return to_utf8(bytes.C_Str()); }

bool is_from_blender(const aiScene& scene) {
  aiString maker;
  return scene.mMetaData != nullptr && scene.mMetaData->Get(AI_METADATA_SOURCE_GENERATOR, maker) &&
         text_of(maker).starts_with("Blender");
}

ClassicMaterial read_assimp_material(const aiScene& scene, const aiMaterial& source, Model& model) {
  aiColor3D colour(1, 1, 1);
  aiColor3D glow(0, 0, 0);
  aiString name;
  int two_sided = 0;
  int shading = 0;
  source.Get(AI_MATKEY_COLOR_DIFFUSE, colour);
  source.Get(AI_MATKEY_COLOR_EMISSIVE, glow);
  source.Get(AI_MATKEY_NAME, name);
  source.Get(AI_MATKEY_TWOSIDED, two_sided);
  source.Get(AI_MATKEY_SHADING_MODEL, shading);
  const float opacity = number_of(source, AI_MATKEY_OPACITY, 1);
  const bool is_in_doubt = opacity <= 0 && !is_from_blender(scene);
  const bool has_highlight = shading == aiShadingMode_Phong || shading == aiShadingMode_Blinn;
  const double roughness = has_highlight ? roughness_of_shininess(number_of(source, AI_MATKEY_SHININESS, 0)) : 1;
  ClassicMaterial material{.name = text_of(name),
                           .colour = {colour.r, colour.g, colour.b},
                           .emission = {glow.r, glow.g, glow.b},
                           .opacity = is_in_doubt ? 1 : opacity,
                           .roughness = number_of(source, AI_MATKEY_ROUGHNESS_FACTOR, static_cast<float>(roughness)),
                           .metal = number_of(source, AI_MATKEY_METALLIC_FACTOR, 0),
                           .is_two_sided = two_sided != 0,
                           .has_doubtful_opacity = is_in_doubt};
  for (unsigned i = 0; i < source.mNumProperties; ++i) {
    const aiMaterialProperty& property = *source.mProperties[i];
    if (std::string_view(property.mKey.C_Str()) != _AI_MATKEY_TEXTURE_BASE) continue;
    const auto type = static_cast<aiTextureType>(property.mSemantic);
    const ClassicMap map = read_map(scene, source, type, property.mIndex, model);
    const auto role = role_of(type);
    if (model.images[map.image].path.empty()) continue;
    role ? material.add_map(*role, map, aiTextureTypeToString(type)) : material.lose_map(aiTextureTypeToString(type));
  }
  return material;
}

}  // namespace bakewell
