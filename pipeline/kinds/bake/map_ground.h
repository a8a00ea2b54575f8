#pragma once

#include <optional>
#include <vector>

#include "assets/build.h"
#include "kinds/bake/spec.h"

namespace bakewell {

// The landscapes of the Unreal maps that a bake is made on.

void resolve_maps(const Project& project, Declared<BakeSpec>& bake, Findings& mistakes);

/// The files and folders in which their ground may come, go or change.
Names places_of_maps(const Project& project, const BakeSpec& bake);

/// The files that hold their ground. Nothing if that cannot be told, which it reports.
std::optional<Names> files_of_map_ground(Build& build, const Declared<BakeSpec>& bake);

/// An actor's label, as its file's name says nothing. Else the path.
std::string name_for_file(const Project& project, const std::string& path);

}  // namespace bakewell
