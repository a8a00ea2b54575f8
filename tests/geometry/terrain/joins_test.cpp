#include "geometry/terrain/joins.h"
#include <limits>
#include "tests/support/testing.h"

namespace bakewell {
namespace {

constexpr double no_height = std::numeric_limits<double>::quiet_NaN();

/// 40 samples a side.
template <class Height>
SurveyLayer layer_of(const Height& height_m) {
  SurveyLayer layer{{40, 40}};
  for (int y = 0; y < 40; ++y) {
    for (int x = 0; x < 40; ++x) {
      layer.heights.metres.push_back(static_cast<float>(height_m(x, y)));
      layer.source.push_back(std::isnan(height_m(x, y)) ? SurveyLayer::no_ground : 0);
    }
  }
  return layer;
}

}  // namespace

TEST_CASE("Ground is carried into a void at its own slope, and only so far") {
  HeightImage image = layer_of([](int x, int y) { return x < 10 && y < 10 ? x + 2.0 * y : no_height; }).heights;
  extend_into_voids(image, 3);
  CHECK(image.metres[image.index(12, 4)] == 20);
  CHECK(image.metres[image.index(12, 12)] == 36);
  CHECK(std::isnan(image.metres[image.index(13, 4)]));
}

TEST_CASE("A filled void gives way to surveyed ground beneath it") {
  SurveyLayer ground = layer_of([](int /*x*/, int y) { return y < 20 ? 5 : no_height; });
  SurveyLayer filled = layer_of([](int /*x*/, int /*y*/) { return 9.0; });
  std::fill(filled.source.begin(), filled.source.end(), SurveyLayer::filled_void);
  lay_over(ground, filled, 4);
  CHECK(ground.heights.metres.front() == 5);
  CHECK(ground.heights.metres.back() == 9);
}

TEST_CASE("A survey that lies over another is kept whole, and the other is bent to meet it") {
  SurveyLayer ground = layer_of([](int x, int /*y*/) { return 0.1 * x; });
  const auto is_in_patch = [](int x, int y) { return x >= 15 && x < 25 && y >= 15 && y < 25; };
  lay_over(ground, layer_of([&](int x, int y) { return is_in_patch(x, y) ? 0.1 * x + 8 : no_height; }), 8);
  const auto lift_m = [&](int x, int y) { return ground.heights.metres[ground.heights.index(x, y)] - 0.1 * x; };
  CHECK_NEAR(lift_m(15, 24), 8, 1e-4);
  CHECK_NEAR(lift_m(11, 20), 4, 1e-4);
  CHECK_NEAR(lift_m(7, 20), 0, 1e-4);
  double steepest_m = 0;
  for (int y = 1; y < 40; ++y) {
    for (int x = 1; x < 40; ++x)
      steepest_m =
          std::max({steepest_m, std::abs(lift_m(x, y) - lift_m(x - 1, y)), std::abs(lift_m(x, y) - lift_m(x, y - 1))});
  }
  CHECK_NEAR(steepest_m, 1.5, 0.05);
  CHECK_NEAR(lift_m(12, 11), lift_m(10, 20), 1e-4);
}

}  // namespace bakewell
