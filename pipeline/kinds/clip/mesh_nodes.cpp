#include "kinds/clip/mesh_nodes.h"

#include <algorithm>
#include <map>
#include <set>
#include "core/groups.h"
#include "geometry/lods/chain.h"
#include "geometry/meshes/arrange.h"
#include "geometry/meshes/authored.h"
#include "kinds/mesh/outlines.h"

namespace bakewell {
namespace {

/// A mesh may come out with fewer, even one, unless it has `ratios`.
int most_levels_made(const MeshSpec& mesh) {
  if (mesh.has_automatic_levels) return most_automatic_levels;
  return std::max(
      {count_of(mesh.ratios), count_of(mesh.errors_m), count_of(mesh.triangles), mesh.has_impostor ? 2 : 0});
}

/// The mesh whose entry decides its levels.
const MeshSpec& leader_of(const Project& project, const MeshSpec& mesh) {
  const MeshSpec* leader = &mesh;
  while (!leader->match.empty()) leader = &project.find<MeshSpec>(leader->match)->spec;
  return *leader;
}

/// At most.
int published_levels(Build& build, const Declared<MeshSpec>& mesh) {
  const MeshSpec& spec = mesh.spec;
  const int impostors = int{spec.has_impostor};
  if (!spec.match.empty()) {
    const Declared<MeshSpec>& other = *build.project().find<MeshSpec>(spec.match);
    return other.spec.engine_lods.value_or(published_levels(build, other)) + impostors;
  }
  return (sets_levels(spec) ? most_levels_made(spec) : outline_of(build, mesh).level_count) + impostors;
}

void copy_into_levels(Model& clip, int levels) {
  std::erase_if(clip.parts, [](const Part& part) { return part.level > 0; });
  for (Part part : std::vector(clip.parts)) {
    while (part.level != Part::no_level && ++part.level < levels) clip.parts.push_back(part);
  }
}

/// A mesh of one level has its morphs on `Face`, where one of several has them on `Face_LOD0`.
void animate_parents_too(Model& clip) {
  std::map<int, int> parents;
  for (const Part& part : std::vector(clip.parts)) {
    const ModelNode& node = clip.nodes[part.node];
    if (part.level != 0 || node.parent < 0 || node.name != level_name(clip.nodes[node.parent].name, 0)) continue;
    parents[part.node] = node.parent;
    clip.parts.emplace_back(part).node = node.parent;
  }
  for (Animation& animation : clip.animations) {
    for (const Channel& channel : std::vector(animation.channels)) {
      if (channel.target == Channel::Target::weights && parents.contains(channel.node))
        animation.channels.emplace_back(channel).node = parents.at(channel.node);
    }
  }
}

void drop_still_stand_ins(Model& clip) {
  std::set<int> morphing;
  for (const Animation& animation : clip.animations) {
    for (const Channel& channel : animation.channels) {
      if (channel.target == Channel::Target::weights) morphing.insert(channel.node);
    }
  }
  std::erase_if(clip.parts, [&](const Part& part) { return !morphing.contains(part.node); });
}

}  // namespace

MeshLevels levels_of_meshes_from(const Project& project, const std::string& source) {
  MeshLevels levels;
  for (const auto& mesh : project.declared<MeshSpec>()) {
    if (mesh.spec.source != source) continue;
    const MeshSpec* leader = &leader_of(project, mesh.spec);
    const int files = leader->level_sources.empty() ? 0 : count_of(leader->level_sources) + 1;
    const int made = most_levels_made(*leader);
    const int count = made == 0 ? leader->engine_lods.value_or(files) : made;
    const bool keeps_own = count == 0 || (leader == &mesh.spec && made == 0 && files == 0);
    levels.most = std::max(levels.most, keeps_own ? 0 : count);
    levels.one_is_plain = levels.one_is_plain || keeps_own || count == 1 || (made > 0 && leader->ratios.empty());
  }
  return levels;
}

MorphedMeshes meshes_morphed_by(Build& build, const Motion& motion, const std::string& source) {
  MorphedMeshes morphed;
  if (motion.morphing_nodes.empty()) return morphed;
  for (const OutlinedMesh& item : all_outlines(build)) {
    const Declared<MeshSpec>& mesh = *item.mesh;
    const Names& own = item.outline->morphing_nodes;
    const auto is_driven = [&](const std::string& node) { return contains(motion.morphing_nodes, node); };
    if (mesh.spec.source == source || std::none_of(own.begin(), own.end(), is_driven)) continue;
    morphed.files.push_back(mesh.spec.source);
    morphed.most_levels = std::max(morphed.most_levels, published_levels(build, mesh));
  }
  return morphed;
}

Model arranged_as_mesh(Model clip, const MeshLevels& levels) {
  if (levels.most > 0) copy_into_levels(clip, levels.most);
  clip = arrange_levels(std::move(clip));
  if (levels.most > 1 && levels.one_is_plain) animate_parents_too(clip);
  drop_still_stand_ins(clip);
  return clip;
}

}  // namespace bakewell
