#include "assets/asset_kind.h"
#include "kinds/clip/build.h"
#include "kinds/mesh/model_import.h"
#include "kinds/mesh/spec.h"

namespace bakewell {
namespace {

void read_clip(Settings& keys, const Project& /*project*/, ClipSpec& clip) {
  keys.required("source", "content/clips/turns.fbx").read_path(clip.source);
  keys["name"].read(clip.name);
  keys["root_yaw"].choose(clip.root_yaw, {{"strip", RootYaw::strip}, {"keep", RootYaw::keep}});
}

class ClipKind : public AssetKind {
 public:
  std::vector<IdTraits> ids() const override { return {{clip_id}}; }

  std::vector<Section> sections() const override { return {named_section<ClipSpec>("clips", clip_id, read_clip)}; }

  void resolve(Project& project, Findings& /*mistakes*/) const override {
    auto& by_source = project.contents.edit<MeshContext>().clips;
    for (const auto& clip : project.declared<ClipSpec>()) by_source[clip.spec.source].push_back(clip.spec.name);
  }

  bool adopt_file(const std::string& path, NewProject& project) const override {
    const std::string folders = "/" + lower_case(folder_of(path));
    const bool is_among_clips =
        folders.find("/clip") != std::string::npos || folders.find("/anim") != std::string::npos;
    return is_among_clips && adopt_model(path, "clips", project);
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
