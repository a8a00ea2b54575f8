#include "kinds/mesh/published.h"

#include "formats/glb_images.h"
#include "formats/gltf_materials.h"
#include "formats/gltf_reader.h"
#include "formats/thumbnail_blob.h"
#include "geometry/meshes/node_names.h"
#include "geometry/meshes/transforms.h"
#include "geometry/meshes/vertices.h"
#include "kinds/texture/store.h"

namespace bakewell {
namespace {

Model at_rest(Model source, const std::string& name) {
  const std::vector<glm::dmat4> worlds = world_matrices(source);
  Model still{.nodes = {{name}},
              .materials = std::move(source.materials),
              .textures = std::move(source.textures),
              .images = std::move(source.images),
              .meshes = {{name}}};
  for (Part& part : source.parts) {
    if (part.level == Part::no_level) continue;
    Floats positions = model_positions(part, worlds);
    if (part.skin < 0) transform_part(part, worlds[part.node]);
    Part& kept = still.parts.emplace_back(Part{.material = part.material,
                                               .level = part.level,
                                               .positions = std::move(positions),
                                               .normals = std::move(part.normals),
                                               .tangents = std::move(part.tangents),
                                               .colours = std::move(part.colours),
                                               .uv_sets = std::move(part.uv_sets),
                                               .indices = std::move(part.indices),
                                               .attributes = std::move(part.attributes),
                                               .mesh = 0});
    repair_directions(kept);
  }
  return still;
}

}  // namespace

int level_of_published_node(const std::string& name, int level_total) {
  if (is_never_drawn(name)) return Part::no_level;
  // The nodes of a lone level have no number.
  return level_total == 1 ? 0 : parse_level_name(name).value_or(LevelName{"", Part::no_level}).level;
}

std::vector<Model> published_models(const BlobStore& blobs, const std::vector<OutputFile>& files, int level_total) {
  std::vector<Model> models;
  for (const OutputFile& file : files) {
    if (!file.path.ends_with(".glb")) continue;
    Model& model = models.emplace_back(read_gltf(blobs.get(file.blob), {}));
    for (Part& part : model.parts) part.level = level_of_published_node(model.nodes[part.node].name, level_total);
  }
  return models;
}

std::string unlinked_uri(const Image& image) { return image.path.starts_with('#') ? image.path : uri_of(image.path); }

Thumbnail thumbnail_of(Build& build, const MeshFacts& facts, const Image& image) {
  const auto recipe = facts.recipes_by_uri.find(unlinked_uri(image));
  if (recipe == facts.recipes_by_uri.end()) return {};
  return unpack_thumbnail(build.engine.blobs().get(TextureStore(build).thumbnail(recipe->second)));
}

Model still_model(const BlobStore& blobs, const std::vector<OutputFile>& files, int level_total,
                  const std::string& name) {
  // Where each level has a file, level 0's is the first.
  Model still = still_levels(blobs, {files.at(0)}, level_total, name);
  std::erase_if(still.parts, [](const Part& part) { return part.level != 0; });
  return still;
}

Model still_levels(const BlobStore& blobs, const std::vector<OutputFile>& files, int level_total,
                   const std::string& name) {
  std::vector<Model> sources = published_models(blobs, files, level_total);
  Model still = at_rest(std::move(sources.at(0)), name);
  for (size_t file = 1; file < sources.size(); ++file) {
    Model more = at_rest(std::move(sources[file]), name);
    adopt_materials(still, more);
    append(still.parts, more.parts);
  }
  return still;
}

}  // namespace bakewell
