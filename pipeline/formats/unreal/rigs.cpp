#include "formats/unreal/rigs.h"

#include <algorithm>
#include <cmath>

#include "core/geometry.h"
#include "formats/unreal/properties.h"

namespace bakewell {
namespace {

const ExportedObject* first_export_of(const PackageHeader& header, std::string_view class_name) {
  const auto found = std::find_if(header.exports.begin(), header.exports.end(),
                                  [&](const ExportedObject& object) { return header.class_of(object) == class_name; });
  return found == header.exports.end() ? nullptr : &*found;
}

std::string name_value(const PackageHeader& header, std::optional<PackageCursor> value) {
  return value ? header.text_of(header.read_name(*value)) : "";
}

/// For the default platform. 0 where it is not given.
double screen_size_of(const TaggedProperties& level) {
  auto value = level["ScreenSize"];
  if (!value) return 0;
  // A value for each platform starts with a flag. Before 4.20 it is a plain number.
  if (value->left() > 4) value->skip(4);
  const double size = value->number<float>();
  return std::isfinite(size) ? size : 0;
}

MeshComponent read_mesh_component(const PackageHeader& header, const TaggedProperties& properties) {
  MeshComponent component;
  // Where the two differ, the older property has been seen to hold the mesh that was chosen.
  for (const char* key : {"SkinnedAsset", "SkeletalMesh"}) {
    if (auto value = properties[key]) component.mesh = header.package_of(header.read_object_index(*value));
  }
  if (auto value = properties["AnimClass"]) component.has_own_animation = value->int32() != 0;
  return component;
}

void read_level_maps(const PackageHeader& header, PropertyReader& reader, PackageCursor map, LodSync& sync) {
  // The keys that it takes away from its parent's come first.
  for (int left = map.int32(); left > 0; --left) sync.level_maps[header.text_of(header.read_name(map))] = {};
  for (int left = map.count(16); left > 0; --left) {
    const std::string component = header.text_of(header.read_name(map));
    auto levels = reader.of_struct(map)["Mapping"];
    if (!levels) continue;
    std::vector<int>& own = sync.level_maps[component];
    own.resize(levels->count(4));
    for (int& level : own) level = levels->int32();
  }
}

LodSync read_lod_sync(const PackageHeader& header, PropertyReader& reader, const TaggedProperties& properties) {
  LodSync sync;
  if (auto value = properties["NumLODs"]) sync.levels = value->int32();
  if (auto value = properties["ForcedLOD"]) sync.forced_level = value->int32();
  if (const auto value = properties["CustomLODMapping"]) read_level_maps(header, reader, *value, sync);
  if (!properties["ComponentsToSync"]) return sync;
  std::vector<SyncedComponent>& components = sync.components.emplace();
  for (const TaggedProperties& item : reader.of_structs(properties["ComponentsToSync"])) {
    const std::string option = name_value(header, item["SyncOption"]);
    if (!option.ends_with("Disabled"))
      components.push_back({name_value(header, item["Name"]), option.ends_with("Drive")});
  }
  return sync;
}

}  // namespace

void read_level_settings(const PackageHeader& header, PackagedMesh& mesh) {
  const ExportedObject* object = first_export_of(header, "SkeletalMesh");
  if (object == nullptr) return;
  PropertyReader reader(header);
  PackageCursor data = header.data_of(*object);
  const TaggedProperties properties = reader.of_object(data);
  // From 5.4 to 5.6 a mesh has both, and the settings are in the first.
  for (const TaggedProperties& level :
       reader.of_structs(properties[properties["LODInfo"] ? "LODInfo" : "SourceModels"])) {
    mesh.screen_sizes.push_back(screen_size_of(level));
    Names& bones = mesh.bones_to_remove.emplace_back();
    for (const TaggedProperties& bone : reader.of_structs(level["BonesToRemove"]))
      bones.push_back(name_value(header, bone["BoneName"]));
  }
}

std::vector<PackagedBone> read_skeleton_bones(const PackageHeader& header) {
  std::vector<PackagedBone> bones;
  const ExportedObject* object = first_export_of(header, "Skeleton");
  if (object == nullptr) return bones;
  PackageCursor data = header.data_of(*object);
  PropertyReader(header).of_object(data);
  const bool has_guid = data.int32() != 0;
  if (has_guid) data.skip(16);
  for (int left = data.count(16); left > 0; --left) {
    PackagedBone bone{header.text_of(header.read_name(data)), data.int32()};
    if (bone.parent < -1 || bone.parent >= count_of(bones)) data.fail();
    data.skip_text();
    bones.push_back(std::move(bone));
  }
  return bones;
}

void read_components(const PackageHeader& header, Blueprint& blueprint) {
  constexpr std::string_view template_ending = "_GEN_VARIABLE";
  PropertyReader reader(header);
  for (const ExportedObject& object : header.exports) {
    const std::string_view class_name = header.class_of(object);
    const bool is_sync = class_name.ends_with("LODSyncComponent");
    if (!is_sync && class_name.find("SkeletalMeshComponent") == std::string_view::npos) continue;
    PackageCursor data = header.data_of(object);
    const TaggedProperties properties = reader.of_object(data);
    std::string name = header.text_of(object.name);
    if (name.ends_with(template_ending)) name.resize(name.size() - template_ending.size());
    if (is_sync) {
      blueprint.lod_sync = read_lod_sync(header, reader, properties);
    } else {
      blueprint.components[name] = read_mesh_component(header, properties);
    }
  }
}

}  // namespace bakewell
