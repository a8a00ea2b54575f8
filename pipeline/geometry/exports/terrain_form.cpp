#include "geometry/exports/terrain_form.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "core/json.h"
#include "core/limits.h"
#include "core/paths.h"
#include "core/tile_pattern.h"
#include "geometry/exports/unreal_sizes.h"
#include "geometry/terrain/tiles.h"

namespace bakewell {
namespace {

using Format = TerrainExportSpec::Format;

constexpr int unchanged_sample = 32768;

Json unreal_figures(const Layout& layout, const UnrealGrid& grid) {
  // Its height in centimetres is Z + (sample - 32768) / 128 * the Z scale.
  return {{"location", {layout.origin.x * 100, layout.origin.y * 100, round_to(layout.metres(32768) * 100, 1e4)}},
          {"scale", {layout.spacing_m * 100, layout.spacing_m * 100, round_to(layout.step_m() * 100 * 128, 1e8)}},
          {"resolution", {grid.samples().x, grid.samples().y}},
          {"section_size", grid.section_quads},
          {"sections_per_component", grid.sections_a_side},
          {"components", {grid.components.x, grid.components.y}}};
}

/// Sizes the files as far as the manifest lets it. Returns the grid of tiles, if that must be more than covers the
/// ground.
std::optional<Cell> fit_to_unreal(TerrainExportSpec& spec, Cell samples) {
  // One file takes 16 bytes a sample to write.
  constexpr int longest_joined_side = 16321;
  if (spec.engine != TerrainExportSpec::Engine::unreal || !spec.tile_size || !spec.may_resize_tiles)
    return std::nullopt;
  if (spec.shared_edges) {
    spec.tile_size = unreal_grid_around({*spec.tile_size, *spec.tile_size}).samples().x;
    return std::nullopt;
  }
  // Square tiles that are butted together make a landscape only if that is square too.
  const Cell padded = unreal_grid_around(samples).samples();
  if (spec.may_join_tiles && padded.x != padded.y && std::max(padded.x, padded.y) <= longest_joined_side) {
    spec.tile_size.reset();
    return std::nullopt;
  }
  const auto [tile_size, tiles_a_side] = unreal_tiling_around(std::max(samples.x, samples.y), *spec.tile_size);
  spec.tile_size = tile_size;
  return Cell{tiles_a_side, tiles_a_side};
}

/// Its terrain runs east along X and north along Z, from its south-west corner.
Json unity_figures(const TerrainForm& form, const Layout& layout) {
  const Cell size = form.file_size();
  const Vec2 extent = Vec2{size.x - 1.0, size.y - 1.0} * layout.spacing_m;
  Json positions = Json::object();
  for (const Cell tile : layout.tiles_in(layout.bounds())) {
    const Vec2 corner = layout.tile_bounds(tile).low;
    positions[form.file_name(TerrainLayer::carved, tile)] = {corner.x, layout.lowest_m, -(corner.y + extent.y) + 0.0};
  }
  return {{"resolution", size.x},
          {"byte_order", "Windows"},
          {"flip_vertically", !form.spec().flip_y},
          {"terrain_size", {extent.x, layout.highest_m - layout.lowest_m, extent.y}},
          {"roads_rotation_y", 180},
          {"positions", positions}};
}

Json godot_figures(const Layout& layout) {
  const Vec2 centre = layout.bounds().centre();
  return {{"first_sample", {layout.origin.x, 0, layout.origin.y}},
          {"centre", {centre.x, 0, centre.y}},
          {"vertex_spacing", layout.spacing_m},
          {"map_width", layout.samples.x},
          {"map_depth", layout.samples.y}};
}

}  // namespace

TerrainForm::TerrainForm(const std::string& landscape, const Layout& source, const TerrainExportSpec& spec,
                         const HeightRange& fallback)
    : stem_(file_name_of(landscape)), source_(source), spec_(spec) {
  const auto grid = fit_to_unreal(spec_, source.samples);
  layout_ = Layout::cut(source.samples, spec_.tile_size.value_or(std::max(source.samples.x, source.samples.y)),
                        spec.shared_edges);
  layout_.grid = grid.value_or(layout_.grid);
  const HeightRange range =
      spec.range.value_or(source.holds_metres ? fallback : HeightRange{source.lowest_m, source.highest_m});
  layout_.spacing_m = source.spacing_m;
  layout_.origin = source.origin;
  layout_.holds_metres = spec.format == Format::exr;
  layout_.lowest_m = layout_.holds_metres ? 0 : range.lowest_m;
  layout_.highest_m = layout_.holds_metres ? 0 : range.highest_m;
  layout_.void_sample = source.void_sample;
}

Cell TerrainForm::file_size() const {
  if (spec_.tile_size) return {*spec_.tile_size, *spec_.tile_size};
  const bool is_padded = spec_.engine == TerrainExportSpec::Engine::unreal && !unreal_grid_of(layout_.samples);
  return is_padded ? unreal_grid_around(layout_.samples).samples() : layout_.samples;
}

Cell TerrainForm::unreal_samples() const {
  const Cell size = file_size();
  // Unreal 4 makes a landscape of each tile.
  return spec_.shared_edges ? size : Cell{size.x * layout_.grid.x, size.y * layout_.grid.y};
}

std::string TerrainForm::unreal_misfit() const {
  const Cell samples = unreal_samples();
  if (unreal_grid_of(samples)) return "";
  return fmt::format(
      "Unreal would pad its {} by {} samples, and move the ground; take out `tile_size`, and a size is chosen that it "
      "takes",
      samples.x, samples.y);
}

std::string TerrainForm::misfit() const {
  using enum TerrainExportSpec::Engine;
  const Cell size = file_size();
  if (std::max(size.x, size.y) > most_image_side)
    return fmt::format("one file would be over {} samples a side; give it a `tile_size`", most_image_side);
  if ((spec_.engine == unreal || spec_.engine == unity) && layout_.holds_metres)
    return "that engine imports no EXR heights";
  if (spec_.engine == unreal) return unreal_misfit();
  if (spec_.engine == unity && (size.x < 33 || size.x > 4097))
    return fmt::format("Unity takes 33 to 4097 samples a side, and not {}; give it a `tile_size` such as 513", size.x);
  if (spec_.engine == unity &&
      (size.x != size.y || !std::has_single_bit(static_cast<unsigned>(size.x - 1)) || !spec_.shared_edges))
    return "Unity needs squares of 513, 1025 or another power of two plus one, with shared edges";
  if (spec_.engine == godot && (spec_.tile_size || spec_.flip_y))
    return "Godot's figures are for one upright file; use `format: exr` with no preset";
  return "";
}

std::string TerrainForm::pattern(TerrainLayer layer) const {
  constexpr std::array<const char*, 5> suffixes{"", "_source", "_delta", "_roads", "_holes"};
  const bool for_unity = spec_.engine == TerrainExportSpec::Engine::unity && spec_.format == Format::r16;
  return fmt::format("{}{}{}.{}", stem_, suffixes[static_cast<size_t>(layer)], spec_.tile_size ? "_x{x}_y{y}" : "",
                     layer >= TerrainLayer::roads ? "png"
                     : for_unity                  ? "raw"
                                                  : spec_.format_name());
}

std::string TerrainForm::file_name(TerrainLayer layer, Cell tile) const {
  return tile_path(pattern(layer), {tile.x, spec_.flip_y ? layout_.grid.y - 1 - tile.y : tile.y});
}

HeightImage TerrainForm::convert(HeightImage heights) const {
  if (layout_.holds_metres || source_.lowest_m != layout_.lowest_m || source_.highest_m != layout_.highest_m)
    heights = in_metres(source_, std::move(heights));
  if (layout_.holds_metres) return heights;
  for (const float height_m : heights.metres) {
    if (height_m < layout_.lowest_m - layout_.step_m() || height_m > layout_.highest_m + layout_.step_m())
      throw FormatError(
          fmt::format("the ground reaches {:.1f} m, outside its range of {:g} to {:g} m; give it a wider `height`",
                      height_m, layout_.lowest_m, layout_.highest_m));
  }
  return in_samples(layout_, std::move(heights));
}

HeightImage TerrainForm::delta(const HeightImage& source, HeightImage carved) const {
  for (size_t i = 0; i < carved.metres.size(); ++i)
    carved.metres[i] = std::isnan(source.metres[i]) ? 0 : carved.metres[i] - source.metres[i];
  for (size_t i = 0; i < carved.samples.size(); ++i) {
    const int change = carved.samples[i] - source.samples[i];
    if (std::abs(change) >= unchanged_sample)
      throw FormatError(fmt::format(
          "the carve moves the ground by {:.1f} m, and a delta holds only half of its range; give it a wider `height`",
          std::abs(change) * layout_.step_m()));
    carved.samples[i] = static_cast<uint16_t>(unchanged_sample + change);
  }
  return carved;
}

std::string TerrainForm::import_text(Vec2 shift, bool has_holes) const {
  Json landscape{{spec_.tile_size ? "tiles" : "heightmap", pattern(TerrainLayer::source)}};
  const Json samples{layout_.samples.x, layout_.samples.y};
  if (spec_.tile_size) {
    landscape.update(Json{{"grid", {layout_.grid.x, layout_.grid.y}},
                          {"tile_size", *spec_.tile_size},
                          {"shared_edges", spec_.shared_edges},
                          {"samples", samples}});
  } else {
    landscape.update(Json{{"size", {file_size().x, file_size().y}}, {"tile_size", source_.tile_size}});
  }
  landscape.update(
      Json{{"spacing", layout_.spacing_m}, {"origin", {layout_.origin.x, layout_.origin.y}}, {"flip_y", spec_.flip_y}});
  if (!layout_.holds_metres) landscape["height"] = {layout_.lowest_m, layout_.highest_m};
  if (!layout_.holds_metres && layout_.void_sample) landscape["nodata"] = *layout_.void_sample;

  Json document{{"version", 1},
                {"format", spec_.format_name()},
                {"files",
                 {{"carved", pattern(TerrainLayer::carved)},
                  {"source", pattern(TerrainLayer::source)},
                  {"delta", pattern(TerrainLayer::delta)},
                  {"road_mask", pattern(TerrainLayer::roads)}}},
                {"delta",
                 {{"unchanged", layout_.holds_metres ? 0 : unchanged_sample},
                  {"metres_a_step", layout_.holds_metres ? 1 : layout_.step_m()}}},
                {"landscape", landscape}};
  if (has_holes) document["files"]["hole_mask"] = pattern(TerrainLayer::holes);
  using enum TerrainExportSpec::Engine;
  Layout shifted = layout_;
  shifted.origin = layout_.origin + shift;
  if (shift != Vec2{}) document["shift"] = {shift.x, shift.y};
  if (spec_.engine == unreal)
    document["unreal"] = unreal_figures(shifted, unreal_grid_of(unreal_samples()).value_or(UnrealGrid{}));
  if (spec_.engine == unity) document["unity"] = unity_figures(*this, shifted);
  if (spec_.engine == godot) document["godot"] = godot_figures(shifted);
  return json_text(document);
}

}  // namespace bakewell
