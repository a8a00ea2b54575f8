#include "kinds/cell/cells.h"

#include <algorithm>

#include "geometry/cells/ground_patch.h"
#include "kinds/cell/budgets.h"
#include "kinds/cell/exhibit.h"
#include "kinds/road/engine_origin.h"

namespace bakewell {
namespace {

constexpr UnitKind cell_plan_unit{"plan of cells"};
constexpr UnitKind cell_unit{"cell"};

struct PlannedCell {
  CellPlace place;
  bool meets_another_landscape = false;
  Location where;  ///< Of the manifest's `engine`.
};

/// By the cell's id.
constexpr Index<PlannedCell> planned_cells_index{"planned cells"};

void plan_cells(Build& build) {
  const std::vector<Landscape>& landscapes = build.world().terrain.landscapes();
  const CellSpec spec = engine_settings(build).cells.value();
  const Location where = build.project().contents.get<RoadExports>().where.value_or(Location{project_file});
  for (const Landscape& landscape : landscapes) {
    const auto meets = [&](const Landscape& other) {
      return &other != &landscape && other.layout.bounds().grown(1).overlaps(landscape.layout.bounds());
    };
    const bool meets_another = std::any_of(landscapes.begin(), landscapes.end(), meets);
    const CellLayout cells = CellLayout::of(landscape.layout, spec.size_m);
    for (int y = 0; y < cells.count().y; ++y) {
      for (int x = 0; x < cells.count().x; ++x) {
        const CellPlace place{landscape.name, cells, {x, y}};
        build.graph.put(planned_cells_index, place.id().text(), {place, meets_another, where});
      }
    }
  }
}

/// The hashes of the blocks of carved terrain that a window comes into, or zeros for those of a missing tile.
std::vector<Hash> blocks_of_window(const Terrain& terrain, const Landscape& landscape, const TerrainWindow& window) {
  const Layout& layout = landscape.layout;
  std::vector<Hash> blocks;
  for (const Cell tile : tiles_gathered(layout, window.first, window.size)) {
    const StoredTile* stored = terrain.stored(landscape, tile, Stage::carved);
    const auto block_of = [&](int sample, int first) {
      return std::clamp(sample - first, 0, layout.tile_cells() - 1) / layout.block_cells();
    };
    const Cell first = layout.first_sample(tile);
    const Cell last{window.first.x + window.size.x - 1, window.first.y + window.size.y - 1};
    for (int y = block_of(window.first.y, first.y); y <= block_of(last.y, first.y); ++y) {
      for (int x = block_of(window.first.x, first.x); x <= block_of(last.x, first.x); ++x)
        blocks.push_back(stored != nullptr ? stored->blocks.at(y * layout.blocks_a_side() + x) : Hash{});
    }
  }
  return blocks;
}

/// Gathers what is published in one cell.
class CellGatherer {
 public:
  CellGatherer(Build& build, Asset& asset) : build_(build), world_(build.world()), asset_(asset) {}

  CellRecipe gather(const PlannedCell& planned, const CellSpec& spec, Vec2 shift) {
    const CellPlace& place = planned.place;
    const Landscape& landscape = *world_.terrain.find_landscape(place.landscape);
    const auto [first, size] = GroundPatch::window_of(place.cells, place.at);
    const TerrainWindow window = world_.terrain.window(landscape, Stage::carved, first, size);
    // A road or a hole in the next cell's first quad shapes the rim.
    const Box near = place.bounds().grown(1.5 * landscape.layout.spacing_m);
    return {.place = place,
            .spec = spec,
            .shift = shift,
            .window = {window},
            .blocks = blocks_of_window(world_.terrain, landscape, window),
            .meets_another_landscape = planned.meets_another_landscape,
            .pieces = pieces_in(near),
            .tunnel_roof_m = world_.standards.road_limits.headroom_m + world_.standards.structures.lining_m,
            .holes = holes_in(near),
            .paving = paving_of(place),
            .props = props_of(place)};
  }

 private:
  bool uses_if_published(const AssetId& id) {
    const auto [entry, is_new] = published_.try_emplace(id);
    if (is_new) entry->second = build_.is_publishable(id);
    if (is_new && entry->second) asset_.uses.push_back(id);
    return entry->second;
  }

  std::vector<Hash> pieces_in(const Box& area) {
    std::vector<Hash> blobs;
    for (const auto& [owner, piece] : world_.pieces_carving(area, 0)) {
      if (piece.bounds.overlaps(area) && uses_if_published(owner)) blobs.push_back(piece.blob);
    }
    return blobs;
  }

  std::vector<Box> holes_in(const Box& area) {
    std::vector<Box> holes;
    for (const auto& [owner, structure] : world_.structures_in(area)) {
      for (const Box& hole : structure->facts.holes) {
        if (hole.overlaps(area) && uses_if_published(owner)) holes.push_back(hole);
      }
    }
    return holes;
  }

  std::vector<PavingInCell> paving_of(const CellPlace& place) {
    std::vector<PavingInCell> paving = build_.graph.entries(paving_in_cells_index, place.id().text());
    std::erase_if(paving, [&](const PavingInCell& own) { return !uses_if_published(own.owner); });
    std::sort(paving.begin(), paving.end());
    return paving;
  }

  std::vector<PropsInCell> props_of(const CellPlace& place) {
    std::vector<PropsInCell> props;
    for (const Kept<PropsInCell>& kept : build_.graph.entries(props_in_cells_index, place.id().text())) {
      if (const PropsInCell& own = build_.engine.values()[kept]; uses_if_published(own.owner)) props.push_back(own);
    }
    std::sort(props.begin(), props.end(), [](const PropsInCell& a, const PropsInCell& b) { return a.owner < b.owner; });
    return props;
  }

  Build& build_;
  const World& world_;
  Asset& asset_;
  std::map<AssetId, bool> published_;
};

std::optional<WrittenCell> write_if_wanted(Build& build, const CellRecipe& recipe) {
  const auto is_made = [](const PropsInCell& props) { return props.form.has_value(); };
  if (!engine_settings(build).makes_cells || !std::all_of(recipe.props.begin(), recipe.props.end(), is_made)) return {};
  return write_cell(build, recipe);
}

void make_planned_cell(Build& build, const PlannedCell& planned) {
  const CellPlace& place = planned.place;
  const EngineSettings settings = engine_settings(build);
  const CellSpec& spec = settings.cells.value();
  const Landscape& landscape = *build.world().terrain.find_landscape(place.landscape);
  Asset asset{{.subject = {place.id(), planned.where}}};
  for (const Cell tile : landscape.layout.tiles_in(place.bounds().grown(-landscape.layout.spacing_m / 2)))
    asset.needs.push_back(landscape.id_of_tile(tile));
  if (!std::all_of(asset.needs.begin(), asset.needs.end(), [&](const AssetId& tile) { return build.is_sound(tile); })) {
    if (!settings.exports.cells) return;
    build.graph.put(absent_cells_index, "", place.id());
    return build.add(std::move(asset));
  }

  const CellRecipe recipe = CellGatherer(build, asset).gather(planned, spec, settings.shift_of_cells());
  const std::optional<WrittenCell> written = write_if_wanted(build, recipe);
  // It is all void.
  if (written && written->extent.empty()) return;
  ListedCell listed{place};
  if (written) {
    const int64_t triangles = load_within_range(place.bounds(), {&written->cost}, infinity).triangles;
    listed = {place,     written->extent,    written->proxy, written->file, written->collision,
              triangles, written->file_bytes};
    for (const PropsInCell& placed : recipe.props) listed.props += count_of(placed.props);
    if (settings.weighs_cells) put_cost_of_cell(build, asset.subject, written->cost);
  }
  asset.product = {.files = {{place.path() + ".glb", listed.file}, {place.path() + "_collision.glb", listed.collision}},
                   .settings = hash_values(spec)};
  exhibit_cell(build, listed, recipe.props);
  add_listed_cell(build, std::move(asset), listed);
}

}  // namespace

void add_listed_cell(Build& build, Asset asset, const ListedCell& listed) {
  const CellPlace& place = listed.place;
  Product& product = asset.product.value();
  product.files.push_back({place.path() + "_proxy.glb", listed.proxy ? listed.proxy->file : Hash{}});
  product.bounds = place.bounds();
  if (build.goal == Goal::check) product.files.clear();
  if (place.has_group()) build.graph.put(members_of_groups_index, place.group().id().text(), listed);
  if (!engine_settings(build).exports.cells) return;
  build.graph.put(listed_cells_index, "", listed);
  sort_unique(asset.uses);
  if (std::any_of(asset.uses.begin(), asset.uses.end(), [&](const AssetId& other) { return build.is_held(other); }))
    build.diagnostics.hold(asset.subject.asset);
  build.add(std::move(asset));
}

void follow_cells(Graph& graph) { graph.follow(planned_cells_index, cell_unit); }

void update_cells(Build& build, const Wanted& is_declared) {
  build.graph.update_one(cell_plan_unit, "", [&] {
    const EngineSettings settings = engine_settings(build);
    if (settings.exports.cells ? is_declared(world_file_id()) && settings.shift : settings.makes_cells)
      plan_cells(build);
  });
  build.update(cell_unit, "Making cells", [&](const std::string& id) {
    if (const auto planned = build.graph.first(planned_cells_index, id)) make_planned_cell(build, *planned);
  });
}

}  // namespace bakewell
