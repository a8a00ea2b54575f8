#include "formats/gltf_reader.h"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

#include "core/errors.h"
#include "core/json.h"
#include "core/serial.h"
#include "formats/gltf_data.h"
#include "formats/gltf_materials.h"
#include "geometry/meshes/authored.h"
#include "geometry/meshes/transforms.h"

namespace bakewell {
namespace {

constexpr int most_depth = 1000;
constexpr int cubic_samples = 4;

const Json& list_at(const Json& object, const char* key) {
  static const Json none = Json::array();
  return object.contains(key) ? object[key] : none;
}

Matrix local_matrix(const Json& node) {
  if (node.contains("matrix")) return node["matrix"];
  const auto translation = node.value("translation", std::array<double, 3>{});
  const auto rotation = node.value("rotation", std::array<double, 4>{0, 0, 0, 1});
  const auto scale = node.value("scale", std::array<double, 3>{1, 1, 1});
  return from_glm(Pose{
      {translation[0], translation[1], translation[2]},
      glm::normalize(glm::dquat(rotation[3], rotation[0], rotation[1], rotation[2])),
      {scale[0], scale[1],
       scale[2]}}.matrix());
}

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

/// Replaces a cubic channel, whose keys each have two tangents, with straight keys along the same curve.
void flatten_cubic(Channel& channel, size_t width) {
  Channel flat{channel.node, channel.target};
  const size_t keys = channel.times_s.size();
  for (size_t sample = 0; sample <= (keys - 1) * cubic_samples; ++sample) {
    const size_t key = sample / cubic_samples;
    const size_t next = std::min(key + 1, keys - 1);
    const float t = static_cast<float>(sample % cubic_samples) / cubic_samples;
    const float span_s = channel.times_s[next] - channel.times_s[key];
    flat.times_s.push_back(channel.times_s[key] + t * span_s);
    for (size_t k = 0; k < width; ++k) {
      const auto value = [&](size_t at, size_t which) { return channel.values[(3 * at + which) * width + k]; };
      flat.values.push_back(std::lerp(value(key, 1), value(next, 1), t * t * (3 - 2 * t)) +
                            span_s * t * (1 - t) * ((1 - t) * value(key, 2) - t * value(next, 0)));
    }
  }
  channel = std::move(flat);
}

class GltfReader {
 public:
  GltfReader(std::string_view bytes, const ReadSideFile& read_side_file)
      : data_(bytes, read_side_file), json_(data_.json()) {}

  Model read() {
    read_materials();
    read_scene();
    check_triangle_count();
    for (const Json& skin : list_at(json_, "skins")) read_skin(skin);
    for (int node = 0; node < count_of(sources_); ++node) read_mesh(node, *sources_[node]);
    for (const Json& animation : list_at(json_, "animations")) read_animation(animation);
    return std::move(model_);
  }

 private:
  Floats floats(const Json& index, size_t width = 0) {
    const std::vector<double> values = data_.numbers(index, width);
    Floats result(values.size());
    std::transform(values.begin(), values.end(), result.begin(),
                   [](double value) { return static_cast<float>(value); });
    return result;
  }

  Floats floats_at(const Json& attributes, const std::string& name, size_t width) {
    return attributes.contains(name) ? floats(attributes[name], width) : Floats{};
  }

  std::vector<uint32_t> whole_numbers(const Json& index, size_t width) {
    std::vector<uint32_t> result;
    for (const double value : data_.numbers(index, width))
      result.push_back(value >= 0 && value < 4e9 ? static_cast<uint32_t>(value) : ~0U);
    return result;
  }

  void read_materials() {
    for (const Json& image : list_at(json_, "images")) {
      const std::string uri = image.value("uri", "");
      const auto bytes =
          uri.empty() ? std::optional(std::string(data_.view(image.at("bufferView")))) : GltfData::embedded(uri);
      model_.images.push_back(
          {bytes ? image.value("name", "embedded image") : GltfData::path_of(uri), bytes.value_or("")});
    }
    for (const Json& texture : list_at(json_, "textures")) {
      Json source = texture.value("source", Json());
      for (const Json& extension : list_at(texture, "extensions"))
        source = source.is_null() ? extension.value("source", Json()) : source;
      if (!source.is_null()) data_.item("images", source);
      model_.textures.push_back(
          {source.is_null() ? -1 : source.get<int>(),
           texture.contains("sampler") ? compact_json(data_.item("samplers", texture["sampler"])) : ""});
    }
    for (Json material : list_at(json_, "materials")) {
      filter_texture_slots(material, [&](const Json& slot) {
        data_.item("textures", slot["index"]);
        return model_.textures[slot["index"].get<size_t>()].image >= 0;
      });
      // Other extensions may point at lists that are not carried over.
      Json extensions = Json::object();
      for (const auto& item : list_at(material, "extensions").items()) {
        if (item.key().starts_with("KHR_materials_")) extensions[item.key()] = item.value();
      }
      material.erase("extensions");
      material.erase("extras");
      if (!extensions.empty()) material["extensions"] = extensions;
      model_.materials.push_back(material_from_json(material));
    }
  }

  void read_scene() {
    if (json_.contains("scenes")) {
      for (const Json& node : list_at(data_.item("scenes", json_.value("scene", 0)), "nodes")) add_node(node, -1, 0);
      return;
    }
    std::vector<bool> is_child(list_at(json_, "nodes").size());
    for (const Json& node : list_at(json_, "nodes")) {
      for (const Json& child : list_at(node, "children")) {
        data_.item("nodes", child);
        is_child.at(child) = true;
      }
    }
    for (size_t node = 0; node < is_child.size(); ++node) {
      if (!is_child[node]) add_node(node, -1, 0);
    }
  }

  void add_node(const Json& index, int parent, int depth) {
    const Json& source = data_.item("nodes", index);
    if (depth > most_depth) throw FormatError("its nodes are nested over 1000 deep");
    const int node = count_of(model_.nodes);
    if (!numbers_.emplace(index.get<size_t>(), node).second) return;
    std::string name = source.value("name", "");
    if (name.empty() && source.contains("mesh")) name = data_.item("meshes", source["mesh"]).value("name", "");
    model_.nodes.push_back({name.empty() ? "node" + compact_json(index) : name, parent, local_matrix(source)});
    sources_.push_back(&source);
    for (const Json& child : list_at(source, "children")) add_node(child, node, depth + 1);

    const Json lower = source.value(Json::json_pointer("/extensions/MSFT_lod/ids"), Json::array());
    if (lower.empty()) return;
    const auto named = parse_level_name(model_.nodes[node].name);
    const std::string base = named && !named->base.empty() ? named->base : model_.nodes[node].name;
    model_.nodes[node].name = base + "_LOD0";
    model_.last_levels_persist = true;
    for (size_t level = 0; level < lower.size(); ++level) {
      add_node(lower[level], parent, depth + 1);
      model_.nodes[numbers_.at(lower[level])].name = base + "_LOD" + std::to_string(level + 1);
    }
  }

  void read_skin(const Json& source) {
    Skin& skin = model_.skins.emplace_back();
    const auto matrices = source.contains("inverseBindMatrices") ? data_.numbers(source["inverseBindMatrices"], 16)
                                                                 : std::vector<double>{};
    for (const Json& joint : source.at("joints")) {
      add_node(joint, -1, 0);
      Matrix& matrix = skin.inverse_binds.emplace_back(identity_matrix);
      if (!matrices.empty() && matrices.size() < 16 * skin.inverse_binds.size())
        throw FormatError("a skin has fewer bind matrices than joints");
      if (!matrices.empty()) std::copy_n(&matrices[16 * skin.joints.size()], 16, matrix.begin());
      skin.joints.push_back(numbers_.at(joint));
    }
  }

  void read_weights(const Json& attributes, Part& part) {
    size_t sets = 0;
    while (attributes.contains("JOINTS_" + std::to_string(sets))) ++sets;
    part.joints.resize(part.vertex_count() * 4 * sets);
    part.weights.resize(part.joints.size());
    for (size_t set = 0; set < sets; ++set) {
      const std::vector<uint32_t> joints = whole_numbers(attributes["JOINTS_" + std::to_string(set)], 4);
      const Floats weights = floats(attributes.at("WEIGHTS_" + std::to_string(set)), 4);
      if (joints.size() != 4 * part.vertex_count() || weights.size() != joints.size())
        throw FormatError("its skin weights do not match its vertices");
      for (size_t i = 0; i < joints.size(); ++i) {
        part.joints[(i / 4 * sets + set) * 4 + i % 4] = weights[i] > 0 ? joints[i] : 0;
        part.weights[(i / 4 * sets + set) * 4 + i % 4] = weights[i];
      }
    }
  }

  void read_vertices(const Json& attributes, Part& part) {
    part.positions = floats(attributes["POSITION"], 3);
    part.normals = floats_at(attributes, "NORMAL", 3);
    part.tangents = floats_at(attributes, "TANGENT", 4);
    part.colours = floats_at(attributes, "COLOR_0", 0);
    if (part.colours.size() == part.positions.size()) {
      Floats opaque(4 * part.vertex_count(), 1);
      for (size_t i = 0; i < part.colours.size(); ++i) opaque[i / 3 * 4 + i % 3] = part.colours[i];
      part.colours = std::move(opaque);
    }
    for (size_t set = 0; attributes.contains("TEXCOORD_" + std::to_string(set)); ++set)
      part.uv_sets.push_back(floats(attributes["TEXCOORD_" + std::to_string(set)], 2));
  }

  /// From the accessors' counts, before any is read.
  void check_triangle_count() const {
    double triangles = 0;
    for (const Json* node : sources_) {
      if (!node->contains("mesh")) continue;
      for (const Json& primitive : list_at(data_.item("meshes", (*node)["mesh"]), "primitives")) {
        const Json& attributes = primitive.at("attributes");
        if (!attributes.contains("POSITION")) continue;
        const Json& corners =
            data_.item("accessors", primitive.contains("indices") ? primitive["indices"] : attributes["POSITION"]);
        triangles += std::max(1.0, corners.value("count", 0.0) / (primitive.value("mode", 4) > 4 ? 1 : 3));
        check_triangle_limit(triangles);
      }
    }
  }

  void read_mesh(int node, const Json& source) {
    if (!source.contains("mesh")) return;
    if (source.contains(Json::json_pointer("/extensions/EXT_mesh_gpu_instancing")))
      throw FormatError("it uses EXT_mesh_gpu_instancing; export it with plain nodes");
    const Json& mesh = data_.item("meshes", source["mesh"]);
    const Json names = mesh.value(Json::json_pointer("/extras/targetNames"), Json::array());
    const Json& weights = list_at(source.contains("weights") ? source : mesh, "weights");
    for (const Json& primitive : mesh.at("primitives")) {
      const Json& attributes = primitive.at("attributes");
      const int mode = primitive.value("mode", 4);
      if (mode < 4 || !attributes.contains("POSITION")) continue;
      Part part{.node = node, .material = primitive.value("material", -1)};
      read_vertices(attributes, part);
      if (source.contains("skin") && attributes.contains("JOINTS_0")) {
        part.skin = source["skin"];
        read_weights(attributes, part);
      }
      for (const Json& target : list_at(primitive, "targets")) {
        const size_t number = part.morphs.size();
        part.morphs.push_back(
            {number < names.size() ? names[number].get<std::string>() : "target" + std::to_string(number),
             number < weights.size() ? weights[number].get<float>() : 0, floats_at(target, "POSITION", 3),
             floats_at(target, "NORMAL", 3)});
      }
      std::vector<uint32_t> corners(part.vertex_count());
      std::iota(corners.begin(), corners.end(), 0);
      part.indices =
          triangles_of(primitive.contains("indices") ? whole_numbers(primitive["indices"], 1) : corners, mode);
      model_.parts.push_back(std::move(part));
    }
  }

  void read_animation(const Json& source) {
    static const std::map<std::string, Channel::Target> targets{{"translation", Channel::Target::translation},
                                                                {"rotation", Channel::Target::rotation},
                                                                {"scale", Channel::Target::scale}};
    Animation animation{source.value("name", "animation" + std::to_string(model_.animations.size()))};
    for (const Json& item : source.at("channels")) {
      const auto target = targets.find(item.at("target").at("path"));
      const auto node = numbers_.find(item.at("target").value("node", ~size_t{0}));
      if (target == targets.end() || node == numbers_.end()) continue;
      const Json& sampler = source.at("samplers").at(item.at("sampler").get<size_t>());
      const std::string interpolation = sampler.value("interpolation", "LINEAR");
      const size_t width = target->second == Channel::Target::rotation ? 4 : 3;
      Channel channel{node->second, target->second, interpolation == "STEP", floats(sampler.at("input"), 1),
                      floats(sampler.at("output"), width)};
      const bool cubic = interpolation == "CUBICSPLINE";
      if (channel.times_s.empty() || channel.values.size() != channel.times_s.size() * width * (cubic ? 3 : 1))
        throw FormatError("an animation's keys do not match its times");
      if (cubic) flatten_cubic(channel, width);
      animation.channels.push_back(std::move(channel));
    }
    model_.animations.push_back(std::move(animation));
  }

  GltfData data_;
  const Json& json_;
  Model model_;
  std::vector<const Json*> sources_;
  std::map<size_t, int> numbers_;
};

}  // namespace

Model read_gltf(std::string_view bytes, const ReadSideFile& read_side_file) {
  try {
    return GltfReader(bytes, read_side_file).read();
  } catch (const Json::exception& error) {
    throw FormatError("it is not valid glTF: " + json_error_text(error));
  }
}

}  // namespace bakewell
