#pragma once

#include <map>
#include <optional>
#include <string>

#include "formats/unreal/package.h"
#include "formats/unreal/package_bytes.h"

namespace bakewell {

struct PackageReading {
  Package package;  ///< Empty if there is a fault, unless that is `in_part`.
  std::optional<PackageFault> fault;

  bool has_header() const { return !fault || fault->kind == PackageFault::Kind::in_part; }
};

/// Reads the header, and the properties of only those objects that rules need. `asset_name` is the file's, less its
/// extension.
PackageReading read_package(PackageBytes& bytes, const std::string& asset_name);

/// The registry tags of its main asset, but for the editor's private ones. None if it cannot be read.
std::map<std::string, std::string> read_package_tags(PackageBytes& bytes, const std::string& asset_name);

}  // namespace bakewell
