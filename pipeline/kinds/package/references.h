#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kinds/package/facts.h"
#include "kinds/package/library.h"

namespace bakewell {

/// Nothing if it leads to a package, or to where Bakewell cannot see.
std::optional<BrokenReference> fault_of_reference(const PackageLibrary& library, const std::string& name);

/// `owner` is the map of an external actor or object.
std::vector<BrokenReference> broken_references_in(const PackageLibrary& library, const PackageFile& file,
                                                  const std::string& owner);

}  // namespace bakewell
