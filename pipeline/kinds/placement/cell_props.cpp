#include "kinds/placement/cell_props.h"

#include <fmt/format.h>

#include <map>

#include "core/json.h"
#include "core/paths.h"
#include "formats/gltf_materials.h"
#include "formats/thumbnail_blob.h"
#include "geometry/cells/stand_ins.h"
#include "geometry/meshes/authored.h"
#include "kinds/cell/contents.h"
#include "kinds/mesh/page_files.h"
#include "kinds/mesh/published.h"
#include "kinds/mesh/spec.h"
#include "kinds/road/engine_origin.h"
#include "kinds/texture/store.h"
#include "world/world.h"

namespace bakewell {
namespace {

struct PropRecipe {
  std::string mesh;
  std::vector<OutputFile> files;           ///< As they are published.
  std::vector<OutputFile> unlinked_files;  ///< Whose images have the URIs that `thumbnails` are by.
  std::map<std::string, Hash> thumbnails;
  std::vector<double> distances_m;
  std::map<std::string, int64_t> texture_bytes;
  std::string image_folder;
  std::optional<PageImages> page_images;  ///< A check links no file, so the page has these put in.
};

struct StoredProp {
  Hash form;
  std::vector<OutputFile> images;
};

/// The shapes that its artist has made for collision, if any.
BareMesh authored_collision(const Model& source) {
  const std::vector<glm::dmat4> worlds = world_matrices(source);
  BareMesh collision;
  for (const Part& part : source.parts) {
    if (!asks_for_collision(source.nodes[part.node].name)) continue;
    Part placed = part;
    transform_part(placed, worlds[part.node]);
    collision.add(placed.positions, placed.indices);
  }
  return welded(collision);
}

void add_stand_ins(const BlobStore& blobs, const PropRecipe& recipe, PropForm& form) {
  const int level_total = count_of(recipe.distances_m);
  const Model model = still_model(blobs, recipe.unlinked_files, level_total, recipe.mesh);
  Materials materials{surfaces_of(model)};
  for (const Image& image : model.images) {
    const auto thumbnail = recipe.thumbnails.find(unlinked_uri(image));
    materials.images.push_back(thumbnail == recipe.thumbnails.end() ? Thumbnail{}
                                                                    : unpack_thumbnail(blobs.get(thumbnail->second)));
  }
  const Shape shape = shape_of(model, model.parts, 0);
  if (shape.empty()) return;
  form.far = far_prop(shape, materials);
  form.collision = authored_collision(published_models(blobs, {recipe.unlinked_files.at(0)}, level_total).at(0));
  if (form.collision.indices.empty()) form.collision = simple_collision(shape, materials);
}

std::vector<OutputFile> linked_files(StepContext& step, const PropRecipe& recipe) {
  std::vector<OutputFile> files = recipe.files;
  for (OutputFile& file : files) {
    if (recipe.page_images && file.path.ends_with(".glb"))
      file.blob = step.store(with_page_images(step.blobs().get(file.blob), *recipe.page_images));
  }
  return files;
}

StoredProp store_prop_form(StepContext& step, const PropRecipe& recipe) {
  PropForm form{.distances_m = recipe.distances_m, .texture_bytes = recipe.texture_bytes};
  StoredProp stored;
  if (!recipe.files.empty()) {
    form.levels = still_levels(step.blobs(), linked_files(step, recipe), count_of(recipe.distances_m), recipe.mesh);
    add_stand_ins(step.blobs(), recipe, form);
  }
  // Two meshes may each have a material called Material, which an importer would take for one.
  for (Material& material : form.levels.materials) {
    Json json = parse_json(material.json);
    json["name"] =
        fmt::format("{}.{}.{}", recipe.mesh, &material - form.levels.materials.data(), json.value("name", ""));
    material = material_from_json(json);
  }
  for (Image& image : form.levels.images) {
    if (image.bytes.empty()) {
      image.path = normal_path(join_path(folder_of(recipe.files.front().path), image.path));
      continue;
    }
    const char* ending = image.bytes.starts_with("\xFF\xD8") ? "jpg" : "png";
    // Where each level has a file, each holds the same images.
    const Hash blob = step.store(std::exchange(image.bytes, {}));
    image.path = fmt::format("{}/{}.{}", recipe.image_folder, blob.hex().substr(0, 12), ending);
    if (!contains(stored.images, OutputFile{image.path, blob})) stored.images.push_back({image.path, blob});
  }
  stored.form = step.store(to_bytes(form));
  return stored;
}

constexpr Step prop_step({"prop", 1}, store_prop_form);

PropRecipe recipe_of_prop(Build& build, const std::string& placement, const std::string& mesh, const MeshFacts& facts) {
  PropRecipe recipe{.mesh = mesh,
                    .files = build.find(mesh_id(mesh))->product.value().files,
                    .unlinked_files = facts.unlinked_files,
                    .distances_m = {0},
                    .image_folder = world_folder + ("images/" + placement)};
  if (build.is_for_page) recipe.page_images = page_images(build, facts);
  for (int level = 1; level < facts.chain.own_levels && level < count_of(facts.chain.levels); ++level)
    recipe.distances_m.push_back(distance_at_screen_size_m(facts.chain.size_m, facts.chain.levels[level].screen_size));
  for (const auto& [uri, texture] : facts.recipes_by_uri)
    recipe.thumbnails[uri] = TextureStore(build).thumbnail(texture);
  for (const TextureSize& size : facts.textures) {
    const bool is_file = contains(build.find(mesh_id(mesh))->sources, size.name);
    recipe.texture_bytes[is_file ? size.name : "the images in mesh/" + mesh] += size.memory_bytes();
  }
  return recipe;
}

void exhibit_prop_levels(Build& build, const AssetId& id, const std::string& mesh,
                         const std::vector<double>& distances_m) {
  if (!build.is_for_page) return;
  ExhibitWriter writer(id);
  writer.fields = {{"mesh", mesh}, {"distances", distances_m}};
  std::move(writer).put(build);
}

}  // namespace

std::vector<OutputFile> put_props_in_cells(Build& build, const Declared<PlacementSpec>& placement,
                                           const std::vector<Seat>& seats) {
  const std::string& mesh = placement.spec.mesh;
  const EngineSettings settings = engine_settings(build);
  const auto* facts = mesh.empty() ? nullptr : build.facts_of<MeshFacts>(mesh_id(mesh));
  if (!settings.cells || facts == nullptr || seats.empty()) return {};
  const AssetId& id = placement.subject.asset;
  std::optional<StoredProp> stored;
  // A dry run has not linked them.
  const bool has_files = build.find(mesh_id(mesh))->product.value().files.empty() == facts->unlinked_files.empty();
  if (settings.makes_cells && has_files) {
    const PropRecipe recipe = recipe_of_prop(build, placement.name, mesh, *facts);
    stored = build.engine.run(id, prop_step, recipe).value;
    build.graph.put(prop_meshes_index, "", {id, mesh, recipe.distances_m});
    exhibit_prop_levels(build, id, mesh, recipe.distances_m);
  }
  const PropsInCell none{id, mesh, stored ? std::optional(stored->form) : std::nullopt, placement.spec.collides};
  std::map<AssetId, PropsInCell> by_cell;
  for (const Seat& seat : seats) {
    const CellPlace cell = cell_under(build.world().terrain, *settings.cells, seat.at);
    const Surface& surface = seat.surface.value();
    const bool is_on_terrain = surface.owner.is(tile_id) && folder_of(surface.owner.name()) == cell.landscape;
    by_cell.try_emplace(cell.id(), none)
        .first->second.props.push_back({at_height(seat.at, surface.z), seat.heading_deg.value_or(90), is_on_terrain});
  }
  for (auto& [cell, props] : by_cell)
    build.graph.put(props_in_cells_index, cell.text(), build.engine.values().keep(std::move(props)));
  return stored ? stored->images : std::vector<OutputFile>{};
}

}  // namespace bakewell
