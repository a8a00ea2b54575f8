#include "kinds/package/spec.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/encoding.h"
#include "formats/unreal/package.h"
#include "manifest/mistake.h"

namespace bakewell {

void read_mount(Settings& keys, const Project& /*project*/, MountSpec& mount) {
  keys.required("content", "Game/Content").read_path(mount.content);
  keys["mount"].read(mount.root);
  mount.root = normal_path("/./" + mount.root);
  if (mount.root.size() < 2 || root_of_package(mount.root) != mount.root)
    keys["mount"].reject("`mount` is not the name of a plug-in.", "Write it as the editor does, as in /Vehicles.");
  keys["imports_from"].read_paths(mount.imports_from);
  for (const Setting& entry : keys["sources"].entries()) entry.read_path(mount.sources[package_named_by(entry.key())]);
}

void check_mounts(const Project& project, Findings& mistakes) {
  const auto& mounts = project.declared<MountSpec>();
  for (auto mount = mounts.begin(); mount != mounts.end(); ++mount) {
    const MountSpec& own = mount->spec;
    const auto other = std::find_if(mounts.begin(), mount, [&](const Declared<MountSpec>& earlier) {
      return folded_case(earlier.spec.root) == folded_case(own.root) || is_within(own.content, earlier.spec.content) ||
             is_within(earlier.spec.content, own.content);
    });
    if (other != mount) {
      mistakes.push_back(manifest_mistake(
          mount->subject, fmt::format("'{}' already has {} at {}.", other->name, other->spec.content, other->spec.root),
          "Give each its own Content folder, and each plug-in its `mount`. Two games need two Bakewell projects."));
    }
    for (const auto& [package, file] : own.sources) {
      if (is_within(package, own.root)) continue;
      mistakes.push_back(manifest_mistake(
          mount->subject, fmt::format("In `sources`, the key for {} is no package under {}.", file, own.root),
          fmt::format("Write it as {{{}/People/Body: art/body.fbx}}.", own.root)));
    }
  }
}

bool is_package_file(std::string_view path) {
  const std::string extension = extension_of(path);
  return extension == ".uasset" || extension == ".umap";
}

std::string package_named_by(const std::string& text) {
  const AssetId id = AssetId::from_text(text);
  if (id.is(package_id) && text != package_id.word()) return package_in("/" + id.name());
  return text.starts_with('/') || text.ends_with('\'') ? package_in(text) : "";
}

std::string owner_by_folder(std::string_view path) {
  constexpr int parts_below_owner = 3;
  for (const std::string_view folder : {"__ExternalActors__/", "__ExternalObjects__/"}) {
    const size_t at = path.find(folder);
    if (at == std::string_view::npos) continue;
    std::string_view owner = path.substr(at + folder.size());
    for (int part = 0; part < parts_below_owner; ++part) {
      if (owner.find('/') == std::string_view::npos) return "";
      owner = owner.substr(0, owner.rfind('/'));
    }
    return std::string(path.substr(0, at)).append(owner);
  }
  return "";
}

bool are_of_one_map(const std::string& file, const std::string& other) {
  const auto map_of = [](const std::string& path) {
    const std::string owner = owner_by_folder(path);
    return owner.empty() ? without_extension(path) : owner;
  };
  return is_package_file(file) && is_package_file(other) && map_of(file) == map_of(other);
}

}  // namespace bakewell
