#include "kinds/package/references.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/groups.h"
#include "kinds/package/maps.h"

namespace bakewell {
namespace {

/// Their soft references are to the meshes on which the editor shows them, which no game loads.
bool has_only_previews(const std::string& class_name) {
  static const Names starts{"AimOffset", "Anim",     "BlendSpace",   "ControlRig", "IKRetargeter",
                            "IKRig",     "Material", "PhysicsAsset", "PoseAsset",  "Skeleton"};
  return std::any_of(starts.begin(), starts.end(),
                     [&](const std::string& start) { return class_name.starts_with(start); });
}

/// For a package that is there, and holds another asset than the one that is imported from it.
std::optional<BrokenReference> fault_of_import(const PackageLibrary& library, const std::string& name) {
  const ReferenceEnd end = library.follow(name);
  if (end.file == nullptr || end.file->name != name || end.file->reading.package.other_asset.empty())
    return std::nullopt;
  return BrokenReference{.kind = BrokenReference::Kind::other_object,
                         .referrer = "It",
                         .name = name,
                         .end = name,
                         .file = end.file->path,
                         .noun = end.file->reading.package.other_asset};
}

}  // namespace

std::optional<BrokenReference> fault_of_reference(const PackageLibrary& library, const std::string& name) {
  using Kind = BrokenReference::Kind;
  const ReferenceEnd end = library.follow(name);
  switch (end.kind) {
    case ReferenceEnd::Kind::missing:
      return BrokenReference{Kind::missing, "It", name, end.name, library.stem_of(end.name) + ".uasset"};
    case ReferenceEnd::Kind::other_case:
      return BrokenReference{Kind::other_case, "It", name, end.name, end.file->path};
    case ReferenceEnd::Kind::circle:
      return BrokenReference{Kind::circle, "It", name, name, end.via.front()->path};
    default:
      return std::nullopt;
  }
}

std::vector<BrokenReference> broken_references_in(const PackageLibrary& library, const PackageFile& file,
                                                  const std::string& owner) {
  std::vector<BrokenReference> references;
  // What is never loaded has one finding, for all its map's files.
  if (!owner.empty() && is_map_gone(library, owner)) return references;
  const Package& package = file.reading.package;
  for (const std::string& name : library.broken_references_of(file)) {
    const bool is_soft = contains(package.soft_references, name);
    auto broken = fault_of_reference(library, name);
    if (!broken && !is_soft && !contains(package.oddly_named_imports, name)) broken = fault_of_import(library, name);
    // Its map is found by its folder, whatever that was called when it was saved.
    if (!broken || (!owner.empty() && name == package.map)) continue;
    if (!package.label.empty() && !owner.empty())
      broken->referrer = fmt::format("The actor '{}' of {}", package.label, owner);
    broken->is_of_redirector = !package.redirects_to.empty();
    broken->is_soft = is_soft;
    broken->is_optional = is_soft && has_only_previews(package.class_name);
    references.push_back(std::move(*broken));
  }
  return references;
}

}  // namespace bakewell
