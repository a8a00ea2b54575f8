#include "tests/support/fbx_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace bakewell {
namespace {

std::string properties_text(const FbxText::Properties& properties) {
  std::string text = "Properties70: {\n";
  for (const auto& [key, value] : properties)
    text += fmt::format("P: \"{}\", \"Number\", \"\", \"{}\",{}\n", key, key.starts_with("my") ? "AU" : "A", value);
  return text + "}\n";
}

}  // namespace

std::string fbx_list(const std::string& name, const std::vector<double>& values) {
  return fmt::format("{}: *{} {{\na: {}\n}}\n", name, values.size(), fmt::join(values, ","));
}

int FbxText::add(const std::string& kind, const std::string& name, const std::string& subclass, int parent,
                 const Properties& properties, const std::string& records) {
  objects_ += fmt::format("{0}: {1}, \"{0}::{2}\", \"{3}\" {{\n{4}{5}\n}}\n", kind, ++last_id_, name, subclass,
                          properties_text(properties), records);
  if (parent >= 0) connect(last_id_, parent);
  return last_id_;
}

int FbxText::square(int node, const std::string& records) {
  return add("Geometry", "Square", "Mesh", node, {},
             fbx_list("Vertices", {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0}) +
                 fbx_list("PolygonVertexIndex", {0, 1, 2, -4}) + records);
}

void FbxText::connect(int child, int parent, const std::string& property) {
  connections_ += property.empty() ? fmt::format("C: \"OO\",{},{}\n", child, parent)
                                   : fmt::format("C: \"OP\",{},{}, \"{}\"\n", child, parent, property);
}

void FbxText::animate(int object, const std::string& property, const std::string& axis,
                      const std::vector<double>& values, const std::string& records) {
  if (layer_ == 0) layer_ = add("AnimationLayer", "Base", "", add("AnimationStack", "Move", "", -1));
  const auto [curve_node, is_new] = curve_nodes_.try_emplace({object, property});
  if (is_new) connect(curve_node->second = add("AnimationCurveNode", "", "", layer_), object, property);
  std::vector<double> ticks(values.size());
  for (size_t key = 0; key < ticks.size(); ++key) ticks[key] = 46186158000.0 * static_cast<double>(key);
  const std::string keys = fbx_list("KeyTime", ticks) + fbx_list("KeyValueFloat", values) + records;
  connect(add("AnimationCurve", "", "", -1, {}, keys), curve_node->second, "d|" + axis);
}

std::string FbxText::text() const {
  return fmt::format(
      "; FBX 7.4.0 project file\nFBXHeaderExtension: {{\nFBXVersion: 7400\n}}\nGlobalSettings: {{\n{}}}\nObjects: "
      "{{\n{}}}\nConnections: {{\n{}}}\n",
      properties_text(settings), objects_, connections_);
}

}  // namespace bakewell
