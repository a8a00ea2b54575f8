#include "formats/gltf_reader.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include "core/errors.h"
#include "core/geometry.h"
#include "core/groups.h"
#include "core/json.h"
#include "formats/gltf_data.h"
#include "formats/gltf_features.h"
#include "formats/gltf_materials.h"
#include "formats/gltf_mesh.h"
#include "geometry/meshes/authored.h"
#include "geometry/meshes/nodes.h"

namespace bakewell {
namespace {

constexpr int most_depth = 1000;
constexpr double most_gpu_instances = 100'000;

Transform with_unit_rotation(const Transform& transform) {
  Pose pose = Pose::of(transform);
  pose.rotation = glm::normalize(pose.rotation);
  return pose.transform();
}

/// Less any key that Bakewell writes for itself.
std::string extras_without(const Json& object, const char* key) {
  if (!list_at(object, "extras").contains(key)) return extras_of(object);
  Json extras = object["extras"];
  extras.erase(key);
  return extras.empty() ? "" : compact_json(extras);
}

/// Without its extensions, which are reported as lost.
std::string plain_json(Json object) {
  object.erase("extensions");
  return compact_json(object);
}

class GltfReader {
 public:
  GltfReader(std::string_view bytes, const ReadSideFile& read_side_file, const DecodeDraco& decode_draco)
      : data_(bytes, read_side_file), json_(data_.json()), decode_draco_(decode_draco) {}

  Model read() {
    read_notes();
    read_textures();
    read_materials();
    read_scene();
    for (const Json& skin : list_at(json_, "skins")) read_skin(skin);
    check_triangle_count();
    read_meshes();
    for (const Json& animation : list_at(json_, "animations")) read_animation(animation);
    note_nodes_left_out();
    find_unknown_keys(json_, [&](UnknownKey key) { note_unknown_key(std::move(key)); });
    return std::move(model_);
  }

 private:
  void read_notes() {
    const Json& variants = list_at(extension_at(json_, "KHR_materials_variants"), "variants");
    model_.notes = {.copyright = json_["asset"].value("copyright", ""),
                    .extras_json = extras_of(json_),
                    .asset_extras_json = extras_of(json_["asset"]),
                    .variants_json = variants.empty() ? "" : compact_json(variants),
                    .required_extensions = list_at(json_, "extensionsRequired").get<Names>()};
  }

  void read_textures() {
    for (const Json& image : list_at(json_, "images")) {
      const std::string uri = image.value("uri", "");
      const std::string name = image.value("name", "");
      const auto bytes =
          uri.empty() ? std::optional(std::string(data_.view(image.at("bufferView")))) : GltfData::embedded(uri);
      const std::string path = bytes ? image.value("name", "embedded image") : GltfData::path_of(uri);
      model_.images.push_back({path, bytes.value_or(""), name, extras_of(image)});
    }
    for (const Json& texture : list_at(json_, "textures")) {
      Json source = texture.value("source", Json());
      for (const Json& extension : list_at(texture, "extensions"))
        source = source.is_null() ? extension.value("source", Json()) : source;
      if (!source.is_null()) data_.item("images", source);
      model_.textures.push_back(
          {.image = source.is_null() ? -1 : source.get<int>(),
           .sampler_json = texture.contains("sampler") ? plain_json(data_.item("samplers", texture["sampler"])) : "",
           .name = texture.value("name", ""),
           .extras_json = extras_of(texture)});
    }
  }

  void read_materials() {
    for (Json material : list_at(json_, "materials")) {
      strip_unknown_extensions(material);
      filter_texture_slots(material, [&](const std::string& /*key*/, const Json& slot) {
        data_.item("textures", slot["index"]);
        return model_.textures[slot["index"].get<size_t>()].image >= 0;
      });
      model_.materials.push_back(material_from_json(material));
    }
  }

  void read_scene() {
    if (json_.contains("scenes")) {
      const Json& scene = data_.item("scenes", json_.value("scene", 0));
      model_.notes.scene_name = scene.value("name", "");
      model_.notes.scene_extras_json = extras_of(scene);
      for (const Json& node : list_at(scene, "nodes")) read_node(node, -1, 0);
      return;
    }
    for (size_t node = 0; node < list_at(json_, "nodes").size(); ++node) read_tree_of(node);
  }

  /// From the top of the tree that holds it.
  void read_tree_of(size_t node) {
    if (numbers_.contains(node)) return;
    for (size_t parent = 0; parents_.empty() && parent < json_["nodes"].size(); ++parent) note_parents();
    for (int depth = 0; parents_.at(node) != no_parent; ++depth, node = parents_[node]) check_depth(depth);
    read_node(node, -1, 0);
  }

  void note_parents() {
    parents_.assign(json_["nodes"].size(), no_parent);
    for (size_t parent = 0; parent < parents_.size(); ++parent) {
      for (const Json& child : list_at(json_["nodes"][parent], "children")) {
        data_.item("nodes", child);
        parents_[child.get<size_t>()] = parent;
      }
    }
  }

  static void check_depth(int depth) {
    if (depth > most_depth) throw FormatError("its nodes are nested over 1000 deep");
  }

  std::string name_of(const Json& index) const {
    const Json& source = data_.item("nodes", index);
    std::string name = source.value("name", "");
    if (name.empty() && source.contains("mesh")) name = data_.item("meshes", source["mesh"]).value("name", "");
    return name.empty() ? "node" + compact_json(index) : name;
  }

  int add_node_for(const Json& index, int parent) {
    const Json& source = data_.item("nodes", index);
    ModelNode node{
        .name = name_of(index), .parent = parent, .extras_json = extras_without(source, "MSFT_screencoverage")};
    if (const Json& visibility = extension_at(source, "KHR_node_visibility");
        !visibility.is_null() && !visibility.value("visible", true))
      node.visibility = Visibility::hidden_with_children;
    if (source.contains("camera")) node.camera_json = plain_json(data_.item("cameras", source["camera"]));
    if (const Json& light = extension_at(source, "KHR_lights_punctual"); !light.is_null())
      node.light_json =
          plain_json(extension_at(json_, "KHR_lights_punctual").at("lights").at(light.at("light").get<size_t>()));
    if (source.contains("matrix")) return add_node(model_, std::move(node), to_glm(source["matrix"].get<Matrix>()));
    node.local =
        with_unit_rotation({source.value("translation", node.local.translation),
                            source.value("rotation", node.local.rotation), source.value("scale", node.local.scale)});
    model_.nodes.push_back(std::move(node));
    return count_of(model_.nodes) - 1;
  }

  void read_node(const Json& index, int parent, int depth) {
    const Json& source = data_.item("nodes", index);
    check_depth(depth);
    if (numbers_.contains(index)) return;
    const int node = add_node_for(index, parent);
    numbers_[index.get<size_t>()] = node;
    for (const Json& child : list_at(source, "children")) read_node(child, node, depth + 1);

    const Json& lower = list_at(extension_at(source, "MSFT_lod"), "ids");
    if (lower.empty()) return;
    const auto named = parse_level_name(model_.nodes[node].name);
    const std::string base = named && !named->base.empty() ? named->base : model_.nodes[node].name;
    model_.nodes[node].name = base + "_LOD0";
    model_.last_levels_persist = true;
    for (size_t level = 0; level < lower.size(); ++level) {
      read_node(lower[level], parent, depth + 1);
      model_.nodes[numbers_.at(lower[level])].name = base + "_LOD" + std::to_string(level + 1);
    }
  }

  void read_skin(const Json& source) {
    Skin skin{.name = source.value("name", ""), .extras_json = extras_of(source)};
    const auto matrices = source.contains("inverseBindMatrices") ? data_.numbers(source["inverseBindMatrices"], 16)
                                                                 : std::vector<double>{};
    for (const Json& joint : source.at("joints")) {
      data_.item("nodes", joint);
      const size_t in_scene = model_.nodes.size();
      read_tree_of(joint);
      // A skeleton outside the scene is needed for its bones, but what hangs on it is not in the scene.
      for (size_t node = in_scene; node < model_.nodes.size(); ++node) outside_scene_.insert(static_cast<int>(node));
      if (!numbers_.contains(joint)) throw FormatError("a node has two parents");
      Matrix& matrix = skin.inverse_binds.emplace_back(identity_matrix);
      if (!matrices.empty() && matrices.size() < 16 * skin.inverse_binds.size())
        throw FormatError("a skin has fewer bind matrices than joints");
      if (!matrices.empty()) std::copy_n(&matrices[16 * skin.joints.size()], 16, matrix.begin());
      skin.joints.push_back(numbers_.at(joint));
    }
    model_.skins.push_back(std::move(skin));
  }

  static const Json& instance_attributes(const Json& node) {
    return list_at(extension_at(node, "EXT_mesh_gpu_instancing"), "attributes");
  }

  double copy_count(const Json& node) const {
    const Json& attributes = instance_attributes(node);
    const double count = attributes.empty() ? 1 : data_.item("accessors", attributes.front()).value("count", 0.0);
    if (count > most_gpu_instances) throw FormatError("a node has over 100,000 instances; use a placement");
    return count;
  }

  /// From the accessors' counts, before any is read.
  void check_triangle_count() const {
    double triangles = 0;
    for (const auto& [index, number] : numbers_) {
      const Json* node = &json_["nodes"][index];
      if (!node->contains("mesh")) continue;
      for (const Json& primitive : list_at(data_.item("meshes", (*node)["mesh"]), "primitives")) {
        const Json& attributes = primitive.at("attributes");
        if (!attributes.contains("POSITION")) continue;
        const Json& corners =
            data_.item("accessors", primitive.contains("indices") ? primitive["indices"] : attributes["POSITION"]);
        triangles +=
            copy_count(*node) * std::max(1.0, corners.value("count", 0.0) / (primitive.value("mode", 4) > 4 ? 1 : 3));
        check_triangle_limit(triangles);
      }
    }
  }

  /// The nodes that draw a node's mesh: itself, or a new child for each of its GPU instances.
  std::vector<int> add_instances(const Json& source, int node) {
    const Json& attributes = instance_attributes(source);
    if (attributes.empty()) return {node};
    std::vector<Transform> places(static_cast<size_t>(copy_count(source)));
    const auto fill = [&](const char* name, auto member) {
      if (!attributes.contains(name)) return;
      const size_t width = (Transform{}.*member).size();
      const std::vector<double> values = data_.numbers(attributes[name], width);
      if (values.size() != width * places.size()) throw FormatError("its lists of instances differ in length");
      for (size_t i = 0; i < places.size(); ++i) std::copy_n(&values[i * width], width, (places[i].*member).begin());
    };
    fill("TRANSLATION", &Transform::translation);
    fill("ROTATION", &Transform::rotation);
    fill("SCALE", &Transform::scale);
    std::vector<int> nodes;
    for (const Transform& place : places) {
      nodes.push_back(count_of(model_.nodes));
      model_.nodes.push_back(
          {model_.nodes[node].name + "_" + std::to_string(nodes.size()), node, with_unit_rotation(place)});
    }
    return nodes;
  }

  void read_meshes() {
    for (const Json& mesh : list_at(json_, "meshes"))
      model_.meshes.push_back({mesh.value("name", ""), extras_without(mesh, "targetNames")});
    std::map<int, size_t> sources;
    for (const auto& [index, node] : numbers_) sources[node] = index;
    for (const auto& [node, index] : sources) {
      const Json& source = json_["nodes"][index];
      if (!source.contains("mesh") || outside_scene_.contains(node)) continue;
      for (const int holder : holders_[node] = add_instances(source, node)) {
        for (Part& part : read_gltf_mesh(data_, source, decode_draco_, model_.nodes[node].losses))
          model_.parts.emplace_back(std::move(part)).node = holder;
      }
      for (Loss& loss : model_.nodes[node].losses) loss.name = model_.nodes[node].name;
    }
  }

  Channel read_channel(const Json& sampler, int node, Channel::Target target) {
    using Interpolation = Channel::Interpolation;
    static const std::map<std::string, Interpolation> interpolations{
        {"LINEAR", Interpolation::linear}, {"STEP", Interpolation::step}, {"CUBICSPLINE", Interpolation::cubic}};
    const auto interpolation = interpolations.find(sampler.value("interpolation", "LINEAR"));
    if (interpolation == interpolations.end()) throw FormatError("an animation blends its keys in an unknown way");
    const bool is_weights = target == Channel::Target::weights;
    const size_t width = target == Channel::Target::rotation ? 4 : 3;
    Channel channel{node, target, interpolation->second, read_floats(data_, sampler.at("input"), 1),
                    read_floats(data_, sampler.at("output"), is_weights ? 1 : width)};
    const size_t values = channel.times_s.size() * (channel.interpolation == Interpolation::cubic ? 3 : 1);
    if (values == 0 || channel.values.size() != values * (is_weights ? channel.width() : width))
      throw FormatError("an animation's keys do not match its times");
    return channel;
  }

  void read_animation(const Json& source) {
    static const std::map<std::string, Channel::Target> targets{{"translation", Channel::Target::translation},
                                                                {"rotation", Channel::Target::rotation},
                                                                {"scale", Channel::Target::scale},
                                                                {"weights", Channel::Target::weights}};
    Animation animation{.name = source.value("name", "animation" + std::to_string(model_.animations.size())),
                        .extras_json = extras_of(source)};
    for (const Json& item : source.at("channels")) {
      const std::string path = item.at("target").at("path");
      const auto node = numbers_.find(item.at("target").value("node", ~size_t{0}));
      if (!targets.contains(path)) {
        animation.losses.push_back(loss_of_animated(path == "pointer" ? "other properties" : path, animation.name));
      } else if (node == numbers_.end()) {
        animation.losses.push_back(loss_of_animated("nodes outside the scene", animation.name));
      } else {
        const Json& sampler = source.at("samplers").at(item.at("sampler").get<size_t>());
        const bool is_of_mesh = targets.at(path) == Channel::Target::weights;
        for (const int target : is_of_mesh ? holders_[node->second] : std::vector{node->second})
          animation.channels.push_back(read_channel(sampler, target, targets.at(path)));
      }
    }
    model_.animations.push_back(std::move(animation));
  }

  void note_nodes_left_out() {
    constexpr const char* remedy = "Export each scene to a file of its own, with all that it needs in that scene.";
    const Json& scenes = list_at(json_, "scenes");
    for (size_t scene = 0; scene < scenes.size(); ++scene) {
      if (scene != json_.value("scene", size_t{0}) && !list_at(scenes[scene], "nodes").empty())
        model_.losses.push_back(
            {"other scenes", scenes[scene].value("name", "scene " + std::to_string(scene)), remedy});
    }
    std::set<size_t> meshes_on_nodes;
    for (size_t index = 0; index < list_at(json_, "nodes").size(); ++index) {
      const Json& source = json_["nodes"][index];
      if (source.contains("mesh") && source["mesh"].is_number_unsigned())
        meshes_on_nodes.insert(source["mesh"].get<size_t>());
      const bool is_drawn_elsewhere =
          numbers_.contains(index) && source.contains("mesh") && outside_scene_.contains(numbers_[index]);
      if (!numbers_.contains(index) || is_drawn_elsewhere)
        model_.losses.push_back({"nodes outside the scene", name_of(index), remedy});
    }
    for (size_t mesh = 0; mesh < model_.meshes.size(); ++mesh) {
      if (!meshes_on_nodes.contains(mesh))
        model_.losses.push_back({"meshes that are on no node", model_.meshes[mesh].name, remedy});
    }
  }

  void note_unknown_key(UnknownKey key) {
    Losses* losses = &model_.losses;
    if (key.list == "nodes" && !numbers_.contains(key.item)) return;
    if (key.list == "nodes") losses = &model_.nodes[numbers_.at(key.item)].losses;
    if (key.list == "materials") losses = &model_.materials.at(key.item).losses;
    if (key.list == "animations") losses = &model_.animations.at(key.item).losses;
    const Json& items = list_at(json_, key.list.c_str());
    if (key.item < items.size() && list_at(items[key.item], "name").is_string())
      key.loss.name = items[key.item]["name"];
    losses->push_back(std::move(key.loss));
  }

  static constexpr size_t no_parent = ~size_t{0};

  GltfData data_;
  const Json& json_;
  const DecodeDraco& decode_draco_;
  Model model_;
  std::map<size_t, int> numbers_;  ///< Of the model's nodes, by the file's.
  std::vector<size_t> parents_;    ///< Of the file's nodes, once they are needed.
  std::set<int> outside_scene_;
  std::map<int, std::vector<int>> holders_;  ///< The nodes that draw each node's mesh.
};

}  // namespace

Model read_gltf(std::string_view bytes, const ReadSideFile& read_side_file, const DecodeDraco& decode_draco) {
  try {
    return GltfReader(bytes, read_side_file, decode_draco).read();
  } catch (const Json::exception& error) {
    throw FormatError("it is not valid glTF: " + json_error_text(error));
  }
}

}  // namespace bakewell
