#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/json.h"
#include "formats/gltf_reader.h"

namespace bakewell {

/// The JSON of a .gltf or .glb file, and the numbers behind it in any of the ways that glTF stores them:
/// quantised, sparse, interleaved or compressed by meshoptimizer. Every range is checked, and throws FormatError.
class GltfData {
 public:
  GltfData(std::string_view bytes, ReadSideFile read_side_file);

  const Json& json() const { return json_; }
  /// Item `index` of a top-level list such as "meshes".
  const Json& item(const char* list, const Json& index) const;

  std::string_view view(const Json& index);
  /// An accessor's numbers, with normalised integers scaled. `width` is the count for each element, or 0 for any.
  std::vector<double> numbers(const Json& index, size_t width = 0);

  /// Has `numbers` give these for an accessor whose data is in a Draco mesh.
  void substitute(const Json& index, std::vector<double> values);

  /// The bytes of a `data:` URI; nothing for one that names a file.
  static std::optional<std::string> embedded(const std::string& uri);
  static std::string path_of(const std::string& uri);

 private:
  std::string_view buffer(const Json& index);
  /// Accounts for numbers before their memory is taken. A small file cannot call up a great many by repeating itself.
  void spend(size_t numbers);
  std::string decompress(const Json& compression);
  std::vector<double> unpack(const Json& source, int component, size_t count, size_t width, bool normalised);

  Json json_;
  size_t bytes_read_ = 0;
  size_t numbers_spent_ = 0;
  std::string_view binary_chunk_;
  ReadSideFile read_side_file_;
  std::map<size_t, std::string> buffers_;
  std::map<size_t, std::string> decompressed_;
  std::map<size_t, std::vector<double>> substitutes_;
};

/// An empty list if there is no such key.
const Json& list_at(const Json& object, const char* key);
/// The value of an object's extension of that name, or null.
const Json& extension_at(const Json& object, const char* name);
/// Empty if it has none.
std::string extras_of(const Json& object);

}  // namespace bakewell
