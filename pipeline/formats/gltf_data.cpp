#include "formats/gltf_data.h"

#include <fmt/format.h>
#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>
#include <limits>
#include <set>

#include "core/encoding.h"
#include "core/groups.h"
#include "core/serial.h"
#include "core/text.h"

namespace bakewell {
namespace {

constexpr size_t most_elements = 100'000'000;
constexpr size_t most_json_values = 20'000'000;
constexpr size_t most_numbers = 1'000'000'000;
constexpr size_t numbers_for_any_file = 4'000'000;
constexpr size_t numbers_for_each_byte = 1000;

std::string_view slice(std::string_view bytes, size_t offset, size_t size) {
  if (offset > bytes.size() || size > bytes.size() - offset)
    throw FormatError("it is cut short, or its data lies outside its buffer");
  return bytes.substr(offset, size);
}

size_t size_at(const Json& object, const char* key) { return object.value(key, size_t{0}); }

size_t element_count(const Json& object) {
  if (size_at(object, "count") > most_elements) throw FormatError("it holds a list of over 100 million items");
  return size_at(object, "count");
}

template <class T>
std::vector<double> unpack_as(std::string_view bytes, size_t offset, size_t stride, size_t count, size_t width,
                              bool normalised) {
  if (count == 0) return {};
  if (stride == 0) stride = width * sizeof(T);
  if (stride > 4096) throw FormatError("a buffer view has an impossible stride");
  bytes = slice(bytes, offset, (count - 1) * stride + width * sizeof(T));
  std::vector<double> values(count * width);
  for (size_t element = 0; element < count; ++element) {
    for (size_t k = 0; k < width; ++k) {
      T value{};
      std::memcpy(&value, bytes.data() + element * stride + k * sizeof(T), sizeof(T));
      values[element * width + k] = normalised && std::is_integral_v<T>
                                        ? std::max(-1.0, value / static_cast<double>(std::numeric_limits<T>::max()))
                                        : value;
    }
  }
  return values;
}

/// The JSON library casts a float to an integer unchecked, which is undefined when it does not fit.
void check_whole_numbers(const Json& value, bool must_be_whole) {
  static const std::set<std::string> whole_keys{"byteLength", "byteOffset", "byteStride", "children", "componentType",
                                                "count",      "ids",        "index",      "joints",   "light",
                                                "material",   "mode",       "node",       "nodes",    "sampler",
                                                "scene",      "skin",       "source",     "texCoord", "variants"};
  if (must_be_whole && value.is_number_float() && !(value >= 0 && value <= std::numeric_limits<int>::max()))
    throw FormatError(compact_json(value) + " cannot be an index or a count");
  if (!value.is_structured()) return;
  for (auto item = value.begin(); item != value.end(); ++item) {
    if (value.is_array() || item.key() != "extras")
      check_whole_numbers(*item, value.is_array() ? must_be_whole : whole_keys.contains(item.key()));
  }
}

void check_required_extensions(const Json& json) {
  const Names readable{"EXT_mesh_gpu_instancing",    "EXT_meshopt_compression", "KHR_animation_pointer",
                       "KHR_draco_mesh_compression", "KHR_lights_punctual",     "KHR_mesh_quantization",
                       "KHR_meshopt_compression",    "KHR_node_visibility",     "MSFT_lod"};
  for (const Json& item : json.value("extensionsRequired", Json::array())) {
    const std::string name = item;
    const bool known = contains(readable, name) || name.find("_materials_") != std::string::npos ||
                       name.find("_texture_") != std::string::npos;
    if (!known) throw FormatError("it needs the glTF extension " + name + ", which Bakewell does not read");
  }
}

template <class T>
double largest() {
  return std::numeric_limits<T>::max();
}

void normalise(std::vector<double>& values, int component) {
  static const std::map<int, double> scales{
      {5120, largest<int8_t>()}, {5121, largest<uint8_t>()}, {5122, largest<int16_t>()}, {5123, largest<uint16_t>()}};
  const auto scale = scales.find(component);
  if (scale == scales.end()) return;
  for (double& value : values) value = std::max(-1.0, value / scale->second);
}

/// Null for a filter that this version of meshoptimizer lacks, or that does not suit the stride.
auto meshopt_filter(const std::string& name, size_t stride) -> void (*)(void*, size_t, size_t) {
  if (name == "EXPONENTIAL") return meshopt_decodeFilterExp;
  if (name == "OCTAHEDRAL" && stride <= 8) return meshopt_decodeFilterOct;
  if (name == "QUATERNION" && stride == 8) return meshopt_decodeFilterQuat;
#if MESHOPTIMIZER_VERSION >= 1000
  if (name == "COLOR" && stride <= 8) return meshopt_decodeFilterColor;
#endif
  return nullptr;
}

}  // namespace

const Json& list_at(const Json& object, const char* key) {
  static const Json none = Json::array();
  return object.contains(key) ? object[key] : none;
}

const Json& extension_at(const Json& object, const char* name) {
  static const Json none;
  const Json& extensions = list_at(object, "extensions");
  return extensions.contains(name) ? extensions[name] : none;
}

std::string extras_of(const Json& object) { return object.contains("extras") ? compact_json(object["extras"]) : ""; }

GltfData::GltfData(std::string_view bytes, ReadSideFile read_side_file) : read_side_file_(std::move(read_side_file)) {
  std::string_view text = bytes;
  if (bytes.starts_with("glTF")) {
    const auto word = [&](size_t at) { return from_bytes<uint32_t>(slice(bytes, at, 4)); };
    if (word(4) != 2) throw FormatError("it is glTF 1; export it as glTF 2");
    text = slice(bytes, 20, word(12));
    if (const size_t next = 20 + text.size(); bytes.size() >= next + 8)
      binary_chunk_ = slice(bytes, next + 8, word(next));
  }
  bytes_read_ = bytes.size();
  // Some exporters pad the JSON with zeros, where the format has spaces.
  text = text.substr(0, text.find_last_not_of('\0') + 1);
  if (!is_utf8(text)) throw FormatError("its text is not UTF-8, which glTF must be; save or export it again as that");
  check_json_size(text, most_json_values);
  json_ = parse_json(text);
  if (!json_.at("asset").at("version").get<std::string>().starts_with("2."))
    throw FormatError("it is not glTF 2; export it again as that");
  check_required_extensions(json_);
  check_whole_numbers(json_, false);
}

const Json& GltfData::item(const char* list, const Json& index) const {
  if (!json_.contains(list) || !index.is_number_integer() || index.get<size_t>() >= json_[list].size()) {
    throw FormatError(fmt::format("it refers to item {} of its {}, which is not there", compact_json(index), list));
  }
  return json_[list][index.get<size_t>()];
}

std::optional<std::string> GltfData::embedded(const std::string& uri) {
  return uri.starts_with("data:") ? std::optional(from_base64(std::string_view(uri).substr(uri.find(',') + 1)))
                                  : std::nullopt;
}

std::string GltfData::path_of(const std::string& uri) {
  std::string path;
  for (size_t i = 0; i < uri.size(); ++i) {
    uint8_t byte = 0;
    const bool escaped =
        uri[i] == '%' && i + 2 < uri.size() && std::from_chars(&uri[i + 1], &uri[i + 3], byte, 16).ptr == &uri[i + 3];
    path += escaped ? static_cast<char>(byte) : uri[i];
    i += escaped ? 2 : 0;
  }
  return path;
}

std::string_view GltfData::buffer(const Json& index) {
  const Json& spec = item("buffers", index);
  if (!spec.contains("uri")) return binary_chunk_;
  if (!buffers_.contains(index)) {
    const auto& uri = spec["uri"].get_ref<const std::string&>();
    const auto bytes = embedded(uri);
    buffers_.emplace(index.get<size_t>(), bytes ? *bytes : read_side_file_(path_of(uri)));
    bytes_read_ += bytes ? 0 : buffers_.at(index).size();
  }
  return buffers_.at(index);
}

void GltfData::spend(size_t numbers) {
  numbers_spent_ += numbers;
  if (numbers_spent_ > std::min(most_numbers, numbers_for_any_file + numbers_for_each_byte * bytes_read_))
    throw FormatError(
        "it unpacks to far more data than it holds; if it repeats one mesh many times, export that once and use a "
        "placement");
}

std::string GltfData::decompress(const Json& compression) {
  const std::string_view packed =
      slice(buffer(compression.at("buffer")), size_at(compression, "byteOffset"), size_at(compression, "byteLength"));
  const auto* data = reinterpret_cast<const unsigned char*>(packed.data());
  const size_t count = element_count(compression);
  const size_t stride = size_at(compression, "byteStride");
  const std::string mode = compression.at("mode");
  const std::string filter = compression.value("filter", "NONE");
  const bool vertices = mode == "ATTRIBUTES";
  const bool stride_fits = vertices ? stride % 4 == 0 && stride > 0 && stride <= 256 : stride == 2 || stride == 4;
  const auto unfilter = vertices ? meshopt_filter(filter, stride) : nullptr;
  const bool filter_fits = filter == "NONE" || unfilter != nullptr;
  if (!stride_fits || !filter_fits || (mode == "TRIANGLES" && count % 3 != 0))
    throw FormatError("it uses a form of meshopt compression that this build of Bakewell does not read");
  spend(count * stride / 4);
  std::string bytes(count * stride, '\0');
  using Decoder = int (*)(void*, size_t, size_t, const unsigned char*, size_t);
  Decoder decode = meshopt_decodeVertexBuffer;
  if (!vertices)
    decode = mode == "TRIANGLES" ? Decoder{meshopt_decodeIndexBuffer} : Decoder{meshopt_decodeIndexSequence};
  if (decode(bytes.data(), count, stride, data, packed.size()) != 0)
    throw FormatError("its meshopt compression is damaged, or too new for this build of Bakewell");
  if (unfilter != nullptr) unfilter(bytes.data(), count, stride);
  return bytes;
}

std::string_view GltfData::view(const Json& index) {
  const Json& spec = item("bufferViews", index);
  for (const char* name : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
    if (!spec.contains("extensions") || !spec["extensions"].contains(name)) continue;
    if (!decompressed_.contains(index))
      decompressed_.emplace(index.get<size_t>(), decompress(spec["extensions"][name]));
    return decompressed_.at(index);
  }
  return slice(buffer(spec.at("buffer")), size_at(spec, "byteOffset"), size_at(spec, "byteLength"));
}

std::vector<double> GltfData::unpack(const Json& source, int component, size_t count, size_t width, bool normalised) {
  // Its buffer first, as that earns the right to more.
  const std::string_view bytes = source.contains("bufferView") ? view(source["bufferView"]) : "";
  spend(count * width);
  if (!source.contains("bufferView")) return std::vector<double>(count * width);
  static const std::map<int, std::vector<double> (*)(std::string_view, size_t, size_t, size_t, size_t, bool)> readers{
      {5120, &unpack_as<int8_t>},   {5121, &unpack_as<uint8_t>},  {5122, &unpack_as<int16_t>},
      {5123, &unpack_as<uint16_t>}, {5125, &unpack_as<uint32_t>}, {5126, &unpack_as<float>}};
  if (!readers.contains(component)) throw FormatError("an accessor has an unknown component type");
  const size_t stride = size_at(item("bufferViews", source["bufferView"]), "byteStride");
  return readers.at(component)(bytes, size_at(source, "byteOffset"), stride, count, width, normalised);
}

void GltfData::substitute(const Json& index, std::vector<double> values) {
  const Json& spec = item("accessors", index);
  if (spec.value("normalized", false)) normalise(values, spec.at("componentType"));
  substitutes_[index.get<size_t>()] = std::move(values);
}

std::vector<double> GltfData::numbers(const Json& index, size_t width) {
  static const std::map<std::string, size_t> widths{{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
  const Json& spec = item("accessors", index);
  const auto found = widths.find(spec.at("type"));
  if (found == widths.end() || (width != 0 && found->second != width))
    throw FormatError("an accessor has the wrong type for its use");
  width = found->second;
  if (const auto values = substitutes_.find(index.get<size_t>()); values != substitutes_.end()) {
    if (values->second.size() % width != 0) throw FormatError("its Draco data does not match its accessors");
    spend(values->second.size());
    return values->second;
  }
  const bool normalised = spec.value("normalized", false);
  std::vector<double> values = unpack(spec, spec.at("componentType"), element_count(spec), width, normalised);
  if (spec.contains("sparse")) {
    const Json& sparse = spec["sparse"];
    const auto places =
        unpack(sparse.at("indices"), sparse.at("indices").at("componentType"), element_count(sparse), 1, false);
    const auto changes = unpack(sparse.at("values"), spec.at("componentType"), places.size(), width, normalised);
    for (size_t i = 0; i < places.size(); ++i) {
      if (!(places[i] >= 0 && places[i] < static_cast<double>(element_count(spec))))
        throw FormatError("a sparse accessor points outside its list");
      std::copy_n(&changes[i * width], width, &values[static_cast<size_t>(places[i]) * width]);
    }
  }
  return values;
}

}  // namespace bakewell
