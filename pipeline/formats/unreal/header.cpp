#include "formats/unreal/header.h"

#include <algorithm>

#include "core/errors.h"
#include "core/geometry.h"
#include "core/limits.h"

namespace bakewell {
namespace {

constexpr size_t longest_name_bytes = 2048;
// Longer tags hold data for the editor's own search.
constexpr int64_t longest_tag_bytes = 65536;
constexpr int deepest_object = 64;

/// What follows an export's offset in its entry.
int64_t export_tail_bytes(const PackageVersion& version) {
  constexpr int64_t flag = 4;
  const auto since = [](int own, int first, int64_t count) { return own >= first ? count : 0; };
  const int64_t guid = version.ue5 < 1005 ? 16 : 0;
  return 5 * flag + guid + since(version.ue4, 485, flag) + since(version.ue4, 507, 20) +
         since(version.ue5, 1003, flag) + since(version.ue5, 1006, flag) + since(version.ue5, 1010, 16);
}

}  // namespace

std::string RegisteredAsset::tag(std::string_view key) const {
  const auto found = std::find_if(tags.begin(), tags.end(), [&](const auto& item) { return item.first.bytes == key; });
  return found == tags.end() ? "" : found->second.text();
}

PackageHeader::PackageHeader(PackageBytes& bytes) : summary(read_summary(bytes)), bytes_(bytes) {
  read_names();
  read_imports();
  read_exports();
  read_soft_packages();
  read_registry();
}

PackageCursor PackageHeader::table_at(PackageTable table, int64_t item_bytes, const char* part) const {
  PackageCursor cursor(bytes_, table.count == 0 ? 0 : table.offset, summary.header_bytes, part);
  if (table.count < 0 || table.count * item_bytes > std::min(cursor.left(), most_package_bytes_read)) cursor.fail();
  return cursor;
}

void PackageHeader::read_names() {
  PackageCursor cursor = table_at(summary.names, 4, "its names");
  names_.resize(summary.names.count);
  for (SavedText& name : names_) {
    name = cursor.text();
    if (name.bytes.size() > longest_name_bytes) cursor.fail();
    if (summary.version.ue4 >= 504) cursor.skip(4);  // Its hashes.
  }
}

void PackageHeader::read_imports() {
  PackageCursor cursor = table_at(summary.imports, 28, "its imports");
  imports.resize(summary.imports.count);
  for (ImportedObject& object : imports) {
    read_name(cursor);  // Its class's package.
    object.class_name = read_name(cursor);
    object.outer = read_object_index(cursor);
    object.name = read_name(cursor);
    if (summary.version.ue4 >= 520) read_name(cursor);
    object.is_optional = summary.version.ue5 >= 1003 && cursor.int32() != 0;
  }
}

void PackageHeader::read_exports() {
  const int64_t tail_bytes = export_tail_bytes(summary.version);
  const bool has_long_offsets = summary.version.ue4 >= 511;
  PackageCursor cursor = table_at(summary.exports, tail_bytes, "its exports");
  exports.resize(summary.exports.count);
  for (ExportedObject& object : exports) {
    object.class_index = read_object_index(cursor);
    cursor.skip(summary.version.ue4 >= 508 ? 12 : 8);  // Its super, template and outer.
    object.name = read_name(cursor);
    cursor.skip(4);  // Its flags.
    object.size = has_long_offsets ? cursor.number<int64_t>() : cursor.int32();
    object.offset = has_long_offsets ? cursor.number<int64_t>() : cursor.int32();
    if (object.size < 0 || object.offset < 0 || object.size > bytes_.size() - object.offset) cursor.fail();
    cursor.skip(tail_bytes);
  }
}

void PackageHeader::read_soft_packages() {
  PackageCursor cursor = table_at(summary.soft_packages, 4, "its soft references");
  for (int left = summary.soft_packages.count; left > 0; --left)
    soft_packages.push_back(summary.version.ue4 >= 514 ? text_of(read_name(cursor)) : cursor.text().text());
}

void PackageHeader::read_registry() {
  if (summary.registry_offset == 0) return;
  const int64_t end = std::min<int64_t>(bytes_.size(), summary.registry_offset + most_package_bytes_read);
  PackageCursor cursor(bytes_, summary.registry_offset, end, "its registry data");
  if (summary.version.ue4 >= 521) cursor.skip(8);
  for (int left = cursor.count(12); left > 0; --left) {
    RegisteredAsset& asset = assets.emplace_back();
    asset.path = cursor.text().text();
    asset.class_name = cursor.text().text();
    asset.class_name.erase(0, asset.class_name.rfind('.') + 1);
    asset.tags.resize(cursor.count(8));
    for (auto& [key, value] : asset.tags) {
      key = cursor.text();
      value = cursor.text_within(key.bytes == "FiBData" ? 0 : longest_tag_bytes);
    }
  }
}

SavedName PackageHeader::read_name(PackageCursor& cursor) const {
  const auto name = cursor.number<SavedName>();
  if (name.index < 0 || name.index >= count_of(names_) || name.number < 0) cursor.fail();
  return name;
}

int32_t PackageHeader::read_object_index(PackageCursor& cursor) const {
  const int32_t index = cursor.int32();
  if (index < -int64_t{summary.imports.count} || index > summary.exports.count) cursor.fail();
  return index;
}

std::string PackageHeader::text_of(SavedName name) const {
  // One long name may be used any number of times.
  constexpr size_t most_name_bytes_copied = size_t{64} << 20U;
  name_bytes_copied_ += names_[name.index].bytes.size();
  if (name_bytes_copied_ > most_name_bytes_copied) throw FormatError("it uses over 64 MB of names, which is the limit");
  std::string text = names_[name.index].text();
  if (name.number > 0) text += "_" + std::to_string(name.number - 1);
  return text;
}

std::string_view PackageHeader::class_of(const ExportedObject& object) const {
  return object.class_index < 0 ? names_[imports[-object.class_index - 1].name.index].bytes : "";
}

std::string PackageHeader::package_of(int32_t object_index) const {
  for (int depth = 0; object_index < 0; ++depth) {
    const ImportedObject& object = imports[-object_index - 1];
    if (object.outer == 0) return text_of(object.name);
    if (depth == deepest_object) throw FormatError("it is damaged, as its imports go round in a circle");
    object_index = object.outer;
  }
  return "";
}

PackageCursor PackageHeader::data_of(const ExportedObject& object) const {
  return {bytes_, object.offset, object.offset + object.size, "an object's properties"};
}

}  // namespace bakewell
