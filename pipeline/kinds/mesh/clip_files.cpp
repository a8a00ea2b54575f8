#include "kinds/mesh/clip_files.h"

#include "assets/build.h"
#include "core/chunking.h"
#include "core/errors.h"
#include "formats/model_sniffing.h"
#include "kinds/mesh/spec.h"
#include "os/files.h"
#include "os/open_file.h"

namespace bakewell {
namespace {

Names clip_files_among(const std::string& root, Names paths) {
  std::erase_if(paths, [&](const std::string& path) { return !is_clip_file(root, path); });
  return paths;
}

Names keep_clip_files(Build& build, const Names& paths) { return clip_files_among(build.settings.root, paths); }

/// A unit for each model would cost more than to look at it.
const KeptUnit clip_files_unit("clip files", keep_clip_files, KeptUnitRank::first);

}  // namespace

bool is_clip_file(const std::string& root, const std::string& path) {
  const std::string whole_path = join_path(root, path);
  const auto stamp = stamp_of(whole_path);
  if (!stamp || stamp->size == 0) return false;
  try {
    const OpenFile file(whole_path);
    return holds_only_clips(path, stamp->size,
                            [&](int64_t offset, char* into, size_t count) { file.read(offset, into, count); });
  } catch (const FormatError&) {
    return false;
  }
}

void set_clip_files_aside(Project& project, const std::set<std::string>& named) {
  auto& meshes = project.edit_declared<MeshSpec>();
  std::vector<Names> groups(1);
  for (const auto& mesh : meshes) {
    const std::string& path = mesh.spec.source;
    if (named.contains(path) || extension_of(path) == ".obj") continue;
    groups.back().push_back(path);
    if (ends_group(path)) groups.emplace_back();
  }
  std::erase(groups, Names{});
  Build* const build = project.contents.get<LoadingRun>().build;
  in_parallel(groups.size(), [&](size_t i) {
    groups[i] = build != nullptr ? build->get(clip_files_unit, groups[i]) : clip_files_among(project.root, groups[i]);
  });
  std::set<std::string> clip_files;
  for (const Names& group : groups) clip_files.insert(group.begin(), group.end());
  const auto is_clips = [&](const Declared<MeshSpec>& mesh) { return clip_files.contains(mesh.spec.source); };
  std::copy_if(meshes.begin(), meshes.end(), std::back_inserter(project.contents.edit<MeshContext>().clip_files),
               is_clips);
  std::erase_if(meshes, is_clips);
}

}  // namespace bakewell
