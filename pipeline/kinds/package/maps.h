#pragma once

#include <string>
#include <vector>

#include "kinds/package/facts.h"
#include "kinds/package/library.h"

namespace bakewell {

struct MapOrphans {
  std::vector<OrphanedProxies> proxies;
  std::vector<OrphanedActors> actors;
};

/// Whether the editor can never load the external actors and objects of that map.
bool is_map_gone(const PackageLibrary& library, const std::string& map);

MapOrphans find_map_orphans(const PackageLibrary& library);

/// The files that hold a map's ground.
struct MapGround {
  std::vector<const PackageFile*> files;
  Names unread_files;  ///< They may hold more of it.
};

MapGround ground_of_map(const PackageLibrary& library, const PackageFile& map);

}  // namespace bakewell
