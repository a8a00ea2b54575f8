#include "tools/sample/packages.h"

#include <fmt/format.h>

#include "core/encoding.h"
#include "core/geometry.h"
#include "core/hash.h"
#include "core/paths.h"

namespace bakewell {
namespace {

std::string object_path(const char* class_name, const std::string& package, const PackageLayout& layout) {
  return fmt::format("{}{}'{}.{}'", layout.ue5 >= 1008 ? "/Script/Engine." : "", class_name, package,
                     file_name_of(package));
}

std::string name_property(PackageWriter& writer, const std::string& key, const std::string& value) {
  return writer.property(key, "Name", writer.name(value));
}

std::string level_maps_property(PackageWriter& writer, const std::vector<ComponentDraft>& components) {
  std::string entries;
  int32_t count = 0;
  for (const ComponentDraft& component : components) {
    if (component.level_map.empty()) continue;
    ++count;
    std::string levels = saved_number(count_of(component.level_map));
    for (const int level : component.level_map) levels += saved_number(level);
    entries += writer.name(component.name);
    entries += writer.property("Mapping", "Array", levels, {"IntProperty"});
    entries += writer.end_of_properties();
  }
  return count == 0 ? ""
                    : writer.property("CustomLODMapping", "Map", saved_number(0) + saved_number(count) + entries,
                                      {"NameProperty", "StructProperty"});
}

}  // namespace

std::string plain_package(const std::string& name, const std::string& class_name, const Names& references,
                          const std::map<std::string, std::string>& tags, PackageLayout layout) {
  PackageWriter writer(name, class_name, layout);
  for (const std::string& package : references) writer.reference(package);
  writer.tags = tags;
  writer.add_object(class_name, file_name_of(name), "");
  return writer.bytes();
}

std::string redirector_package(const std::string& name, const std::string& target, PackageLayout layout) {
  return plain_package(name, "ObjectRedirector", {target},
                       {{"DestinationObject", object_path("Object", target, layout)}}, layout);
}

std::string import_record(const std::string& path, const std::string& source_bytes) {
  return fmt::format(
      R"([{{ "RelativeFilename" : "{}", "Timestamp" : "1", "FileMD5" : "{}", "DisplayLabelName" : "" }}])", path,
      md5_hex(source_bytes));
}

std::string skeletal_mesh_package(const std::string& name, const SkeletalMeshDraft& mesh, PackageLayout layout) {
  PackageWriter writer(name, "SkeletalMesh", layout);
  writer.tags = {{"LODs", std::to_string(mesh.levels)},
                 {"Triangles", "1200"},
                 {"Bones", "3"},
                 {"Skeleton", object_path("Skeleton", mesh.skeleton, layout)},
                 {"AssetImportData", mesh.import_record}};
  Names levels;
  for (int level = 0; level < mesh.levels; ++level) {
    Names bones;
    for (const std::string& bone : mesh.bones_to_remove.contains(level) ? mesh.bones_to_remove.at(level) : Names{})
      bones.push_back(name_property(writer, "BoneName", bone));
    const std::string size = saved_number(0) + saved_number(1 / static_cast<float>(level + 1)) + saved_number(0);
    levels.push_back(writer.property("ScreenSize", "Struct", size, {"PerPlatformFloat"}));
    levels.back() += writer.property("bAllowCPUAccess", "Bool", "");
    levels.back() += writer.struct_array("BonesToRemove", bones);
  }
  std::string properties = writer.property("Skeleton", "Object", writer.reference(mesh.skeleton));
  if (layout.ue5 >= 1012 && layout.ue5 < 1018) properties += writer.struct_array("SourceModels", Names(mesh.levels));
  properties += writer.struct_array(layout.ue5 >= 1018 ? "SourceModels" : "LODInfo", levels);
  writer.add_object("SkeletalMesh", file_name_of(name), properties);
  return writer.bytes();
}

std::string skeleton_package(const std::string& name, const Names& bones, PackageLayout layout) {
  PackageWriter writer(name, "Skeleton", layout);
  std::string tree = saved_number(0) + saved_number(count_of(bones));
  for (int bone = 0; bone < count_of(bones); ++bone)
    tree += writer.name(bones[bone]) + saved_number(bone - 1) + saved_text(bones[bone]);
  writer.add_object("Skeleton", file_name_of(name), "", tree);
  return writer.bytes();
}

std::string landscape_package(const LandscapeDraft& landscape, PackageLayout layout) {
  const std::string class_name = landscape.cell ? "LandscapeStreamingProxy" : "Landscape";
  const auto [x, y] = landscape.cell.value_or(std::pair(0, 0));
  const std::string label = landscape.cell ? fmt::format("Proxy_{}_{}", x, y) : "Ground";
  const std::string parent(16, landscape.actor_guid);
  const std::string description = saved_number(0) + (landscape.cell ? std::string(16, 'P') : parent) +
                                  saved_text(label) + saved_number(252) + saved_number<int64_t>(x) +
                                  saved_number<int64_t>(y) + saved_number<int64_t>(0) + std::string(16, 'G') + parent;
  PackageWriter writer(landscape.map + "/Actor", class_name, layout);
  writer.asset_path = fmt::format("{}.{}:PersistentLevel.{}", landscape.map, file_name_of(landscape.map), label);
  writer.tags = {{"ActorLabel", label}, {"ActorMetaData", to_base64(description)}};
  writer.reference(landscape.map);
  writer.add_object(class_name, label,
                    writer.property("LandscapeGuid", "Struct", std::string(16, landscape.landscape_guid), {"Guid"}),
                    landscape.heights);
  return writer.bytes();
}

std::string blueprint_package(const std::string& name, const BlueprintDraft& blueprint, PackageLayout layout) {
  PackageWriter writer(name, "Blueprint", layout);
  writer.tags["ParentClass"] = object_path("Class", blueprint.parent, layout);
  writer.reference(blueprint.parent);
  Names synced;
  for (const ComponentDraft& component : blueprint.components) {
    if (!component.mesh.empty())
      writer.add_object("SkeletalMeshComponent", component.name + "_GEN_VARIABLE",
                        writer.property("SkeletalMesh", "Object", writer.reference(component.mesh)));
    if (component.option.empty()) continue;
    synced.push_back(name_property(writer, "Name", component.name));
    synced.back() +=
        writer.property("SyncOption", "Enum", writer.name("ESyncOption::" + component.option), {"ESyncOption"});
  }
  std::string sync = level_maps_property(writer, blueprint.components);
  if (blueprint.levels) sync += writer.property("NumLODs", "Int", saved_number(*blueprint.levels));
  if (blueprint.forced_level) sync += writer.property("ForcedLOD", "Int", saved_number(*blueprint.forced_level));
  if (!synced.empty()) sync += writer.struct_array("ComponentsToSync", synced);
  if (!sync.empty()) writer.add_object("LODSyncComponent", "LODSync_GEN_VARIABLE", sync);
  return writer.bytes();
}

}  // namespace bakewell
