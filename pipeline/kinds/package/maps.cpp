#include "kinds/package/maps.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "core/encoding.h"

namespace bakewell {
namespace {

/// The map, and then its external files.
std::vector<const PackageFile*> files_of_map(const PackageLibrary& library, const PackageFile& map) {
  std::vector<const PackageFile*> files{&map};
  const auto external = library.external_files().find(folded_case(map.name));
  if (external != library.external_files().end()) append(files, external->second.files);
  return files;
}

bool may_hide_a_landscape(const PackageFile& file) {
  const auto& [package, fault] = file.reading;
  if (!fault || file.path.find("__ExternalObjects__/") != std::string::npos) return false;
  // Its properties may be unread, where its description has already said what it is.
  const bool is_described = !package.map.empty() && (package.proxy || !package.landscapes.empty());
  return !is_described;
}

OrphanedActors actors_without_map(const PackageLibrary& library, const ExternalFiles& external) {
  OrphanedActors orphans{external.map};
  if (const PackageFile* redirector = library.find(external.map))
    orphans.renamed_to = redirector->reading.package.redirects_to;
  for (const PackageFile* file : external.files) {
    if (file->is_ignored) continue;
    const Package& package = file->reading.package;
    orphans.paths.push_back(file->path);
    if (!package.label.empty()) orphans.labels.push_back(package.label);
    orphans.proxy_count += size_t{package.proxy.has_value()};
  }
  sort_unique(orphans.labels);
  return orphans;
}

void add_orphaned_proxies(const PackageLibrary& library, const PackageFile& map, MapOrphans& orphans) {
  const MapGround ground = ground_of_map(library, map);
  // Only within the map, as every Landscape that came from one template has the same GUIDs.
  Names actor_guids;
  std::map<std::string, std::string> files_by_landscape_guid;
  for (const PackageFile* file : ground.files) {
    for (const LandscapeLink& landscape : file->reading.package.landscapes) {
      actor_guids.push_back(landscape.actor_guid);
      if (!landscape.landscape_guid.empty()) files_by_landscape_guid[landscape.landscape_guid] = file->path;
    }
  }
  std::map<std::pair<std::string, std::string>, OrphanedProxies> by_parent;
  for (const PackageFile* file : ground.files) {
    const auto& proxy = file->reading.package.proxy;
    if (!proxy || file->is_ignored || contains(actor_guids, proxy->parent.actor_guid)) continue;
    const auto& [parent_guid, landscape_guid] = proxy->parent;
    const auto twin = files_by_landscape_guid.find(landscape_guid);
    const std::string twin_file = twin == files_by_landscape_guid.end() ? "" : twin->second;
    const bool names_no_parent = parent_guid.find_first_not_of('0') == std::string::npos;
    if (names_no_parent && !twin_file.empty()) continue;
    const OrphanedProxies empty{map.name, parent_guid, proxy->cell_quads, {}, ground.unread_files, twin_file};
    by_parent.try_emplace({parent_guid, twin_file}, empty)
        .first->second.proxies.push_back({file->reading.package.label, file->path, proxy->cell_x, proxy->cell_y});
  }
  for (auto& [parent, group] : by_parent) {
    std::sort(group.proxies.begin(), group.proxies.end(), [](const auto& a, const auto& b) {
      return std::tie(a.cell_y, a.cell_x, a.path) < std::tie(b.cell_y, b.cell_x, b.path);
    });
    orphans.proxies.push_back(std::move(group));
  }
}

}  // namespace

bool is_map_gone(const PackageLibrary& library, const std::string& map) {
  const PackageFile* file = library.find(map);
  if (file != nullptr) {
    const auto& [package, fault] = file->reading;
    const bool is_another_asset = !fault && extension_of(file->path) != ".umap" && package.class_name != "World";
    return !package.redirects_to.empty() || is_another_asset;
  }
  const auto hides_it = [&](const std::string& folder) { return is_within(library.stem_of(map), folder); };
  return library.mount_of(map) != nullptr &&
         std::none_of(library.unseen_folders.begin(), library.unseen_folders.end(), hides_it);
}

MapOrphans find_map_orphans(const PackageLibrary& library) {
  MapOrphans orphans;
  for (const auto& [key, external] : library.external_files()) {
    if (is_map_gone(library, external.map)) {
      OrphanedActors actors = actors_without_map(library, external);
      if (!actors.paths.empty()) orphans.actors.push_back(std::move(actors));
    } else if (const PackageFile* map = library.find(external.map)) {
      add_orphaned_proxies(library, *map, orphans);
    }
  }
  return orphans;
}

MapGround ground_of_map(const PackageLibrary& library, const PackageFile& map) {
  MapGround ground{.unread_files = library.unseen_folders_of(map.name)};
  for (const PackageFile* file : files_of_map(library, map)) {
    const Package& package = file->reading.package;
    if (package.proxy || !package.landscapes.empty()) ground.files.push_back(file);
    if (may_hide_a_landscape(*file)) ground.unread_files.push_back(file->path);
  }
  return ground;
}

}  // namespace bakewell
