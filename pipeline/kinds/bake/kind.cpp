#include <fmt/format.h>

#include <map>

#include "assets/asset_kind.h"
#include "kinds/bake/build.h"
#include "kinds/bake/map_ground.h"
#include "kinds/route/spec.h"
#include "manifest/mistake.h"
#include "programs/program_reads.h"

namespace bakewell {
namespace {

constexpr Cost program_cost{.fixed_us = 1e6};

void read_region(const Setting& region, const PointUnits& units, BakeSpec& bake) {
  if (region.is_map()) {
    region.read_map([&](Settings& keys) {
      keys.required("along", "route/bus").read(bake.along_route);
      bake.along_route = bare_name(route_id, bake.along_route);
      keys.required("width", "20").read(bake.width_m, {0.1, 1000});
    });
  } else if (const auto box = region.numbers(4, 4, "[0, 0, 500, 500]"); !box.empty()) {
    bake.region = box_of(units.convert({{box[0], box[1]}}).at, units.convert({{box[2], box[3]}}).at);
    if (box[0] >= box[2] || box[1] >= box[3])
      region.reject("The region has no area.", "Give [x0, y0, x1, y1], the lesser corner first.");
  }
}

void read_bake(Settings& keys, const Project& /*project*/, BakeSpec& bake) {
  keys["maps"].read(bake.maps);
  const bool needs_region = !keys["maps"] || keys["run"] || (keys["maps"].is_list() && bake.maps.empty());
  read_region(needs_region ? keys.required("region", "[0, 0, 500, 500]") : keys["region"], read_units(keys), bake);
  keys.require_one_of({"run", "files"});
  keys["inputs"].read_paths(bake.inputs);
  keys["files"].read_paths(bake.files);
  keys["trace"].read(bake.is_traced);
  keys["timeout"].read(bake.timeout_s, {0.001, 1e6});
  // One text is refused here: there is no shell to split it.
  for (const Setting& word : keys["run"].items()) word.read(bake.run.emplace_back());
  if (keys["run"].is_list() && bake.run.empty())
    keys["run"].reject("`run` names no program.", "List the program, then its arguments.");
  if (keys["files"] && bake.files.empty())
    keys["files"].reject("`files` names no file.", "List the files that the editor saves.");
}

void check_stamp_clashes(const Project& project, Findings& mistakes) {
  std::map<std::string, AssetId> stamped;
  for (const auto& bake : project.declared<BakeSpec>()) {
    if (bake.spec.files.empty() || has_wildcard(bake.spec.files.front())) continue;
    const auto [first, added] = stamped.emplace(bake.spec.files.front(), bake.subject.asset);
    if (added) continue;
    mistakes.push_back(manifest_mistake(
        bake.subject,
        fmt::format("{} starts with the same file, so the two would share a stamp.", first->second.text()),
        "List a file of its own first."));
  }
}

class BakeKind : public AssetKind {
 public:
  std::vector<IdTraits> ids() const override {
    return {{.kind = bake_id, .needs_world = true, .goes_stale = true, .publishes_sources = false}};
  }

  std::vector<Section> sections() const override { return {named_section<BakeSpec>("bakes", bake_id, read_bake)}; }

  void resolve(Project& project, Findings& mistakes) const override {
    for (auto& bake : project.edit_declared<BakeSpec>()) {
      resolve_reference<RouteSpec>(project, route_id, bake.spec.along_route, bake.subject, mistakes);
      resolve_maps(project, bake, mistakes);
    }
    check_stamp_clashes(project, mistakes);
  }

  void declare(const Project& project, std::vector<Declaration>& declarations) const override {
    for (const auto& bake : project.declared<BakeSpec>()) {
      const AssetIds route = bake.spec.along_route.empty() ? AssetIds{} : AssetIds{route_id(bake.spec.along_route)};
      Names patterns = bake.spec.inputs;
      append(patterns, bake.spec.files);
      append(patterns, places_of_maps(project, bake.spec));
      append(patterns, files_named_in(project, bake.spec.run));
      declarations.push_back({.inputs = {.subject = bake.subject, .needs = route, .source_patterns = patterns},
                              .entry = to_bytes(bake),
                              .reads_facts_of = route,
                              .cost = bake.spec.run.empty() ? Cost{} : program_cost,
                              .reads_world = bake.spec.has_region()});
    }
  }

  void build(Build& build, Asset& asset, const std::string& entry) const override {
    build_bake(build, from_bytes<Declared<BakeSpec>>(entry), asset);
  }

  std::vector<Box> areas_read(Build& build, const AssetId& asset) const override {
    return ground_under_bake(build, build.project().find<BakeSpec>(asset.name())->spec);
  }
};

}  // namespace

const AssetKind& bake_kind() {
  static const BakeKind kind;
  return kind;
}

}  // namespace bakewell
