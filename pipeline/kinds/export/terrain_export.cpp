#include "kinds/export/terrain_export.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "assets/build.h"
#include "engine/task_graph.h"
#include "formats/exr_writer.h"
#include "formats/png_writer.h"
#include "kinds/export/facts.h"
#include "kinds/road/engine_form.h"
#include "kinds/road/engine_origin.h"
#include "world/world.h"

namespace bakewell {
namespace {

constexpr int64_t bytes_a_sample = 16;

struct Exported {
  std::string failure;
  Hash blob;
};

/// With room for any carve, and in round figures, so that it seldom changes when the ground does.
HeightRange roomy_range(const World& world, const Landscape& landscape) {
  constexpr double unit_m = 64;
  if (landscape.extremes.lowest_m > landscape.extremes.highest_m) return {0, unit_m};
  double cut_or_fill_m = world.carve_rules().cut_or_fill_m;
  for (const auto& [owner, piece] : world.pieces_carving(landscape.layout.bounds(), landscape.layout.spacing_m))
    cut_or_fill_m = std::max(cut_or_fill_m, piece.cut_or_fill_m);
  const double margin_m = 2 * cut_or_fill_m + 2;
  return {std::floor((landscape.extremes.lowest_m - margin_m) / unit_m) * unit_m,
          std::ceil((landscape.extremes.highest_m + margin_m) / unit_m) * unit_m};
}

std::vector<TerrainLayer> layers_of(const World& world, const Landscape& landscape) {
  using enum TerrainLayer;
  const Box bounds = landscape.layout.bounds();
  if (!world.tunnels_in(bounds).empty() || !world.holes_in(bounds).empty())
    return {carved, source, delta, roads, holes};
  return {carved, source, delta, roads};
}

/// One file of one layer. It holds only the part of the world that its layer shows.
struct LayerFile {
  TerrainLayer layer = TerrainLayer::carved;
  Layout layout;  ///< The landscape's.
  TerrainExportSpec spec;
  HeightRange range;  ///< That the export's samples span.
  Cell first;
  Cell size;
  TerrainWindow source;
  TerrainWindow carved;
  std::vector<Hash> pieces;
  std::vector<Box> holes;

  Box area() const {
    const Box samples{layout.position(first.x, first.y), layout.position(first.x + size.x, first.y + size.y)};
    return samples.grown(layout.spacing_m);
  }
};

LayerFile plan_layer_file(const World& world, const Landscape& landscape, const TerrainForm& form, TerrainLayer layer,
                          Cell tile) {
  using enum TerrainLayer;
  const HeightRange range{form.layout().lowest_m, form.layout().highest_m};
  LayerFile file{layer, landscape.layout, form.spec(), range, form.layout().first_sample(tile), form.file_size()};
  if (layer == source || layer == delta)
    file.source = world.terrain.window(landscape, Stage::source, file.first, file.size);
  if (layer == carved || layer == delta)
    file.carved = world.terrain.window(landscape, Stage::carved, file.first, file.size);
  if (layer == roads) file.pieces = world.pieces_in(file.area());
  if (layer == holes) file.holes = world.holes_in(file.area());
  return file;
}

std::string mask_file(StepContext& step, const LayerFile& file) {
  std::vector<uint8_t> mask =
      file.layer == TerrainLayer::holes
          ? mask_areas(file.layout, file.first, file.size, file.holes)
          : mask_roads(file.layout, file.first, file.size, load_bed(step.blobs(), file.pieces, file.area()));
  // Unity reads an image from its bottom row, so north is at the top of a mask though it is last in the raw heights.
  if (file.spec.flip_y && file.spec.engine != TerrainExportSpec::Engine::unity) flip_rows(mask, file.size.x);
  return write_png(mask, file.size.x);
}

std::string heights_file(StepContext& step, const LayerFile& file) {
  const TerrainForm form("", file.layout, file.spec, file.range);
  HeightImage image = form.convert(load_window(step, file.layer == TerrainLayer::source ? file.source : file.carved));
  if (file.layer == TerrainLayer::delta)
    image = form.delta(form.convert(load_window(step, file.source)), std::move(image));
  if (file.spec.flip_y) flip_rows(image);
  switch (file.spec.format) {
    case TerrainExportSpec::Format::png:
      return write_png(image);
    case TerrainExportSpec::Format::r16:
      return std::string(bytes_of(image.samples));
    case TerrainExportSpec::Format::exr:
      break;
  }
  return write_exr(image, in_parallel);
}

Exported store_layer_file(StepContext& step, const LayerFile& file) {
  step.expect_memory(bytes_a_sample * file.size.x * file.size.y);
  const bool is_mask = file.layer == TerrainLayer::roads || file.layer == TerrainLayer::holes;
  try {
    return {"", step.store(is_mask ? mask_file(step, file) : heights_file(step, file))};
  } catch (const FormatError& error) {
    return {error.what()};
  }
}

constexpr Step export_step({"export", 4, true}, store_layer_file);

}  // namespace

void export_terrain(Build& build, const std::string& landscape_name, const TerrainExportSpec& spec, Asset& asset) {
  const Terrain& terrain = build.world().terrain;
  const Landscape* found = terrain.find_landscape(landscape_name);
  // A landscape that cannot be read has its own finding.
  if (found == nullptr) return;
  const Landscape& landscape = *found;
  static_assert(std::endian::native == std::endian::little, "Raw exports are the samples' own memory");
  const TerrainForm form(landscape.name, landscape.layout, spec, roomy_range(build.world(), landscape));

  // An engine would show a missing tile as a pit.
  const std::vector<Cell> cells = landscape.cells();
  for (const Cell cell : cells) asset.needs.push_back(landscape.id_of_tile(cell));
  const std::string misfit = form.misfit();
  if (!misfit.empty()) return build.emit(asset, ExportFacts{misfit});
  const auto shift = engine_shift(build);
  if (!shift)
    return build.emit(asset, ExportFacts{"its place in the engine depends on a landscape that cannot be read; mend "
                                         "that, or give `engine` an `origin`"});
  const bool has_hole = std::any_of(
      cells.begin(), cells.end(), [&](Cell cell) { return terrain.stored(landscape, cell, Stage::carved) == nullptr; });
  if (has_hole || build.goal == Goal::check) return;

  const std::vector<TerrainLayer> layers = layers_of(build.world(), landscape);
  const Cell grid = form.layout().grid;
  const auto tile_of = [&](size_t file) {
    return Cell{static_cast<int>(file / layers.size()) % grid.x, static_cast<int>(file / layers.size()) / grid.x};
  };
  std::vector<std::optional<Exported>> results(layers.size() * static_cast<size_t>(grid.x * grid.y));
  run_each("Exporting terrain", build.progress, results.size(), [&](size_t file) {
    const LayerFile planned =
        plan_layer_file(build.world(), landscape, form, layers[file % layers.size()], tile_of(file));
    if (const auto result = build.engine.try_run(asset.subject.asset, export_step, planned))
      results[file] = result->value;
  });

  const std::string folder = "engine/terrain/" + landscape.name + "/" + spec.name + "/";
  Product product{.files = {{folder + "import.json", build.engine.blobs().keep(form.import_text(
                                                         *shift, contains(layers, TerrainLayer::holes)))}},
                  .bounds = landscape.layout.bounds(),
                  .settings = hash_values(spec)};
  for (size_t file = 0; file < results.size(); ++file) {
    const auto& result = results[file];
    if (result && !result->failure.empty()) return build.emit(asset, ExportFacts{result->failure});
    // A dry run has not computed it, so it differs from whatever is published.
    product.files.push_back(
        {folder + form.file_name(layers[file % layers.size()], tile_of(file)), result ? result->blob : Hash{}});
  }
  asset.product = std::move(product);
  build.emit(asset, ExportFacts{});
}

}  // namespace bakewell
