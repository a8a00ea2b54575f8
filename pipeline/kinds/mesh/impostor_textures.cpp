#include "kinds/mesh/impostor_textures.h"

#include "core/json.h"
#include "formats/gltf_materials.h"
#include "formats/png_writer.h"
#include "geometry/levels/impostor.h"

namespace bakewell {
namespace {

constexpr StepKind impostor_step{"impostor", 1};
constexpr const char* colour_uri = "#impostor-colour";
constexpr const char* normals_uri = "#impostor-normals";
// A thin trunk covers only part of a pixel.
constexpr double impostor_cutoff = 0.35;

}  // namespace

Looks load_looks(const Build& build, const std::vector<SurfaceLook>& surfaces, const std::vector<Hash>& thumbnails) {
  Looks looks{surfaces};
  for (const Hash& blob : thumbnails)
    looks.images.push_back(blob == Hash{} ? Thumbnail{} : from_bytes<Thumbnail>(build.engine.blobs().get(blob)));
  return looks;
}

int add_impostor_material(Model& model, Looks& looks) {
  const auto slot = [&](const char* uri, const char* name) {
    model.textures.push_back({.image = count_of(model.images)});
    model.images.push_back({.path = uri, .name = name});
    return Json{{"index", model.textures.size() - 1}};
  };
  Thumbnail picture = render_impostor(model, looks).colour;
  looks.images.resize(model.images.size());
  looks.surfaces.push_back({.image = count_of(looks.images), .cutoff = impostor_cutoff});
  looks.images.push_back(std::move(picture));
  Json material{{"name", "impostor"}, {"alphaMode", "MASK"}, {"alphaCutoff", impostor_cutoff}};
  material["pbrMetallicRoughness"] = {{"baseColorTexture", slot(colour_uri, "impostor_colour")}, {"metallicFactor", 0}};
  material["normalTexture"] = slot(normals_uri, "impostor_normals");
  model.materials.push_back(material_from_json(material));
  return count_of(model.materials) - 1;
}

void add_impostor_textures(Build& build, const AssetId& mesh, const Hash& model,
                           const std::vector<SurfaceLook>& surfaces, MeshTextures& textures) {
  const std::vector<Hash> thumbnails = textures.colours(surfaces);
  const auto compute = [&](StepContext& step) {
    const ImpostorAtlas atlas =
        render_impostor(from_bytes<Model>(build.engine.blobs().get(model)), load_looks(build, surfaces, thumbnails));
    const auto store = [&](const Thumbnail& picture) {
      return step.store(write_rgba_png(picture.values, picture.width));
    };
    return std::pair(store(atlas.colour), store(atlas.normals));
  };
  const auto [colour, normals] = build.engine.run(mesh, impostor_step, hash_values(model, thumbnails), compute).value;
  textures.add({colour_uri, {.first = {"image", colour}}});
  textures.add({normals_uri, {.first = {"image", normals}, .usage = TextureUsage::normal}});
}

}  // namespace bakewell
