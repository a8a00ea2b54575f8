#pragma once

#include <map>
#include <string>
#include <vector>

#include "formats/unreal/reader.h"
#include "manifest/project.h"

namespace bakewell {

struct PackageFile {
  std::string path;
  std::string name;  ///< Such as `/Game/People/Shirt`.
  PackageReading reading;
  bool is_ignored = false;  ///< It is not checked, though others may refer to it.
};

/// Fills in the readings of files that have their paths. Where a kept graph is loading the project, it opens only
/// those near a file that has changed.
void read_package_files(const Project& project, std::vector<PackageFile>& files);

std::map<std::string, std::string> tags_of(const std::string& root, const PackageFile& file);

}  // namespace bakewell
