#include "formats/fbx/polygons.h"

#include <algorithm>
#include <set>
#include "core/errors.h"
#include "core/groups.h"
#include "geometry/meshes/polygon.h"
#include "geometry/meshes/vertices.h"

namespace bakewell {
namespace {

struct Corner {
  uint32_t number = 0;
  uint32_t point = 0;
  uint32_t polygon = 0;
};

/// A list of values, such as normals, and the way from a corner to its own.
class Layer {
 public:
  Layer(const FbxRecord& record, const char* values, const char* indices, size_t width)
      : values_(record.child(values).array),
        indices_(record.child(indices).array),
        width_(width),
        is_indexed_(record.text_of("ReferenceInformationType") != "Direct" && !indices_.empty()) {
    const std::string& mapping = record.text_of("MappingInformationType");
    if (mapping == "ByPolygonVertex") key_ = &Corner::number;
    if (mapping == "ByPolygon") key_ = &Corner::polygon;
    if (mapping.starts_with("ByVert") || mapping == "ByControlPoint") key_ = &Corner::point;
    is_understood_ = key_ != nullptr || mapping == "AllSame";
  }

  /// Null for a corner that has none. `is_whole` is cleared if that is through damage.
  const double* find(const Corner& corner, bool& is_whole) const {
    size_t index = key_ == nullptr ? 0 : corner.*key_;
    if (is_understood_ && is_indexed_ && index < indices_.size()) {
      if (indices_[index] < 0) return nullptr;
      index = static_cast<size_t>(fbx_whole(indices_[index]));
    } else if (!is_understood_ || is_indexed_) {
      index = values_.size();
    }
    if (index < values_.size() / width_) return &values_[index * width_];
    is_whole = false;
    return nullptr;
  }

  Floats values_of(const std::vector<Corner>& corners, float usual, bool& is_whole) const {
    Floats result(corners.size() * width_, usual);
    for (size_t i = 0; i < corners.size(); ++i) {
      const double* found = find(corners[i], is_whole);
      for (size_t k = 0; found != nullptr && k < width_; ++k) result[i * width_ + k] = static_cast<float>(found[k]);
    }
    return result;
  }

 private:
  const std::vector<double>& values_;
  const std::vector<double>& indices_;
  size_t width_;
  bool is_indexed_;
  bool is_understood_ = false;
  uint32_t Corner::*key_ = nullptr;
};

/// The polygons of one material.
struct Batch {
  std::vector<Corner> corners;
  std::vector<uint32_t> indices;
};

class PolygonReader {
 public:
  PolygonReader(const FbxObject& geometry, const Part& points) : record_(*geometry.record), points_(points) {}

  FbxPolygons read() && {
    for (const FbxRecord* layer : layers("LayerElementUV", "UV"))
      result_.uv_set_names.push_back(layer->text_of("Name"));
    for (auto& [material, batch] : batches()) result_.parts[material] = part_of(std::move(batch));
    note_unread_records();
    return std::move(result_);
  }

 private:
  /// Those that hold values, in the order of their numbers.
  std::vector<const FbxRecord*> layers(const char* name, const char* values) const {
    std::vector<const FbxRecord*> found;
    for (const FbxRecord& child : record_.children) {
      if (child.name == name && !child.child(values).array.empty()) found.push_back(&child);
    }
    std::stable_sort(found.begin(), found.end(),
                     [](const auto* a, const auto* b) { return a->value().whole < b->value().whole; });
    return found;
  }

  void add_polygon(const std::vector<Corner>& corners, Batch& batch) const {
    std::vector<glm::dvec3> places;
    places.reserve(corners.size());
    for (const Corner& corner : corners) places.push_back(vector_at(points_.positions, corner.point));
    for (const uint32_t index : triangulate_polygon(places))
      batch.indices.push_back(static_cast<uint32_t>(batch.corners.size()) + index);
    append(batch.corners, corners);
  }

  std::map<int, Batch> batches() {
    const Layer materials(record_.child("LayerElementMaterial"), "Materials", "", 1);
    std::map<int, Batch> by_material;
    std::vector<Corner> corners;
    uint32_t polygon = 0;
    uint32_t number = 0;
    for (const double value : record_.child("PolygonVertexIndex").array) {
      // A polygon's last index has its bits flipped.
      const int64_t point = value < 0 ? ~fbx_whole(value) : fbx_whole(value);
      if (static_cast<size_t>(point) >= points_.vertex_count())
        throw FormatError("a polygon is on a vertex that is not there");
      corners.push_back({number++, static_cast<uint32_t>(point), polygon});
      if (value >= 0) continue;
      bool is_whole = true;
      const double* material = materials.find(corners.front(), is_whole);
      if (corners.size() < 3) {
        result_.losses.push_back(loss_of_lines());
      } else {
        add_polygon(
            corners,
            by_material[material != nullptr && *material > 0 && *material < 1e6 ? static_cast<int>(*material) : 0]);
      }
      corners.clear();
      ++polygon;
    }
    if (!corners.empty()) throw FormatError("its last polygon is cut short");
    return by_material;
  }

  /// One list for each layer of that name.
  std::vector<Floats> streams(const char* name, const char* values, const char* indices, size_t width,
                              const Batch& batch, float usual = 0) {
    std::vector<Floats> found;
    bool is_whole = true;
    for (const FbxRecord* layer : layers(name, values))
      found.push_back(Layer(*layer, values, indices, width).values_of(batch.corners, usual, is_whole));
    if (!is_whole) result_.losses.push_back({std::string("part of a damaged ") + name, "", "Export the file again."});
    return found;
  }

  void add_tangents(const Batch& batch, Part& part) {
    const std::vector<Floats> tangents = streams("LayerElementTangent", "Tangents", "TangentsIndex", 3, batch);
    const std::vector<Floats> binormals = streams("LayerElementBinormal", "Binormals", "BinormalsIndex", 3, batch);
    for (size_t vertex = 0; vertex < part.vertex_count() && !tangents.empty() && !part.normals.empty(); ++vertex) {
      const glm::dvec3 tangent = vector_at(tangents.front(), vertex);
      const bool is_mirrored = !binormals.empty() && glm::dot(glm::cross(vector_at(part.normals, vertex), tangent),
                                                              vector_at(binormals.front(), vertex)) < 0;
      for (const double value : {tangent.x, tangent.y, tangent.z, is_mirrored ? -1.0 : 1.0})
        part.tangents.push_back(static_cast<float>(value));
    }
  }

  Part part_of(Batch batch) {
    std::vector<uint32_t> points;
    points.reserve(batch.corners.size());
    for (const Corner& corner : batch.corners) points.push_back(corner.point);
    Part part = with_vertices(points_, points);
    part.indices = std::move(batch.indices);
    std::vector<Floats> normals = streams("LayerElementNormal", "Normals", "NormalsIndex", 3, batch);
    if (!normals.empty()) part.normals = std::move(normals.front());
    add_tangents(batch, part);
    part.uv_sets = streams("LayerElementUV", "UV", "UVIndex", 2, batch);
    for (Floats& uvs : part.uv_sets) {
      for (size_t i = 1; i < uvs.size(); i += 2) uvs[i] = 1 - uvs[i];
    }
    std::vector<Floats> colours = streams("LayerElementColor", "Colors", "ColorIndex", 4, batch, 1);
    if (!colours.empty()) part.colours = std::move(colours.front());
    for (size_t set = 1; set < colours.size(); ++set)
      part.attributes.push_back({"COLOR_" + std::to_string(set), std::move(colours[set])});
    return part;
  }

  void note_unread_records() {
    // What is read above, what follows from it, and how the modelling program showed the mesh.
    static const std::set<std::string, std::less<>> known{"Vertices",
                                                          "PolygonVertexIndex",
                                                          "LayerElementMaterial",
                                                          "LayerElementNormal",
                                                          "LayerElementTangent",
                                                          "LayerElementBinormal",
                                                          "LayerElementUV",
                                                          "LayerElementColor",
                                                          "Edges",
                                                          "Layer",
                                                          "LayerElementTexture",
                                                          "LayerElementVisibility",
                                                          "Shape"};
    if (record_.child("Smoothness").value().number > 1)
      result_.losses.push_back(
          {"subdivision surfaces", "", "Apply the subdivision before you export, or switch the smooth preview off."});
    const auto holds_data = [](const FbxRecord& record) {
      return std::any_of(record.array.begin(), record.array.end(), [](double value) { return value != 0; });
    };
    for (const FbxRecord& child : record_.children) {
      const bool is_in_normals = child.name == "LayerElementSmoothing" && record_.has("LayerElementNormal");
      if (known.contains(child.name) || is_in_normals) continue;
      if (holds_data(child) || child.name == "LayerElementUserData" ||
          std::any_of(child.children.begin(), child.children.end(), holds_data))
        result_.losses.push_back(
            {"the FBX mesh data " + child.name, "",
             child.name == "LayerElementSmoothing" ? "Export the mesh with its normals." : bake_or_remove});
    }
  }

  const FbxRecord& record_;
  const Part& points_;
  FbxPolygons result_;
};

}  // namespace

Part read_control_points(const FbxObject& geometry, double metres_a_unit) {
  const std::vector<double>& values = geometry.record->child("Vertices").array;
  if (values.size() % 3 != 0) throw FormatError("a mesh's list of vertices is cut short");
  Part points;
  points.positions.reserve(values.size());
  for (const double value : values) points.positions.push_back(static_cast<float>(value * metres_a_unit));
  return points;
}

double fbx_triangle_count(const FbxObject& geometry) {
  const std::vector<double>& indices = geometry.record->child("PolygonVertexIndex").array;
  const auto polygons = std::count_if(indices.begin(), indices.end(), [](double index) { return index < 0; });
  return std::max(static_cast<double>(indices.size()) - 2 * static_cast<double>(polygons),
                  static_cast<double>(polygons));
}

FbxPolygons read_polygons(const FbxObject& geometry, const Part& points) {
  return PolygonReader(geometry, points).read();
}

}  // namespace bakewell
