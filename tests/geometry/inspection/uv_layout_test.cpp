#include "geometry/inspection/uv_layout.h"

#include "tests/support/crate.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("Islands that touch do not overlap, and one that lies on another does") {
  Part box = make_box();
  CHECK(measure_uv_layout({&box}, 1).overlap_share == 0);
  CHECK_NEAR(uv_area_of(box, 1), 1, 1e-6);
  std::copy_n(box.uv_sets[1].begin(), 8, box.uv_sets[1].begin() + 8);
  CHECK_NEAR(measure_uv_layout({&box}, 1).overlap_share, 0.2, 0.005);
  box.uv_sets[1][0] = -0.5;
  CHECK(measure_uv_layout({&box}, 1).beyond == 0.5);
  std::fill_n(box.uv_sets[1].begin(), 24, 0);
  CHECK_NEAR(measure_uv_layout({&box}, 1).collapsed_share, 0.5, 1e-6);
}

}  // namespace bakewell
