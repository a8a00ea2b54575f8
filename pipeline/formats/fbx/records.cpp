#include "formats/fbx/records.h"

#include <algorithm>
#include <cmath>
#include "core/errors.h"

namespace bakewell {

const FbxValue& FbxRecord::value(size_t index) const {
  static const FbxValue none;
  return index < values.size() ? values[index] : none;
}

const FbxRecord& FbxRecord::child(std::string_view child_name) const {
  static const FbxRecord none;
  const auto found = std::find_if(children.begin(), children.end(),
                                  [&](const FbxRecord& record) { return record.name == child_name; });
  return found == children.end() ? none : *found;
}

void check_fbx_version(int64_t version) {
  if (version < 7000) throw FormatError("it is FBX 6100 or older; export it as FBX 2011 or later");
}

int64_t fbx_whole(double number) {
  if (!(std::abs(number) < 1e18) || number != std::floor(number))
    throw FormatError("it has an index that is not a whole number");
  return static_cast<int64_t>(number);
}

}  // namespace bakewell
