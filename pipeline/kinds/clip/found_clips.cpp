#include "kinds/clip/found_clips.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/encoding.h"
#include "core/groups.h"
#include "core/limits.h"

namespace bakewell {
namespace {

constexpr Step takes_step({"takes", 1}, read_model_clips);

std::vector<ModelClip> read_takes(Build& build, const Declared<ClipSpec>& clip) {
  return build.engine.run(clip.subject.asset, takes_step, clip.spec.source).value;
}

const KeptUnit takes_unit("takes", read_takes);

/// As `pick_clip` chooses.
const ClipRig* rig_named(const std::vector<ModelClip>& clips, const std::string& name) {
  if (name.empty() && clips.size() == 1) return &clips.front().rig;
  auto found = std::find_if(clips.begin(), clips.end(), [&](const ModelClip& clip) { return clip.name == name; });
  if (found == clips.end())
    found =
        std::find_if(clips.begin(), clips.end(), [&](const ModelClip& clip) { return is_clip_named(clip.name, name); });
  return found == clips.end() ? nullptr : &found->rig;
}

}  // namespace

void declare_clip_files(Project& project) {
  auto& clips = project.edit_declared<ClipSpec>();
  std::set<std::string> declared;
  for (const auto& clip : clips) declared.insert(clip.spec.source);
  for (const auto& [subject, name, mesh] : project.contents.get<MeshContext>().clip_files) {
    if (declared.contains(mesh.source)) continue;
    const ClipSpec spec{.source = mesh.source, .root_yaw = mesh.root_yaw, .is_found = true, .publish = mesh.publish};
    clips.push_back({{clip_id(name), subject.where}, name, spec});
  }
}

Names names_of_found_clips(const Project& project, const std::string& name, const std::vector<ModelClip>& clips) {
  if (clips.size() < 2) return {name};
  Names names;
  std::set<std::string> taken;
  for (const ModelClip& clip : clips) {
    const std::string stem = name + "/" + usable_name(replace_all(clip.name, "/", "_"), "clip");
    std::string free = stem;
    for (int number = 2; project.find<ClipSpec>(free) != nullptr || !taken.insert(folded_case(free)).second; ++number)
      free = fmt::format("{}_{}", stem, number);
    names.push_back(free);
  }
  return names;
}

std::vector<RiggedClip> clips_of_entry(Build& build, const Declared<ClipSpec>& entry) {
  const std::vector<ModelClip>& takes = build.get(takes_unit, entry);
  if (!entry.spec.is_found || takes.size() < 2) return {{entry, rig_named(takes, entry.spec.name)}};
  const Names names = names_of_found_clips(build.project(), entry.name, takes);
  std::vector<RiggedClip> clips;
  for (int number = 0; number < count_of(takes); ++number) {
    const std::string& name = names[number];
    clips.push_back({{{clip_id(name), entry.subject.where}, name, entry.spec}, &takes[number].rig});
    clips.back().clip.spec.number = number;
  }
  return clips;
}

Declaration declaration_of_clip(const Project& project, const ClipEntry& entry) {
  Inputs inputs{entry.clip.subject, {entry.clip.spec.source}};
  // Their skeletons decide whether it has a body to play on.
  for (const std::string& name : entry.bodies) {
    if (const auto* body = project.find<MeshSpec>(name)) inputs.source_patterns.push_back(body->spec.source);
  }
  return {.inputs = std::move(inputs), .entry = to_bytes(entry), .cost = model_cost};
}

ClipEntry entry_of_clip(const Project& project, const Declared<ClipSpec>& clip) {
  if (project.contents.get<PlayedClips>().names.contains(clip.name)) return {clip};
  const std::set<std::string>& bodies = project.contents.get<MeshContext>().bodies;
  return {clip, {bodies.begin(), bodies.end()}};
}

Redeclared declare_found_clips(Build& build, const Wanted& is_planned) {
  const Project& project = build.project();
  std::vector<const Declared<ClipSpec>*> entries;
  for (const auto& entry : project.declared<ClipSpec>()) {
    if (entry.spec.is_found && is_planned(entry.subject.asset)) entries.push_back(&entry);
  }
  if (entries.empty()) return {};
  std::vector<std::vector<RiggedClip>> clips(entries.size());
  build.run_shared("Reading clips", entries.size(), [&](size_t i) { clips[i] = clips_of_entry(build, *entries[i]); });
  Redeclared changes;
  for (size_t i = 0; i < entries.size(); ++i) {
    if (clips[i].size() == 1) continue;
    changes.withdrawn.push_back(entries[i]->subject.asset);
    const Names bodies = entry_of_clip(project, *entries[i]).bodies;
    for (const RiggedClip& part : clips[i])
      changes.declarations.push_back(declaration_of_clip(project, {part.clip, bodies}));
  }
  return changes;
}

}  // namespace bakewell
