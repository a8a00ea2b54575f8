#include "geometry/roads/surface/ribbon.h"

namespace bakewell {
namespace {

bool lies_below_kerb(Paving paving) { return !is_raised(paving) && paving != Paving::slope; }

class RibbonSweeper {
 public:
  RibbonSweeper(const Segment& segment, const std::vector<Plane>& planes, const EdgeSizes& sizes)
      : segment_(segment),
        planes_(planes),
        sizes_(sizes),
        strips_(lines_at(segment.frames.front()).pavings),
        piece_{.structure = segment.structure} {}

  Piece sweep() && {
    std::vector<int> rows;
    for (const Frame& frame : segment_.frames) rows.push_back(add_row(frame));
    for (size_t i = 1; i < rows.size(); ++i) add_strips(rows[i - 1], rows[i], strips_);
    if (segment_.starts_road) add_end(segment_.frames.front(), rows.front(), -1);
    if (segment_.ends_road) add_end(segment_.frames.back(), rows.back(), 1);
    return std::move(piece_);
  }

 private:
  using Wall = PieceWall::Kind;

  SectionLines lines_at(const Frame& frame) const {
    return section_lines_at(frame, segment_.section, segment_.structure, sizes_.kerb_width_m);
  }

  /// Where a slope meets both a kerb and the carriageway, it starts from the lower.
  double slope_lift_m(size_t line) const {
    if (line == 0 || line == strips_.size()) return foot_lift_m(sizes_);
    return lies_below_kerb(strips_[line - 1]) || lies_below_kerb(strips_[line]) ? 0 : sizes_.kerb_height_m;
  }

  /// Returns its first vertex. One that lies ahead of its frame is the foot of an end's slope.
  int add_row(const Frame& frame, double ahead_m = 0) {
    const std::vector<double> offsets_m = lines_at(frame).offsets_m;
    for (size_t line = 0; line < offsets_m.size(); ++line) {
      const Vec2 place = round_mm(frame.across(offsets_m[line]) + frame.heading * ahead_m);
      piece_.vertices.push_back({.point = blend_along(planes_, frame.chainage_m, place),
                                 .uv = {offsets_m[line], frame.chainage_m + ahead_m},
                                 .slope_lift_m = ahead_m == 0 ? slope_lift_m(line) : foot_lift_m(sizes_)});
    }
    return count_of(piece_.vertices) - count_of(offsets_m);
  }

  void add_strips(int near_row, int far_row, const std::vector<Paving>& strips) {
    const int last = count_of(strips) - 1;
    for (int strip = 0; strip <= last; ++strip) {
      const int near_left = near_row + strip;
      const int near_right = near_left + 1;
      const int far_left = far_row + strip;
      const int far_right = far_left + 1;
      const Paving paving = strips[strip];
      const std::string surface = paving == Paving::carriageway ? segment_.type.surface : "";
      piece_.faces.push_back({{near_left, far_left, far_right}, paving, surface});
      piece_.faces.push_back({{near_left, far_right, near_right}, paving, surface});
      if (strip == 0) piece_.walls.push_back({near_left, far_left, Wall::skirt, paving});
      if (strip == last) piece_.walls.push_back({far_right, near_right, Wall::skirt, paving});
      if (paving == Paving::slope) continue;
      if (strip > 0 && strips[strip - 1] == Paving::slope)
        piece_.brows.push_back({near_left, far_left, Wall::skirt, paving});
      if (strip < last && strips[strip + 1] == Paving::slope)
        piece_.brows.push_back({far_right, near_right, Wall::skirt, paving});
      if (!is_raised(paving)) continue;
      if (strip > 0 && lies_below_kerb(strips[strip - 1]))
        piece_.walls.push_back({near_left, far_left, Wall::kerb_face});
      if (strip < last && lies_below_kerb(strips[strip + 1]))
        piece_.walls.push_back({far_right, near_right, Wall::kerb_face});
    }
  }

  /// `direction` is 1 at the last frame, and -1 at the first.
  void add_end(const Frame& frame, int row, int direction) {
    const auto wall_on = [&](int first, int strip, Wall kind, Paving top) {
      const int left = first + strip;
      return direction > 0 ? PieceWall{left, left + 1, kind, top} : PieceWall{left + 1, left, kind, top};
    };
    if (segment_.structure != Structure::none) {
      for (int strip = 0; strip < count_of(strips_); ++strip) {
        const PieceWall& wall = piece_.walls.emplace_back(wall_on(row, strip, Wall::skirt, strips_[strip]));
        piece_.mouths.push_back({wall.from, wall.to, true});
      }
      return;
    }
    const int foot = add_row(frame, direction * edge_slope_m);
    add_strips(direction > 0 ? row : foot, direction > 0 ? foot : row, std::vector(strips_.size(), Paving::slope));
    for (int strip = 0; strip < count_of(strips_); ++strip) {
      piece_.walls.push_back(wall_on(foot, strip, Wall::skirt, Paving::slope));
      if (strips_[strip] != Paving::slope) piece_.brows.push_back(wall_on(row, strip, Wall::skirt, strips_[strip]));
      if (is_raised(strips_[strip])) piece_.walls.push_back(wall_on(row, strip, Wall::kerb_face, Paving::kerb));
    }
  }

  const Segment& segment_;
  const std::vector<Plane>& planes_;
  const EdgeSizes& sizes_;
  std::vector<Paving> strips_;
  Piece piece_;
};

}  // namespace

Piece sweep_ribbon(const Segment& segment, const std::vector<Plane>& planes, const EdgeSizes& sizes) {
  return RibbonSweeper(segment, planes, sizes).sweep();
}

}  // namespace bakewell
