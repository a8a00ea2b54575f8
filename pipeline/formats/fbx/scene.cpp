#include "formats/fbx/scene.h"

#include <cmath>
#include "core/errors.h"
#include "core/groups.h"
#include "core/json.h"
#include "core/text.h"

namespace bakewell {
namespace {

FbxObject::Properties properties_of(const FbxRecord& record) {
  FbxObject::Properties properties;
  for (const FbxRecord& property : record.child("Properties70").children) properties[property.value().text] = &property;
  return properties;
}

/// Binary files have `Door\0\1Model` where text has `Model::Door`.
std::string name_in(const std::string& text, bool is_binary) {
  if (is_binary) return text.substr(0, text.find('\0'));
  const size_t mark = text.find("::");
  return mark == std::string::npos ? text : text.substr(mark + 2);
}

Json json_of(const FbxValue& value, const std::string& type) {
  if (value.is_text) return value.text;
  if (type == "bool") return value.number != 0;
  if (contains(Names{"int", "integer", "enum", "short", "longlong", "ulonglong"}, type)) return value.whole;
  return value.number;
}

Json json_of_property(const FbxRecord& property) {
  const std::string type = lower_case(property.value(1).text);
  // What follows a single value is its range, or the words of its choices.
  const bool is_vector = type.starts_with("vector") || type.starts_with("color");
  if (!is_vector) return json_of(property.value(first_fbx_value), type);
  Json numbers = Json::array();
  for (size_t i = first_fbx_value; i < property.values.size(); ++i)
    numbers.push_back(json_of(property.values[i], type));
  return numbers;
}

}  // namespace

std::vector<const FbxObject*> FbxObject::children_of(std::string_view child_kind,
                                                     std::string_view child_subclass) const {
  std::vector<const FbxObject*> found;
  for (const FbxLink& link : children) {
    const bool has_subclass = child_subclass.empty() || link.object->subclass == child_subclass;
    if (link.property.empty() && link.object->kind() == child_kind && has_subclass) found.push_back(link.object);
  }
  return found;
}

const FbxRecord* FbxObject::property(std::string_view key) const {
  for (const Properties* list : {&properties, defaults}) {
    if (list == nullptr) continue;
    const auto found = list->find(key);
    if (found != list->end() && found->second->values.size() > first_fbx_value) return found->second;
  }
  return nullptr;
}

double FbxObject::number(std::string_view key, double usual) const {
  const FbxRecord* found = property(key);
  return found == nullptr ? usual : found->value(first_fbx_value).number;
}

glm::dvec3 FbxObject::vector(std::string_view key, const glm::dvec3& usual) const {
  const FbxRecord* found = property(key);
  if (found == nullptr) return usual;
  const auto component = [&](size_t axis) { return found->value(first_fbx_value + axis).number; };
  return {component(0), component(1), component(2)};
}

std::string FbxObject::text(std::string_view key) const {
  const FbxRecord* found = property(key);
  return found == nullptr ? "" : found->value(first_fbx_value).text;
}

std::string FbxObject::extras_json() const {
  Json extras = Json::object();
  for (const auto& [key, found] : properties) {
    const bool is_users = found->value(3).text.find('U') != std::string::npos;
    if (is_users && found->values.size() > first_fbx_value) extras[key] = json_of_property(*found);
  }
  return extras.empty() ? "" : compact_json(extras);
}

FbxScene::FbxScene(std::string_view bytes)
    : file_(bytes.starts_with(fbx_magic) ? parse_binary_fbx(bytes) : parse_text_fbx(bytes)) {
  const FbxRecord& top = file_.root;
  if (!top.has("Objects") || !top.has("Connections")) throw FormatError("it is cut short, or is not FBX");
  root_.record = &top;
  settings_.properties = properties_of(top.child("GlobalSettings"));
  const FbxRecord& header = top.child("FBXHeaderExtension");
  const FbxObject info{.properties = properties_of(header.child("SceneInfo"))};
  maker_ = lower_case(header.text_of("Creator") + " " + info.text("Original|ApplicationName"));
  for (const FbxRecord& type : top.child("Definitions").children)
    defaults_[type.value().text] = properties_of(type.child("PropertyTemplate"));
  read_objects();
  connect();
}

void FbxScene::read_objects() {
  by_id_[0] = &root_;
  for (const FbxRecord& record : file_.root.child("Objects").children) {
    FbxObject& object = objects_.emplace_back(FbxObject{.record = &record,
                                                        .name = name_in(record.value(1).text, file_.is_binary),
                                                        .subclass = record.value(2).text,
                                                        .properties = properties_of(record),
                                                        .defaults = &defaults_[record.name]});
    by_id_.try_emplace(record.value().whole, &object);
  }
}

void FbxScene::connect() {
  for (const FbxRecord& connection : file_.root.child("Connections").children) {
    // `PO` and `PP` name a property of the child first.
    const bool is_from_property = connection.value().text.starts_with('P');
    const size_t parent_at = is_from_property ? 3 : 2;
    const auto child = by_id_.find(connection.value(1).whole);
    const auto parent = by_id_.find(connection.value(parent_at).whole);
    if (child == by_id_.end() || parent == by_id_.end() || is_from_property) continue;
    const std::string& property = connection.value(parent_at + 1).text;
    parent->second->children.push_back({child->second, property});
    child->second->parents.push_back({parent->second, property});
  }
}

double FbxScene::metres_a_unit() const {
  const double centimetres = settings_.number("UnitScaleFactor", 1);
  if (!(centimetres > 0) || !std::isfinite(centimetres))
    throw FormatError("its unit has no length; set one, and export it again");
  return centimetres / 100;
}

double FbxScene::seconds_a_tick() const {
  const FbxRecord& header = file_.root.child("FBXHeaderExtension");
  const FbxRecord& choice = header.child("OtherFlags").child("TCDefinition");
  constexpr int64_t old_ticks_choice = 127;
  const bool has_new_ticks = choice.values.empty() ? header.child("FBXVersion").value().whole >= 8000
                                                   : choice.value().whole != old_ticks_choice;
  return 1 / (has_new_ticks ? 141'120'000.0 : 46'186'158'000.0);
}

glm::dmat4 FbxScene::axes() const {
  glm::dmat3 matrix(0);
  int row = 0;
  for (const std::string key : {"CoordAxis", "UpAxis", "FrontAxis"}) {
    const double axis = settings_.number(key, row);
    for (int column = 0; column < 3; ++column) {
      if (axis == column) matrix[column][row] = settings_.number(key + "Sign", 1) < 0 ? -1 : 1;
    }
    ++row;
  }
  if (glm::determinant(matrix) != 0) return {matrix};
  // A file may give only its up axis.
  if (settings_.number("UpAxis", 1) == 2) return {glm::dmat3(1, 0, 0, 0, 0, -1, 0, 1, 0)};
  throw FormatError("its up, front and side axes are not three different ones");
}

}  // namespace bakewell
