#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "core/ids.h"
#include "core/paths.h"
#include "manifest/project.h"
#include "manifest/setting.h"

namespace bakewell {

inline constexpr IdKind package_id("package");
inline constexpr IdKind mount_id("unreal");

/// One entry under `unreal`: a Content folder, and where the engine has it.
struct MountSpec {
  std::string content;
  std::string root = "/Game";
  Names imports_from;  ///< Folders in which sources are looked for by name.
  /// For a package whose own record of its import leads to no file here.
  std::map<std::string, std::string> sources;
};

void read_mount(Settings& keys, const Project& project, MountSpec& mount);
void check_mounts(const Project& project, Findings& mistakes);

bool is_package_file(std::string_view path);
inline AssetId id_of_package(std::string_view name) { return package_id(name.substr(1)); }
/// The package that a user means by a name, an id, or a reference copied from the editor. Empty for any other text.
std::string package_named_by(const std::string& text);

/// For `Content/__ExternalActors__/Maps/Town/A/BC/X.uasset`, and for the same among objects, `Content/Maps/Town`.
/// It takes a package's name likewise. Empty for what lies elsewhere.
std::string owner_by_folder(std::string_view path);
/// Whether two files are of one map, as the map itself or as its external actors or objects.
bool are_of_one_map(const std::string& file, const std::string& other);

}  // namespace bakewell
