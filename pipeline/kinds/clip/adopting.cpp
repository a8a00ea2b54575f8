#include "kinds/clip/adopting.h"

#include "kinds/clip/facts.h"
#include "kinds/clip/found_clips.h"
#include "kinds/mesh/model_import.h"

namespace bakewell {

std::map<std::string, const ClipRig*> new_clips_of(NewProject& project) {
  std::map<std::string, const ClipRig*> clips;
  for (const auto& [path, summary] : summaries_of(project)) {
    if (!summary.is_only_clips()) continue;
    const Names names = names_of_found_clips(project.build.project(), project.name_given_to(path), summary.takes);
    for (size_t number = 0; number < names.size(); ++number) clips[names[number]] = &summary.takes[number].rig;
  }
  return clips;
}

std::map<std::string, const ClipRig*> clips_known_to(NewProject& project) {
  std::map<std::string, const ClipRig*> clips = new_clips_of(project);
  for (const auto& [id, asset] : project.build.assets()) {
    const auto* facts = id.is(clip_id) ? project.build.facts_of<ClipFacts>(id) : nullptr;
    if (facts != nullptr && facts->mesh.empty()) clips[id.name()] = &facts->rig;
  }
  return clips;
}

}  // namespace bakewell
