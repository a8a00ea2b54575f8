#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/unreal/package_bytes.h"
#include "formats/unreal/summary.h"

namespace bakewell {

/// A place in the name table, and a number to go after it.
struct SavedName {
  int32_t index = 0;
  int32_t number = 0;
};

// An object's index is 0 for none, -i for import i - 1, and +i for export i - 1.

struct ImportedObject {
  SavedName class_name;
  int32_t outer = 0;
  SavedName name;
  bool is_optional = false;
};

struct ExportedObject {
  int32_t class_index = 0;
  SavedName name;
  int64_t offset = 0;
  int64_t size = 0;
};

/// What the editor's asset registry knows of one asset.
struct RegisteredAsset {
  std::string path;
  std::string class_name;  ///< Without its module.
  std::vector<std::pair<SavedText, SavedText>> tags;

  /// Empty where it has none.
  std::string tag(std::string_view key) const;
};

/// The tables of a package. Every index in them has been checked, and every export lies in the file.
class PackageHeader {
 public:
  /// Throws PackageRefusal or FormatError.
  explicit PackageHeader(PackageBytes& bytes);

  SavedName read_name(PackageCursor& cursor) const;
  int32_t read_object_index(PackageCursor& cursor) const;
  std::string text_of(SavedName name) const;
  bool is(SavedName name, std::string_view word) const { return name.number == 0 && names_[name.index].bytes == word; }

  /// Empty for one whose class is in this package.
  std::string_view class_of(const ExportedObject& object) const;
  /// The package that an object is imported from. Empty for any other index.
  std::string package_of(int32_t object_index) const;
  PackageCursor data_of(const ExportedObject& object) const;

  PackageSummary summary;
  std::vector<ImportedObject> imports;
  std::vector<ExportedObject> exports;
  Names soft_packages;  ///< Before 4.18, each is the path of an object.
  std::vector<RegisteredAsset> assets;

 private:
  PackageCursor table_at(PackageTable table, int64_t item_bytes, const char* part) const;
  void read_names();
  void read_imports();
  void read_exports();
  void read_soft_packages();
  void read_registry();

  PackageBytes& bytes_;
  std::vector<SavedText> names_;
  mutable size_t name_bytes_copied_ = 0;
};

}  // namespace bakewell
