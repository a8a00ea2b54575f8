#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

#include "formats/unreal/package.h"
#include "formats/unreal/package_bytes.h"

namespace bakewell {

/// Numbers that move with each change of layout. The engine's own version is not to be relied on.
struct PackageVersion {
  int legacy = 0;
  int ue4 = 0;
  int ue5 = 0;  ///< 0 before 5.0.
};

struct PackageTable {
  int32_t count = 0;
  int32_t offset = 0;
};

/// The first part of a package, which says where the others are.
struct PackageSummary {
  PackageVersion version;
  std::string name;  ///< `None` before 5.1.
  int32_t header_bytes = 0;
  PackageTable names;
  PackageTable exports;
  PackageTable imports;
  PackageTable soft_packages;
  int32_t registry_offset = 0;
};

/// For a file that may well be sound, but has a layout that Bakewell does not read.
struct PackageRefusal : std::runtime_error {
  PackageRefusal(PackageFault::Kind of_kind, const std::string& detail) : std::runtime_error(detail), kind(of_kind) {}
  PackageFault::Kind kind;
};

/// Few such files have been tried, so one that cannot be read may well be sound.
bool is_before_4_26(PackageBytes& bytes);

/// Throws PackageRefusal or FormatError.
PackageSummary read_summary(PackageBytes& bytes);

}  // namespace bakewell
