#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "tools/sample/package_writer.h"

namespace bakewell {

// Made-up Unreal assets, each as the bytes of its package.

std::string plain_package(const std::string& name, const std::string& class_name, const Names& references = {},
                          const std::map<std::string, std::string>& tags = {}, PackageLayout layout = {});
std::string redirector_package(const std::string& name, const std::string& target, PackageLayout layout = {});
/// The value of the `AssetImportData` tag.
std::string import_record(const std::string& path, const std::string& source_bytes);

struct SkeletalMeshDraft {
  int levels = 1;
  std::string skeleton = "/Game/People/Rig";
  std::map<int, Names> bones_to_remove;
  std::string import_record = "[]";
};
std::string skeletal_mesh_package(const std::string& name, const SkeletalMeshDraft& mesh, PackageLayout layout = {});
/// Each bone hangs from the one before.
std::string skeleton_package(const std::string& name, const Names& bones, PackageLayout layout = {});

/// Each GUID is one byte, sixteen times.
struct LandscapeDraft {
  std::string map = "/Game/Town";
  char actor_guid = 1;
  char landscape_guid = 2;
  std::optional<std::pair<int, int>> cell;  ///< For a streaming proxy.
  std::string heights = "flat";
};
std::string landscape_package(const LandscapeDraft& landscape, PackageLayout layout = {});

struct ComponentDraft {
  std::string name;
  std::string mesh;
  std::string option = "Passive";  ///< Empty for one that LODSync does not list.
  std::vector<int> level_map;
};
struct BlueprintDraft {
  std::vector<ComponentDraft> components;
  std::optional<int> levels;
  std::optional<int> forced_level;
  std::string parent = "/Script/Engine";
};
std::string blueprint_package(const std::string& name, const BlueprintDraft& blueprint, PackageLayout layout = {});

}  // namespace bakewell
