#include "kinds/package/memory/estimates.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "core/groups.h"
#include "formats/links/sidecar_values.h"

namespace bakewell {
namespace {

using Compression = TextureImport::Compression;
using Purpose = TextureImport::Purpose;
using Tags = std::map<std::string, std::string>;

/// How many times smaller than 16-bit samples Vorbis, MP3 and their like most often are.
constexpr int64_t lossy_sound_ratio = 10;

struct PixelFormat {
  std::string name;
  double bits = 0;
};

struct TextureLayout {
  int width = 0;
  int height = 0;
  int layers = 1;
  PixelFormat format;
  bool has_mipmaps = true;
  bool has_copy = false;
};

Weight weight_of_layout(const TextureLayout& layout) {
  const double pixels = static_cast<double>(layout.width) * layout.height * layout.layers;
  // Each mipmap is a quarter of the one before.
  const double bytes = pixels * layout.format.bits / 8 * (layout.has_mipmaps ? 4.0 / 3 : 1) * (layout.has_copy ? 2 : 1);
  std::string basis = fmt::format("{} by {}", layout.width, layout.height);
  if (layout.layers > 1) basis += fmt::format(" by {}", layout.layers);
  basis += ", " + layout.format.name;
  if (layout.has_mipmaps) basis += ", mipmaps";
  if (layout.has_copy) basis += ", and a copy for scripts";
  return {std::llround(std::min(bytes, 1e15)), basis};
}

bool is_power_of_two(int side) { return std::has_single_bit(static_cast<unsigned>(side)); }

int rounded_side(int side, TextureImport::Rounding rounding) {
  using enum TextureImport::Rounding;
  const auto below = static_cast<int>(std::bit_floor(static_cast<unsigned>(side)));
  if (rounding == none || below == side) return side;
  return rounding == up || (rounding == nearest && 2 * side >= 3 * below) ? 2 * below : below;
}

/// By its number in Unity's `TextureImporterFormat`. These are the ones that a desktop takes.
std::optional<PixelFormat> chosen_unity_format(int number) {
  static const std::map<int, PixelFormat> formats{
      {1, {"Alpha8", 8}},     {2, {"ARGB16", 16}},  {3, {"RGB24", 32}},    {4, {"RGBA32", 32}},
      {5, {"ARGB32", 32}},    {7, {"RGB16", 16}},   {9, {"R16", 16}},      {10, {"DXT1", 4}},
      {12, {"DXT5", 8}},      {13, {"RGBA16", 16}}, {15, {"RHalf", 16}},   {16, {"RGHalf", 32}},
      {17, {"RGBAHalf", 64}}, {18, {"RFloat", 32}}, {19, {"RGFloat", 64}}, {20, {"RGBAFloat", 128}},
      {22, {"RGB9E5", 32}},   {24, {"BC6H", 8}},    {25, {"BC7", 8}},      {26, {"BC4", 4}},
      {27, {"BC5", 8}},       {28, {"DXT1", 4}},    {29, {"DXT5", 8}},     {62, {"RG16", 16}},
      {63, {"R8", 8}}};
  const auto found = formats.find(number);
  return found == formats.end() ? std::nullopt : std::optional(found->second);
}

PixelFormat compressed_format(GameEngine engine, const TextureImport& import, const PictureFacts& picture) {
  if (picture.is_float) return {"BC6H", 8};
  if (import.purpose == Purpose::single_channel) return {"BC4", 4};
  if (import.compression == Compression::high_quality) return {"BC7", 8};
  if (import.purpose == Purpose::normal_map) return {engine == GameEngine::godot ? "BC5" : "DXT5", 8};
  const bool has_alpha = import.makes_alpha || (picture.has_alpha && import.keeps_alpha);
  return has_alpha ? PixelFormat{"DXT5", 8} : PixelFormat{"DXT1", 4};
}

/// A graphics card pads three channels to four.
PixelFormat plain_format(GameEngine engine, const TextureImport& import, const PictureFacts& picture) {
  if (picture.is_float) return {"uncompressed floats", 64};
  const bool stays_grey = engine == GameEngine::godot && picture.channels <= 2;
  if (import.purpose == Purpose::single_channel || stays_grey)
    return {"uncompressed grey", stays_grey ? 8.0 * picture.channels : 8};
  return {"uncompressed", 32};
}

/// Unity leaves any other uncompressed, whatever it is told.
bool can_unity_compress(const TextureLayout& layout) {
  if (layout.has_mipmaps) return is_power_of_two(layout.width) && is_power_of_two(layout.height);
  return layout.width % 4 == 0 && layout.height % 4 == 0;
}

struct VertexBytes {
  int64_t plain = 0;  ///< Its position, normal and tangent.
  int64_t uv = 0;
  int64_t skin = 0;
};

VertexBytes vertex_bytes_in(GameEngine engine) {
  if (engine == GameEngine::unity) return {40, 8, 32};
  return {20, engine == GameEngine::godot ? 8 : 4, 16};
}

int64_t index_bytes_of(int64_t vertices, int64_t triangles) { return 3 * triangles * (vertices > 65535 ? 4 : 2); }

std::string tag_text(const Tags& tags, const std::string& key) { return tags.contains(key) ? tags.at(key) : ""; }

/// 0 if it has none, or one that is beyond belief.
double tag_number(const Tags& tags, const std::string& key) {
  const double number = parse_number(tag_text(tags, key)).value_or(0);
  return number > 0 && number < 1e10 ? number : 0;
}

/// By the name that the editor gave it, or else by what its compression most often comes to.
PixelFormat format_in_tags(const Tags& tags) {
  static const std::map<std::string, double> bits{{"A32B32G32R32F", 128},
                                                  {"B8G8R8A8", 32},
                                                  {"BC4", 4},
                                                  {"BC5", 8},
                                                  {"BC6H", 8},
                                                  {"BC7", 8},
                                                  {"DXT1", 4},
                                                  {"DXT3", 8},
                                                  {"DXT5", 8},
                                                  {"FloatRGBA", 64},
                                                  {"G16", 16},
                                                  {"G8", 8},
                                                  {"R16F", 16},
                                                  {"R32_FLOAT", 32}};
  static const std::map<std::string, std::string> usual{
      {"TC_Alpha", "BC4"},           {"TC_BC7", "BC7"},
      {"TC_Displacementmap", "G8"},  {"TC_EditorIcon", "B8G8R8A8"},
      {"TC_Grayscale", "G8"},        {"TC_HDR", "FloatRGBA"},
      {"TC_HDR_Compressed", "BC6H"}, {"TC_HalfFloat", "R16F"},
      {"TC_Normalmap", "BC5"},       {"TC_VectorDisplacementmap", "B8G8R8A8"}};
  std::string name = replace_all(tag_text(tags, "Format"), "PF_", "");
  if (!bits.contains(name)) {
    const auto by_compression = usual.find(tag_text(tags, "CompressionSettings"));
    name = tag_text(tags, "HasAlphaChannel") == "True" ? "DXT5" : "DXT1";
    if (by_compression != usual.end()) name = by_compression->second;
  }
  return {name, bits.at(name)};
}

std::optional<Weight> packaged_texture_weight(const std::string& class_name, const Tags& tags) {
  const Names sides = split(replace_all(tag_text(tags, "Dimensions"), "*", "x"), 'x');
  if (sides.size() < 2) return std::nullopt;
  const int usual_layers = class_name == "TextureCube" ? 6 : 1;
  TextureLayout layout{whole_number_or(sides[0], 0), whole_number_or(sides[1], 0),
                       sides.size() > 2 ? whole_number_or(sides[2], 1) : usual_layers, format_in_tags(tags)};
  if (std::min({layout.width, layout.height, layout.layers}) <= 0) return std::nullopt;
  const bool is_padded = tags.contains("PowerOfTwoMode") && tags.at("PowerOfTwoMode") != "None";
  for (int* side : {&layout.width, &layout.height})
    *side =
        rounded_side(std::min(*side, 1 << 20), is_padded ? TextureImport::Rounding::up : TextureImport::Rounding::none);
  const std::string mipmaps = tag_text(tags, "MipGenSettings");
  const bool is_of_interface = tag_text(tags, "LODGroup") == "TEXTUREGROUP_UI";
  const bool follows_group = mipmaps.empty() || mipmaps == "TMGS_FromTextureGroup";
  layout.has_mipmaps = is_power_of_two(layout.width) && is_power_of_two(layout.height) && mipmaps != "TMGS_NoMipmaps" &&
                       !(is_of_interface && follows_group);
  // The engine leaves out the larger mipmaps.
  const double most_size = tag_number(tags, "MaxTextureSize");
  int bias = layout.has_mipmaps ? whole_number_or(tag_text(tags, "LODBias"), 0) : 0;
  while (std::max(layout.width, layout.height) > 1 &&
         ((most_size > 0 && std::max(layout.width, layout.height) > most_size) || bias-- > 0)) {
    layout.width = std::max(1, layout.width / 2);
    layout.height = std::max(1, layout.height / 2);
  }
  return weight_of_layout(layout);
}

std::optional<Weight> packaged_mesh_weight(bool is_skeletal, const Tags& tags) {
  if (const double bytes = tag_number(tags, "EstTotalCompressedSize");
      bytes > 0 && tag_text(tags, "NaniteEnabled") == "True")
    return Weight{std::llround(bytes), "Nanite, by the editor's own estimate"};
  ModelCounts counts{std::llround(tag_number(tags, "Vertices")), std::llround(tag_number(tags, "Triangles"))};
  if (counts.triangles == 0) return std::nullopt;
  if (counts.vertices == 0) counts.vertices = counts.triangles;
  counts.uvs = counts.vertices * std::llround(std::clamp(tag_number(tags, "UVChannels"), 1.0, 8.0));
  counts.skinned_vertices = is_skeletal ? counts.vertices : 0;
  counts.index_bytes = index_bytes_of(counts.vertices, counts.triangles);
  Weight weight = model_weight(GameEngine::unreal, counts);
  if (const double levels = tag_number(tags, "LODs"); levels > 1) {
    // The header counts only level 0, so each level is taken for half of the one before.
    weight.bytes = std::llround(static_cast<double>(weight.bytes) * (2 - std::pow(0.5, levels - 1)));
    weight.basis += fmt::format(", {:g} levels", levels);
  }
  return weight;
}

}  // namespace

Weight texture_weight(GameEngine engine, const TextureImport& import, const PictureFacts& picture) {
  TextureLayout layout{.width = rounded_side(picture.width, import.rounding),
                       .height = rounded_side(picture.height, import.rounding),
                       .has_mipmaps = import.has_mipmaps,
                       .has_copy = import.is_readable};
  if (import.is_cube) {
    layout.layers = 6;
    const auto face = static_cast<int>(std::sqrt(static_cast<double>(picture.width) * picture.height / 6));
    layout.width = layout.height = rounded_side(std::max(1, face), TextureImport::Rounding::nearest);
  }
  std::tie(layout.width, layout.height) = fitted_size(layout.width, layout.height, import.most_size);
  const bool is_compressed =
      import.compression != Compression::none && (engine != GameEngine::unity || can_unity_compress(layout));
  layout.format =
      chosen_unity_format(import.unity_format)
          .value_or(is_compressed ? compressed_format(engine, import, picture) : plain_format(engine, import, picture));
  return weight_of_layout(layout);
}

ModelCounts counts_of(const Model& model) {
  ModelCounts counts;
  std::map<int, int> first_nodes;
  for (const Part& part : model.parts) {
    if (part.mesh >= 0 && first_nodes.try_emplace(part.mesh, part.node).first->second != part.node) continue;
    const auto vertices = static_cast<int64_t>(part.vertex_count());
    const auto triangles = static_cast<int64_t>(part.triangle_count());
    counts.vertices += vertices;
    counts.triangles += triangles;
    counts.uvs += vertices * std::ssize(part.uv_sets);
    counts.colours += part.colours.empty() ? 0 : vertices;
    counts.skinned_vertices += part.weights.empty() ? 0 : vertices;
    counts.morphed_vertices += vertices * std::ssize(part.morphs);
    counts.index_bytes += index_bytes_of(vertices, triangles);
  }
  for (const Animation& clip : model.animations) {
    for (const Channel& channel : clip.channels)
      counts.clip_numbers += std::ssize(channel.times_s) + std::ssize(channel.values);
  }
  return counts;
}

Weight model_weight(GameEngine engine, const ModelCounts& counts) {
  constexpr int64_t colour_bytes = 4;
  constexpr int64_t morph_bytes = 20;
  constexpr int64_t number_bytes = 4;
  const VertexBytes each = vertex_bytes_in(engine);
  const int64_t bytes = counts.vertices * each.plain + counts.uvs * each.uv + counts.colours * colour_bytes +
                        counts.skinned_vertices * each.skin + counts.morphed_vertices * morph_bytes +
                        counts.index_bytes + counts.clip_numbers * number_bytes;
  Names contents;
  if (counts.triangles > 0) contents.push_back(counted(counts.triangles, "triangle"));
  if (counts.morphed_vertices > 0) contents.emplace_back("morphs");
  if (counts.clip_numbers > 0) contents.emplace_back("clips");
  return {bytes, joined(contents, ", ")};
}

bool is_sound_file(const std::string& path) { return glob_matches("*.{aif,aiff,mp3,ogg,wav}", file_name_of(path)); }

Weight sound_weight(GameEngine engine, const std::string& path, int64_t file_bytes, std::string_view sidecar) {
  constexpr int64_t stream_buffer_bytes = int64_t{200} << 10U;
  constexpr int64_t adpcm_ratio = 4;
  const bool is_lossy = glob_matches("*.{mp3,ogg}", file_name_of(path));
  const int64_t sample_bytes = is_lossy ? file_bytes * lossy_sound_ratio : file_bytes;
  if (engine == GameEngine::godot) {
    if (is_lossy) return {file_bytes, "compressed sound"};
    const bool is_plain = whole_number_or(value_in_import(sidecar, "compress/mode"), 0) == 0;
    return is_plain ? Weight{file_bytes, "uncompressed sound"} : Weight{file_bytes / adpcm_ratio, "compressed sound"};
  }
  const std::string load_type = value_in_meta(sidecar, "loadType");
  const std::string format = value_in_meta(sidecar, "compressionFormat");
  if (load_type == "2") return {std::min(sample_bytes, stream_buffer_bytes), "streamed sound"};
  if (load_type != "1" || format == "0") return {sample_bytes, "uncompressed sound", is_lossy};
  return {sample_bytes / (format == "2" ? adpcm_ratio : lossy_sound_ratio), "compressed sound", true};
}

std::optional<Weight> package_weight(const std::string& class_name, const Tags& tags) {
  if (class_name.find("Texture") != std::string::npos) return packaged_texture_weight(class_name, tags);
  if (class_name == "StaticMesh" || class_name == "SkeletalMesh")
    return packaged_mesh_weight(class_name == "SkeletalMesh", tags);
  if (const double kilobytes = tag_number(tags, "Compressed Size (KB)"); kilobytes > 0)
    return Weight{std::llround(kilobytes * 1024), "a clip, by the editor's own figure"};
  const double samples =
      tag_number(tags, "Duration") * tag_number(tags, "SampleRate") * tag_number(tags, "NumChannels");
  if (class_name != "SoundWave" || samples == 0) return std::nullopt;
  return Weight{std::llround(std::min(2 * samples, 1e15)) / lossy_sound_ratio, "compressed sound", true};
}

}  // namespace bakewell
