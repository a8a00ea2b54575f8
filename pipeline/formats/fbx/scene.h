#pragma once

#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <vector>
#include "formats/fbx/records.h"
#include "geometry/meshes/transforms.h"

namespace bakewell {

struct FbxObject;

/// One end of a connection.
struct FbxLink {
  const FbxObject* object = nullptr;
  std::string property;  ///< Of the parent. Empty for a plain child.
};

struct FbxObject {
  using Properties = std::map<std::string, const FbxRecord*, std::less<>>;

  const FbxRecord* record = nullptr;
  std::string name;
  std::string subclass;  ///< Such as "Mesh" or "Cluster".
  Properties properties;
  const Properties* defaults = nullptr;
  std::vector<FbxLink> children;
  std::vector<FbxLink> parents;
  /// Whatever takes an object into the model sets this. Any other object is named as lost.
  mutable bool is_kept = false;

  const std::string& kind() const { return record->name; }
  /// Its plain children of one kind, in the order of their connections. An empty subclass stands for any.
  std::vector<const FbxObject*> children_of(std::string_view child_kind, std::string_view child_subclass = "") const;

  /// Its own, or else its kind's default. Null if there is neither.
  const FbxRecord* property(std::string_view key) const;
  double number(std::string_view key, double usual) const;
  glm::dvec3 vector(std::string_view key, const glm::dvec3& usual = glm::dvec3(0)) const;
  std::string text(std::string_view key) const;
  /// The properties that the artist added, as a JSON object. Empty if there are none.
  std::string extras_json() const;
};

/// A property's record holds its name, two types and its flags before its values.
inline constexpr size_t first_fbx_value = 4;

/// The objects of an FBX file, joined by their connections.
class FbxScene {
 public:
  /// Throws FormatError.
  explicit FbxScene(std::string_view bytes);
  FbxScene(const FbxScene&) = delete;
  FbxScene& operator=(const FbxScene&) = delete;
  ~FbxScene() = default;

  const FbxObject& root() const { return root_; }
  const std::deque<FbxObject>& objects() const { return objects_; }
  bool is_binary() const { return file_.is_binary; }
  /// Programs differ in what they mean by some properties. `program` is in lower case.
  bool is_from(std::string_view program) const { return maker_.find(program) != std::string::npos; }

  double metres_a_unit() const;
  double seconds_a_tick() const;
  /// From its axes to glTF's.
  glm::dmat4 axes() const;

 private:
  void read_objects();
  void connect();

  FbxFile file_;
  std::map<std::string, FbxObject::Properties> defaults_;
  FbxObject root_;
  FbxObject settings_;
  std::deque<FbxObject> objects_;
  std::map<int64_t, FbxObject*> by_id_;
  std::string maker_;
};

}  // namespace bakewell
