#include "kinds/clip/build.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/json.h"
#include "formats/glb_writer.h"
#include "geometry/meshes/authored.h"
#include "kinds/clip/facts.h"
#include "kinds/clip/mesh_nodes.h"
#include "kinds/clip/unlisted.h"
#include "kinds/mesh/model_import.h"

namespace bakewell {
namespace {

struct BuiltClip {
  std::optional<SourceFault> fault;
  ClipFacts facts;
  std::vector<OutputFile> files;
  Losses losses;
  int level_count = 0;
};

Animation pick_clip(const Model& model, const std::string& name) {
  Names names;
  for (const Animation& clip : model.animations) {
    if (clip.name == name || (name.empty() && model.animations.size() == 1)) return clip;
    names.push_back(clip.name);
  }

  for (const Animation& clip : model.animations) {
    if (!name.empty() && is_clip_named(clip.name, name)) return clip;
  }
  if (name.empty())
    throw FormatError(
        fmt::format("it holds {}, so `name` must pick one of {}", counted(names.size(), "clip"), listed(names)));
  throw FormatError(
      fmt::format("it has no clip '{}'.{} Its clips are {}", name, did_you_mean(name, names), listed(names)));
}

BuiltClip convert_clip(StepContext& step, const std::string& name, const ClipSpec& spec,
                       const MeshLevels& mesh_levels) {
  BuiltClip built;
  auto reply = import_model(step, spec.source, {ModelChoice::Content::clips}, built.fault);
  if (!reply) return built;
  Model& model = reply->model;
  try {
    if (spec.is_found && !model.parts.empty())
      throw FormatError("it has meshes after its clips, so declare it by name, under `meshes` or `clips`");
    model.animations = {spec.number ? model.animations.at(*spec.number) : pick_clip(model, spec.name)};
  } catch (const FormatError& error) {
    return {SourceFault{SourceFault::Kind::unreadable, spec.source, error.what()}};
  }
  Animation& clip = model.animations.front();
  built.losses = clip.losses;
  built.level_count = level_count(model);
  built.facts = {.motion = motion_of(model, clip), .root_yaw = spec.root_yaw, .rig = rig_of(model, clip)};
  if (spec.root_yaw == RootYaw::strip) strip_root_yaw(model, clip);
  built.facts.model = step.store(to_bytes(model));
  if (!spec.publish) return built;
  Json facts{{"version", 1}};
  describe_motion(built.facts.motion, facts);
  facts["stripped"] = spec.root_yaw == RootYaw::strip;

  built.files = {{"clips/" + name + ".glb", step.store(write_glb(arranged_as_mesh(std::move(model), mesh_levels)))},
                 {"clips/" + name + ".json", step.store(json_text(facts))}};
  return built;
}

constexpr Step clip_step({"clip", 9}, convert_clip);

}  // namespace

void describe_motion(const Motion& motion, Json& facts) {
  facts.update({{"name", motion.name},
                {"duration", motion.duration_s},
                {"root", motion.turn.root},
                {"root_yaw", std::lround(motion.turn.yaw_deg)},
                {"bones", motion.bones},
                {"rate", motion.rate_hz},
                {"root_motion", motion.root_motion_m},
                {"loop_gap", motion.loop_gap_m},
                {"loop_angle", motion.loop_turn_deg}});
}

void build_clip(Build& build, const ClipEntry& entry, Asset& asset) {
  const Declared<ClipSpec>& clip = entry.clip;
  asset.has_outputs = clip.spec.publish;
  MeshLevels mesh_levels = levels_of_meshes_from(build.project(), clip.spec.source);
  const auto run = [&] { return build.engine.run(clip.subject.asset, clip_step, clip.name, clip.spec, mesh_levels); };
  Computed<BuiltClip> result = run();
  // Only the clip itself can tell whose morphs it drives.
  const MorphedMeshes morphed = meshes_morphed_by(build, result.value.facts.motion, clip.spec.source);
  append(asset.source_patterns, morphed.files);
  if (morphed.most_levels > std::max(mesh_levels.most, result.value.level_count)) {
    mesh_levels = {morphed.most_levels, true};
    result = run();
  }
  auto& [built, reads] = result;
  append(asset.sources, files_read(reads));
  if (built.fault) return build.diagnostics.validate(clip.subject, *built.fault);
  asset.product = {.files = built.files, .settings = hash_values(clip.spec, mesh_levels), .reads = reads};
  if (clip.spec.publish) build.diagnostics.validate(clip.subject, built.losses);
  build.diagnostics.validate(clip.subject, SourceName{clip.spec.source});
  judge_unlisted_clip(build, entry, built.facts.rig);
  build.emit(asset, std::move(built.facts));
}

}  // namespace bakewell
