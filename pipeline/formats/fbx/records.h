#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace bakewell {

struct FbxValue {
  double number = 0;
  int64_t whole = 0;  ///< The same, where a double would round an id or a time.
  std::string text;
  bool is_text = false;
};

/// An FBX file is a tree of these, whether it is binary or text.
struct FbxRecord {
  std::string name;
  std::vector<FbxValue> values;
  std::vector<double> array;
  std::vector<FbxRecord> children;

  /// These give an empty one where there is none.
  const FbxValue& value(size_t index = 0) const;
  const FbxRecord& child(std::string_view child_name) const;

  bool has(std::string_view child_name) const { return !child(child_name).name.empty(); }
  const std::string& text_of(std::string_view child_name) const { return child(child_name).value().text; }
};

struct FbxFile {
  FbxRecord root;
  bool is_binary = false;
};

inline constexpr std::string_view fbx_magic = "Kaydara FBX Binary";
inline constexpr int most_fbx_depth = 64;

/// These throw FormatError.
FbxFile parse_binary_fbx(std::string_view bytes);
FbxFile parse_text_fbx(std::string_view bytes);

/// Throws FormatError at a version before 7000, whose objects have no ids.
void check_fbx_version(int64_t version);
/// Throws FormatError at a number that is not whole or is out of all range, so that it can be cast.
int64_t fbx_whole(double number);

}  // namespace bakewell
