#include "kinds/cell/world_file.h"

#include <algorithm>

#include "core/json.h"
#include "core/paths.h"
#include "kinds/cell/cells.h"
#include "kinds/export/graph_export.h"
#include "kinds/road/engine_origin.h"

namespace bakewell {
namespace {

constexpr const char* engine_folder = "engine";

std::string from_engine_folder(const std::string& path) {
  return path.substr(std::string_view(engine_folder).size() + 1);
}

Json corner_json(const std::array<double, 3>& corner) {
  return {round_mm(corner[0]), round_mm(corner[1]), round_mm(corner[2])};
}

Json listed_json(const ListedCell& listed, const Names& missing, const Viewing& viewing, Vec2 shift) {
  const CellPlace& place = listed.place;
  const std::string group = place.group().id().text();
  const bool has_group = place.has_group() && !std::binary_search(missing.begin(), missing.end(), group);
  const std::string path = from_engine_folder(place.path());
  const Vec2 low = round_mm(place.bounds().low + shift);
  const Vec2 high = round_mm(place.bounds().high + shift);
  const WrittenProxy& proxy = listed.proxy.value();
  Json json{{"id", place.id().text()},
            {"landscape", place.landscape},
            {"x", place.at.x},
            {"y", place.at.y},
            {"bounds", {low.x, low.y, high.x, high.y}},
            {"min", corner_json(listed.extent.low)},
            {"max", corner_json(listed.extent.high)},
            {"group", has_group ? Json(group) : Json()},
            {"proxy", path + "_proxy.glb"},
            {"proxy_from", place.detail(viewing).from_m},
            {"proxy_triangles", proxy.triangles},
            {"proxy_props", proxy.standing_props}};
  Json hashes{{"proxy", proxy.file.hex()}};
  if (place.span > 1) {
    json["span"] = place.span;
  } else {
    json.update({{"file", path + ".glb"},
                 {"collision", path + "_collision.glb"},
                 {"triangles", listed.triangles},
                 {"bytes", listed.file_bytes},
                 {"props", listed.props}});
    hashes.update({{"file", listed.file.hex()}, {"collision", listed.collision.hex()}});
  }
  json["hashes"] = std::move(hashes);
  return json;
}

Json levels_json(const Viewing& viewing) {
  Json terrain = Json::array();
  for (const Detail& level : viewing.ground_levels()) terrain.push_back(level.from_m);
  return {{"terrain", terrain}, {"roads", paving_distances_m()}, {"structures", paving_distances_m()}};
}

Json meshes_json(const Build& build) {
  std::map<std::string, std::vector<double>> distances_m;
  for (const PropMesh& mesh : build.graph.entries(prop_meshes_index)) {
    if (build.is_publishable(mesh.placement)) distances_m[mesh.mesh] = mesh.distances_m;
  }
  return distances_m;
}

/// Adds the paths of the routes and the placements, and names those that are not published.
void list_bakes(const Build& build, const AssetIds& bakes, Json& world, Names& missing) {
  for (const AssetId& id : bakes) {
    const std::string list = std::string(id.kind_word()) + "s";
    if (build.is_publishable(id)) {
      world[list][id.name()] = from_engine_folder(world_folder + list + "/" + id.name() + ".json");
    } else {
      missing.push_back(id.text());
    }
  }
}

std::string world_text(const Build& build, const std::vector<ListedCell>& cells, const AssetIds& bakes, Names missing) {
  const EngineSettings settings = engine_settings(build);
  const Viewing& viewing = settings.exports.cells.value().viewing;
  const Vec2 shift = settings.shift.value();
  Json world{{"version", 1},
             {"shift", {shift.x, shift.y}},
             {"range", viewing.range_m},
             {"levels", levels_json(viewing)},
             {"meshes", meshes_json(build)},
             {"routes", Json::object()},
             {"placements", Json::object()}};
  list_bakes(build, bakes, world, missing);
  const bool has_graph = settings.exports.has_world_graph && !build.diagnostics.rejects(lane_graph_id());
  world["graph"] = has_graph ? Json(from_engine_folder(world_folder) + "graph.json") : Json();
  if (settings.exports.has_world_graph && !has_graph) missing.push_back(lane_graph_id().text());
  sort_unique(missing);
  world["missing"] = missing;
  world["groups"] = Json::array();
  world["cells"] = Json::array();
  for (const ListedCell& cell : cells)
    world[cell.place.span == 1 ? "cells" : "groups"].push_back(listed_json(cell, missing, viewing, shift));
  return json_text(world);
}

}  // namespace

void write_world_file(Build& build, Asset& asset) {
  if (!engine_shift(build)) return;
  const AssetIds bakes = asset.uses;
  Names missing = texts_of(build.graph.entries(absent_cells_index));
  std::vector<ListedCell> cells;
  for (ListedCell& cell : build.graph.entries(listed_cells_index)) {
    asset.uses.push_back(cell.place.id());
    // Its own unit has seen to all that it needs.
    if (!build.diagnostics.rejects(asset.uses.back())) {
      cells.push_back(std::move(cell));
    } else {
      missing.push_back(asset.uses.back().text());
    }
  }
  sort_unique(asset.uses);
  std::sort(cells.begin(), cells.end(), [](const ListedCell& a, const ListedCell& b) {
    const auto key = [](const CellPlace& place) {
      return std::tie(place.landscape, place.span, place.at.y, place.at.x);
    };
    return key(a.place) < key(b.place);
  });
  Product& product = asset.product.emplace();
  for (const ListedCell& cell : cells) product.bounds.add(cell.place.bounds());
  if (build.goal == Goal::check) return;
  // A dry run has not computed them all, so it differs from whatever is published.
  const bool is_known = std::all_of(cells.begin(), cells.end(), [](const ListedCell& cell) { return cell.proxy; });
  product.files = {{join_path(engine_folder, "world.json"),
                    is_known ? build.engine.blobs().keep(world_text(build, cells, bakes, missing)) : Hash{}}};
}

}  // namespace bakewell
