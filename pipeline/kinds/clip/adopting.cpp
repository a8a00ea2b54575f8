#include "kinds/clip/adopting.h"

#include "core/json.h"
#include "formats/model_files.h"
#include "kinds/clip/facts.h"
#include "kinds/mesh/model_import.h"

namespace bakewell {
namespace {

struct AdoptedClips {
  std::map<std::string, const ClipRig*> by_name;
};

}  // namespace

void adopt_clips(NewProject& project) {
  auto& adopted = project.notes.edit<AdoptedClips>().by_name;
  Names single;
  for (const auto& [path, summary] : summaries_of(project)) {
    if (!summary.is_only_clips()) continue;
    if (summary.clips.size() == 1) {
      single.push_back(path);
      continue;
    }
    project.take(path, path);
    for (size_t number = 0; number < summary.clips.size(); ++number) {
      const std::string& name = summary.clips[number];
      const std::string keys = name.empty() ? "" : ", name: " + json_quoted(name);
      adopted[project.add_file("clips", path, keys, "/" + name)] = &summary.rigs[number];
    }
  }
  project.add_wildcards("clips", single, model_pattern, NewProject::Reach::own_folders);
  for (const std::string& path : single)
    adopted[project.name_given_to(path)] = &summaries_of(project).at(path).rigs.front();
  project.count(adopted.size(), "clip");
}

std::map<std::string, const ClipRig*> clips_known_to(NewProject& project) {
  auto clips = project.notes.get<AdoptedClips>().by_name;
  for (const auto& clip : project.build.project().declared<ClipSpec>()) {
    if (const auto* facts = project.build.facts_of<ClipFacts>(clip.subject.asset)) clips[clip.name] = &facts->rig;
  }
  return clips;
}

}  // namespace bakewell
