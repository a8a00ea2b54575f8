#include "kinds/mesh/impostor_material.h"

#include "core/json.h"
#include "formats/gltf_materials.h"
#include "formats/png_writer.h"
#include "geometry/lods/impostor.h"

namespace bakewell {
namespace {

constexpr const char* colour_uri = "#impostor-colour";
constexpr const char* normals_uri = "#impostor-normals";
// A thin trunk covers only part of a pixel.
constexpr double impostor_cutoff = 0.35;

}  // namespace

ImpostorMaps add_impostor_material(Model& model, Materials& materials, StepContext& step) {
  const auto slot = [&](const char* uri, const char* name) {
    model.textures.push_back({.image = count_of(model.images)});
    model.images.push_back({.path = uri, .name = name});
    return Json{{"index", model.textures.size() - 1}};
  };
  ImpostorAtlas atlas = render_impostor(model, materials);
  const auto store = [&](const Thumbnail& map) { return step.store(write_rgba_png(map.values, map.width)); };
  const ImpostorMaps maps{store(atlas.colour), store(atlas.normals)};
  materials.images.resize(model.images.size());
  materials.surfaces.push_back({.image = count_of(materials.images), .cutoff = impostor_cutoff});
  materials.images.push_back(std::move(atlas.colour));
  Json material{{"name", "impostor"}, {"alphaMode", "MASK"}, {"alphaCutoff", impostor_cutoff}};
  material["pbrMetallicRoughness"] = {{"baseColorTexture", slot(colour_uri, "impostor_colour")}, {"metallicFactor", 0}};
  material["normalTexture"] = slot(normals_uri, "impostor_normals");
  model.materials.push_back(material_from_json(material));
  return maps;
}

void add_impostor_textures(const ImpostorMaps& maps, MeshTextures& textures) {
  textures.add({.uri = colour_uri, .recipe = {.first = {"image", maps.colour}}, .may_read_alpha = true});
  textures.add({normals_uri, {.first = {"image", maps.normals}, .usage = TextureUsage::normal}});
}

}  // namespace bakewell
