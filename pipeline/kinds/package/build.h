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

/// It must be one that is declared.
const PackageFile& file_of_package(const Project& project, const AssetId& id);

void check_package(Build& build, const PackageFile& file, Asset& asset);
/// What is wrong with the folders, and with no one package.
void check_folders_and_maps(Build& build);

/// Nothing if it leads to a package, or to where Bakewell cannot see.
std::optional<BrokenReference> fault_of_reference(const PackageLibrary& library, const std::string& name);

/// How many of the covered packages were read, and what was not checked of them.
Names remarks_on_packages(const Build& build, const Wanted& covers);

}  // namespace bakewell
