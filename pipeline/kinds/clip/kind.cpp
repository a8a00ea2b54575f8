#include <cmath>
#include "assets/asset_kind.h"
#include "assets/wildcards.h"
#include "core/json.h"
#include "formats/model_files.h"
#include "kinds/clip/build.h"
#include "kinds/clip/facts.h"
#include "kinds/mesh/model_import.h"
#include "kinds/mesh/spec.h"

namespace bakewell {
namespace {

void read_clip(Settings& keys, const Project& /*project*/, ClipSpec& clip) {
  keys.required("source", "content/clips/turns.fbx").read_path(clip.source);
  keys["exclude"].read_paths(clip.exclude);
  keys["name"].read(clip.name);
  keys["root_yaw"].choose(clip.root_yaw, {{"strip", RootYaw::strip}, {"keep", RootYaw::keep}});
}

class ClipKind : public AssetKind {
 public:
  std::vector<IdTraits> ids() const override { return {{.kind = clip_id, .minds_duplicates = true}}; }

  std::vector<Section> sections() const override { return {named_section<ClipSpec>("clips", clip_id, read_clip)}; }

  void expand_wildcards(Project& project) const override { expand_source_wildcards<ClipSpec>(project, clip_id); }

  void resolve(Project& project, Findings& /*mistakes*/) const override {
    auto& by_source = project.contents.edit<MeshContext>().clips;
    for (const auto& clip : project.declared<ClipSpec>()) by_source[clip.spec.source].push_back(clip.spec.name);
  }

  void adopt_by_content(NewProject& project) const override {
    Names single;
    size_t count = 0;
    for (const auto& [path, summary] : summaries_of(project)) {
      if (!summary.is_only_clips()) continue;
      count += summary.clips.size();
      if (summary.clips.size() == 1) {
        single.push_back(path);
        continue;
      }
      project.take(path, path);
      for (const std::string& name : summary.clips)
        project.add_file("clips", path, name.empty() ? "" : ", name: " + json_quoted(name), "/" + name);
    }
    project.add_wildcards("clips", single, model_pattern, NewProject::Reach::own_folders);
    project.count(count, "clip");
  }

  void describe(const Build& /*build*/, const Asset& asset, Json& facts) const override {
    const auto* clip = std::any_cast<ClipFacts>(&asset.facts);
    if (clip == nullptr) return;
    facts.update({{"name", clip->name},
                  {"duration", clip->duration_s},
                  {"root", clip->turn.root},
                  {"root_yaw", std::lround(clip->turn.yaw_deg)}});
  }

  void declare(const Project& project, std::vector<Declaration>& declarations) const override {
    for (const auto& clip : project.declared<ClipSpec>()) {
      declarations.push_back({.inputs = {clip.subject, {clip.spec.source}},
                              .build = [&clip](Build& build, Asset& asset) { build_clip(build, clip, asset); },
                              .cost = model_cost});
    }
  }
};

}  // namespace

const AssetKind& clip_kind() {
  static const ClipKind kind;
  return kind;
}

}  // namespace bakewell
