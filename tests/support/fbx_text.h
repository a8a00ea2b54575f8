#pragma once

#include <map>
#include <string>
#include <vector>

namespace bakewell {

/// Writes small FBX files as text, in metres with Y up.
class FbxText {
 public:
  /// Each value is the numbers of a property, as in `{"Lcl Scaling", "2,1,1"}`. A key that starts with "my" is custom.
  using Properties = std::map<std::string, std::string>;

  /// Gives its id. `parent` is 0 for the scene, and -1 for none.
  int add(const std::string& kind, const std::string& name, const std::string& subclass, int parent,
          const Properties& properties = {}, const std::string& records = "");
  int node(const std::string& name, int parent = 0, const Properties& properties = {}) {
    return add("Model", name, "Null", parent, properties);
  }
  /// A square from (0, 0, 0) to (1, 1, 0).
  int square(int node, const std::string& records = "");
  void connect(int child, int parent, const std::string& property = "");

  /// Keys on one axis of a property, a second apart, in the file's only take.
  void animate(int object, const std::string& property, const std::string& axis, const std::vector<double>& values,
               const std::string& records = "");

  std::string text() const;

  Properties settings{{"UnitScaleFactor", "100"}};

 private:
  std::string objects_;
  std::string connections_;
  int last_id_ = 100;
  int layer_ = 0;
  std::map<std::pair<int, std::string>, int> curve_nodes_;
};

/// Such as `Indexes: *2 { a: 0,1 }`.
std::string fbx_list(const std::string& name, const std::vector<double>& values);

}  // namespace bakewell
