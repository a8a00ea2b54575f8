#include "world/world.h"

#include <algorithm>
#include <functional>

#include "core/cell_text.h"
#include "core/encoding.h"
#include "geometry/survey/region.h"
#include "world/reads.h"
#include "world/recorded_survey.h"

namespace bakewell {
namespace {

struct SurfaceInSquare {
  Cell square;
  AssetId owner;
  Hash hash;
};

constexpr Index<std::string> road_names_index{"names of roads"};
/// The settled roads without their heights, by name.
constexpr Index<KeptRoad> road_plans_index{"plans of roads"};
constexpr Index<AssetId> paved_ids_index{"ids of paved"};
/// By the street's name in folded case.
constexpr Index<std::string> streets_index{"streets"};
/// By the id of a road or a junction.
constexpr Index<Kept<FinishedPaving>> finished_index{"finished paving"};

// These are by the cells of a grid. A piece is in each cell that it may carve.
constexpr double grid_cell_m = 128;
constexpr Index<std::pair<AssetId, StoredPiece>> pieces_index{"pieces"};
constexpr Index<StoredPiece> tunnels_index{"tunnels"};
constexpr Index<AssetId> structures_index{"structures"};
constexpr Index<SurfaceInSquare> surfaces_index{"surfaces"};

template <class Entry>
void put_in_grid(Graph& graph, const Index<Entry>& index, const Box& area, const std::type_identity_t<Entry>& entry) {
  for_each_cell(area, grid_cell_m, [&](Cell cell) { graph.put(index, cell_text(cell), entry); });
}

/// One that is in several of the area's cells comes as often.
template <class Entry>
std::vector<Entry> entries_in_grid(const Graph& graph, const Index<Entry>& index, const Box& area) {
  std::vector<Entry> all;
  for_each_cell(area, grid_cell_m, [&](Cell cell) { append(all, graph.entries(index, cell_text(cell))); });
  return all;
}

std::string grid_key_of_square(Cell square) {
  return cell_text(cell_at(box_of_cell(square, road_cell_m).centre(), grid_cell_m));
}

/// Each once, in the order of their blobs.
template <class Item, class PieceOf>
void sort_by_blob(std::vector<Item>& items, const PieceOf& piece_of) {
  std::sort(items.begin(), items.end(),
            [&](const Item& a, const Item& b) { return piece_of(a).blob < piece_of(b).blob; });
  const auto is_same = [&](const Item& a, const Item& b) { return piece_of(a).blob == piece_of(b).blob; };
  items.erase(std::unique(items.begin(), items.end(), is_same), items.end());
}

Box extent_of(const StoredStructure& structure) {
  Box extent = structure.bounds;
  for (const Box& hole : structure.facts.holes) extent.add(hole);
  return extent;
}

template <class Item>
std::vector<Item> sorted(std::vector<Item> items) {
  sort_unique(items);
  return items;
}

}  // namespace

std::vector<Piece> load_pieces(const BlobStore& blobs, const std::vector<StoredPiece>& pieces) {
  std::vector<Piece> loaded;
  loaded.reserve(pieces.size());
  for (const StoredPiece& piece : pieces) loaded.push_back(blobs.load<Piece>(piece.blob));
  return loaded;
}

RoadBed load_bed(const BlobStore& blobs, const std::vector<Hash>& pieces, const Box& within) {
  RoadBed bed;
  for (const Hash& piece : pieces) blobs.load<Piece>(piece).add_to(bed, within);
  return bed;
}

World::World(Engine& engine, const RoadStandards& road_standards)
    : standards(road_standards), terrain(engine), graph_(engine.graph()), values_(engine.values()) {
  lend_for_surveys(engine, *this);
  engine.provide(roads_read, [this](const std::string& name) {
    const auto owners = paved_in(parse_cell(name).value_or(Cell{}));
    return owners.empty() ? Hash{} : hash_values(owners);
  });
}

void World::put_road(Road road, std::vector<double> centre_z, std::vector<NamedIntersection> intersections) {
  const std::string name = road.name;
  graph_.put(road_names_index, "", name);
  if (!road.spec.street.empty()) graph_.put(streets_index, folded_case(road.spec.street), name);
  const KeptRoad kept{values_.keep(std::move(road)), values_.keep(std::move(centre_z)),
                      values_.keep(std::move(intersections))};
  graph_.put(settled_roads_index, name, kept);
  graph_.put(road_plans_index, name, {kept.road, {}, kept.intersections});
}

void World::put_paved(const AssetId& id, Paved paved) {
  for (const StoredPiece& piece : paved.pieces) {
    put_in_grid(graph_, pieces_index, piece.bounds.grown(carve_rules().reach_m(0, piece.cut_or_fill_m)), {id, piece});
    if (piece.is_tunnel) put_in_grid(graph_, tunnels_index, piece.bounds, piece);
  }
  graph_.put(paved_ids_index, "", id);
  graph_.put(paved_index, id.text(), values_.keep(std::move(paved)));
}

void World::put_finished(const AssetId& id, const FinishedPaving& finished,
                         const std::vector<std::pair<Cell, Hash>>& cells) {
  for (const auto& [square, hash] : cells) graph_.put(surfaces_index, grid_key_of_square(square), {square, id, hash});
  if (finished.structure) put_in_grid(graph_, structures_index, extent_of(*finished.structure), id);
  if (finished.structure || !finished.engine_cells.empty())
    graph_.put(finished_index, id.text(), values_.keep(finished));
}

std::optional<SettledRoad> World::find_road(const std::string& name) const {
  const auto kept = graph_.first(settled_roads_index, name);
  if (!kept) return std::nullopt;
  return SettledRoad{&values_[kept->road], &values_[kept->centre_z], &values_[kept->intersections]};
}

SettledRoad World::road_in_plan(const std::string& name) const {
  const KeptRoad kept = graph_.first(road_plans_index, name).value();
  return {&values_[kept.road], nullptr, &values_[kept.intersections]};
}

Hash World::hash_of_plan(const std::string& name) const {
  return hash_values(graph_.first(road_plans_index, name).value());
}

Names World::roads_of_street(const std::string& street) const {
  return sorted(graph_.entries(streets_index, folded_case(street)));
}

Names World::all_roads() const { return sorted(graph_.entries(road_names_index)); }

AssetIds World::all_paved() const { return sorted(graph_.entries(paved_ids_index)); }

const Paved* World::find_paved(const AssetId& id) const {
  const auto kept = graph_.first(paved_index, id.text());
  return kept ? &values_[*kept] : nullptr;
}

CarveRules World::carve_rules() const {
  const RoadLimits& limits = standards.road_limits;
  return {limits.formation_m, limits.batter_percent, limits.cut_or_fill_m};
}

std::vector<Hash> World::pieces_in(const Box& area) const {
  std::vector<Hash> blobs;
  for (const auto& [owner, piece] : entries_in_grid(graph_, pieces_index, area)) {
    if (piece.bounds.overlaps(area)) blobs.push_back(piece.blob);
  }
  return sorted(std::move(blobs));
}

std::vector<std::pair<AssetId, StoredPiece>> World::pieces_carving(const Box& area, double spacing_m) const {
  const CarveRules rules = carve_rules();
  const Box with_margin = area.grown(rules.reach_m(spacing_m, 0) - rules.reach_m(0, 0));
  auto pieces = entries_in_grid(graph_, pieces_index, with_margin);
  std::erase_if(pieces, [&](const auto& item) {
    return !item.second.bounds.grown(rules.reach_m(spacing_m, item.second.cut_or_fill_m)).overlaps(area);
  });
  sort_by_blob(pieces, [](const auto& item) -> const StoredPiece& { return item.second; });
  return pieces;
}

std::vector<StoredPiece> World::tunnels_in(const Box& area) const {
  std::vector<StoredPiece> tunnels = entries_in_grid(graph_, tunnels_index, area);
  std::erase_if(tunnels, [&](const StoredPiece& piece) { return !piece.bounds.overlaps(area); });
  sort_by_blob(tunnels, std::identity());
  return tunnels;
}

std::vector<StoredPiece> World::tunnels_near(const std::vector<StoredPiece>& pieces) const {
  std::vector<StoredPiece> near;
  for (const StoredPiece& piece : pieces) {
    if (!piece.is_tunnel) append(near, tunnels_in(piece.bounds));
  }
  sort_by_blob(near, std::identity());
  return near;
}

const FinishedPaving* World::find_finished(const AssetId& id) const {
  const auto kept = graph_.first(finished_index, id.text());
  return kept ? &values_[*kept] : nullptr;
}

std::vector<std::pair<AssetId, Hash>> World::paved_in(Cell cell) const {
  std::vector<std::pair<AssetId, Hash>> owners;
  for (SurfaceInSquare& surface : graph_.entries(surfaces_index, grid_key_of_square(cell))) {
    if (surface.square == cell) owners.emplace_back(std::move(surface.owner), surface.hash);
  }
  return sorted(std::move(owners));
}

std::vector<std::pair<AssetId, const StoredStructure*>> World::structures_in(const Box& area) const {
  std::vector<std::pair<AssetId, const StoredStructure*>> found;
  for (const AssetId& id : sorted(entries_in_grid(graph_, structures_index, area))) {
    const StoredStructure& structure = find_finished(id)->structure.value();
    if (extent_of(structure).overlaps(area)) found.emplace_back(id, &structure);
  }
  return found;
}

std::vector<Footing> World::footings_in(const Box& area) const {
  std::vector<Footing> found;
  for (const auto& [id, structure] : structures_in(area)) {
    for (const Footing& footing : structure->facts.footings) {
      if (box_round(footing.outline).overlaps(area)) found.push_back(footing);
    }
  }
  return found;
}

std::vector<Box> World::holes_in(const Box& area) const {
  std::vector<Box> found;
  for (const auto& [id, structure] : structures_in(area)) {
    for (const Box& hole : structure->facts.holes) {
      if (hole.overlaps(area)) found.push_back(hole);
    }
  }
  return found;
}

Box World::area_of(const ReadId& read) const {
  if (const auto block = terrain.block_named(read))
    return block->landscape->layout.block_bounds(block->tile, block->block);
  const auto cell = parse_cell(read.name());
  if (cell && read.is(roads_read)) return box_of_cell(*cell, road_cell_m);
  if (cell && read.is(ground_read)) return box_of_cell(*cell, region_cell_m);
  return {};
}

}  // namespace bakewell
