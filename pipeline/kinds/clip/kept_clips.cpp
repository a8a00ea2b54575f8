#include "kinds/clip/kept_clips.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/groups.h"
#include "core/paths.h"
#include "kinds/clip/facts.h"
#include "kinds/mesh/facts.h"
#include "kinds/mesh/model_import.h"

namespace bakewell {
namespace {

/// What is said of a clip that is also declared holds for the mesh's copy, and need not be said twice. Only the
/// declared copy is stripped, though.
bool is_judged_as_declared(const Project& project, const MeshSpec& mesh, const Motion& motion) {
  if (!project.contents.get<MeshContext>().clips.contains(mesh.source)) return false;
  const auto& declared = project.declared<ClipSpec>();
  return std::any_of(declared.begin(), declared.end(), [&](const Declared<ClipSpec>& item) {
    const ClipSpec& clip = item.spec;
    return clip.source == mesh.source && (clip.name.empty() || is_clip_named(motion.name, clip.name)) &&
           clip.root_yaw != RootYaw::strip;
  });
}

/// FBX files call one `Armature|Walk`. `earlier` are the ids of the mesh's other clips.
AssetId free_id_for(const Project& project, const std::string& mesh, const std::string& clip, const AssetIds& earlier) {
  std::string own = clip.substr(clip.rfind('|') + 1);
  // With a slash in its name, it could have the id of another mesh's clip.
  for (std::string folder = folder_of(own); !folder.empty() && folder != "/"; folder = folder_of(folder)) {
    if (project.find<MeshSpec>(join_path(mesh, folder)) != nullptr) own = replace_all(own, "/", "_");
  }
  const std::string name = mesh + "/" + (own.empty() ? "clip" : own);
  std::string free = name;
  for (int number = 2; project.find<ClipSpec>(free) != nullptr || contains(earlier, clip_id(free)); ++number)
    free = fmt::format("{}_{}", name, number);
  return clip_id(free);
}

}  // namespace

void add_kept_clips(Build& build, Asset& mesh_asset) {
  const auto* facts = std::any_cast<MeshFacts>(&mesh_asset.facts);
  if (facts == nullptr || facts->kept_clips.empty()) return;
  const Project& project = build.project();
  const auto& [subject, name, mesh] = *project.find<MeshSpec>(mesh_asset.subject.asset.name());
  AssetIds clips;
  for (const auto& [motion, fit] : facts->kept_clips) {
    if (is_judged_as_declared(project, mesh, motion)) continue;
    Asset clip{{{clips.emplace_back(free_id_for(project, name, motion.name, clips)), subject.where}, {mesh.source}}};
    clip.product.emplace();
    clip.has_outputs = false;
    build.diagnostics.validate(clip.subject, PlayedClip{motion.name, name, fit, PlayedClip::Link::kept});
    build.emit(clip, ClipFacts{motion, mesh.root_yaw, name});
    build.add(std::move(clip));
  }
  append(mesh_asset.needs, clips);
}

}  // namespace bakewell
