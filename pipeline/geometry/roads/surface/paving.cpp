#include "geometry/roads/surface/paving.h"

#include <algorithm>
#include <map>

#include "core/box_index.h"
#include "core/groups.h"

namespace bakewell {
namespace {

constexpr double grid_m = 1.25;
constexpr double grid_clearance_m = 0.4;
// Smaller areas than these are the litter of rounding, or too small to be worth a kerb or a skirt.
constexpr double least_area_m2 = 0.02;
constexpr double least_island_m2 = 0.6;
// Noding moves a line by under a millimetre.
constexpr double on_crease_m = 0.001;

using Covers = std::vector<std::optional<Cover>>;

std::vector<Line> lines_of(const Footprint& footprint) {
  std::vector<Line> lines = footprint.creases;
  const auto add = [&](const Area& area) {
    for (Ring ring : area) {
      ring.push_back(ring.front());
      lines.push_back(std::move(ring));
    }
  };
  for (const auto& layer : footprint.carriageways) add(layer.area);
  for (const Area* area :
       {&footprint.medians, &footprint.kerbs, &footprint.footways, &footprint.verges, &footprint.slopes})
    add(*area);
  return node_lines(lines);
}

/// Those on and round the carriageways that keep clear of every line.
std::vector<Vec2> grid_points(const PatchPlan& plan, const std::vector<Line>& lines) {
  std::vector<Box> areas;
  Box bounds;
  for (const PatchSegment& item : plan.segments) {
    for (const Frame& frame : item.segment.frames)
      bounds.add(areas.emplace_back(Box::around(frame.at, frame.half_width_m + (item.claims.empty() ? 0 : 2.5))));
  }
  const Cell low = cell_at(bounds.low, grid_m);
  // The rows of each column. A patch may be long and lie aslant, so most of its bounds are empty.
  std::vector<std::vector<int>> columns(static_cast<size_t>(cell_at(bounds.high, grid_m).x - low.x + 1));
  for (const Box& area : areas)
    for_each_cell(area, grid_m, [&](Cell cell) { columns[cell.x - low.x].push_back(cell.y); });
  for (std::vector<int>& rows : columns) sort_unique(rows);

  const auto centre = [](Cell cell) { return Vec2{cell.x + 0.5, cell.y + 0.5} * grid_m; };
  for (const Line& line : lines) {
    for (size_t i = 1; i < line.size(); ++i) {
      for_each_cell(box_of(line[i - 1], line[i]).grown(grid_clearance_m), grid_m, [&](Cell cell) {
        if (cell.x < low.x || cell.x - low.x >= count_of(columns) ||
            distance_to_segment(line[i - 1], line[i], centre(cell)) >= grid_clearance_m)
          return;
        std::vector<int>& rows = columns[cell.x - low.x];
        if (const auto row = std::lower_bound(rows.begin(), rows.end(), cell.y); row != rows.end() && *row == cell.y)
          rows.erase(row);
      });
    }
  }
  std::vector<Vec2> points;
  for (int column = 0; column < count_of(columns); ++column) {
    for (const int row : columns[column]) points.push_back(centre({low.x + column, row}));
  }
  return points;
}

std::optional<Cover> cover_at(const Footprint& footprint, Vec2 point) {
  if (is_inside(footprint.medians, point)) return Cover{Paving::verge};
  for (int layer = 0; layer < count_of(footprint.carriageways); ++layer) {
    if (is_inside(footprint.carriageways[layer].area, point)) return Cover{Paving::carriageway, layer};
  }
  if (is_inside(footprint.footways, point))
    return Cover{is_inside(footprint.kerbs, point) ? Paving::kerb : Paving::footway};
  if (is_inside(footprint.verges, point)) return Cover{Paving::verge};
  return is_inside(footprint.slopes, point) ? std::optional(Cover{Paving::slope}) : std::nullopt;
}

/// The sets of triangles that are connected across the edges that `joins` accepts.
template <class Joins>
std::vector<std::vector<int>> regions_of(const Triangulation& mesh, const Joins& joins) {
  UnionFind groups(static_cast<size_t>(mesh.triangle_count()));
  for (int edge = 0; edge < count_of(mesh.twins); ++edge) {
    if (mesh.twins[edge] > edge && joins(edge)) groups.join(edge / 3, mesh.twins[edge] / 3);
  }
  std::vector<std::vector<int>> regions(static_cast<size_t>(mesh.triangle_count()));
  for (int triangle = 0; triangle < mesh.triangle_count(); ++triangle)
    regions[groups.leader(triangle)].push_back(triangle);
  std::erase_if(regions, [](const std::vector<int>& region) { return region.empty(); });
  return regions;
}

/// Gives each small region the cover that it has the longest border with. `same` says what makes one region.
template <class Same, class Small>
void absorb(const Triangulation& mesh, Covers& covers, const Same& same, const Small& is_small) {
  for (const auto& region :
       regions_of(mesh, [&](int edge) { return same(covers[edge / 3], covers[mesh.twins[edge] / 3]); })) {
    double area_m2 = 0;
    std::map<std::optional<Cover>, double> borders_m;
    for (const int triangle : region) {
      area_m2 += mesh.area_m2(triangle);
      for (int edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
        const int twin = mesh.twins[edge];
        if (twin >= 0 && !same(covers[triangle], covers[twin / 3]))
          borders_m[covers[twin / 3]] += distance(mesh.start(edge), mesh.start(twin));
      }
    }
    if (borders_m.empty() || !is_small(covers[region.front()], area_m2)) continue;
    const auto longest = std::max_element(borders_m.begin(), borders_m.end(),
                                          [](const auto& a, const auto& b) { return a.second < b.second; });
    for (const int triangle : region) covers[triangle] = longest->first;
  }
}

/// With every line of every layer, and no points between.
PavedPlan cover_layers(const Footprint& footprint) {
  Triangulation mesh = triangulate(lines_of(footprint), {});
  Covers covers(static_cast<size_t>(mesh.triangle_count()));
  for (const auto& region : regions_of(mesh, [&](int edge) { return !mesh.fixed[edge]; })) {
    const int largest = *std::max_element(region.begin(), region.end(),
                                          [&](int a, int b) { return mesh.area_m2(a) < mesh.area_m2(b); });
    const auto cover = cover_at(footprint, mesh.centre(largest));
    for (const int triangle : region) covers[triangle] = cover;
  }
  using Maybe = const std::optional<Cover>&;
  const auto drivable = [](Maybe cover) { return cover && cover->paving == Paving::carriageway; };
  absorb(
      mesh, covers, [](Maybe a, Maybe b) { return a == b; },
      [](Maybe cover, double area_m2) { return area_m2 < (cover ? least_area_m2 : least_island_m2); });
  absorb(
      mesh, covers, [&](Maybe a, Maybe b) { return drivable(a) == drivable(b); },
      [&](Maybe cover, double area_m2) { return !drivable(cover) && area_m2 < least_island_m2; });
  return {std::move(mesh), std::move(covers)};
}

/// Less those of layers that a carriageway or a slope hides, which would only cut it into slivers.
std::vector<int> edges_to_keep(const PavedPlan& layers, const std::vector<Line>& creases) {
  BoxIndex index(4);
  std::vector<std::pair<Vec2, Vec2>> chords;
  for (const Line& crease : creases) {
    for (size_t i = 1; i < crease.size(); ++i) {
      chords.emplace_back(crease[i - 1], crease[i]);
      index.add(box_of(crease[i - 1], crease[i]).grown(on_crease_m));
    }
  }
  const Triangulation& mesh = layers.mesh;
  const auto is_crease = [&](Vec2 from, Vec2 to) {
    const std::vector<int> near = index.overlapping(box_of(mix(from, to, 0.5)));
    return std::any_of(near.begin(), near.end(), [&](int chord) {
      const auto& [start, end] = chords[chord];
      return std::max(distance_to_segment(start, end, from), distance_to_segment(start, end, to)) < on_crease_m;
    });
  };
  std::vector<int> kept;
  for (int edge = 0; edge < count_of(mesh.twins); ++edge) {
    const int twin = mesh.twins[edge];
    if (twin < edge || !mesh.fixed[edge]) continue;
    const auto& cover = layers.covers[edge / 3];
    const bool is_hidden = cover && cover == layers.covers[twin / 3] &&
                           (cover->paving == Paving::carriageway || cover->paving == Paving::slope);
    if (!is_hidden || is_crease(mesh.start(edge), mesh.start(twin))) kept.push_back(edge);
  }
  return kept;
}

}  // namespace

PavedPlan pave(const Footprint& footprint, const PatchPlan& plan) {
  const PavedPlan layers = cover_layers(footprint);
  std::vector<Line> lines;
  // By an edge's two ends, what lies on its right.
  std::map<std::pair<Vec2, Vec2>, Cover> sides;
  for (const int edge : edges_to_keep(layers, footprint.creases)) {
    const int twin = layers.mesh.twins[edge];
    const Vec2 from = layers.mesh.start(edge);
    const Vec2 to = layers.mesh.start(twin);
    lines.push_back({from, to});
    if (const auto& cover = layers.covers[edge / 3]) sides[{from, to}] = *cover;
    if (const auto& cover = layers.covers[twin / 3]) sides[{to, from}] = *cover;
  }
  Triangulation mesh = triangulate(lines, grid_points(plan, lines));
  const auto cover_of = [&](const std::vector<int>& region) -> std::optional<Cover> {
    for (const int triangle : region) {
      for (int edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
        if (!mesh.fixed[edge]) continue;
        const auto side = sides.find({mesh.start(edge), mesh.start(Triangulation::next(edge))});
        return side == sides.end() ? std::nullopt : std::optional(side->second);
      }
    }
    return std::nullopt;
  };
  Covers covers(static_cast<size_t>(mesh.triangle_count()));
  for (const auto& region : regions_of(mesh, [&](int edge) { return !mesh.fixed[edge]; })) {
    const auto cover = cover_of(region);
    for (const int triangle : region) covers[triangle] = cover;
  }
  return {std::move(mesh), std::move(covers)};
}

}  // namespace bakewell
