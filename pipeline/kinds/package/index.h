#pragma once

#include <map>
#include <string>
#include <vector>

#include "formats/unreal/reader.h"
#include "manifest/project.h"
#include "os/files.h"

namespace bakewell {

struct PackageFile {
  std::string path;
  std::string name;  ///< Such as `/Game/People/Shirt`.
  PackageReading reading;
  FileStamp stamp;  ///< All zeros if the reading is not to be kept for another run.
};

/// Fills in files that have their paths and names. One whose stamp is as the last run saw it is not opened. Returns
/// whether the index is out of date.
bool read_package_files(const Project& project, std::vector<PackageFile>& files);

void save_package_index(const Project& project, const std::vector<PackageFile>& files);

std::map<std::string, std::string> tags_of(const Project& project, const PackageFile& file);

}  // namespace bakewell
