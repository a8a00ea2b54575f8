#include "kinds/landscape/adopting.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/json_fwd.h"
#include "geometry/terrain/tiles.h"
#include "os/files.h"

namespace bakewell {
namespace {

constexpr const char* height_line =
    "    height: [-256, 256]   # check this: the metres at black and at white\n    spacing: 1\n";

struct PngHeader {
  Cell size;
  bool is_height = false;
};

struct TileSet {
  std::string stem;
  PngHeader header;
  Cell grid;
};

struct FoundHeights {
  std::map<std::string, TileSet> tile_sets;  ///< By their pattern.
  Names passed_over;                         ///< Files that may be heights, but whose figures cannot be guessed.
};

PngHeader read_png_header(const std::string& path, NewProject& project) {
  std::string bytes;
  try {
    if (extension_of(path) == ".png") bytes = read_file(join_path(project.root, path)).value_or("");
  } catch (const FormatError& error) {
    project.remarks += printable(path + " is left out, as it cannot be read: " + error.what() + ".") + "\n";
  }
  if (bytes.size() < 26 || !bytes.starts_with("\x89PNG")) return {};
  const auto side = [&](size_t at) {
    return static_cast<uint8_t>(bytes[at]) * 256 + static_cast<uint8_t>(bytes[at + 1]);
  };
  return {{side(18), side(22)}, bytes[24] == 16 && bytes[25] == 0};
}

}  // namespace

bool adopt_height_file(const std::string& path, NewProject& project) {
  auto& found = project.notes.edit<FoundHeights>();
  if (is_height_file(path) && extension_of(path) != ".png") found.passed_over.push_back(path);
  if (const auto tile = parse_tile_name(path)) {
    const std::string pattern =
        join_path(folder_of(path), tile->stem + "_x{x}_y{y}" + path.substr(without_extension(path).size()));
    if (!found.tile_sets.contains(pattern)) found.tile_sets[pattern] = {tile->stem, read_png_header(path, project)};
    Cell& grid = found.tile_sets[pattern].grid;
    grid = {std::max(grid.x, tile->cell.x + 1), std::max(grid.y, tile->cell.y + 1)};
    return true;
  }
  if (!read_png_header(path, project).is_height) return false;
  project.add_entry("landscapes", "landscape", without_extension(file_name_of(path)),
                    fmt::format("\n    heightmap: {}\n{}", json_quoted(path), height_line));
  return true;
}

void finish_adopting_landscapes(NewProject& project) {
  const auto& found = project.notes.get<FoundHeights>();
  Names other_tiles;
  for (const auto& [pattern, set] : found.tile_sets) {
    if (set.header.is_height) {
      project.add_entry("landscapes", "landscape", set.stem,
                        fmt::format("\n    tiles: {}\n    grid: [{}, {}]\n    tile_size: {}\n{}", json_quoted(pattern),
                                    set.grid.x, set.grid.y, set.header.size.x, height_line));
    } else {
      other_tiles.push_back(json_quoted(replace_all(replace_all(pattern, "{x}", "*"), "{y}", "*")));
    }
  }
  project.count_in_summary("landscape");
  if (!other_tiles.empty())
    project.project_lines +=
        fmt::format("ignore: [{}]   # tiles that are not 16-bit heights\n", joined(other_tiles, ","));
  if (!found.passed_over.empty())
    project.remarks +=
        printable("If any of these is a heightmap, declare it yourself: " + listed(found.passed_over, 5)) + ".\n";
}

}  // namespace bakewell
