#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "core/text.h"

namespace bakewell {

/// The numbers that choose a package's layout.
struct PackageLayout {
  int legacy = -8;
  int ue4 = 522;
  int ue5 = 1012;
};

/// By the release that saves it, and some that lie between releases.
const std::map<std::string, PackageLayout>& package_layouts();

template <class Number>
std::string saved_number(Number value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

/// As UTF-16 if it has a letter beyond ASCII. Those must be below U+0800.
std::string saved_text(const std::string& text);

/// Writes small Unreal packages, for tests and benchmarks. They have the editor's layout, and no content that it could
/// use. The functions that give bytes add to the tables as they go.
class PackageWriter {
 public:
  PackageWriter(std::string package_name, std::string class_name, PackageLayout layout = {});

  /// A trailing `_N` is saved as the name's number.
  std::string name(const std::string& text);
  /// Of the main asset of another package, which is then a hard reference.
  std::string reference(const std::string& package);
  /// `type` is as in `Int`. An array, a map or an enum has `inner` types, and a struct its name.
  std::string property(const std::string& key, const std::string& type, const std::string& value,
                       const Names& inner = {});
  /// Each item is a run of properties.
  std::string struct_array(const std::string& key, const Names& items);
  std::string end_of_properties() { return name("None"); }

  void add_object(const std::string& class_name, const std::string& object_name, const std::string& properties,
                  const std::string& more = "");

  std::string bytes();

  std::map<std::string, std::string> tags;
  Names soft_references;
  std::string asset_path;
  uint32_t flags = 0;
  size_t thumbnail_bytes = 0;
  size_t payload_bytes = 0;  ///< From 5.0 on.
  const PackageLayout layout;

 private:
  struct Object {
    int32_t class_index = 0;
    std::string name;
    std::string data;
  };

  int32_t add_import(const std::string& class_name, int32_t outer, const std::string& object_name);
  std::string export_table(int64_t data_offset) const;
  std::string registry_data(int64_t offset) const;
  /// `offsets` are those of the names, imports, exports and registry data, the ends of the header and the file, and
  /// that of the soft references.
  std::string summary(const std::vector<int32_t>& offsets) const;

  std::string package_name_;
  std::string class_name_;
  std::map<std::string, int32_t> name_indices_;
  std::string name_table_;
  std::string import_table_;
  int32_t import_count_ = 0;
  std::vector<Object> objects_;
};

}  // namespace bakewell
