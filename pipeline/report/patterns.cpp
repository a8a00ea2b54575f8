#include "report/patterns.h"

#include <random>

#include "core/geometry.h"

namespace bakewell {
namespace {

constexpr int pattern_pixels = 240;

/// Smooth noise from 0 to 1 that repeats with the pattern.
class TilingNoise {
 public:
  explicit TilingNoise(int cells) : cells_(cells), values_(static_cast<size_t>(cells * cells)) {
    // The engine's own numbers, as a distribution's differ between libraries.
    std::minstd_rand engine(static_cast<unsigned>(cells));
    for (double& value : values_) value = static_cast<double>(engine() % 1000) / 1000;
  }

  double at(int x, int y) const {
    const Vec2 place = Vec2{x + 0.5, y + 0.5} * (static_cast<double>(cells_) / pattern_pixels);
    const int column = floor_int(place.x);
    const int row = floor_int(place.y);
    const auto along = [&](int down) {
      return mix(of_cell(column, row + down), of_cell(column + 1, row + down), ease(place.x - column));
    };
    return mix(along(0), along(1), ease(place.y - row));
  }

  double of_cell(int column, int row) const { return values_[row % cells_ * cells_ + column % cells_]; }

 private:
  int cells_;
  std::vector<double> values_;
};

}  // namespace

Thumbnail draw_pattern(Pattern pattern) {
  const TilingNoise fine(pattern_pixels / 2);
  const TilingNoise medium(pattern_pixels / 10);
  const TilingNoise broad(5);
  const auto jointed = [&](int x, int y, int pixels) {
    if (x % pixels == 0 || y % pixels == 0) return 0.7;
    return 0.86 + 0.08 * medium.of_cell(x / pixels, y / pixels) + 0.06 * fine.at(x, y);
  };
  const auto shade_at = [&](int x, int y) {
    switch (pattern) {
      case Pattern::slabs:
        return jointed(x, y, pattern_pixels / 10);
      case Pattern::panels:
        return jointed(x, y, pattern_pixels / 2);
      case Pattern::grass:
        return 0.72 + 0.14 * fine.at(x, y) + 0.09 * medium.at(x, y) + 0.05 * broad.at(x, y);
      case Pattern::grit:
        break;
    }
    return 0.82 + 0.14 * fine.at(x, y) + 0.04 * broad.at(x, y);
  };
  Thumbnail image{pattern_pixels};
  for (int y = 0; y < pattern_pixels; ++y) {
    for (int x = 0; x < pattern_pixels; ++x) {
      const auto grey = static_cast<uint8_t>(255 * shade_at(x, y));
      image.values.insert(image.values.end(), {grey, grey, grey, 255});
    }
  }
  return image;
}

}  // namespace bakewell
