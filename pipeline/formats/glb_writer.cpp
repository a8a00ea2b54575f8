#include "formats/glb_writer.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "core/json.h"
#include "core/serial.h"
#include "formats/gltf_materials.h"
#include "geometry/meshes/transforms.h"

namespace bakewell {
namespace {

constexpr int no_target = 0;
constexpr int vertex_target = 34962;
constexpr int index_target = 34963;

template <class Narrow, class Wide>
std::vector<Narrow> narrowed(const std::vector<Wide>& values) {
  std::vector<Narrow> result(values.size());
  std::transform(values.begin(), values.end(), result.begin(), [](Wide value) { return static_cast<Narrow>(value); });
  return result;
}

class GlbWriter {
 public:
  explicit GlbWriter(const Model& model) : model_(model) {}

  std::string write() {
    root_["asset"] = {{"version", "2.0"}, {"generator", "Bakewell"}};
    size_t room = 0;
    for (const Part& part : model_.parts) {
      Part::for_each_stream(part, [&](const auto& stream) { room += bytes_of(stream).size(); });
      room += bytes_of(part.indices).size();
    }
    for (const Image& image : model_.images) room += image.bytes.size();
    // With room to put the header in front, so that the file is never copied.
    binary_.reserve(room + room / 16 + 4096);
    add_nodes();
    for (const Part& part : model_.parts) add_part(part);
    for (const Animation& animation : model_.animations) add_animation(animation);
    // A clip has no mesh, but its skin tells an importer which nodes are bones.
    if (model_.parts.empty() && !model_.skins.empty()) skin(0);
    if (!extensions_.empty()) root_["extensionsUsed"] = extensions_;
    if (!binary_.empty()) root_["buffers"] = Json::array({{{"byteLength", binary_.size()}}});

    std::string text = compact_json(root_);
    text.resize((text.size() + 3) / 4 * 4, ' ');
    const auto size_of = [](size_t bytes) { return to_bytes(static_cast<uint32_t>(bytes)); };
    std::string chunks = size_of(text.size()) + "JSON" + text;
    if (!binary_.empty()) chunks.append(size_of(binary_.size())).append("BIN\0", 4);
    return std::move(binary_.insert(0, "glTF" + size_of(2) + size_of(12 + chunks.size() + binary_.size()) + chunks));
  }

 private:
  size_t add(const char* list, Json item) {
    root_[list].push_back(std::move(item));
    return root_[list].size() - 1;
  }

  /// Adds item `number` of one of the model's lists on first use.
  template <class Make>
  size_t once(const char* list, int number, const Make& make) {
    const std::pair<std::string, int> key(list, number);
    if (!written_.contains(key)) written_.emplace(key, add(list, make()));
    return written_.at(key);
  }

  size_t view(std::string_view bytes, int target) {
    Json item{{"buffer", 0}, {"byteOffset", binary_.size()}, {"byteLength", bytes.size()}};
    if (target != no_target) item["target"] = target;
    binary_.append(bytes).append((4 - bytes.size() % 4) % 4, '\0');
    return add("bufferViews", std::move(item));
  }

  template <class T>
  size_t accessor(const std::vector<T>& values, size_t width, int target, bool with_range = false) {
    static const std::map<size_t, const char*> types{
        {1, "SCALAR"}, {2, "VEC2"}, {3, "VEC3"}, {4, "VEC4"}, {16, "MAT4"}};
    const int component = std::is_same_v<T, float> ? 5126 : sizeof(T) == 2 ? 5123 : 5125;
    Json item{{"bufferView", view({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)}, target)},
              {"componentType", component},
              {"count", values.size() / width},
              {"type", types.at(width)}};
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
    return add("accessors", std::move(item));
  }

  void add_nodes() {
    std::set<int> linked;
    for (const ModelNode& node : model_.nodes) linked.insert(node.lower_levels.begin(), node.lower_levels.end());
    Json scene = Json::array();
    for (const ModelNode& node : model_.nodes) {
      Json item = Json::object();
      if (!node.name.empty()) item["name"] = node.name;
      const Pose pose = Pose::of(to_glm(node.local));
      const auto put = [&](const char* key, const std::vector<double>& values, const Floats& usual) {
        if (narrowed<float>(values) != usual) item[key] = narrowed<float>(values);
      };
      put("translation", {pose.translation.x, pose.translation.y, pose.translation.z}, {0, 0, 0});
      put("rotation", {pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w}, {0, 0, 0, 1});
      put("scale", {pose.scale.x, pose.scale.y, pose.scale.z}, {1, 1, 1});
      if (!node.lower_levels.empty()) {
        item["extensions"]["MSFT_lod"]["ids"] = node.lower_levels;
        item["extras"]["MSFT_screencoverage"] = node.screen_sizes;
        extensions_.insert("MSFT_lod");
      }
      const size_t number = add("nodes", std::move(item));
      if (!linked.contains(static_cast<int>(number)))
        (node.parent < 0 ? scene : root_["nodes"][node.parent]["children"]).push_back(number);
    }
    root_["scene"] = add("scenes", {{"nodes", scene}});
  }

  void note_extensions(const Json& value) {
    if (!value.is_object()) return;
    for (const auto& item : value.items()) {
      if (item.key().starts_with("KHR_")) extensions_.insert(item.key());
      note_extensions(item.value());
    }
  }

  size_t texture(int number) {
    return once("textures", number, [&] {
      const Texture& source = model_.textures[number];
      const std::string& bytes = model_.images[source.image].bytes;
      Json item{{"source", once("images", source.image, [&] {
                   return Json{{"bufferView", view(bytes, no_target)},
                               {"mimeType", bytes.starts_with("\xFF\xD8") ? "image/jpeg" : "image/png"}};
                 })}};
      if (!source.sampler_json.empty()) item["sampler"] = add("samplers", parse_json(source.sampler_json));
      return item;
    });
  }

  size_t material(int number) {
    return once("materials", number, [&] {
      Json item = parse_json(model_.materials[number].json);
      filter_texture_slots(item, [&](Json& slot) {
        const int source = slot["index"];
        if (model_.images[model_.textures[source].image].bytes.empty()) return false;
        slot["index"] = texture(source);
        uv_sets_needed_[number] =
            std::max({uv_sets_needed_[number], slot.value("texCoord", size_t{0}) + 1,
                      slot.value(Json::json_pointer("/extensions/KHR_texture_transform/texCoord"), size_t{0}) + 1});
        return true;
      });
      note_extensions(item);
      return item;
    });
  }

  size_t skin(int number) {
    return once("skins", number, [&] {
      Floats matrices;
      for (const Matrix& matrix : model_.skins[number].inverse_binds) {
        // The bottom row must be exact.
        for (size_t i = 0; i < matrix.size(); ++i)
          matrices.push_back(static_cast<float>(i % 4 == 3 ? identity_matrix[i] : matrix[i]));
      }
      return Json{{"joints", model_.skins[number].joints}, {"inverseBindMatrices", accessor(matrices, 16, no_target)}};
    });
  }

  Json attributes_of(const Part& part) {
    Json attributes{{"POSITION", accessor(part.positions, 3, vertex_target, true)},
                    {"NORMAL", accessor(part.normals, 3, vertex_target)}};
    if (!part.tangents.empty()) attributes["TANGENT"] = accessor(part.tangents, 4, vertex_target);
    if (!part.colours.empty()) attributes["COLOR_0"] = accessor(part.colours, 4, vertex_target);
    for (size_t set = 0; set < std::max(part.uv_sets.size(), std::min<size_t>(uv_sets_needed_[part.material], 8));
         ++set) {
      attributes["TEXCOORD_" + std::to_string(set)] =
          accessor(set < part.uv_sets.size() ? part.uv_sets[set] : Floats(2 * part.vertex_count()), 2, vertex_target);
    }
    if (part.skin >= 0) {
      attributes["JOINTS_0"] = accessor(narrowed<uint16_t>(part.joints), 4, vertex_target);
      attributes["WEIGHTS_0"] = accessor(part.weights, 4, vertex_target);
    }
    return attributes;
  }

  void add_part(const Part& part) {
    Json primitive;
    if (part.material >= 0) primitive["material"] = material(part.material);
    primitive["attributes"] = attributes_of(part);
    primitive["indices"] = part.vertex_count() < 65535 ? accessor(narrowed<uint16_t>(part.indices), 1, index_target)
                                                       : accessor(part.indices, 1, index_target);
    for (const MorphTarget& morph : part.morphs) {
      Json target{{"POSITION", accessor(morph.positions.empty() ? Floats(part.positions.size()) : morph.positions, 3,
                                        vertex_target, true)}};
      if (!morph.normals.empty()) target["NORMAL"] = accessor(morph.normals, 3, vertex_target);
      primitive["targets"].push_back(std::move(target));
    }
    const size_t mesh = once("meshes", part.node, [&] {
      Json item{{"name", model_.nodes[part.node].name}};
      for (const MorphTarget& morph : part.morphs) {
        item["weights"].push_back(morph.weight);
        item["extras"]["targetNames"].push_back(morph.name);
      }
      return item;
    });
    root_["meshes"][mesh]["primitives"].push_back(std::move(primitive));
    root_["nodes"][part.node]["mesh"] = mesh;
    if (part.skin < 0) return;
    const size_t skin_number = skin(part.skin);
    root_["nodes"][part.node]["skin"] = skin_number;
  }

  void add_animation(const Animation& animation) {
    constexpr std::array<const char*, 3> paths{"translation", "rotation", "scale"};
    Json item{{"name", animation.name}};
    for (const Channel& channel : animation.channels) {
      item["samplers"].push_back(
          {{"input", accessor(channel.times_s, 1, no_target, true)},
           {"output", accessor(channel.values, channel.values.size() / channel.times_s.size(), no_target)},
           {"interpolation", channel.steps ? "STEP" : "LINEAR"}});
      const size_t sampler = item["samplers"].size() - 1;
      item["channels"].push_back(
          {{"sampler", sampler},
           {"target", {{"node", channel.node}, {"path", paths[static_cast<size_t>(channel.target)]}}}});
    }
    add("animations", std::move(item));
  }

  const Model& model_;
  Json root_;
  std::string binary_;
  std::map<std::pair<std::string, int>, size_t> written_;
  std::map<int, size_t> uv_sets_needed_;
  std::set<std::string> extensions_;
};

}  // namespace

std::string write_glb(const Model& model) { return GlbWriter(model).write(); }

}  // namespace bakewell
