#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>
#include "core/json.h"

namespace bakewell {

/// The JSON and the buffer of a binary glTF file that is being made.
class GlbFile {
 public:
  enum class Use { other = 0, vertices = 34962, indices = 34963 };

  /// `room` is about as many bytes as the buffer will take.
  explicit GlbFile(size_t room);
  /// To go on with a file that `bytes` gave.
  GlbFile(std::string_view file, size_t more_room);

  /// Appends to a top-level list, and gives the item's number.
  size_t add(const char* list, Json item);
  /// The same, unless an equal item was added this way before.
  size_t add_once(const char* list, Json item);
  size_t add_view(std::string_view bytes, Use use);
  /// `accessor` lacks its view. With `shares`, one that was added so before, with the same bytes, is taken instead.
  size_t add_accessor(const Json& accessor, std::string_view bytes, Use use, bool shares);

  std::string bytes() &&;

  Json json;

 private:
  std::string binary_;
  std::map<std::pair<std::string, std::string>, size_t> items_;
  std::multimap<size_t, size_t> accessors_by_hash_;
};

/// Sets `extensionsUsed` from what a glTF document holds.
void list_extensions_used(Json& document);

}  // namespace bakewell
