#include "kinds/landscape/show.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "kinds/landscape/orphans.h"
#include "world/world.h"

namespace bakewell {
namespace {

constexpr int most_pixels = 1200;
constexpr double full_tint_m = 3;
constexpr int most_preview_cells = 600;
constexpr double hole_index_cell_m = 16;

std::string terrain_layers(Build& build, const Landscape& landscape, size_t number) {
  StepContext unrecorded(build.engine);
  RecordedGround source(unrecorded, Stage::source);
  RecordedGround carved(unrecorded, Stage::carved);
  const Box bounds = landscape.layout.bounds();
  const Vec2 size = bounds.high - bounds.low;
  const double pixel_m = std::max(landscape.layout.spacing_m, std::max(size.x, size.y) / most_pixels);
  const Cell pixels{ceil_int(size.x / pixel_m), ceil_int(size.y / pixel_m)};
  std::array<std::vector<double>, 3> layers;
  for (int y = 0; y < pixels.y; ++y) {
    for (int x = 0; x < pixels.x; ++x) {
      const Vec2 at = bounds.low + Vec2{size.x * (x + 0.5) / pixels.x, size.y * (y + 0.5) / pixels.y};
      const auto before = source.at(at);
      const auto after = carved.at(at);
      const double raised_m = before && after ? after->z - before->z : 0;
      layers[0].push_back(after ? 0.8 + 0.25 * std::tanh(3 * (after->slope.x + after->slope.y)) : 0.1);
      layers[1].push_back(-raised_m / full_tint_m);
      layers[2].push_back(raised_m / full_tint_m);
    }
  }
  const auto image = [&](size_t layer) {
    return fmt::format(R"(<image {} preserveAspectRatio="none" href="{}"/>)", rectangle_attributes(bounds),
                       picture_uri(pixels.x, layers[layer]));
  };
  std::string svg = image(0);
  for (const size_t layer : {1, 2})
    svg += fmt::format(R"svg(<mask id="m{0}-{1}">{2}</mask><rect {3} class="{4}" mask="url(#m{0}-{1})"/>)svg", number,
                       layer, image(layer), rectangle_attributes(bounds), layer == 1 ? "cut" : "fill");
  for (const Cell cell : landscape.cells())
    svg += titled("rect", "class=\"tile\" " + rectangle_attributes(landscape.layout.tile_bounds(cell)),
                  landscape.id_of_tile(cell).text());
  return svg;
}

}  // namespace

void add_terrain_to_page(Build& build, Page& page) {
  const std::vector<Landscape>& landscapes = build.world().terrain.landscapes();
  if (landscapes.empty()) return;
  for (size_t number = 0; number < landscapes.size(); ++number) {
    page.map_bounds.add(landscapes[number].layout.bounds());
    page.map += terrain_layers(build, landscapes[number], number);
  }
  for (const OrphanGroup& group : find_orphans(build).groups) {
    const auto parent = std::find_if(landscapes.begin(), landscapes.end(),
                                     [&](const Landscape& landscape) { return landscape.name == group.parent; });
    const Layout& layout = (parent == landscapes.end() ? landscapes.front() : *parent).layout;
    for (const auto& tile : group.tiles)
      page.map += titled("rect", "class=\"orphan\" " + rectangle_attributes(layout.tile_bounds(tile.cell)), tile.path);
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
