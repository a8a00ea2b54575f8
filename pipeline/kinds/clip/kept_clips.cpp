#include "kinds/clip/kept_clips.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "kinds/clip/facts.h"
#include "kinds/mesh/facts.h"
#include "kinds/mesh/model_import.h"

namespace bakewell {
namespace {

using ClipsByFile = std::multimap<std::string, const ClipSpec*>;

/// What is said of a clip that is also declared holds for the mesh's copy, and need not be said twice. Only the
/// declared copy is stripped, though.
bool is_judged_as_declared(const ClipsByFile& declared, const MeshSpec& mesh, const Motion& motion) {
  const auto [first, end] = declared.equal_range(mesh.source);
  return std::any_of(first, end, [&](const auto& item) {
    const ClipSpec& clip = *item.second;
    return (clip.name.empty() || is_clip_named(motion.name, clip.name)) && clip.root_yaw != RootYaw::strip;
  });
}

/// FBX files call one `Armature|Walk`.
AssetId free_id_for(const Build& build, const std::string& mesh, const std::string& clip) {
  const std::string own = clip.substr(clip.rfind('|') + 1);
  const std::string name = mesh + "/" + (own.empty() ? "clip" : own);
  std::string free = name;
  for (int number = 2; build.project.find<ClipSpec>(free) != nullptr || build.find(clip_id(free)) != nullptr; ++number)
    free = fmt::format("{}_{}", name, number);
  return clip_id(free);
}

}  // namespace

void add_kept_clips(Build& build) {
  ClipsByFile declared;
  for (const auto& clip : build.project.declared<ClipSpec>()) declared.emplace(clip.spec.source, &clip.spec);
  for (const auto& [subject, name, mesh] : build.project.declared<MeshSpec>()) {
    const auto* facts = mesh.animations == Animations::keep ? build.facts_of<MeshFacts>(subject.asset) : nullptr;
    if (facts == nullptr || facts->kept_clips.empty()) continue;
    AssetIds clips;
    for (const auto& [motion, fit] : facts->kept_clips) {
      if (is_judged_as_declared(declared, mesh, motion)) continue;
      Asset clip{{{clips.emplace_back(free_id_for(build, name, motion.name)), subject.where}, {mesh.source}}};
      clip.product.emplace();
      clip.has_outputs = false;
      build.verdict.judge(clip.subject, PlayedClip{motion.name, name, fit, PlayedClip::Link::kept});
      build.emit(clip, ClipFacts{motion, mesh.root_yaw, name});
      build.add(std::move(clip));
    }
    build.add_needs(subject.asset, clips);
  }
}

}  // namespace bakewell
