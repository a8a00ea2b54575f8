#include "geometry/meshes/polygon.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace bakewell {
namespace {

class EarClipper {
 public:
  explicit EarClipper(const std::vector<glm::dvec3>& corners) : corners_(corners), left_(corners.size()) {
    std::iota(left_.begin(), left_.end(), 0);
    for (size_t i = 2; i < corners.size(); ++i)
      normal_ += glm::cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
  }

  std::vector<uint32_t> triangles() && {
    std::vector<uint32_t> indices;
    for (size_t tip = 1, misses = 0; left_.size() >= 3; tip %= left_.size()) {
      const Ear ear{left_[(tip + left_.size() - 1) % left_.size()], left_[tip], left_[(tip + 1) % left_.size()]};
      // A polygon that crosses itself may have no ear. What is left of it then becomes a fan.
      if (left_.size() > 3 && misses <= left_.size() && !is_ear(ear)) {
        ++misses;
        ++tip;
        continue;
      }
      indices.insert(indices.end(), ear.begin(), ear.end());
      if (misses <= left_.size()) misses = 0;
      left_.erase(left_.begin() + static_cast<ptrdiff_t>(tip));
    }
    return indices;
  }

 private:
  using Ear = std::array<uint32_t, 3>;

  double turn(uint32_t a, uint32_t b, uint32_t c) const {
    return glm::dot(glm::cross(corners_[b] - corners_[a], corners_[c] - corners_[a]), normal_);
  }

  bool is_ear(const Ear& ear) const {
    if (!(turn(ear[0], ear[1], ear[2]) > 0)) return false;
    return std::none_of(left_.begin(), left_.end(), [&](uint32_t other) {
      // A polygon reaches a hole by visiting a corner twice.
      const auto is_there = [&](uint32_t own) { return corners_[own] == corners_[other]; };
      return turn(ear[2], ear[0], other) >= 0 && turn(ear[0], ear[1], other) >= 0 && turn(ear[1], ear[2], other) >= 0 &&
             std::none_of(ear.begin(), ear.end(), is_there);
    });
  }

  const std::vector<glm::dvec3>& corners_;
  std::vector<uint32_t> left_;
  glm::dvec3 normal_{0};
};

}  // namespace

std::vector<uint32_t> triangulate_polygon(const std::vector<glm::dvec3>& corners) {
  if (corners.size() == 3) return {0, 1, 2};
  return EarClipper(corners).triangles();
}

}  // namespace bakewell
