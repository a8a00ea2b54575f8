#include "kinds/placement/instances.h"

#include <fmt/format.h>

#include <map>
#include <utility>

#include "core/json.h"
#include "core/paths.h"
#include "formats/cell_model.h"
#include "formats/glb_images.h"
#include "formats/glb_writer.h"
#include "formats/gltf_materials.h"
#include "formats/png_writer.h"
#include "geometry/meshes/node_names.h"
#include "kinds/mesh/facts.h"
#include "kinds/mesh/published.h"
#include "kinds/mesh/spec.h"
#include "kinds/placement/facts.h"
#include "kinds/road/engine_form.h"
#include "kinds/road/engine_origin.h"
#include "kinds/road/spec.h"

namespace bakewell {
namespace {

Transform transform_of(const Seat& seat, Vec2 shift) {
  return upright_transform(at_height(seat.at + shift, seat.surface.value().z), seat.heading_deg.value_or(90));
}

/// Gives the parts to a node at the first seat, and adds a node for each other. Each is named for its place in `seats`.
void add_instances(const std::string& name, std::vector<Part> parts, const std::map<size_t, Seat>& seats, Vec2 shift,
                   Model& scene, std::vector<MeshInstance>& instances) {
  const int original = count_of(scene.nodes);
  for (const auto& [number, seat] : seats) {
    if (count_of(scene.nodes) > original) instances.push_back({count_of(scene.nodes), original});
    scene.nodes.push_back({plain_node_name(fmt::format("{}_{}", name, number)), -1, transform_of(seat, shift)});
  }
  for (Part& part : parts) {
    part.node = original;
    part.mesh = count_of(scene.meshes) - 1;
    scene.parts.push_back(std::move(part));
  }
}

std::map<size_t, Seat> seats_in(const std::vector<Seat>& seats, const Box& area) {
  std::map<size_t, Seat> numbered;
  for (size_t number = 0; number < seats.size(); ++number) {
    if (area.contains(seats[number].at)) numbered.emplace(number, seats[number]);
  }
  return numbered;
}

/// A mesh as it is published.
struct PlacedMesh {
  std::string name;
  std::vector<OutputFile> files;
  int level_count = 0;
};

/// `path` is that of the file, from the output folder.
Hash store_instances(StepContext& step, const std::string& path, const PlacedMesh& mesh, const std::vector<Seat>& seats,
                     Vec2 shift) {
  Model scene = still_model(step.blobs(), mesh.files, mesh.level_count, mesh.name);
  for (Image& image : scene.images) {
    const std::string shared = normal_path(join_path(folder_of(mesh.files.front().path), image.path));
    if (image.bytes.empty()) image.path = uri_of(relative_path(shared, folder_of(path)));
  }
  std::vector<MeshInstance> instances;
  scene.nodes.clear();
  add_instances(file_name_of(without_extension(path)), std::exchange(scene.parts, {}),
                seats_in(seats, Box::around({}, infinity)), shift, scene, instances);
  if (scene.parts.empty()) instances.clear();
  return step.store(write_glb(scene, instances));
}

constexpr Step instance_step({"instance", 2, true}, store_instances);

/// Keeps a small copy of each colour map and no other image, and names the materials for their mesh.
void dress_for_preview(Build& build, const std::string& mesh, const MeshFacts& facts, Model& model,
                       std::vector<Thumbnail>& thumbnails) {
  thumbnails.resize(model.images.size());
  for (Material& material : model.materials) {
    Json json = parse_json(material.json);
    json["name"] = fmt::format("{}/{}", mesh, &material - model.materials.data());
    filter_texture_slots(json, [&](const std::string& key, const Json& slot) {
      const int number = model.textures[slot["index"].get<size_t>()].image;
      Image& image = model.images[number];
      if (key != "baseColorTexture") return false;
      thumbnails[number] = thumbnail_of(build, facts, image);
      if (thumbnails[number].values.empty()) return false;
      image.bytes = write_rgba_png(thumbnails[number].values, thumbnails[number].width);
      return true;
    });
    material = material_from_json(json);
  }
}

bool is_for_engine(const Project& project, const PlacementSpec& spec) {
  return !spec.mesh.empty() && project.contents.get<RoadExports>().has_placements;
}

}  // namespace

std::vector<OutputFile> export_placement(Build& build, const Declared<PlacementSpec>& placement,
                                         const std::vector<Seat>& seats) {
  const std::string& mesh = placement.spec.mesh;
  if (!is_for_engine(build.project(), placement.spec) || build.goal == Goal::check || seats.empty()) return {};
  const auto* facts = build.facts_of<MeshFacts>(mesh_id(mesh));
  const auto shift = engine_shift(build);
  if (facts == nullptr || !shift || !build.find(mesh_id(mesh))->has_outputs) return {};
  const std::string path = "engine/placements/" + placement.name + ".glb";
  const std::vector<OutputFile>& files = build.find(mesh_id(mesh))->product.value().files;
  // A dry run has not made them.
  if (files.empty()) return {{path}};
  const auto file = build.engine.try_run(placement.subject.asset, instance_step, path,
                                         {mesh, files, facts->chain.own_levels}, seats, *shift);
  return {{path, file ? file->value : Hash{}}};
}

void add_placements_to_preview(Build& build, Preview& preview) {
  for (const auto& placement : build.project().declared<PlacementSpec>()) {
    const std::string& mesh = placement.spec.mesh;
    const auto* own = build.facts_of<PlacementFacts>(placement.subject.asset);
    const auto* facts = mesh.empty() ? nullptr : build.facts_of<MeshFacts>(mesh_id(mesh));
    if (own == nullptr || facts == nullptr) continue;
    const std::map<size_t, Seat> seats = seats_in(own->seats, preview.area);
    const std::vector<OutputFile>& files = build.find(mesh_id(mesh))->product.value().files;
    if (seats.empty() || files.empty()) continue;
    Model model = still_model(build.engine.blobs(), files, facts->chain.own_levels, mesh);
    if (model.parts.empty()) continue;
    std::vector<Thumbnail> thumbnails;
    dress_for_preview(build, mesh, *facts, model, thumbnails);
    adopt_materials(preview.scene, model);
    append(preview.images, thumbnails);
    preview.scene.meshes.push_back({mesh});
    add_instances(placement.subject.asset.text(), std::move(model.parts), seats, {}, preview.scene, preview.instances);
  }
}

}  // namespace bakewell
