#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_map>

#include "core/encoding.h"
#include "core/limits.h"
#include "core/paths.h"
#include "project/sections.h"

namespace bakewell {
namespace {

void reject(Findings& mistakes, const Subject& subject, std::string message, std::string fix) {
  mistakes.push_back({"manifest-invalid", subject, std::move(message), std::move(fix)});
}

template <class Spec>
void check_names(const std::vector<Declared<Spec>>& list, Findings& mistakes) {
  std::unordered_map<std::string, const Declared<Spec>*> seen(list.size());
  for (const auto& item : list) {
    if (const auto fault = name_fault(item.name, most_name_bytes)) {
      reject(mistakes, item.subject,
             fmt::format("'{}' cannot be a name, as it becomes a file's: {}.", item.name, *fault), "Rename it.");
    }
    const auto [entry, added] = seen.emplace(folded_case(item.name), &item);
    if (added) continue;
    const auto& first = *entry->second;
    reject(mistakes, item.subject,
           fmt::format("{} is already declared at {}:{}{}.", first.subject.asset, first.subject.where.file,
                       first.subject.where.line,
                       first.name == item.name ? "" : ", and Windows does not tell the two spellings apart"),
           "Rename or remove one of them.");
  }
}

template <class Spec>
bool check_named(const std::vector<Declared<Spec>>& list, const std::string& kind, std::string& name,
                 const Subject& subject, Findings& mistakes) {
  if (name.empty()) return false;
  if (!find_named(list, name) && name.starts_with(kind + "/") && name.size() > kind.size() + 1)
    name.erase(0, kind.size() + 1);
  if (find_named(list, name)) return true;
  Names names;
  for (const auto& item : list) names.push_back(item.name);
  reject(mistakes, subject, fmt::format("There is no {} '{}'.{}", kind, name, did_you_mean(name, names)),
         "Correct the name, or declare it in a manifest.");
  return false;
}

void check_match_cycles(const Project& project, Findings& mistakes) {
  for (const auto& mesh : project.meshes) {
    if (mesh.spec.match.empty()) continue;
    Names chain{mesh.name};
    auto next = find_named(project.meshes, mesh.spec.match);
    for (; next && std::find(chain.begin(), chain.end(), project.meshes[*next].name) == chain.end();
         next = find_named(project.meshes, project.meshes[*next].spec.match)) {
      chain.push_back(project.meshes[*next].name);
    }
    if (!next || project.meshes[*next].name != mesh.name) continue;
    reject(mistakes, mesh.subject,
           fmt::format("`match` goes round in a cycle: {} -> {}.", joined(chain, " -> "), mesh.name),
           "Give one of them levels of its own, as in `lods: 4`.");
  }
}

void check_tile_cells(const Project& project, Findings& mistakes) {
  std::map<std::pair<std::string, Cell>, std::string> filled;
  for (const auto& tile : project.tiles) {
    const auto parent = find_named(project.landscapes, tile.spec.parent);
    if (!parent) continue;
    if (!project.landscapes[*parent].spec.heightmap.empty()) {
      reject(mistakes, tile.subject,
             fmt::format("Landscape '{}' is one heightmap, so it takes no single tiles.", tile.spec.parent),
             "Remove this entry, or declare the landscape with `tiles` and `grid`.");
    } else if (const auto [first, added] = filled.emplace(std::pair(tile.spec.parent, tile.spec.cell), tile.name);
               !added) {
      reject(mistakes, tile.subject, fmt::format("Tile '{}' already fills this cell.", first->second),
             "Remove one of them.");
    }
  }
}

void check_file_clashes(const Project& project, Findings& mistakes) {
  for (const auto& mesh : project.meshes) {
    const size_t mark = mesh.name.rfind("_LOD");
    if (mark == std::string::npos || !parse_number(mesh.name.substr(mark + 4))) continue;
    const auto other = find_named(project.meshes, mesh.name.substr(0, mark));
    if (!other || project.meshes[*other].spec.layout != LodLayout::files || mesh.spec.layout == LodLayout::files)
      continue;
    reject(mistakes, mesh.subject,
           fmt::format("Its file would be the same as a level of {}.", project.meshes[*other].subject.asset),
           "Rename one of them.");
  }
  std::map<std::string, std::string> stamped;
  for (const auto& bake : project.bakes) {
    if (bake.spec.files.empty() || has_wildcard(bake.spec.files.front())) continue;
    if (const auto [first, added] = stamped.emplace(bake.spec.files.front(), bake.subject.asset); !added) {
      reject(mistakes, bake.subject,
             fmt::format("{} starts with the same file, so the two would share a stamp.", first->second),
             "List a file of its own first.");
    }
  }
}

void check_roads_along(const Project& project, Declared<RouteSpec>& route, Findings& mistakes) {
  for (std::string& road : route.spec.along) {
    // A network's roads are known only once its file is read.
    const bool in_network = std::any_of(project.networks.begin(), project.networks.end(),
                                        [&](const auto& network) { return road.starts_with(network.name + "/"); });
    if (!in_network) check_named(project.roads, "road", road, route.subject, mistakes);
  }
}

}  // namespace

void check_references(Project& project, Findings& mistakes) {
  project.for_each_list([&](const auto& list) { check_names(list, mistakes); });
  const auto check_mesh = [&](std::string& name, const Subject& subject) {
    check_named(project.meshes, "mesh", name, subject, mistakes);
  };
  for (auto& mesh : project.meshes) check_mesh(mesh.spec.match, mesh.subject);
  check_match_cycles(project, mistakes);
  for (auto& character : project.characters) {
    check_mesh(character.spec.body, character.subject);
    for (OutfitSpec& outfit : character.spec.outfits) check_mesh(outfit.mesh, {character.subject.asset, outfit.where});
  }
  for (auto& placement : project.placements) check_mesh(placement.spec.mesh, placement.subject);
  for (auto& route : project.routes) check_roads_along(project, route, mistakes);
  for (auto& bake : project.bakes) check_named(project.routes, "route", bake.spec.along_route, bake.subject, mistakes);
  check_tile_cells(project, mistakes);
  check_file_clashes(project, mistakes);
  for (const auto& road : project.roads) {
    if (const auto network = find_named(project.networks, split(road.name, '/').front());
        network && road.name.find('/') != std::string::npos) {
      reject(mistakes, road.subject,
             fmt::format("Names under '{}/' belong to that network.", project.networks[*network].name),
             "Rename the road.");
    }
  }
}

}  // namespace bakewell
