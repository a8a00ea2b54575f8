#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/unreal/header.h"

namespace bakewell {

struct TaggedProperty {
  std::string name;
  PackageCursor value;
};

/// Those of one object or struct. One that has its default value is not among them.
struct TaggedProperties {
  std::vector<TaggedProperty> all;

  /// A cursor at its value.
  std::optional<PackageCursor> operator[](std::string_view name) const;
};

/// Reads the tagged properties of one package. Throws FormatError.
class PropertyReader {
 public:
  explicit PropertyReader(const PackageHeader& header) : header_(header) {}

  /// From the start of an export's data. The cursor is left at what follows them.
  TaggedProperties of_object(PackageCursor& data);
  TaggedProperties of_struct(PackageCursor& data);
  /// None for an array that is absent.
  std::vector<TaggedProperties> of_structs(std::optional<PackageCursor> array);

 private:
  /// Each gives the size of the value, and leaves the cursor there.
  int32_t read_early_tag(PackageCursor& data) const;
  int32_t read_late_tag(PackageCursor& data) const;

  const PackageHeader& header_;
  int tags_read_ = 0;
};

}  // namespace bakewell
