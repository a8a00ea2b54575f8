#include "kinds/mesh/spec.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "kinds/texture/spec.h"
#include "manifest/mistake.h"
#include "manifest/section.h"

namespace bakewell {
namespace {

void read_ratios(const Setting& setting, std::vector<double>& ratios) {
  if (!setting) return;
  ratios = setting.numbers(1, most_levels, "[1, 0.5, 0.2]");
  const bool falls = std::adjacent_find(ratios.begin(), ratios.end(), std::less_equal{}) == ratios.end();
  if (!ratios.empty() && (!falls || ratios.front() > 1 || ratios.back() <= 0)) {
    setting.reject("`ratios` must fall, from 1 or less, and stay above 0.",
                   "Give each level's share of the triangles, as in [1, 0.5, 0.2].");
  }
}

void read_errors(const Setting& setting, std::vector<double>& errors_m) {
  if (!setting) return;
  errors_m = setting.numbers(1, most_levels, "[0, 0.01, 0.05]");
  const bool rises = std::adjacent_find(errors_m.begin(), errors_m.end(), std::greater_equal{}) == errors_m.end();
  if (!errors_m.empty() && (!rises || errors_m.front() < 0))
    setting.reject("`errors` must rise, from 0 or more.",
                   "Give the metres by which each level may stray, as in [0, 0.01, 0.05].");
}

void read_triangles(const Setting& setting, std::vector<double>& counts) {
  if (!setting) return;
  counts = setting.numbers(1, most_levels, "[20000, 5000, 800]");
  const bool falls = std::adjacent_find(counts.begin(), counts.end(), std::less_equal{}) == counts.end();
  const bool are_whole =
      std::all_of(counts.begin(), counts.end(), [](double count) { return count >= 1 && count == std::floor(count); });
  if (!falls || !are_whole)
    setting.reject("`triangles` must be whole numbers that fall.",
                   "Give the most that each level may have, as in [20000, 5000, 800].");
}

void read_levels(Settings& keys, MeshSpec& mesh) {
  const Names ways{"lods", "ratios", "errors", "triangles"};
  if (std::count_if(ways.begin(), ways.end(), [&](const std::string& key) { return static_cast<bool>(keys[key]); }) > 1)
    keys.require_one_of(ways);
  read_ratios(keys["ratios"], mesh.ratios);
  read_errors(keys["errors"], mesh.errors_m);
  read_triangles(keys["triangles"], mesh.triangles);
  keys["impostor"].read(mesh.has_impostor);
  keys["protect"].read(mesh.protect);
  const Setting lods = keys["lods"];
  mesh.has_automatic_levels = lods.is_word("auto");
  if (mesh.has_automatic_levels) return;
  if (lods.is_map()) {
    lods.read_map([&](Settings& choice) {
      choice.require_one_of({"match", "ratios"});
      choice["match"].read(mesh.match);
      read_ratios(choice["ratios"], mesh.ratios);
    });
    return;
  }
  int count = 0;
  lods.read(count, {1, most_levels});
  for (int level = 0; level < count; ++level) mesh.ratios.push_back(std::ldexp(1.0, -level));
}

void check_match_cycle(const Project& project, const Declared<MeshSpec>& mesh, Findings& mistakes) {
  if (mesh.spec.match.empty()) return;
  Names chain{mesh.name};
  const auto* next = project.find<MeshSpec>(mesh.spec.match);
  for (; next != nullptr && !contains(chain, next->name); next = project.find<MeshSpec>(next->spec.match))
    chain.push_back(next->name);
  if (next == nullptr || next->name != mesh.name) return;
  mistakes.push_back(manifest_mistake(
      mesh.subject, fmt::format("`match` goes round in a cycle: {} -> {}.", joined(chain, " -> "), mesh.name),
      "Give one of them levels of its own, as in `lods: 4`."));
}

void check_level_file_clash(const Project& project, const Declared<MeshSpec>& mesh, Findings& mistakes) {
  const size_t mark = mesh.name.rfind("_LOD");
  if (mark == std::string::npos || !parse_number(mesh.name.substr(mark + 4))) return;
  const auto* other = project.find<MeshSpec>(mesh.name.substr(0, mark));
  if (other == nullptr || other->spec.layout != LodLayout::files || mesh.spec.layout == LodLayout::files) return;
  mistakes.push_back(manifest_mistake(
      mesh.subject, fmt::format("Its file would be the same as a level of {}.", other->subject.asset.text()),
      "Rename one of them."));
}

}  // namespace

void read_layout(const Setting& setting, LodLayout& layout) {
  setting.choose(layout, {{"nodes", LodLayout::nodes}, {"linked", LodLayout::linked}, {"files", LodLayout::files}});
}

void read_root_yaw(const Setting& setting, RootYaw& root_yaw) {
  setting.choose(root_yaw, {{"strip", RootYaw::strip}, {"keep", RootYaw::keep}});
}

bool sets_levels(const MeshSpec& mesh) {
  return !mesh.match.empty() || !mesh.ratios.empty() || !mesh.errors_m.empty() || !mesh.triangles.empty() ||
         mesh.has_automatic_levels;
}

void read_mesh(Settings& keys, const Project& project, MeshSpec& mesh) {
  keys.required("source", "content/people/man.glb").read_paths(mesh.level_sources);
  if (!mesh.level_sources.empty()) {
    mesh.source = mesh.level_sources.front();
    mesh.level_sources.erase(mesh.level_sources.begin());
  } else if (keys["source"].is_list()) {
    keys["source"].reject("`source` names no file.", "Give one file, or one for each level.");
  }
  mesh.wildcard = read_wildcard_keys(keys);
  keys["nodes"].read(mesh.nodes);
  read_levels(keys, mesh);
  mesh.layout = project.contents.get<MeshContext>().layout;
  read_layout(keys["layout"], mesh.layout);
  for (const Setting& entry : keys["drop_bones"].entries()) {
    const double level = parse_number(entry.key()).value_or(-1);
    if (level < 0 || level > level_range.most || level != std::floor(level)) {
      entry.reject(fmt::format("'{}' is not a level.", entry.key()), "Key the bones by level, as in {2: [finger_*]}.");
    } else {
      entry.read(mesh.drop_bones[static_cast<int>(level)]);
    }
  }
  keys["publish"].read(mesh.publish);
  keys["engine_lods"].read(mesh.engine_lods, {1, most_levels});
  keys["max_texture_size"].read(mesh.max_texture_size, texture_size_range);
  mesh.shares_textures = project.contents.get<MeshContext>().shares_textures;
  keys["influences"].read(mesh.influences, {1, 8});
  keys["vertex_colours"].choose<std::optional<bool>>(mesh.has_srgb_colours, {{"srgb", true}, {"linear", false}});
  keys["animations"].choose(mesh.animations, {{"keep", Animations::keep}, {"drop", Animations::drop}});
  read_root_yaw(keys["root_yaw"], mesh.root_yaw);
}

void resolve_meshes(Project& project, Findings& mistakes) {
  auto& meshes = project.edit_declared<MeshSpec>();
  for (auto& mesh : meshes) resolve_reference<MeshSpec>(project, mesh_id, mesh.spec.match, mesh.subject, mistakes);
  for (const auto& mesh : meshes) {
    check_match_cycle(project, mesh, mistakes);
    check_level_file_clash(project, mesh, mistakes);
  }
}

}  // namespace bakewell
