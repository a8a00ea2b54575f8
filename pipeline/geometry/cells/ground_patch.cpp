#include "geometry/cells/ground_patch.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <limits>

namespace bakewell {
namespace {

/// Whether a triangle, clockwise on the map, may touch any of the four quads round a sample.
bool touches_quads_round(const std::array<Vec2, 3>& corners, Vec2 sample) {
  for (size_t k = 0; k < 3; ++k) {
    const Vec2 along = corners[(k + 1) % 3] - corners[k];
    if (cross(along, sample - corners[k]) < -std::abs(along.x) - std::abs(along.y)) return false;
  }
  return true;
}

}  // namespace

GroundPatch::Window GroundPatch::window_of(const CellLayout& layout, Cell cell) {
  const Cell first = layout.first_sample(cell);
  const Cell last = layout.last_sample(cell);
  const Cell low{std::max(0, first.x - margin), std::max(0, first.y - margin)};
  const Cell end{std::min(layout.terrain.samples.x, last.x + margin + 1),
                 std::min(layout.terrain.samples.y, last.y + margin + 1)};
  return {low, {end.x - low.x, end.y - low.y}};
}

GroundPatch::GroundPatch(const CellLayout& layout, Cell cell, const HeightImage& heights)
    : terrain_(layout.terrain),
      first_(layout.first_sample(cell)),
      last_{layout.last_sample(cell).x - first_.x, layout.last_sample(cell).y - first_.y},
      window_(window_of(layout, cell)),
      window_m_(heights.metres) {
  assert(heights.width == window_.size.x && heights.height == window_.size.y);
  has_voids = !all_finite(window_m_);
  if (window_m_.empty()) {
    window_m_.resize(heights.samples.size());
    std::transform(heights.samples.begin(), heights.samples.end(), window_m_.begin(),
                   [lowest_m = terrain_.lowest_m, step_m = terrain_.step_m()](uint16_t sample) {
                     return static_cast<float>(lowest_m + sample * step_m);
                   });
  }
  heights_m.reserve(index(last_) + 1);
  for (int y = 0; y <= last_.y; ++y) {
    const float* row = &window_m_[heights.index(first_.x - window_.first.x, first_.y - window_.first.y + y)];
    heights_m.insert(heights_m.end(), row, row + last_.x + 1);
  }
  limits_.resize(block_of(last_) + 1);
  if (has_voids) keep_shores();
}

bool GroundPatch::may_have_limits(Cell low, Cell high) const {
  for (int y = low.y / block_side; y <= high.y / block_side; ++y) {
    for (int x = low.x / block_side; x <= high.x / block_side; ++x) {
      if (limits_[block_of({x * block_side, y * block_side})]) return true;
    }
  }
  return false;
}

SampleLimits& GroundPatch::edit_limits(Cell sample) {
  auto& block = limits_[block_of(sample)];
  if (!block) block = std::make_unique<LimitBlock>();
  return (*block)[place_in_block(sample)];
}

// Counted from the landscape's first sample, so that neighbours round alike.
Vec2 GroundPatch::in_samples(Vec2 place) const { return (place - terrain_.origin) * (1 / terrain_.spacing_m); }

float GroundPatch::height_near(Cell sample) const {
  const int x = std::clamp(first_.x + sample.x - window_.first.x, 0, window_.size.x - 1);
  const int y = std::clamp(first_.y + sample.y - window_.first.y, 0, window_.size.y - 1);
  return window_m_[y * window_.size.x + x];
}

bool GroundPatch::is_void(Cell quad) const {
  return has_voids && std::isnan(height_near(quad) + height_near({quad.x + 1, quad.y}) +
                                 height_near({quad.x, quad.y + 1}) + height_near({quad.x + 1, quad.y + 1}));
}

Vec2 GroundPatch::slope_at(Cell sample) const {
  const auto along = [&](Cell way, int at, int samples) {
    const int back = std::min(margin, at);
    const int on = std::min(margin, samples - 1 - at);
    const double rise_m = height_near({sample.x + on * way.x, sample.y + on * way.y}) -
                          height_near({sample.x - back * way.x, sample.y - back * way.y});
    return std::isnan(rise_m) ? 0 : rise_m / ((back + on) * terrain_.spacing_m);
  };
  return {along({1, 0}, first_.x + sample.x, terrain_.samples.x),
          along({0, 1}, first_.y + sample.y, terrain_.samples.y)};
}

void GroundPatch::keep_shores() {
  for (int y = 0; y <= last_.y; ++y) {
    for (int x = 0; x <= last_.x; ++x) {
      int voids = 0;
      for (const Cell quad : {Cell{x - 1, y - 1}, {x, y - 1}, {x - 1, y}, {x, y}}) voids += int{is_void(quad)};
      if (voids == 4) heights_m[index({x, y})] = std::numeric_limits<float>::quiet_NaN();
      if (voids > 0 && voids < 4) kept.push_back({x, y});
    }
  }
}

void GroundPatch::limit_round_face(const Piece& piece, const PieceFace& face, double clearance_m, double roof_m) {
  const auto point = [&](size_t k) -> const SurfacePoint& { return piece.vertices[face.corners[k]].point; };
  const std::array corners{in_samples(point(0).at.xy()), in_samples(point(1).at.xy()), in_samples(point(2).at.xy())};
  const Box box = box_of(corners[0], corners[1], corners[2]);
  // The smooth surface's, as a sliver's own plane can be wild.
  const Vec2 rise_m = (point(0).slope + point(1).slope + point(2).slope) * (terrain_.spacing_m / 3);
  const Cell low{std::max(first_.x, floor_int(box.low.x)), std::max(first_.y, floor_int(box.low.y))};
  const Cell high{std::min(first_.x + last_.x, ceil_int(box.high.x)),
                  std::min(first_.y + last_.y, ceil_int(box.high.y))};
  for (int y = low.y; y <= high.y; ++y) {
    for (int x = low.x; x <= high.x; ++x) {
      const Vec2 sample{1.0 * x, 1.0 * y};
      if (!touches_quads_round(corners, sample)) continue;
      const auto plane_z = [&](size_t k) { return point(k).at.z + dot(rise_m, sample - corners[k]); };
      const Cell own{x - first_.x, y - first_.y};
      const float height_m = heights_m[index(own)];
      if (std::isnan(height_m)) continue;
      SampleLimits& limits = edit_limits(own);
      if (piece.structure == Structure::tunnel) {
        const auto top_z = static_cast<float>(std::max({plane_z(0), plane_z(1), plane_z(2)}) + roof_m);
        limits.floor_m = std::max(limits.floor_m, std::min(height_m, top_z));
      } else {
        const auto bed_z = static_cast<float>(std::min({plane_z(0), plane_z(1), plane_z(2)}) - clearance_m);
        limits.ceiling_m = std::min(limits.ceiling_m, std::max(height_m, bed_z));
      }
    }
  }
}

void GroundPatch::add_road(const Piece& piece, double clearance_m, double roof_m) {
  for (const PieceFace& face : piece.faces) {
    if (!is_verge(face.paving) || piece.structure != Structure::none)
      limit_round_face(piece, face, clearance_m, roof_m);
  }
  if (piece.structure != Structure::none) return;
  // Where its edge comes down to the ground, and people step on to it.
  for (const PieceWall& wall : piece.walls) {
    if (wall.kind != PieceWall::Kind::skirt) continue;
    const Vec2 from = piece.vertices[wall.from].point.at.xy();
    const Vec2 to = piece.vertices[wall.to].point.at.xy();
    const int steps = ceil_int(distance(from, to) / terrain_.spacing_m);
    for (int step = 0; step < steps; ++step) add_footing(mix(from, to, 1.0 * step / steps), true);
  }
}

void GroundPatch::add_hole(const Box& hole) {
  const Cell quad = cell_at(in_samples(hole.centre()), 1);
  holes.push_back({quad.x - first_.x, quad.y - first_.y});
}

void GroundPatch::add_seat(Vec2 place) {
  add_footing(place, false);
  seats.push_back(in_samples(place) - Vec2{1.0 * first_.x, 1.0 * first_.y});
}

void GroundPatch::add_footing(Vec2 place, bool is_known_next_door) {
  const Cell quad = cell_at(in_samples(place), 1);
  for (int corner = 0; corner < 4; ++corner) {
    const Cell sample{quad.x - first_.x + corner % 2, quad.y - first_.y + corner / 2};
    if (sample.x < 0 || sample.y < 0 || sample.x > last_.x || sample.y > last_.y) continue;
    if (is_known_next_door || !is_on_rim(sample)) edit_limits(sample).is_footing = true;
  }
}

void GroundPatch::keep_edge_of_landscape() {
  for (int y = 0; y <= last_.y; ++y) {
    for (int x = 0; x <= last_.x; ++x) {
      const Cell at{first_.x + x, first_.y + y};
      if (at.x == 0 || at.y == 0 || at.x == terrain_.samples.x - 1 || at.y == terrain_.samples.y - 1)
        kept.push_back({x, y});
    }
  }
}

}  // namespace bakewell
