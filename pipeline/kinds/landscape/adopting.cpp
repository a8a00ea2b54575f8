#include "kinds/landscape/adopting.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <map>

#include "core/groups.h"
#include "core/json_fwd.h"
#include "formats/picture_facts.h"
#include "geometry/terrain/tiles.h"
#include "kinds/landscape/decoding.h"
#include "os/files.h"

namespace bakewell {
namespace {

/// A heightmap, or the tiles of one landscape.
struct HeightSet {
  std::string name;
  Names files;
  std::string tile_pattern;
  Cell first{std::numeric_limits<int>::max(), std::numeric_limits<int>::max()};
  Cell last;
  std::string keys;  ///< That say how to read it. Empty if it holds no heights.
  std::optional<SourceFault> fault;
  bool is_of_material = false;  ///< Maps of the same name, such as its normals, lie beside it.
  bool is_in_doubt = false;     ///< It could be heights, and is taken for that material's.
};

/// Materials' maps are often 16-bit grey too.
bool is_named_as_a_map(const std::string& path) {
  Names words = split(replace_all(lower_case(without_extension(file_name_of(path))), "-", "_"), '_');
  const Names maps{
      "ao",    "ambientocclusion", "bump",      "disp",    "displacement", "gloss",     "h",    "mask",
      "metal", "metallic",         "metalness", "opacity", "rough",        "roughness", "spec", "specular"};
  // A size may follow, as in `rock_rough_4k`.
  if (words.size() > 2 && words.back().find_first_not_of("0123456789k") == std::string::npos) words.pop_back();
  return is_image_file(path) && words.size() > 1 && (words.front() == "t" || contains(maps, words.back()));
}

/// Of `bark_normal.png`, the folder and `bark`, and then `normal`. A size may follow, as in `bark_normal_2k`.
std::pair<std::string, std::string> material_and_map(const std::string& path) {
  std::string name = lower_case(without_extension(file_name_of(path)));
  for (const char* mark : {"-", " ", "."}) name = replace_all(name, mark, "_");
  Names words = split(name, '_');
  if (words.size() > 1 && words.back().find_first_not_of("0123456789k") == std::string::npos) words.pop_back();
  return {folder_of(path) + "/" + joined({words.begin(), words.end() - 1}, "_"), words.back()};
}

std::set<std::string> materials_among(const Names& images) {
  const Names maps{"albedo", "basecolor", "color",    "colour",    "diff", "diffuse", "n",        "nor",
                   "normal", "normaldx",  "normalgl", "normalmap", "nrm",  "rough",   "roughness"};
  std::set<std::string> materials;
  for (const std::string& path : images) {
    if (const auto [material, map] = material_and_map(path); contains(maps, map)) materials.insert(material);
  }
  return materials;
}

/// Most PNG files are textures, and their headers show it.
bool is_shallow_png(const Project& project, const std::string& path) {
  constexpr size_t depth_at = 24;
  try {
    const std::string bytes = extension_of(path) == ".png" ? read_file(join_path(project.root, path)).value_or("") : "";
    return bytes.starts_with("\x89PNG") && bytes.size() > depth_at && bytes[depth_at] != 16;
  } catch (const FormatError&) {
    return false;
  }
}

/// Such as a baked probe or a mask, which may be grey floats too.
bool is_texture_of_a_game(const std::string& root, const std::string& path) {
  const std::string name = lower_case(path);
  if (!is_image_file(path) || name.find("height") != std::string::npos || name.find("terrain") != std::string::npos)
    return false;
  return is_file(join_path(root, path + ".meta")) || is_file(join_path(root, path + ".import"));
}

std::vector<HeightSet> height_sets(const NewProject& project) {
  std::map<std::string, HeightSet> sets;
  const std::set<std::string> materials = materials_among(project.files_like(image_pattern));
  for (const std::string& path : project.files_left("*")) {
    const auto tile = parse_tile_name(path);
    if (!is_height_file(path) || (!tile && is_named_as_a_map(path))) continue;
    if (!tile && is_texture_of_a_game(project.build.settings.root, path)) continue;
    const std::string extension = path.substr(without_extension(path).size());
    const std::string pattern = tile ? join_path(folder_of(path), tile->stem + "_x{x}_y{y}" + extension) : "";
    HeightSet& set = sets[tile ? pattern : path];
    set.name = tile ? tile->stem : without_extension(file_name_of(path));
    set.files.push_back(path);
    set.tile_pattern = pattern;
    set.is_of_material = !tile && is_image_file(path) && materials.contains(material_and_map(path).first);
    if (!tile) continue;
    set.first = {std::min(set.first.x, tile->cell.x), std::min(set.first.y, tile->cell.y)};
    set.last = {std::max(set.last.x, tile->cell.x), std::max(set.last.y, tile->cell.y)};
  }
  std::vector<HeightSet> list;
  list.reserve(sets.size());
  for (auto& [key, set] : sets) list.push_back(std::move(set));
  return list;
}

std::string tiling_keys(const HeightSet& set, const HeightFile& file) {
  if (set.tile_pattern.empty()) return fmt::format("    heightmap: {}\n", json_quoted(set.files.front()));
  const int base = int{set.first.x > 0 && set.first.y > 0};
  const std::string pattern =
      base == 0 ? set.tile_pattern : replace_all(replace_all(set.tile_pattern, "{x}", "{x+1}"), "{y}", "{y+1}");
  // Tiles that repeat their neighbours' edge have an odd side.
  return fmt::format("    tiles: {}\n    grid: [{}, {}]\n    tile_size: {}\n{}", json_quoted(pattern),
                     set.last.x + 1 - base, set.last.y + 1 - base, file.image.width,
                     file.image.width % 2 == 0 ? "    shared_edges: false\n" : "");
}

std::string scale_keys(const HeightFile& file) {
  const auto is_share = [](float value) { return !(value < -0.1F || value > 1.1F); };
  const bool holds_shares = file.kind == HeightFile::Kind::floats && !file.place &&
                            std::all_of(file.image.metres.begin(), file.image.metres.end(), is_share);
  std::string keys;
  if (file.kind == HeightFile::Kind::unsigned_samples || holds_shares)
    keys += "    height: [-256, 256]   # check this: the metres at black and at white\n";
  if (!file.place) keys += "    spacing: 1            # check this: the metres between samples\n";
  return keys;
}

void read_first_file(Build& build, HeightSet& set) {
  const bool says_so = lower_case(set.name).find("heightmap") != std::string::npos;
  if (!says_so && is_shallow_png(build.project(), set.files.front())) return;
  const auto file = read_heights_uncached(build, set.files.front(), set.fault);
  if (!file || !(says_so || file->bits > 8)) return;
  // Terrain tools write colour and normals too, but their sides are odd, or they say where they lie.
  set.is_in_doubt = set.is_of_material && file->image.width % 2 == 0 && !file->place;
  if (!set.is_in_doubt) set.keys = tiling_keys(set, *file) + scale_keys(*file);
}

}  // namespace

void adopt_landscapes(NewProject& project) {
  std::vector<HeightSet> sets = height_sets(project);
  run_each("Reading images", project.build.progress, sets.size(),
           [&](size_t i) { read_first_file(project.build, sets[i]); });
  size_t count = 0;
  for (const HeightSet& set : sets) {
    if (set.fault && !is_image_file(set.files.front()))
      project.remarks += printable(fmt::format("{} is left out, as it cannot be read as heights: {}.",
                                               set.files.front(), set.fault->detail)) +
                         "\n";
    if (set.is_in_doubt)
      project.remarks += printable(set.files.front() +
                                   " is taken for a texture, as a material's maps lie beside it. If it is terrain, "
                                   "declare it under `landscapes`.") +
                         "\n";
    if (set.keys.empty()) continue;
    ++count;
    project.add_entry("landscapes", set.name, "\n" + set.keys);
    const std::string any_tile = replace_all(replace_all(set.tile_pattern, "{x}", "*"), "{y}", "*");
    for (const std::string& path : set.files) project.take(path, set.tile_pattern.empty() ? path : any_tile);
  }
  project.count(count, "landscape");
}

}  // namespace bakewell
