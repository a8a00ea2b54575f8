#include "formats/gltf_mesh.h"

#include <algorithm>
#include <numeric>
#include <set>
#include "core/errors.h"
#include "core/groups.h"

namespace bakewell {
namespace {

std::vector<uint32_t> triangles_of(const std::vector<uint32_t>& corners, int mode) {
  constexpr int strip = 5;
  if (mode < strip) return {corners.begin(), corners.end() - static_cast<ptrdiff_t>(corners.size() % 3)};
  std::vector<uint32_t> indices;
  for (size_t i = 2; i < corners.size(); ++i) {
    indices.insert(indices.end(), {mode == strip ? corners[i - 2 + i % 2] : corners[0],
                                   mode == strip ? corners[i - 1 - i % 2] : corners[i - 1], corners[i]});
  }
  return indices;
}

class PrimitiveReader {
 public:
  PrimitiveReader(GltfData& data, const Json& primitive, Losses& losses)
      : data_(data), primitive_(primitive), losses_(losses) {}

  Part read(const Json& node, const Json& mesh, const DecodeDraco& decode_draco) {
    const std::vector<uint32_t> decoded = decode(decode_draco);
    const Json& attributes = primitive_.at("attributes");
    Part part{.material = primitive_.value("material", -1), .mesh = node["mesh"], .extras_json = extras_of(primitive_)};
    read_vertices(attributes, part);
    if (node.contains("skin") && attributes.contains("JOINTS_0")) {
      part.skin = node["skin"];
      read_weights(attributes, part);
    }
    part.attributes = other_attributes(attributes);
    read_morphs(node, mesh, part);
    read_variants(part);
    part.indices = decoded.empty() ? triangles_of(corners_of(part), primitive_.value("mode", 4)) : decoded;
    return part;
  }

 private:
  /// Gives the triangles of a primitive that Draco has compressed.
  std::vector<uint32_t> decode(const DecodeDraco& decode_draco) {
    const Json& draco = extension_at(primitive_, "KHR_draco_mesh_compression");
    if (draco.is_null()) return {};
    if (!decode_draco) throw FormatError("it is compressed with Draco, which cannot be read here");
    DracoMesh mesh = decode_draco(data_.view(draco.at("bufferView")));
    for (const auto& item : draco.at("attributes").items()) {
      if (!item.value().is_number_unsigned() || !mesh.attributes.contains(item.value()))
        throw FormatError("its Draco data lacks the attribute " + item.key());
      data_.substitute(primitive_.at("attributes").at(item.key()), mesh.attributes.at(item.value()));
    }
    return std::move(mesh.indices);
  }

  std::vector<uint32_t> corners_of(const Part& part) {
    if (primitive_.contains("indices")) return whole_numbers(primitive_["indices"], 1);
    std::vector<uint32_t> corners(part.vertex_count());
    std::iota(corners.begin(), corners.end(), 0);
    return corners;
  }

  Floats take(const Json& attributes, const std::string& name, size_t width) {
    taken_.insert(name);
    return attributes.contains(name) ? read_floats(data_, attributes[name], width) : Floats{};
  }

  std::vector<uint32_t> whole_numbers(const Json& index, size_t width) {
    std::vector<uint32_t> result;
    for (const double value : data_.numbers(index, width))
      result.push_back(value >= 0 && value < 4e9 ? static_cast<uint32_t>(value) : ~0U);
    return result;
  }

  void read_weights(const Json& attributes, Part& part) {
    size_t sets = 0;
    while (attributes.contains("JOINTS_" + std::to_string(sets))) ++sets;
    part.joints.resize(part.vertex_count() * 4 * sets);
    part.weights.resize(part.joints.size());
    for (size_t set = 0; set < sets; ++set) {
      const std::vector<uint32_t> joints = whole_numbers(attributes["JOINTS_" + std::to_string(set)], 4);
      const Floats weights = read_floats(data_, attributes.at("WEIGHTS_" + std::to_string(set)), 4);
      taken_.insert({"JOINTS_" + std::to_string(set), "WEIGHTS_" + std::to_string(set)});
      if (joints.size() != 4 * part.vertex_count() || weights.size() != joints.size())
        throw FormatError("its skin weights do not match its vertices");
      for (size_t i = 0; i < joints.size(); ++i) {
        part.joints[(i / 4 * sets + set) * 4 + i % 4] = weights[i] > 0 ? joints[i] : 0;
        part.weights[(i / 4 * sets + set) * 4 + i % 4] = weights[i];
      }
    }
  }

  void read_vertices(const Json& attributes, Part& part) {
    part.positions = take(attributes, "POSITION", 3);
    part.normals = take(attributes, "NORMAL", 3);
    part.tangents = take(attributes, "TANGENT", 4);
    part.colours = take(attributes, "COLOR_0", 0);
    if (part.colours.size() == part.positions.size()) {
      Floats opaque(4 * part.vertex_count(), 1);
      for (size_t i = 0; i < part.colours.size(); ++i) opaque[i / 3 * 4 + i % 3] = part.colours[i];
      part.colours = std::move(opaque);
    }
    for (size_t set = 0; attributes.contains("TEXCOORD_" + std::to_string(set)); ++set)
      part.uv_sets.push_back(take(attributes, "TEXCOORD_" + std::to_string(set), 2));
  }

  /// Those that have not been taken, and that a valid file may hold.
  std::vector<Attribute> other_attributes(const Json& attributes, bool of_morph = false) {
    std::vector<Attribute> others;
    for (const auto& item : attributes.items()) {
      const std::string& name = item.key();
      // Weights on a node with no skin move nothing.
      if (taken_.contains(name) || name.starts_with("JOINTS_") || name.starts_with("WEIGHTS_")) continue;
      const bool is_valid =
          name.starts_with('_') || name.starts_with("COLOR_") || (of_morph && name.starts_with("TEXCOORD_"));
      const bool is_matrix = data_.item("accessors", item.value()).value("type", "").starts_with("MAT");
      if (is_valid && !is_matrix) {
        others.push_back({name, read_floats(data_, item.value())});
      } else {
        losses_.push_back(
            {"the vertex attribute " + name, "",
             "Start a custom attribute's name with `_`, give it at most four numbers, and number UV sets from 0."});
      }
    }
    return others;
  }

  void read_morphs(const Json& node, const Json& mesh, Part& part) {
    const Json& names = list_at(list_at(mesh, "extras"), "targetNames");
    const Json& weights = list_at(node.contains("weights") ? node : mesh, "weights");
    for (const Json& target : list_at(primitive_, "targets")) {
      const size_t number = part.morphs.size();
      taken_.clear();
      part.morphs.push_back({.name = number < names.size() && names[number].is_string()
                                         ? names[number].get<std::string>()
                                         : "target" + std::to_string(number),
                             .weight = number < weights.size() ? weights[number].get<float>() : 0,
                             .positions = take(target, "POSITION", 3),
                             .normals = take(target, "NORMAL", 3),
                             .tangents = take(target, "TANGENT", 3),
                             .attributes = other_attributes(target, true)});
    }
  }

  void read_variants(Part& part) const {
    for (const Json& mapping : list_at(extension_at(primitive_, "KHR_materials_variants"), "mappings")) {
      data_.item("materials", mapping.at("material"));
      part.variant_materials.push_back({mapping["material"], mapping.at("variants")});
    }
  }

  GltfData& data_;
  const Json& primitive_;
  Losses& losses_;
  std::set<std::string> taken_;
};

}  // namespace

Floats read_floats(GltfData& data, const Json& accessor, size_t width) {
  const std::vector<double> values = data.numbers(accessor, width);
  Floats result(values.size());
  std::transform(values.begin(), values.end(), result.begin(), [](double value) { return static_cast<float>(value); });
  return result;
}

std::vector<Part> read_gltf_mesh(GltfData& data, const Json& node, const DecodeDraco& decode_draco, Losses& losses) {
  constexpr int triangle_mode = 4;
  const Json& mesh = data.item("meshes", node["mesh"]);
  std::vector<Part> parts;
  for (const Json& primitive : mesh.at("primitives")) {
    if (!primitive.at("attributes").contains("POSITION")) continue;
    if (primitive.value("mode", triangle_mode) < triangle_mode) {
      losses.push_back(loss_of_lines());
      continue;
    }
    parts.push_back(PrimitiveReader(data, primitive, losses).read(node, mesh, decode_draco));
    if (parts.back().morphs.size() != parts.front().morphs.size())
      throw FormatError("the parts of one mesh have different numbers of morph targets");
  }
  return parts;
}

}  // namespace bakewell
