#include "kinds/export/terrain_export.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "assets/build.h"
#include "formats/png_writer.h"
#include "kinds/export/facts.h"
#include "kinds/road/engine_form.h"
#include "kinds/road/engine_origin.h"
#include "world/world.h"

namespace bakewell {
namespace {

constexpr StepKind export_step{"export", 2, true};
constexpr int64_t bytes_a_sample = 16;

struct Exported {
  std::string failure;
  Hash blob;
};

/// With room for any carve, and in round figures, so that it seldom changes when the ground does.
HeightRange roomy_range(const Landscape& landscape, double cut_or_fill_m) {
  constexpr double unit_m = 64;
  if (landscape.extremes.lowest_m > landscape.extremes.highest_m) return {0, unit_m};
  const double margin_m = 2 * cut_or_fill_m + 2;
  return {std::floor((landscape.extremes.lowest_m - margin_m) / unit_m) * unit_m,
          std::ceil((landscape.extremes.highest_m + margin_m) / unit_m) * unit_m};
}

std::vector<TerrainLayer> layers_of(const World& world, const Landscape& landscape) {
  using enum TerrainLayer;
  const auto is_tunnel_here = [&](const Road& road) {
    return road.design.is_tunnel() && landscape.layout.bounds().contains(road.plan.ribs.front().at);
  };
  const auto& all = world.network.roads;
  if (std::any_of(all.begin(), all.end(), is_tunnel_here) || !world.holes_in(landscape.layout.bounds()).empty())
    return {carved, source, delta, roads, holes};
  return {carved, source, delta, roads};
}

class TerrainExporter {
 public:
  TerrainExporter(Build& build, const Landscape& landscape, const TerrainForm& form)
      : build_(build), world_(build.world()), landscape_(landscape), form_(form), size_(form.file_size()) {}

  std::optional<Exported> run(const AssetId& asset, TerrainLayer layer, Cell tile) {
    const Cell first = form_.layout().first_sample(tile);
    const Layout& layout = landscape_.layout;
    const Box area =
        Box{layout.position(first.x, first.y), layout.position(first.x + size_.x, first.y + size_.y)}.grown(
            layout.spacing_m);
    std::vector<Hash> inputs = layer == TerrainLayer::roads ? world_.pieces_in(area) : std::vector<Hash>{};
    if (layer == TerrainLayer::holes) inputs.push_back(hash_values(world_.holes_in(area)));
    if (layer == TerrainLayer::source || layer == TerrainLayer::delta)
      append(inputs, landscape_.blobs_gathered(Stage::source, first, size_));
    if (layer == TerrainLayer::carved || layer == TerrainLayer::delta)
      append(inputs, landscape_.blobs_gathered(Stage::carved, first, size_));
    const auto result = build_.engine.try_run(
        asset, export_step, hash_values(layer, tile, layout, form_.layout(), form_.spec(), inputs),
        [&](StepContext& step) {
          step.expect_memory(bytes_a_sample * size_.x * size_.y);
          try {
            if (layer == TerrainLayer::roads)
              return Exported{"", step.store(mask_file(mask_roads(layout, first, size_, world_.bed_of(inputs, area))))};
            if (layer == TerrainLayer::holes)
              return Exported{"", step.store(mask_file(mask_areas(layout, first, size_, world_.holes_in(area))))};
            return Exported{"", step.store(heights_file(layer, first))};
          } catch (const FormatError& error) {
            return Exported{error.what()};
          }
        });
    return result ? std::optional(result->value) : std::nullopt;
  }

 private:
  std::string mask_file(std::vector<uint8_t> mask) const {
    // Unity reads an image from its bottom row, so north is at the top of a mask though it is last in the raw heights.
    if (form_.spec().flip_y && form_.spec().engine != TerrainExportSpec::Engine::unity) flip_rows(mask, size_.x);
    return write_png(mask, size_.x);
  }

  std::string heights_file(TerrainLayer layer, Cell first) const {
    const auto converted = [&](Stage stage) {
      return form_.convert(world_.terrain.gather(landscape_, stage, first, size_));
    };
    HeightImage image = converted(layer == TerrainLayer::source ? Stage::source : Stage::carved);
    if (layer == TerrainLayer::delta) image = form_.delta(converted(Stage::source), std::move(image));
    if (form_.spec().flip_y) flip_rows(image);
    switch (form_.spec().format) {
      case TerrainExportSpec::Format::png:
        return write_png(image);
      case TerrainExportSpec::Format::r16:
        return std::string(bytes_of(image.samples));
      case TerrainExportSpec::Format::exr:
        break;
    }
    return encode_floats(build_, "heights.exr", std::string(bytes_of(image.metres)), size_.x);
  }

  Build& build_;
  World& world_;
  const Landscape& landscape_;
  const TerrainForm& form_;
  Cell size_;
};

}  // namespace

void export_terrain(Build& build, const std::string& landscape_name, const TerrainExportSpec& spec, Asset& asset) {
  const auto& landscapes = build.world().terrain.landscapes;
  const auto found = std::find_if(landscapes.begin(), landscapes.end(),
                                  [&](const Landscape& item) { return item.name == landscape_name; });
  // A landscape that cannot be read has its own finding.
  if (found == landscapes.end()) return;
  const Landscape& landscape = *found;
  static_assert(std::endian::native == std::endian::little, "Raw exports are the samples' own memory");
  const TerrainForm form(landscape.name, landscape.layout, spec,
                         roomy_range(landscape, build.world().carve_rules().cut_or_fill_m));

  // An engine would show a missing tile as a pit.
  for (const Tile& tile : landscape.tiles) asset.needs.push_back(tile.subject.asset);
  const std::string misfit = form.misfit();
  if (!misfit.empty()) return build.emit(asset, ExportFacts{misfit});
  const auto shift = engine_shift(build);
  if (!shift)
    return build.emit(asset, ExportFacts{"its place in the engine depends on a landscape that cannot be read; mend "
                                         "that, or give `engine` an `origin`"});
  const bool has_hole =
      std::any_of(landscape.tiles.begin(), landscape.tiles.end(), [](const Tile& tile) { return !tile.carved; });
  if (has_hole || build.goal == Goal::check) return;

  const std::vector<TerrainLayer> layers = layers_of(build.world(), landscape);
  const Cell grid = form.layout().grid;
  const auto tile_of = [&](size_t file) {
    return Cell{static_cast<int>(file / layers.size()) % grid.x, static_cast<int>(file / layers.size()) / grid.x};
  };
  std::vector<std::optional<Exported>> results(layers.size() * static_cast<size_t>(grid.x * grid.y));
  TerrainExporter exporter(build, landscape, form);
  run_each("Exporting terrain", build.progress, results.size(), [&](size_t file) {
    results[file] = exporter.run(asset.subject.asset, layers[file % layers.size()], tile_of(file));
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
