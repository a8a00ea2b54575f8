#include "kinds/package/describing.h"

#include <cmath>
#include "core/json.h"

namespace bakewell {
namespace {

/// A header gives the triangles of level 0 alone.
Json packaged_levels_json(const PackagedMesh& mesh) {
  Json levels = Json::array();
  for (int number = 0; number < mesh.levels; ++number) {
    Json level{{"triangles", number == 0 ? Json(mesh.triangles) : Json()}};
    if (number < count_of(mesh.screen_sizes)) level["screen_size"] = round_to(mesh.screen_sizes[number], 1e5);
    if (number < count_of(mesh.bones_to_remove)) level["dropped_bones"] = mesh.bones_to_remove[number];
    levels.push_back(std::move(level));
  }
  return levels;
}

}  // namespace

void describe_package(const std::string& root, const PackageEntry& entry, Json& facts) {
  const Package& package = entry.file.reading.package;
  const std::map<std::string, std::string> tags = tags_of(root, entry.file);
  facts["class"] = package.class_name;
  facts["references"] = package.references;
  facts["soft_references"] = package.soft_references;
  if (!package.redirects_to.empty()) facts["redirects_to"] = package.redirects_to;
  if (!package.label.empty()) facts["label"] = package.label;
  if (!entry.owner.empty()) facts["map"] = entry.owner;
  if (package.mesh) {
    facts["triangles"] = package.mesh->triangles;
    facts["levels"] = packaged_levels_json(*package.mesh);
    if (package.mesh->is_skeletal) facts["skeleton"] = package.mesh->skeleton;
    if (const auto bones = tags.contains("Bones") ? parse_number(tags.at("Bones")) : std::nullopt)
      facts["bone_count"] = std::llround(*bones);
  }
  if (package.texture) facts.update({{"width", package.texture->width}, {"height", package.texture->height}});
  for (const PackagedBone& bone : package.bones) facts["bones"].push_back(bone.name);
  if (!package.landscapes.empty()) facts["landscape"] = package.landscapes.front().actor_guid;
  if (package.proxy) {
    facts["landscape"] = package.proxy->parent.actor_guid;
    facts["cell"] = {package.proxy->cell_x, package.proxy->cell_y};
    facts["cell_quads"] = package.proxy->cell_quads;
  }
  facts["tags"] = tags;
}

}  // namespace bakewell
