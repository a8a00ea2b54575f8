#include "kinds/character/playing.h"

#include <utility>

#include "kinds/character/parts.h"
#include "kinds/clip/facts.h"
#include "kinds/mesh/model_import.h"

namespace bakewell {
namespace {

constexpr size_t most_stances = 16;

/// Each clip's name, and the blob of its model.
using ClipModels = std::vector<std::pair<std::string, Hash>>;

/// Its body must be a mesh.
const MeshSpec& mesh_spec_of(const Build& build, const CharacterSpec& spec) {
  return build.project().find<MeshSpec>(sources_of_part(build.project(), spec.body).mesh)->spec;
}

ClipModels judge_listed_clips(Build& build, const Subject& subject, const CharacterSpec& spec, const Anatomy& body) {
  ClipModels playable;
  for (const std::string& name : spec.clips) {
    const auto* clip = build.facts_of<ClipFacts>(clip_id(name));
    if (clip == nullptr) continue;
    const bool is_own = build.find(clip_id(name))->sources.front() == mesh_spec_of(build, spec).source;
    const PlayedClip played{name, spec.body, fit_clip(clip->rig, body),
                            is_own ? PlayedClip::Link::kept : PlayedClip::Link::listed};
    build.diagnostics.validate(subject, played);
    if (!played.fit.is_harmful(usual_limb_tolerance)) playable.emplace_back(name, clip->model);
  }
  return playable;
}

/// The body's source, unless it has no clips or the manifest drops them. Those that are not kept with the mesh may be
/// declared apart, or be imported by the engine.
std::string file_of_own_clips(const Build& build, const CharacterSpec& spec, const MeshFacts& body) {
  const MeshSpec& mesh = mesh_spec_of(build, spec);
  const bool has_clips = !body.kept_clips.empty() || body.has_dropped_clips;
  return has_clips && mesh.animations != Animations::drop ? mesh.source : "";
}

std::vector<Stance> pick_stances(StepContext& step, const Anatomy& body, const std::string& own_file,
                                 const ClipModels& listed) {
  StancePicker picker(body);
  std::optional<SourceFault> fault;
  // A file whose takes move nothing gives a fault, and rightly no pose.
  const auto own = own_file.empty() ? std::nullopt : import_model(step, own_file, {ModelChoice::Content::clips}, fault);
  for (size_t number = 0; own && number < own->model.animations.size(); ++number)
    picker.add_clip(own->model.animations[number].name, own->model, own->model.animations[number]);
  for (const auto& [name, blob] : listed) {
    const auto model = step.blobs().load<Model>(blob);
    picker.add_clip(name, model, model.animations.front());
  }
  return picker.pick(most_stances);
}

constexpr Step poses_step({"poses", 1}, pick_stances);

}  // namespace

std::vector<Stance> play_clips(Build& build, const Subject& subject, const CharacterFacts& character) {
  const MeshFacts* body = mesh_of_part(build, character.spec.body);
  if (body == nullptr) return {};
  const ClipModels listed = judge_listed_clips(build, subject, character.spec, body->anatomy);
  const std::string own_file = file_of_own_clips(build, character.spec, *body);
  if (character.outfits.empty() || character.body_shape.model == Hash{} || (listed.empty() && own_file.empty()))
    return {};
  return build.engine.run(subject.asset, poses_step, body->anatomy, own_file, listed).value;
}

}  // namespace bakewell
