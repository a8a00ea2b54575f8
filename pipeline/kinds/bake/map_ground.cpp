#include "kinds/bake/map_ground.h"

#include <fmt/format.h>

#include "kinds/package/build.h"
#include "kinds/package/maps.h"
#include "manifest/mistake.h"

namespace bakewell {

void resolve_maps(const Project& project, Declared<BakeSpec>& bake, Findings& mistakes) {
  for (std::string& map : bake.spec.maps) {
    const std::string name = package_named_by(map);
    if (!name.empty() && PackageLibrary::of(project).mount_of(name) != nullptr) {
      map = name;
      continue;
    }
    mistakes.push_back(manifest_mistake(
        bake.subject, fmt::format("'{}' is not the name of a package under any entry of `unreal`.", map),
        "Write it as /Game/Maps/Town, and declare its Content folder under `unreal`."));
  }
}

Names places_of_maps(const Project& project, const BakeSpec& bake) {
  const PackageLibrary& library = PackageLibrary::of(project);
  Names places;
  for (const std::string& typed : bake.maps) {
    const PackageFile* file = library.follow(typed).file;
    const std::string& map = file == nullptr ? typed : file->name;
    if (library.mount_of(map) == nullptr) continue;
    places.push_back(library.stem_of(map) + ".umap");
    places.push_back(library.actors_folder_of(map));
  }
  return places;
}

std::optional<Names> files_of_map_ground(Build& build, const Declared<BakeSpec>& bake) {
  const PackageLibrary& library = PackageLibrary::of(build.project());
  const auto refuse = [&](SourceFault::Kind kind, const std::string& path, const std::string& detail) {
    build.diagnostics.validate(bake.subject, SourceFault{kind, path, detail});
    return std::nullopt;
  };
  Names paths;
  for (const std::string& name : bake.spec.maps) {
    const PackageFile* map = library.follow(name).file;
    if (map == nullptr) return refuse(SourceFault::Kind::missing, library.stem_of(name) + ".umap", "");
    const MapGround ground = ground_of_map(library, *map);
    if (!ground.unread_files.empty())
      return refuse(SourceFault::Kind::unreadable, ground.unread_files.front(),
                    "it may hold some of the map's landscape, and cannot be read");
    if (ground.files.empty())
      return refuse(SourceFault::Kind::unreadable, map->path, "it has no landscape for the bake to stand on");
    for (const PackageFile* file : ground.files) paths.push_back(file->path);
  }
  sort_unique(paths);
  return paths;
}

std::string name_for_file(const Project& project, const std::string& path) {
  if (!is_package_file(path)) return path;
  for (const PackageFile& file : PackageLibrary::of(project).files()) {
    const Package& package = file.reading.package;
    if (file.path == path && !package.label.empty()) return fmt::format("'{}' of {}", package.label, package.map);
  }
  return path;
}

}  // namespace bakewell
