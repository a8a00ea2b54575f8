#include "formats/unreal/landscapes.h"

#include <algorithm>

#include "core/encoding.h"
#include "core/errors.h"
#include "formats/unreal/properties.h"

namespace bakewell {
namespace {

// The middle of an actor's description changes from release to release, but a landscape's ends alike in all.
constexpr int64_t description_tail_bytes = 60;

StreamingProxy read_description_tail(const std::string& description) {
  PackageBytes bytes(description);
  PackageCursor tail(bytes, bytes.size() - description_tail_bytes, bytes.size(), "its landscape's description");
  StreamingProxy proxy;
  proxy.cell_quads = tail.int32();
  proxy.cell_x = tail.number<int64_t>();
  proxy.cell_y = tail.number<int64_t>();
  tail.skip(8 + 16);  // The cell's z, and the grid's GUID.
  proxy.parent.actor_guid = tail.guid();
  return proxy;
}

/// Only a Landscape ends with its own GUID, which every actor gives near its start. That tells a studio's subclass.
bool describes_a_landscape(std::string_view description) {
  if (description.size() < description_tail_bytes) return false;
  const std::string_view guid = description.substr(description.size() - 16);
  return std::count(guid.begin(), guid.end(), '\0') < 4 &&
         description.substr(0, description.size() - description_tail_bytes).find(guid) != std::string_view::npos;
}

LandscapeLink guids_in_properties(const PackageHeader& header, PropertyReader& reader, const ExportedObject& actor) {
  PackageCursor data = header.data_of(actor);
  const TaggedProperties properties = reader.of_object(data);
  LandscapeLink link;
  if (auto value = properties["ActorGuid"]) link.actor_guid = value->guid();
  if (auto value = properties["LandscapeGuid"]) link.landscape_guid = value->guid();
  return link;
}

bool imports_landscape_code(const PackageHeader& header) {
  return std::any_of(header.imports.begin(), header.imports.end(),
                     [&](const ImportedObject& object) { return header.is(object.name, "/Script/Landscape"); });
}

}  // namespace

void read_landscapes(const PackageHeader& header, const RegisteredAsset* asset, Package& package) {
  const bool is_proxy = package.class_name == "LandscapeStreamingProxy";
  const bool is_landscape = package.class_name == "Landscape";
  if (!is_proxy && !is_landscape && !imports_landscape_code(header)) return;
  const std::string description = asset == nullptr ? "" : from_base64(asset->tag("ActorMetaData"));
  LandscapeLink* described = nullptr;
  if (is_proxy) {
    described = &package.proxy.emplace(read_description_tail(description)).parent;
  } else if ((is_landscape && !description.empty()) || describes_a_landscape(description)) {
    described = &package.landscapes.emplace_back(read_description_tail(description).parent);
  }
  PropertyReader reader(header);
  for (const ExportedObject& object : header.exports) {
    if (described != nullptr && header.class_of(object) == package.class_name) {
      described->landscape_guid = guids_in_properties(header, reader, object).landscape_guid;
    } else if (described == nullptr && header.class_of(object) == "Landscape") {
      package.landscapes.push_back(guids_in_properties(header, reader, object));
    }
  }
}

}  // namespace bakewell
