#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "cli/commands.h"
#include "core/groups.h"
#include "core/json.h"
#include "geometry/terrain/tiles.h"
#include "os/console.h"
#include "os/files.h"
#include "project/sections.h"

namespace bakewell {
namespace {

constexpr const char* manifest_path = "manifests/content.yaml";
constexpr const char* height_line =
    "    height: [-256, 256]   # check this: the metres at black and at white\n    spacing: 1\n";

struct PngHeader {
  Cell size;
  bool is_height = false;
};

PngHeader read_png_header(const std::string& path) {
  const std::string bytes = extension_of(path) == ".png" ? read_file(path).value_or("") : "";
  if (bytes.size() < 26 || !bytes.starts_with("\x89PNG")) return {};
  const auto side = [&](size_t at) {
    return static_cast<uint8_t>(bytes[at]) * 256 + static_cast<uint8_t>(bytes[at + 1]);
  };
  return {{side(18), side(22)}, bytes[24] == 16 && bytes[25] == 0};
}

/// A usable name that is not yet taken, in quotes.
std::string new_name(std::string wanted, std::set<std::string>& taken) {
  if (name_fault(wanted, most_name_bytes)) wanted = "asset";
  std::string name = wanted;
  for (int number = 2; !taken.insert(lower_case(name)).second; ++number) name = fmt::format("{}_{}", wanted, number);
  return compact_json(name);
}

class ContentFolder {
 public:
  explicit ContentFolder(std::string root) : root_(std::move(root)) {
    for (const std::string& path : list_files(root_, "", [](const std::string& folder) { return folder != "out"; }))
      add(path);
  }

  std::string manifest() {
    for (const auto& [pattern, set] : tile_sets_) {
      if (!set.header.is_height) continue;
      landscapes_ += fmt::format("  {}:\n    tiles: {}\n    grid: [{}, {}]\n    tile_size: {}\n{}",
                                 new_name(set.stem, landscape_names_), compact_json(pattern), set.grid.x, set.grid.y,
                                 set.header.size.x, height_line);
    }
    const auto section = [](const char* name, const std::string& entries) {
      return entries.empty() ? "" : fmt::format("{}:\n{}\n", name, entries);
    };
    return "version: 1\n\n" + section("landscapes", landscapes_) + section("meshes", meshes_) +
           section("clips", clips_) +
           "# Give a mesh `lods: 4` to generate its levels. To check outfits against a body:\n# characters:\n#   "
           "player: {body: man, outfits: [shirt]}\n";
  }

  /// Sets of tiles that are not 16-bit heights, such as paint layers.
  Names other_tiles() const {
    Names patterns;
    for (const auto& [pattern, set] : tile_sets_) {
      if (!set.header.is_height) patterns.push_back(replace_all(replace_all(pattern, "{x}", "*"), "{y}", "*"));
    }
    return patterns;
  }

  std::string summary() const {
    return fmt::format("{} and {}", counted(landscape_names_.size(), "landscape"),
                       counted(model_names_.size(), "model"));
  }

  /// Of the files that may be heights, but whose figures cannot be guessed.
  std::string remark() const {
    return passed_over_.empty()
               ? ""
               : printable("If any of these is a heightmap, declare it yourself: " + listed(passed_over_, 5)) + ".\n";
  }

 private:
  struct TileSet {
    std::string stem;
    PngHeader header;
    Cell grid;
  };

  void add(const std::string& path) {
    const std::string stem = without_extension(file_name_of(path));
    if (is_height_file(path) && extension_of(path) != ".png") passed_over_.push_back(path);
    if (const auto tile = parse_tile_name(path)) {
      const std::string pattern =
          join_path(folder_of(path), tile->stem + "_x{x}_y{y}" + path.substr(without_extension(path).size()));
      if (!tile_sets_.contains(pattern)) tile_sets_[pattern] = {tile->stem, read_png_header(join_path(root_, path))};
      Cell& grid = tile_sets_[pattern].grid;
      grid = {std::max(grid.x, tile->cell.x + 1), std::max(grid.y, tile->cell.y + 1)};
    } else if (is_model_file(path)) {
      const std::string folders = "/" + lower_case(folder_of(path));
      const bool is_clip = folders.find("/clip") != std::string::npos || folders.find("/anim") != std::string::npos;
      (is_clip ? clips_ : meshes_) +=
          fmt::format("  {}: {{source: {}}}\n", new_name(stem, model_names_), compact_json(path));
    } else if (read_png_header(join_path(root_, path)).is_height) {
      landscapes_ += fmt::format("  {}:\n    heightmap: {}\n{}", new_name(stem, landscape_names_), compact_json(path),
                                 height_line);
    }
  }

  std::string root_;
  std::map<std::string, TileSet> tile_sets_;
  std::set<std::string> landscape_names_;
  std::set<std::string> model_names_;
  Names passed_over_;
  std::string landscapes_;
  std::string meshes_;
  std::string clips_;
};

void ignore_in_git(const std::string& root) {
  std::string text = read_file(root + "/.gitignore").value_or("");
  const Names lines = split(replace_all(text, "\r", ""), '\n');
  for (const std::string rule : {"/out/", ".bakewell/", ".bakewell-quarantine/"}) {
    if (!contains(lines, rule)) text.append(text.empty() || text.ends_with('\n') ? "" : "\n").append(rule).append("\n");
  }
  write_file(root + "/.gitignore", text);
}

}  // namespace

ExitStatus init_command(const Options& options) {
  const std::string root = absolute_path(options.folder);
  for (const char* file : {project_file, manifest_path}) {
    if (stamp_of(join_path(root, file)))
      throw UsageError(fmt::format("{} is already there, and `init` never overwrites", file));
  }
  ContentFolder content(root);
  write_file(join_path(root, manifest_path), content.manifest());
  const Names others = content.other_tiles();
  write_file(
      join_path(root, project_file),
      "version: 1\n" +
          (others.empty() ? "" : "ignore: " + compact_json(others) + "   # tiles that are not 16-bit heights\n"));
  ignore_in_git(root);
  print(options.json() ? json_text({{"version", 1}, {"wrote", {project_file, manifest_path, ".gitignore"}}})
                       : fmt::format("Found {}, and listed them in {}.\n{}Look it over, then run `bakewell check`.\n",
                                     content.summary(), manifest_path, content.remark()));
  return exit_clean;
}

}  // namespace bakewell
