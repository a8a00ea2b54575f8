#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "os/files.h"
#include "project/sections.h"

namespace bakewell {
namespace {

constexpr int most_levels = 16;
constexpr Range level_range{0, most_levels - 1};

void read_ratios(const Setting& setting, std::vector<double>& ratios) {
  if (!setting) return;
  ratios = setting.numbers(1, most_levels, "[1, 0.5, 0.2]");
  const bool falls = std::adjacent_find(ratios.begin(), ratios.end(), std::less_equal{}) == ratios.end();
  if (!ratios.empty() && (!falls || ratios.front() > 1 || ratios.back() <= 0)) {
    setting.reject("`ratios` must fall, from 1 or less, and stay above 0.",
                   "Give each level's share of the triangles, as in [1, 0.5, 0.2].");
  }
}

void read_levels(Settings& keys, MeshSpec& mesh) {
  const Setting lods = keys["lods"];
  if (lods && keys["ratios"]) keys.require_one_of({"lods", "ratios"});
  read_ratios(keys["ratios"], mesh.ratios);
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

OutfitSpec read_outfit(const Setting& item) {
  OutfitSpec outfit{.where = item.subject().where};
  if (!item.is_map()) {
    item.read(outfit.mesh);
    return outfit;
  }
  item.read_map([&](Settings& keys) {
    keys.required("mesh", "coat").read(outfit.mesh);
    for (const Setting& level : keys["lod_map"].items()) level.read(outfit.lod_map.emplace_back(), level_range);
  });
  return outfit;
}

IkSpec read_ik(const Setting& item) {
  IkSpec ik{.where = item.subject().where};
  item.read_map([&](Settings& keys) {
    keys.required("chain", "[upperarm_r, hand_r]").read(ik.chain);
    if (keys["chain"] && ik.chain.empty())
      keys["chain"].reject("The chain has no bones.", "Name its first and last bones.");
    keys.required("target", "{prop: cue}").read_map([&](Settings& target) {
      target.require_one_of({"bone", "prop"});
      target["bone"].read(ik.target_bone);
      target["prop"].read(ik.target_prop);
    });
  });
  return ik;
}

}  // namespace

bool is_model_file(const std::string& path) {
  static const std::set<std::string> extensions{".glb", ".gltf", ".fbx", ".obj", ".dae"};
  return extensions.contains(extension_of(path));
}

void read_layout(const Setting& setting, LodLayout& layout) {
  setting.choose(layout, {{"nodes", LodLayout::nodes}, {"linked", LodLayout::linked}, {"files", LodLayout::files}});
}

void read_spec(Settings& keys, const Project& project, MeshSpec& mesh) {
  keys.required("source", "content/people/man.glb").read_paths(mesh.level_sources);
  if (!mesh.level_sources.empty()) {
    mesh.source = mesh.level_sources.front();
    mesh.level_sources.erase(mesh.level_sources.begin());
  } else if (keys["source"].is_list()) {
    keys["source"].reject("`source` names no file.", "Give one file, or one for each level.");
  }
  keys["nodes"].read(mesh.nodes);
  read_levels(keys, mesh);
  mesh.layout = project.layout;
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
  keys["max_texture_size"].read(mesh.max_texture_size, {1, 16384});
}

void read_spec(Settings& keys, const Project& /*project*/, CharacterSpec& character) {
  keys.required("body", "man").read(character.body);
  for (const Setting& item : keys["outfits"].items()) character.outfits.push_back(read_outfit(item));
  keys["forced_lod"].read(character.forced_lod, level_range);
  for (const Setting& item : keys["ik"].items()) character.ik.push_back(read_ik(item));
}

void read_spec(Settings& keys, const Project& /*project*/, ClipSpec& clip) {
  keys.required("source", "content/clips/turns.fbx").read_path(clip.source);
  keys["name"].read(clip.name);
  keys["root_yaw"].choose(clip.root_yaw, {{"strip", RootYaw::strip}, {"keep", RootYaw::keep}});
}

void expand_mesh_wildcards(Project& project) {
  std::vector<Declared<MeshSpec>> meshes;
  const std::string output = project.output + "/";
  for (Declared<MeshSpec>& mesh : project.meshes) {
    const std::string pattern = mesh.spec.source;
    Names files = has_wildcard(pattern) ? glob_files(project.root, pattern) : Names{};
    std::erase_if(files, [&](const std::string& file) { return file.starts_with(output); });
    // A pattern that matches nothing stays, to be reported as a missing source.
    if (files.empty()) {
      meshes.push_back(std::move(mesh));
      continue;
    }
    const std::string fixed = fixed_part(pattern);
    meshes.reserve(meshes.size() + files.size() + project.meshes.size());
    for (const std::string& file : files) {
      const std::string name = mesh.name + "/" + without_extension(file.substr(fixed.empty() ? 0 : fixed.size() + 1));
      meshes.push_back({{"mesh/" + name, mesh.subject.where}, name, mesh.spec});
      meshes.back().spec.source = file;
    }
  }
  project.meshes = std::move(meshes);
}

}  // namespace bakewell
