#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <memory>
#include <vector>

#include "geometry/cells/cell_layout.h"
#include "geometry/roads/surface/piece.h"

namespace bakewell {

/// What holds at one sample, whatever a mesh's error.
struct SampleLimits {
  float floor_m = -std::numeric_limits<float>::infinity();
  float ceiling_m = std::numeric_limits<float>::infinity();
  bool is_footing = false;
};

/// The samples of one cell, and all that limits how a mesh may stray from them. Places are counted in samples from the
/// cell's first.
///
/// What holds on the cell's rim depends only on what lies within a quad of it, so two neighbours agree there.
class GroundPatch {
 public:
  /// The samples round a cell that its rim's normals are taken from.
  static constexpr int margin = 3;

  /// A rectangle of the landscape's samples.
  struct Window {
    Cell first;
    Cell size;
  };

  /// With as much of the margin as the landscape has.
  static Window window_of(const CellLayout& layout, Cell cell);

  /// `heights` are those of its window.
  GroundPatch(const CellLayout& layout, Cell cell, const HeightImage& heights);

  /// Keeps the ground `clearance_m` under the road, and over a tunnel `roof_m` above it, as far as the samples are.
  void add_road(const Piece& piece, double clearance_m, double roof_m);
  /// One quad, to be cut out of all but a proxy.
  void add_hole(const Box& hole);
  /// A prop stands there. Level 0 is to be true to the samples round it, and its height there is wanted.
  void add_seat(Vec2 place);
  /// Another landscape may meet it, whose cells know nothing of this one's.
  void keep_edge_of_landscape();

  Cell first() const { return first_; }
  Cell last() const { return last_; }
  int index(Cell sample) const { return sample.y * (last_.x + 1) + sample.x; }
  bool is_on_rim(Cell at) const { return at.x == 0 || at.y == 0 || at.x == last_.x || at.y == last_.y; }
  /// Whether the quad to the south-east of a sample has a void at a corner. It may be just outside the cell.
  bool is_void(Cell quad) const;
  /// Of the heightmap, for each metre east and south.
  Vec2 slope_at(Cell sample) const;

  SampleLimits limits_at(Cell sample) const {
    const auto& block = limits_[block_of(sample)];
    return block ? (*block)[place_in_block(sample)] : SampleLimits{};
  }
  /// False only if no sample of that rectangle has any limit.
  bool may_have_limits(Cell low, Cell high) const;

  std::vector<float> heights_m;  ///< For each sample. NaN for a void.

  std::vector<Cell> kept;   ///< Samples that are vertices of every mesh.
  std::vector<Cell> holes;  ///< Quads. Some may be just outside the cell.
  std::vector<Vec2> seats;
  bool has_voids = false;

 private:
  /// Limits are kept in square blocks, as most of the ground has none.
  static constexpr int block_side = 16;
  using LimitBlock = std::array<SampleLimits, size_t{block_side} * block_side>;

  int block_of(Cell sample) const { return sample.y / block_side * (last_.x / block_side + 1) + sample.x / block_side; }
  static int place_in_block(Cell sample) { return sample.y % block_side * block_side + sample.x % block_side; }
  SampleLimits& edit_limits(Cell sample);
  Vec2 in_samples(Vec2 place) const;
  /// Anywhere in the margin. Beyond the landscape it is that of the nearest sample.
  float height_near(Cell sample) const;
  /// Only what the neighbour knows of too may change the rim.
  void add_footing(Vec2 place, bool is_known_next_door);
  void keep_shores();
  void limit_round_face(const Piece& piece, const PieceFace& face, double clearance_m, double roof_m);

  Layout terrain_;
  Cell first_;
  Cell last_;
  Window window_;
  std::vector<float> window_m_;
  std::vector<std::unique_ptr<LimitBlock>> limits_;
};

}  // namespace bakewell
