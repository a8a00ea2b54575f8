#include "formats/glb_writer.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include "core/serial.h"
#include "core/text.h"
#include "formats/glb_file.h"
#include "formats/glb_images.h"
#include "formats/gltf_materials.h"
#include "geometry/meshes/node_names.h"

namespace bakewell {
namespace {

template <class Narrow, class Numbers>
std::vector<Narrow> narrowed(const Numbers& values) {
  std::vector<Narrow> result(values.size());
  std::transform(values.begin(), values.end(), result.begin(), [](auto value) { return static_cast<Narrow>(value); });
  return result;
}

void put_text(Json& object, const char* key, const std::string& text) {
  if (!text.empty()) object[key] = text;
}

void put_json(Json& object, const char* key, const std::string& json) {
  if (!json.empty()) object[key] = parse_json(json);
}

/// Extras that are no object are kept under a key of their own.
void add_to_extras(Json& object, const char* key, Json value) {
  if (object.contains("extras") && !object["extras"].is_object()) object["extras"] = Json{{"value", object["extras"]}};
  object["extras"][key] = std::move(value);
}

class GlbWriter {
 public:
  explicit GlbWriter(const Model& model) : model_(model), file_(room_for(model)), root_(file_.json) {}

  std::string write(const std::vector<MeshInstance>& instances) && {
    add_notes();
    add_nodes();
    std::map<int, std::vector<const Part*>> parts_by_node;
    for (const Part& part : model_.parts) parts_by_node[part.node].push_back(&part);
    for (const auto& [node, parts] : parts_by_node) add_mesh(node, parts);
    for (const auto& [node, original] : instances) {
      const size_t mesh = root_["nodes"][original].at("mesh");
      root_["nodes"][node]["mesh"] = mesh;
    }
    for (const Animation& animation : model_.animations) add_animation(animation);
    // A clip has no skinned mesh, but its skin tells an importer which nodes are bones.
    const bool is_clip = model_.parts.empty() || !model_.animations.empty();
    if (is_clip && !root_.contains("skins") && !model_.skins.empty()) skin(0);
    list_extensions_used(root_);
    return std::move(file_).bytes();
  }

 private:
  using Use = GlbFile::Use;

  static size_t room_for(const Model& model) {
    size_t room = 0;
    for (const Part& part : model.parts) {
      Part::for_each_stream(part, [&](const auto& stream) { room += bytes_of(stream).size(); });
      room += bytes_of(part.indices).size();
    }
    for (const Image& image : model.images) room += image.bytes.size();
    return room;
  }

  /// Adds item `number` of one of the model's lists on first use.
  template <class Make>
  size_t once(const char* list, int number, const Make& make) {
    const std::pair<std::string, int> key(list, number);
    if (!written_.contains(key)) written_.emplace(key, make());
    return written_.at(key);
  }

  template <class T>
  size_t accessor(const std::vector<T>& values, size_t width, Use use, bool with_range = false) {
    static const std::map<size_t, const char*> types{
        {1, "SCALAR"}, {2, "VEC2"}, {3, "VEC3"}, {4, "VEC4"}, {16, "MAT4"}};
    const int component = std::is_same_v<T, float> ? 5126 : sizeof(T) == 2 ? 5123 : 5125;
    Json item{{"componentType", component}, {"count", values.size() / width}, {"type", types.at(width)}};
    if (with_range) {
      std::vector<T> low(values.data(), values.data() + width);
      std::vector<T> high = low;
      for (size_t first = 0; first < values.size(); first += width) {
        for (size_t k = 0; k < width; ++k) {
          low[k] = std::min(low[k], values[first + k]);
          high[k] = std::max(high[k], values[first + k]);
        }
      }
      item["min"] = low;
      item["max"] = high;
    }
    return file_.add_accessor(item, bytes_of(values), use, shares_data_);
  }

  void add_notes() {
    const ModelNotes& notes = model_.notes;
    root_["asset"] = {{"version", "2.0"}, {"generator", "Bakewell"}};
    put_text(root_["asset"], "copyright", notes.copyright);
    put_json(root_["asset"], "extras", notes.asset_extras_json);
    put_json(root_, "extras", notes.extras_json);
    if (!notes.required_extensions.empty()) root_["extensionsRequired"] = notes.required_extensions;
    if (!notes.variants_json.empty())
      root_["extensions"]["KHR_materials_variants"]["variants"] = parse_json(notes.variants_json);
  }

  size_t light(const std::string& json) {
    Json& lights = root_["extensions"]["KHR_lights_punctual"]["lights"];
    const auto [entry, is_new] = lights_.try_emplace(json, lights.size());
    if (is_new) lights.push_back(parse_json(json));
    return entry->second;
  }

  Json node_json(const ModelNode& node) {
    Json item = Json::object();
    put_text(item, "name", node.name);
    const auto put = [&](const char* key, const auto& numbers, const Floats& usual) {
      const Floats values = narrowed<float>(numbers);
      if (values != usual) item[key] = values;
    };
    put("translation", node.local.translation, {0, 0, 0});
    put("rotation", node.local.rotation, {0, 0, 0, 1});
    put("scale", node.local.scale, {1, 1, 1});
    if (!node.camera_json.empty()) item["camera"] = file_.add_once("cameras", parse_json(node.camera_json));
    if (!node.light_json.empty()) item["extensions"]["KHR_lights_punctual"]["light"] = light(node.light_json);
    if (!node.lower_levels.empty()) item["extensions"]["MSFT_lod"]["ids"] = node.lower_levels;
    put_json(item, "extras", node.extras_json);
    if (!node.lower_levels.empty()) add_to_extras(item, "MSFT_screencoverage", node.screen_sizes);
    return item;
  }

  void add_nodes() {
    std::set<int> linked;
    for (const ModelNode& node : model_.nodes) linked.insert(node.lower_levels.begin(), node.lower_levels.end());
    Json scene{{"nodes", Json::array()}};
    for (const ModelNode& node : model_.nodes) {
      const size_t number = file_.add("nodes", node_json(node));
      if (!linked.contains(static_cast<int>(number)))
        (node.parent < 0 ? scene["nodes"] : root_["nodes"][node.parent]["children"]).push_back(number);
    }
    put_text(scene, "name", model_.notes.scene_name);
    put_json(scene, "extras", model_.notes.scene_extras_json);
    const size_t number = file_.add("scenes", std::move(scene));
    root_["scene"] = number;
  }

  size_t image(int number) {
    return once("images", number, [&] {
      const Image& source = model_.images[number];
      Json item = Json::object();
      put_text(item, "name", source.name);
      put_json(item, "extras", source.extras_json);
      set_image_data(file_, item, {source.path, source.bytes});
      return file_.add("images", std::move(item));
    });
  }

  size_t texture(int number) {
    return once("textures", number, [&] {
      const Texture& source = model_.textures[number];
      Json item{{"source", image(source.image)}};
      if (!source.sampler_json.empty()) item["sampler"] = file_.add_once("samplers", parse_json(source.sampler_json));
      put_text(item, "name", source.name);
      put_json(item, "extras", source.extras_json);
      return file_.add_once("textures", std::move(item));
    });
  }

  size_t material(int number) {
    return once("materials", number, [&] {
      Json item = parse_json(model_.materials[number].json);
      filter_texture_slots(item, [&](const std::string& /*key*/, Json& slot) {
        slot["index"] = texture(slot["index"]);
        uv_sets_needed_[number] =
            std::max({uv_sets_needed_[number], slot.value("texCoord", size_t{0}) + 1,
                      slot.value(Json::json_pointer("/extensions/KHR_texture_transform/texCoord"), size_t{0}) + 1});
        return true;
      });
      return file_.add("materials", std::move(item));
    });
  }

  size_t skin(int number) {
    return once("skins", number, [&] {
      const Skin& source = model_.skins[number];
      Floats matrices;
      for (const Matrix& matrix : source.inverse_binds) {
        // The bottom row must be exact.
        for (size_t i = 0; i < matrix.size(); ++i)
          matrices.push_back(static_cast<float>(i % 4 == 3 ? identity_matrix[i] : matrix[i]));
      }
      Json item{{"joints", source.joints}, {"inverseBindMatrices", accessor(matrices, 16, Use::other)}};
      put_text(item, "name", source.name);
      put_json(item, "extras", source.extras_json);
      return file_.add_once("skins", std::move(item));
    });
  }

  void put_attributes(Json& object, const std::vector<Attribute>& attributes, size_t vertex_count) {
    for (const Attribute& attribute : attributes)
      object[attribute.name] = accessor(attribute.values, attribute.values.size() / vertex_count, Use::vertices);
  }

  void put_weights(Json& attributes, const Part& part) {
    const size_t width = part.influence_count();
    for (size_t set = 0; set < width / 4; ++set) {
      std::vector<uint16_t> joints;
      Floats weights;
      for (size_t first = 4 * set; first < part.weights.size(); first += width) {
        for (size_t i = first; i < first + 4; ++i) {
          joints.push_back(static_cast<uint16_t>(part.joints[i]));
          weights.push_back(part.weights[i]);
        }
      }
      attributes["JOINTS_" + std::to_string(set)] = accessor(joints, 4, Use::vertices);
      attributes["WEIGHTS_" + std::to_string(set)] = accessor(weights, 4, Use::vertices);
    }
  }

  Json attributes_of(const Part& part) {
    constexpr size_t most_made_up_uv_sets = 8;
    Json attributes{{"POSITION", accessor(part.positions, 3, Use::vertices, true)}};
    if (!part.normals.empty()) attributes["NORMAL"] = accessor(part.normals, 3, Use::vertices);
    if (!part.tangents.empty()) attributes["TANGENT"] = accessor(part.tangents, 4, Use::vertices);
    if (!part.colours.empty()) attributes["COLOR_0"] = accessor(part.colours, 4, Use::vertices);
    size_t needed = uv_sets_needed_[part.material];
    for (const VariantMaterial& variant : part.variant_materials)
      needed = std::max(needed, uv_sets_needed_[variant.material]);
    for (size_t set = 0; set < std::max(part.uv_sets.size(), std::min(needed, most_made_up_uv_sets)); ++set) {
      attributes["TEXCOORD_" + std::to_string(set)] =
          accessor(set < part.uv_sets.size() ? part.uv_sets[set] : Floats(2 * part.vertex_count()), 2, Use::vertices);
    }
    if (part.skin >= 0) put_weights(attributes, part);
    put_attributes(attributes, part.attributes, part.vertex_count());
    return attributes;
  }

  Json target_of(const Part& part, const MorphTarget& morph) {
    Json target{{"POSITION", accessor(morph.positions.empty() ? Floats(part.positions.size()) : morph.positions, 3,
                                      Use::vertices, true)}};
    if (!morph.normals.empty()) target["NORMAL"] = accessor(morph.normals, 3, Use::vertices);
    if (!morph.tangents.empty() && !part.tangents.empty())
      target["TANGENT"] = accessor(morph.tangents, 3, Use::vertices);
    put_attributes(target, morph.attributes, part.vertex_count());
    return target;
  }

  Json primitive_of(const Part& part) {
    Json primitive;
    if (part.material >= 0) primitive["material"] = material(part.material);
    for (const VariantMaterial& variant : part.variant_materials) {
      primitive["extensions"]["KHR_materials_variants"]["mappings"].push_back(
          {{"material", material(variant.material)}, {"variants", variant.variants}});
    }
    primitive["attributes"] = attributes_of(part);
    primitive["indices"] = part.vertex_count() < 65535 ? accessor(narrowed<uint16_t>(part.indices), 1, Use::indices)
                                                       : accessor(part.indices, 1, Use::indices);
    for (const MorphTarget& morph : part.morphs) primitive["targets"].push_back(target_of(part, morph));
    put_json(primitive, "extras", part.extras_json);
    return primitive;
  }

  /// Its source's name for it, with the level that its node has.
  std::string mesh_name(const Part& part) const {
    const std::string& node_name = model_.nodes[part.node].name;
    if (part.mesh < 0 || model_.meshes[part.mesh].name.empty()) return node_name;
    const std::string& name = model_.meshes[part.mesh].name;
    const auto level = parse_level_name(node_name);
    const auto own = parse_level_name(name);
    return level ? level_name(own ? own->base : name, level->level) : name;
  }

  void add_mesh(int node, const std::vector<const Part*>& parts) {
    const Part& first = *parts.front();
    shares_data_ = first.mesh >= 0;
    Json item = Json::object();
    if (first.mesh >= 0) put_json(item, "extras", model_.meshes[first.mesh].extras_json);
    Names morph_names;
    for (const MorphTarget& morph : first.morphs) {
      item["weights"].push_back(morph.weight);
      morph_names.push_back(morph.name);
    }
    if (!morph_names.empty()) add_to_extras(item, "targetNames", morph_names);
    for (const Part* part : parts) item["primitives"].push_back(primitive_of(*part));

    // An instance has the same accessors as the first of its mesh.
    const auto [mesh, is_new] = meshes_.try_emplace({first.mesh, compact_json(item)});
    if (is_new) {
      Json named{{"name", mesh_name(first)}};
      named.update(item);
      mesh->second = file_.add("meshes", std::move(named));
    }
    root_["nodes"][node]["mesh"] = mesh->second;
    if (first.skin < 0) return;
    const size_t skin_number = skin(first.skin);
    root_["nodes"][node]["skin"] = skin_number;
  }

  void add_animation(const Animation& animation) {
    constexpr std::array paths{"translation", "rotation", "scale", "weights"};
    constexpr std::array interpolations{"LINEAR", "STEP", "CUBICSPLINE"};
    shares_data_ = true;
    Json item{{"name", animation.name}};
    for (const Channel& channel : animation.channels) {
      const size_t width = channel.target == Channel::Target::weights ? 1 : channel.width();
      item["samplers"].push_back({{"input", accessor(channel.times_s, 1, Use::other, true)},
                                  {"output", accessor(channel.values, width, Use::other)},
                                  {"interpolation", interpolations[static_cast<size_t>(channel.interpolation)]}});
      const size_t sampler = item["samplers"].size() - 1;
      item["channels"].push_back(
          {{"sampler", sampler},
           {"target", {{"node", channel.node}, {"path", paths[static_cast<size_t>(channel.target)]}}}});
    }
    put_json(item, "extras", animation.extras_json);
    file_.add("animations", std::move(item));
  }

  const Model& model_;
  GlbFile file_;
  Json& root_;
  bool shares_data_ = false;  ///< Looking for equal data takes time, and what Bakewell made itself has none.
  std::map<std::pair<std::string, int>, size_t> written_;
  std::map<std::pair<int, std::string>, size_t> meshes_;
  std::map<std::string, size_t> lights_;
  std::map<int, size_t> uv_sets_needed_;
};

}  // namespace

std::string write_glb(const Model& model, const std::vector<MeshInstance>& instances) {
  return GlbWriter(model).write(instances);
}

}  // namespace bakewell
