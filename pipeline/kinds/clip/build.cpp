#include "kinds/clip/build.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/json.h"
#include "formats/glb_writer.h"
#include "kinds/clip/facts.h"
#include "kinds/clip/mesh_nodes.h"
#include "kinds/mesh/model_import.h"

namespace bakewell {
namespace {

constexpr StepKind clip_step{"clip", 7};

struct BuiltClip {
  std::optional<SourceFault> fault;
  RootTurn turn;
  std::vector<OutputFile> files;
  Losses losses;
  std::string name;
  double duration_s = 0;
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

BuiltClip convert(Build& build, const Declared<ClipSpec>& declared, const MeshLevels& mesh_levels, StepContext& step) {
  const ClipSpec& spec = declared.spec;
  BuiltClip built;
  auto reply = import_model(build, step, spec.source, {ModelChoice::Content::clips}, built.fault);
  if (!reply) return built;
  Model& model = reply->model;
  try {
    model.animations = {pick_clip(model, spec.name)};
  } catch (const FormatError& error) {
    return {SourceFault{SourceFault::Kind::unreadable, spec.source, error.what()}};
  }
  Animation& clip = model.animations.front();
  built.losses = clip.losses;
  built.turn = measure_root_yaw(model, clip);
  if (spec.root_yaw == RootYaw::strip) strip_root_yaw(model, clip);
  double duration_s = 0;
  for (const Channel& channel : clip.channels) duration_s = std::max<double>(duration_s, channel.times_s.back());
  built.name = clip.name;
  built.duration_s = round_to(duration_s, 1e4);
  const Json facts{{"version", 1},
                   {"name", clip.name},
                   {"duration", built.duration_s},
                   {"root", built.turn.root},
                   {"root_yaw", std::lround(built.turn.yaw_deg)},
                   {"stripped", spec.root_yaw == RootYaw::strip}};

  built.files = {
      {"clips/" + declared.name + ".glb", step.store(write_glb(arranged_as_mesh(std::move(model), mesh_levels)))},
      {"clips/" + declared.name + ".json", step.store(json_text(facts))}};
  return built;
}

}  // namespace

void build_clip(Build& build, const Declared<ClipSpec>& clip, Asset& asset) {
  const MeshLevels mesh_levels = levels_of_meshes_from(build.project, clip.spec.source);
  const Hash settings = hash_values(clip.spec, mesh_levels);
  const auto [built, reads] = build.engine.run(clip.subject.asset, clip_step, settings, [&](StepContext& step) {
    return convert(build, clip, mesh_levels, step);
  });
  append(asset.sources, files_read(reads));
  if (built.fault) return build.verdict.judge(clip.subject, *built.fault);
  asset.product = {.files = built.files, .settings = settings, .reads = reads};
  build.verdict.judge(clip.subject, built.losses);
  build.verdict.judge(clip.subject, SourceName{clip.spec.source});
  build.emit(asset, ClipFacts{built.turn, clip.spec.root_yaw, built.name, built.duration_s});
}

}  // namespace bakewell
