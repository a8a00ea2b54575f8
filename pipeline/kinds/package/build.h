#pragma once

#include <optional>
#include <string>
#include <vector>

#include "assets/asset_kind.h"
#include "assets/build.h"
#include "kinds/package/facts.h"
#include "kinds/package/library.h"

namespace bakewell {

/// Its own file, those that it was imported from, and those whose coming or going would change where a reference leads.
Names files_that_concern(const Project& project, const PackageLibrary& library, const PackageFile& file);
/// Those that an entry names and that are not there, or its folder if that holds no package.
Names files_missing_from(const PackageLibrary& library, const MountSpec& mount);

/// All that one package's task needs to know of it and of the others, so that it runs again only if that differs.
struct PackageEntry {
  PackageFile file;
  std::string owner;  ///< The map of an external actor or object.
  Names sources;      ///< As `PackageLibrary::sources_of` gives them.
  std::vector<BrokenReference> broken_references;
  Names other_roots;  ///< Those that it refers into, and that no entry mounts.
};

PackageEntry entry_of_package(const PackageLibrary& library, const PackageFile& file);

/// The entry becomes the asset's facts.
void check_package(Build& build, PackageEntry entry, Asset& asset);

/// What is wrong with the folders, and with no one package.
void check_folders_and_maps(Build& build);

/// How many of the covered packages were read, and what was not checked of them.
Names remarks_on_packages(const Build& build, const Wanted& covers);

}  // namespace bakewell
