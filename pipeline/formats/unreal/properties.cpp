#include "formats/unreal/properties.h"

#include <algorithm>
#include <array>

#include "core/errors.h"

namespace bakewell {
namespace {

// Exports may overlap, so a file's size does not bound the work.
constexpr int most_tags = 1'000'000;

void refuse_extensions(PackageCursor& data) {
  if (data.number<uint8_t>() != 0) throw FormatError("its properties are saved in a form that Bakewell does not know");
}

}  // namespace

std::optional<PackageCursor> TaggedProperties::operator[](std::string_view name) const {
  const auto found = std::find_if(all.begin(), all.end(), [&](const auto& property) { return property.name == name; });
  return found == all.end() ? std::nullopt : std::optional(found->value);
}

TaggedProperties PropertyReader::of_object(PackageCursor& data) {
  if (header_.summary.version.ue4 < 508) throw FormatError("its properties are too old, from an Unreal before 4.14");
  if (header_.summary.version.ue5 >= 1011) refuse_extensions(data);
  return of_struct(data);
}

TaggedProperties PropertyReader::of_struct(PackageCursor& data) {
  TaggedProperties properties;
  while (true) {
    if (++tags_read_ > most_tags) throw FormatError("it has over a million properties, which is the limit");
    const SavedName name = header_.read_name(data);
    if (header_.is(name, "None")) return properties;
    const int32_t size = header_.summary.version.ue5 >= 1012 ? read_late_tag(data) : read_early_tag(data);
    properties.all.push_back({header_.text_of(name), data.part(size)});
  }
}

std::vector<TaggedProperties> PropertyReader::of_structs(std::optional<PackageCursor> array) {
  std::vector<TaggedProperties> structs;
  if (!array) return structs;
  int left = array->count(8);
  if (left > 0 && header_.summary.version.ue5 < 1012) {
    header_.read_name(*array);
    read_early_tag(*array);
  }
  for (; left > 0; --left) structs.push_back(of_struct(*array));
  return structs;
}

int32_t PropertyReader::read_early_tag(PackageCursor& data) const {
  // What a tag of each type has after its size and its index.
  constexpr std::array<std::pair<std::string_view, int>, 8> extra_bytes{{{"StructProperty", 24},
                                                                         {"BoolProperty", 1},
                                                                         {"ByteProperty", 8},
                                                                         {"EnumProperty", 8},
                                                                         {"ArrayProperty", 8},
                                                                         {"SetProperty", 8},
                                                                         {"OptionalProperty", 8},
                                                                         {"MapProperty", 16}}};
  const SavedName type = header_.read_name(data);
  const int32_t size = data.int32();
  data.skip(4);
  for (const auto& [word, count] : extra_bytes) {
    if (header_.is(type, word)) data.skip(count);
  }
  const bool has_guid = data.number<uint8_t>() != 0;
  if (has_guid) data.skip(16);
  if (header_.summary.version.ue5 == 1011) refuse_extensions(data);
  return size;
}

int32_t PropertyReader::read_late_tag(PackageCursor& data) const {
  constexpr unsigned has_index = 1;
  constexpr unsigned has_guid = 2;
  constexpr unsigned has_extensions = 4;
  // Its type is a tree of names, each with a count of those below it.
  for (int64_t names_left = 1; names_left > 0; --names_left) {
    header_.read_name(data);
    names_left += data.count(12);
  }
  const int32_t size = data.int32();
  const unsigned flags = data.number<uint8_t>();
  if ((flags & has_index) != 0) data.skip(4);
  if ((flags & has_guid) != 0) data.skip(16);
  if ((flags & has_extensions) != 0) refuse_extensions(data);
  return size;
}

}  // namespace bakewell
