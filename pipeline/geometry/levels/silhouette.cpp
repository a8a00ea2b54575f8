#include "geometry/levels/silhouette.h"

#include <bit>

namespace bakewell {
namespace {

constexpr int word_bits = 64;
constexpr int outline_pixels = 192;
constexpr int words_a_row = outline_pixels / word_bits;
constexpr size_t words_a_view = size_t{words_a_row} * outline_pixels;

void fill_run(uint64_t* row, int first_x, int end_x) {
  constexpr uint64_t all = ~uint64_t{0};
  for (int word = first_x / word_bits; word * word_bits < end_x; ++word) {
    const int low = std::max(first_x - word * word_bits, 0);
    const int high = std::min(end_x - word * word_bits, word_bits);
    row[word] |= (all << low) & (all >> (word_bits - high));
  }
}

void draw_outline(const PlacedPart& placed, const View& view, const Looks& looks, uint64_t* rows) {
  const Part& part = *placed.part;
  const bool is_cut = looks.cuts(part);
  for_each_run_of(placed, view, [&](size_t first, const Triangle& corners, int y, int first_x, int end_x) {
    uint64_t* row = rows + y * words_a_row;
    if (!is_cut) return fill_run(row, first_x, end_x);
    for (int x = first_x; x < end_x; ++x) {
      const bool is_set = (row[x / word_bits] >> (x % word_bits) & 1U) != 0;
      if (!is_set && looks.shows(part, first, weights_at(corners, x, y))) fill_run(row, x, x + 1);
    }
  });
}

}  // namespace

Silhouette::Silhouette(const Shape& shape, const Looks& looks) : looks_(looks) {
  const Bounds bounds = bounds_of(shape);
  // A little off the axes, so that no flat thing is seen only edge on, and no straight one falls between the pixels.
  const std::array<glm::dvec3, 7> sides{
      {{1, 0.1, 0}, {0, 0.1, 1}, {0.1, 1, 0}, {1, 1, 1}, {-1, 1, 1}, {1, 1, -1}, {-1, 1, -1}}};
  for (const glm::dvec3& side : sides)
    views_.emplace_back(side, glm::dvec3(0.2, 1, 0.35), bounds.centre(), bounds.diagonal(), outline_pixels);
  outline_ = outline_of(shape);
}

std::vector<uint64_t> Silhouette::outline_of(const Shape& shape) const {
  std::vector<uint64_t> outline(views_.size() * words_a_view);
  for (size_t view = 0; view < views_.size(); ++view) {
    for (const PlacedPart& placed : shape) draw_outline(placed, views_[view], looks_, &outline[view * words_a_view]);
  }
  return outline;
}

Overlap Silhouette::cover_by(const Shape& other) const {
  const std::vector<uint64_t> outline = outline_of(other);
  int own = 0;
  int kept = 0;
  int spilt = 0;
  for (size_t word = 0; word < outline.size(); ++word) {
    if ((outline_[word] | outline[word]) == 0) continue;
    own += std::popcount(outline_[word]);
    kept += std::popcount(outline_[word] & outline[word]);
    spilt += std::popcount(~outline_[word] & outline[word]);
  }
  return own == 0 ? Overlap{} : Overlap{static_cast<double>(kept) / own, static_cast<double>(spilt) / own};
}

}  // namespace bakewell
