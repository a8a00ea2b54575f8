#pragma once

#include <algorithm>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "core/geometry.h"

namespace bakewell {

/// A square of a grid that is laid over the whole world.
struct Cell {
  int x = 0;
  int y = 0;
  friend auto operator<=>(const Cell&, const Cell&) = default;
};

inline Cell cell_at(Vec2 point, double cell_m) { return {floor_int(point.x / cell_m), floor_int(point.y / cell_m)}; }

inline Box box_of_cell(Cell cell, double cell_m) {
  return Box::around(Vec2{cell.x + 0.5, cell.y + 0.5} * cell_m, cell_m / 2);
}

template <class Visit>
void for_each_cell(const Box& box, double cell_m, const Visit& visit) {
  if (box.empty()) return;
  const Cell low = cell_at(box.low, cell_m);
  const Cell high = cell_at(box.high, cell_m);
  for (int y = low.y; y <= high.y; ++y) {
    for (int x = low.x; x <= high.x; ++x) visit(Cell{x, y});
  }
}

/// Finds the boxes that overlap a place. Items are numbered in the order of adding.
class BoxIndex {
 public:
  explicit BoxIndex(double cell_m) : cell_m_(cell_m) {}

  void add(const Box& box) {
    for_each_cell(box, cell_m_, [&](Cell cell) { cells_[key(cell)].push_back(count_of(boxes_)); });
    boxes_.push_back(box);
  }

  /// Cell by cell, so a box that spans several may come more than once.
  template <class Visit>
  void for_each_overlapping(const Box& box, const Visit& visit) const {
    for_each_cell(box, cell_m_, [&](Cell cell) {
      const auto found = cells_.find(key(cell));
      if (found == cells_.end()) return;
      for (const int item : found->second) {
        if (boxes_[item].overlaps(box)) visit(item);
      }
    });
  }

  /// In rising order, each once.
  std::vector<int> overlapping(const Box& box) const {
    constexpr size_t usual_count = 16;
    std::vector<int> items;
    items.reserve(usual_count);
    for_each_overlapping(box, [&](int item) { items.push_back(item); });
    if (!std::is_sorted(items.begin(), items.end())) std::sort(items.begin(), items.end());
    items.erase(std::unique(items.begin(), items.end()), items.end());
    return items;
  }

 private:
  static uint64_t key(Cell cell) {
    return uint64_t{static_cast<uint32_t>(cell.x)} << 32U | static_cast<uint32_t>(cell.y);
  }

  double cell_m_;
  std::vector<Box> boxes_;
  std::unordered_map<uint64_t, std::vector<int>> cells_;
};

}  // namespace bakewell
