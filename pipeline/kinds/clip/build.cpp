#include "kinds/clip/build.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include <set>
#include "core/json.h"
#include "formats/glb_writer.h"
#include "geometry/meshes/arrange.h"
#include "kinds/clip/facts.h"
#include "kinds/mesh/model_import.h"
#include "kinds/mesh/spec.h"

namespace bakewell {
namespace {

constexpr StepKind clip_step{"clip", 4};

struct BuiltClip {
  std::optional<SourceFault> fault;
  RootTurn turn;
  std::vector<OutputFile> files;
  Losses losses;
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

/// How many levels are generated for the meshes that are published from the same file, or 0.
int generated_levels(const Project& project, const std::string& source) {
  int levels = 0;
  for (const auto& mesh : project.declared<MeshSpec>()) {
    if (mesh.spec.source != source) continue;
    const MeshSpec* leader = &mesh.spec;
    while (!leader->match.empty()) leader = &project.find<MeshSpec>(leader->match)->spec;
    levels =
        std::max(levels, leader->ratios.empty() && !leader->level_sources.empty() ? count_of(leader->level_sources) + 1
                                                                                  : count_of(leader->ratios));
  }
  return levels;
}

/// Gives the clip the nodes that the published mesh has, so that each channel finds its own by name.
/// glTF animates morph weights only on a node with a mesh, so those keep their stand-ins.
Model arranged_as_mesh(Model model, int levels) {
  if (levels > 0) {
    std::erase_if(model.parts, [](const Part& part) { return part.level > 0; });
    for (Part part : std::vector(model.parts)) {
      while (part.level != Part::no_level && ++part.level < levels) model.parts.push_back(part);
    }
  }
  model = arrange_levels(std::move(model));
  std::set<int> morphing;
  for (const Animation& clip : model.animations) {
    for (const Channel& channel : clip.channels) {
      if (channel.target == Channel::Target::weights) morphing.insert(channel.node);
    }
  }
  std::erase_if(model.parts, [&](const Part& part) { return !morphing.contains(part.node); });
  return model;
}

BuiltClip convert(Build& build, const Declared<ClipSpec>& declared, int mesh_levels, StepContext& step) {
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
  const Json facts{{"version", 1},
                   {"name", clip.name},
                   {"duration", round_to(duration_s, 1e4)},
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
  const int mesh_levels = generated_levels(build.project, clip.spec.source);
  const Hash settings = hash_values(clip.spec, mesh_levels);
  const auto [built, reads] = build.engine.run(clip.subject.asset, clip_step, settings, [&](StepContext& step) {
    return convert(build, clip, mesh_levels, step);
  });
  append(asset.sources, files_read(reads));
  if (built.fault) return build.verdict.judge(clip.subject, *built.fault);
  asset.product = {.files = built.files, .settings = settings, .reads = reads};
  build.verdict.judge(clip.subject, built.losses);
  build.emit(asset, ClipFacts{built.turn, clip.spec.root_yaw});
}

}  // namespace bakewell
