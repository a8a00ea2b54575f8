#include "kinds/landscape/show.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "formats/png_writer.h"
#include "world/world.h"

namespace bakewell {
namespace {

constexpr int most_pixels = 1200;
constexpr double full_tint_m = 3;
constexpr int most_preview_cells = 600;
constexpr double hole_index_cell_m = 16;

/// Shaded by its slope, and tinted where it is cut or filled.
std::array<uint8_t, 4> colour_of_ground(const TerrainPoint& carved, double source_z) {
  constexpr glm::dvec3 cut_colour(168, 85, 27);
  constexpr glm::dvec3 fill_colour(20, 121, 209);
  const double shade = 0.8 + 0.2 * std::tanh(3 * (carved.slope.x + carved.slope.y));
  const double raised_m = carved.z - source_z;
  const glm::dvec3 colour = glm::mix(glm::dvec3(255 * shade), raised_m < 0 ? cut_colour : fill_colour,
                                     std::min(1.0, std::abs(raised_m) / full_tint_m));
  // Few shades pack small.
  const auto sample = [&](int k) { return static_cast<uint8_t>(static_cast<int>(colour[k]) / 4 * 4); };
  return {sample(0), sample(1), sample(2), 255};
}

std::string picture_of_tile(Build& build, const Layout& layout, const Box& bounds) {
  StepContext unrecorded(build.engine);
  RecordedGround source(unrecorded, Stage::source);
  RecordedGround carved(unrecorded, Stage::carved);
  const Vec2 whole = layout.bounds().high - layout.bounds().low;
  const double pixel_m = std::max(layout.spacing_m, std::max(whole.x, whole.y) / most_pixels);
  const Vec2 size = bounds.high - bounds.low;
  const Cell pixels{std::max(1, ceil_int(size.x / pixel_m)), std::max(1, ceil_int(size.y / pixel_m))};
  std::vector<uint8_t> samples;
  for (int y = 0; y < pixels.y; ++y) {
    for (int x = 0; x < pixels.x; ++x) {
      const Vec2 at = bounds.low + Vec2{size.x * (x + 0.5) / pixels.x, size.y * (y + 0.5) / pixels.y};
      const auto after = carved.at(at);
      const auto colour = after ? colour_of_ground(*after, source.at(at).value_or(*after).z) : std::array<uint8_t, 4>{};
      samples.insert(samples.end(), colour.begin(), colour.end());
    }
  }
  return write_rgba_png(samples, pixels.x);
}

}  // namespace

void exhibit_tile(Build& build, const AssetId& id, ExhibitWriter& writer) {
  constexpr size_t block_digits = 8;
  const Terrain& terrain = build.world().terrain;
  const Tile* tile = terrain.find_tile(id);
  if (tile == nullptr) return;
  const Landscape& landscape = terrain.landscape_of(id);
  const Layout& layout = landscape.layout;
  const Box bounds = overlap_of(layout.tile_bounds(tile->cell), layout.bounds());
  const StoredTile* carved = terrain.stored(landscape, tile->cell, Stage::carved);
  if (bounds.empty()) return;
  writer.fields["ground"] = box_json(bounds);
  if (carved == nullptr) return;
  writer.fields["picture"] = writer.attach(attachment_of_bytes(Shelf::lines, picture_of_tile(build, layout, bounds)));
  // So that the page can tell which ground an edit has reshaped.
  Json blocks{{"side", layout.block_cells() * layout.spacing_m}, {"count", layout.blocks_a_side()}};
  for (const Hash& block : carved->blocks) blocks["hashes"].push_back(block.hex().substr(0, block_digits));
  writer.fields["blocks"] = writer.attach_json(Shelf::unsaved, blocks);
  // A saved page keeps the map before any long section.
  writer.exhibit.concern = infinity;
}

void exhibit_orphans(Build& build, const OrphanGroup& group) {
  if (!build.is_for_page || !group.frame) return;
  for (const OrphanGroup::Tile& tile : group.tiles) {
    ExhibitWriter writer(IdKind("orphan")(tile.path));
    writer.fields = {{"orphan", box_json(group.frame->tile_bounds(tile.cell))}, {"owner", group.subject.asset.text()}};
    std::move(writer).put(build);
  }
}

void add_terrain_to_preview(Build& build, Preview& preview) {
  const Box& area = preview.area;
  StepContext unrecorded(build.engine);
  RecordedGround ground(unrecorded, Stage::carved);
  BoxIndex holes(hole_index_cell_m);
  for (const Box& hole : build.world().holes_in(area)) holes.add(hole);
  for (const Landscape& landscape : build.world().terrain.landscapes()) {
    const Layout& layout = landscape.layout;
    const double step_m =
        layout.spacing_m * std::ceil((area.high.x - area.low.x) / layout.spacing_m / most_preview_cells);
    Part part = preview.start_part(landscape_id(landscape.name).text(), {0.2, 0.3, 0.12, 1});
    preview.add_pattern(part.material, Pattern::grass);
    for_each_cell({area.low - layout.origin, area.high - layout.origin}, step_m, [&](Cell cell) {
      std::array<Vec3, 4> corners;
      for (int k = 0; k < 4; ++k) {
        const Vec2 at =
            layout.origin + Vec2{cell.x + (k == 1 || k == 2 ? 1.0 : 0.0), cell.y + (k >= 2 ? 1.0 : 0.0)} * step_m;
        const auto point = layout.bounds().contains(at) ? ground.at(at) : std::nullopt;
        if (!point) return;
        corners[k] = at_height(at, point->z);
      }
      if (holes.overlapping(box_of(mix(corners[0].xy(), corners[2].xy(), 0.5))).empty())
        preview.add_quad(part, corners);
    });
    preview.finish_part(std::move(part));
  }
}

}  // namespace bakewell
