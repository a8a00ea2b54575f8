#include "kinds/mesh/import_step.h"

#include <algorithm>
#include <utility>

#include "formats/gltf_materials.h"
#include "geometry/meshes/authored.h"
#include "geometry/meshes/tidy.h"
#include "kinds/mesh/model_import.h"

namespace bakewell {
namespace {

MeshOutline outline_of(const Model& model) {
  MeshOutline outline{anatomy_of(model), level_count(model)};
  for (const Part& part : model.parts) {
    if (!part.morphs.empty()) outline.morphing_nodes.push_back(base_name(model, part.node));
  }
  sort_unique(outline.morphing_nodes);
  return outline;
}

/// Of the further files of a mesh that has one for each level, only the meshes are taken.
void add_level_file(Model& model, Model& level, Losses& losses) {
  append(losses, losses_of(level));
  for (const Animation& clip : level.animations)
    losses.push_back({"clips in the file of a lower level", clip.name, "Put the clips in the file of level 0."});
  adopt_materials(model, level);
  append_level(model, level);
}

/// `paths` has one file, or one for each level.
Imported import_mesh(StepContext& step, const std::string& name, const Names& paths, const ModelChoice& choice,
                     bool strips_root_yaw) {
  Imported imported;
  Model model;
  Names image_models;
  for (const std::string& path : paths) {
    auto reply = import_model(step, path, choice, imported.fault);
    if (!reply) return imported;
    append(imported.lost_materials, reply->lost_materials);
    place_images(reply->model, path, image_models);
    if (imported.weight_faults.unweighted == 0) imported.weight_faults.first_node = reply->weight_faults.first_node;
    imported.weight_faults.unweighted += reply->weight_faults.unweighted;
    if (model.parts.empty()) {
      model = std::move(reply->model);
      continue;
    }
    // Each level's file most often repeats the clips of the first.
    std::erase_if(reply->model.animations, [&](const Animation& clip) {
      const auto is_namesake = [&](const Animation& own) { return own.name == clip.name; };
      return choice.content == ModelChoice::Content::meshes ||
             std::any_of(model.animations.begin(), model.animations.end(), is_namesake);
    });
    try {
      add_level_file(model, reply->model, imported.losses);
    } catch (const FormatError& error) {
      return {SourceFault{SourceFault::Kind::unreadable, path, error.what()}};
    }
  }
  append(imported.losses, losses_of(model));
  imported.outline = outline_of(model);
  if (choice.content == ModelChoice::Content::meshes) {
    for (const Animation& clip : std::exchange(model.animations, {})) imported.dropped_clips.push_back(clip.name);
  }

  for (Animation& clip : model.animations) {
    if (clip.channels.empty()) continue;
    KeptClip& kept = imported.kept_clips.emplace_back(KeptClip{motion_of(model, clip)});
    if (has_skin(model, 0)) kept.fit = fit_clip(rig_of(model, clip), imported.outline.anatomy);
    if (strips_root_yaw) strip_root_yaw(model, clip);
  }
  imported.textures = detach_textures(model, image_models, name, step);
  const std::vector<SurfaceMaterial> surfaces = surfaces_of(model);
  imported.footprints = texture_footprints(model, surfaces);

  imported.inspection = inspect_model(model, surfaces, material_names_of(model));
  const std::string bytes = to_bytes(model);
  imported.model = step.store(bytes);
  imported.model_bytes = static_cast<int64_t>(bytes.size());
  return imported;
}

constexpr Step import_step({"import", 14}, import_mesh);

}  // namespace

Computed<Imported> run_import(Build& build, const Declared<MeshSpec>& mesh) {
  const MeshSpec& spec = mesh.spec;
  const bool keeps_clips = spec.animations == Animations::keep;
  const ModelChoice choice{keeps_clips ? ModelChoice::Content::meshes_and_clips : ModelChoice::Content::meshes,
                           spec.nodes, spec.influences, spec.has_srgb_colours};
  Names paths{spec.source};
  append(paths, spec.level_sources);
  return build.engine.run(mesh.subject.asset, import_step, mesh.name, paths, choice, spec.root_yaw == RootYaw::strip);
}

}  // namespace bakewell
