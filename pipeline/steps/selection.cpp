#include "steps/selection.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <set>

#include "core/groups.h"
#include "geometry/terrain/carve.h"
#include "os/files.h"

namespace bakewell {
namespace {

bool is_read_by(const BakeSpec& bake, const std::string& file) {
  const auto covers = [&](const std::string& pattern) {
    return glob_matches(pattern, file) || is_within(file, pattern) || pattern == ".";
  };
  return std::any_of(bake.inputs.begin(), bake.inputs.end(), covers) ||
         std::any_of(bake.files.begin(), bake.files.end(), covers);
}

}  // namespace

bool names_asset(const std::string& target, const std::string& id) {
  const bool tile_of_landscape =
      target.starts_with("landscape/") && id.starts_with("tile/" + target.substr(target.find('/') + 1) + "/");
  const bool road_of_network =
      target.starts_with("network/") && id.starts_with("road/" + target.substr(target.find('/') + 1) + "/");
  return name_matches(target, id) || id.starts_with(target + "/") || id.substr(id.find('/') + 1) == target ||
         tile_of_landscape || road_of_network;
}

std::optional<std::set<std::string>> assets_of_models(const Project& project, const Names& files) {
  if (!std::all_of(files.begin(), files.end(), is_model_file)) return std::nullopt;
  // Whatever its case, as a source that is spelt in another has a finding.
  std::set<std::string> changed;
  for (const std::string& file : files) changed.insert(lower_case(file));
  const auto is_changed = [&](const std::string& file) { return changed.contains(lower_case(file)); };
  std::set<std::string> ids;
  const auto has_mesh = [&](const std::string& name) { return !name.empty() && ids.contains("mesh/" + name); };
  for (const auto& [subject, name, mesh] : project.meshes) {
    if (is_changed(mesh.source) || std::any_of(mesh.level_sources.begin(), mesh.level_sources.end(), is_changed))
      ids.insert(subject.asset);
  }
  for (size_t before = 0; before != ids.size();) {
    before = ids.size();
    for (const auto& mesh : project.meshes) {
      if (has_mesh(mesh.spec.match)) ids.insert(mesh.subject.asset);
    }
  }
  for (const auto& [subject, name, character] : project.characters) {
    const auto is_worn = [&](const OutfitSpec& outfit) { return has_mesh(outfit.mesh); };
    if (has_mesh(character.body) || std::any_of(character.outfits.begin(), character.outfits.end(), is_worn))
      ids.insert(subject.asset);
  }
  for (const auto& clip : project.clips) {
    if (is_changed(clip.spec.source)) ids.insert(clip.subject.asset);
  }
  for (const auto& placement : project.placements) {
    if (has_mesh(placement.spec.mesh)) ids.insert(placement.subject.asset);
  }
  for (const auto& bake : project.bakes) {
    if (std::any_of(files.begin(), files.end(), [&](const std::string& file) { return is_read_by(bake.spec, file); }))
      ids.insert(bake.subject.asset);
  }
  return ids;
}

std::set<std::string> select(const Build& build, const Names& targets, const Names& files) {
  std::set<std::string> scope;
  for (const std::string& file : files) scope.merge(assets_touched_by(build, file));
  for (const std::string& target : targets) {
    bool found = false;
    for (const auto& entry : build.assets) {
      if (!names_asset(target, entry.first)) continue;
      scope.insert(entry.first);
      found = true;
    }
    if (found) continue;
    Names known = keys_of(build.assets);
    for (const auto& mesh : build.project.meshes) known.push_back(mesh.subject.asset);
    for (const auto& route : build.project.routes) known.push_back(route.subject.asset);
    throw UsageError(fmt::format("there is no asset or file '{}'.{} `bakewell graph` lists the assets", target,
                                 did_you_mean(target, known)));
  }
  for (const auto& [id, asset] : build.assets) {
    const auto selected = [&](const std::string& other) { return other.starts_with("road/") && scope.contains(other); };
    if (id.starts_with("junction/") && std::any_of(asset.uses.begin(), asset.uses.end(), selected)) scope.insert(id);
  }
  for (Names open(scope.begin(), scope.end()); !open.empty();) {
    const auto asset = build.assets.find(open.back());
    open.pop_back();
    if (asset == build.assets.end()) continue;
    for (const Names* others : {&asset->second.needs, &asset->second.uses}) {
      std::copy_if(others->begin(), others->end(), std::back_inserter(open),
                   [&](const std::string& other) { return scope.insert(other).second; });
    }
  }
  return scope;
}

std::string project_path(const Project& project, const std::string& start_folder, const std::string& typed) {
  for (const std::string& folder : {start_folder, std::string(".")}) {
    std::string path = relative_path(absolute_path(join_path(folder, normal_path(typed))), project.root);
    if (stamp_of(join_path(project.root, path)) || typed.starts_with('/')) return path;
  }
  return normal_path(typed);
}

std::set<std::string> assets_touched_by(const Build& build, const std::string& file) {
  const bool touches_all = file == project_file || contains(build.project.rules_files, file);
  // A texture that is gone was found by its name alone, which is all that its mesh still knows of it.
  const bool gone = !stamp_of(join_path(build.project.root, file));
  const auto is_it = [&, name = lower_case(file_name_of(file))](const std::string& source) {
    return gone ? lower_case(file_name_of(source)) == name : source == file;
  };
  std::set<std::string> touched;
  for (size_t before = ~size_t{0}; before != touched.size();) {
    before = touched.size();
    const auto is_touched = [&](const std::string& other) { return touched.contains(other); };
    for (const auto& [id, asset] : build.assets) {
      if (touches_all || asset.subject.where.file == file ||
          std::any_of(asset.sources.begin(), asset.sources.end(), is_it) ||
          std::any_of(asset.needs.begin(), asset.needs.end(), is_touched) ||
          std::any_of(asset.uses.begin(), asset.uses.end(), is_touched)) {
        touched.insert(id);
      }
    }
  }
  // A road is carved into every tile that it comes near, and that is as far as it spreads.
  const RoadLimits& limits = build.project.rules.road_limits;
  const double reach_m = CarveRules{limits.formation_m, limits.batter_percent, limits.cut_or_fill_m}.reach_m(1);
  std::vector<Box> roads;
  for (const std::string& id : touched) {
    const auto& product = build.assets.at(id).product;
    if (product && id.starts_with("road/")) roads.push_back(product->bounds.grown(reach_m));
  }
  for (const auto& [id, asset] : build.assets) {
    if (!id.starts_with("tile/") || !asset.product) continue;
    if (std::any_of(roads.begin(), roads.end(),
                    [bounds = asset.product->bounds](const Box& road) { return road.overlaps(bounds); }))
      touched.insert(id);
  }
  return touched;
}

}  // namespace bakewell
