#include "geometry/meshes/skeleton.h"

#include "tests/support/figures.h"

#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A skeleton has the bind pose, whatever pose its file was saved in") {
  Model model = make_helmet(0.2);
  add_piece(model, make_figure(Figure::body), "Body");
  model.nodes[0].local.translation = {5, 0, 0};
  const Skeleton skeleton = skeleton_of(model);
  const int helmet = BoneIndex(skeleton).find("Helmet");
  CHECK(skeleton[bone_above(skeleton, helmet)].name == "head");
  CHECK_NEAR(bounds_of(posed_shape(model, 0, bind_frames(skeleton))).high.y, 1.825, 1e-5);
  CHECK_NEAR(bounds_of(posed_shape(model, 0, frames_of(skeleton, rest_locals(skeleton)))).centre().x, 5, 1e-5);
}

TEST_CASE("A bone is found before a mesh of the same name") {
  const Skeleton skeleton{{"Head"}, {.name = "Head", .is_bone = true}};
  CHECK(BoneIndex(skeleton).find("Head") == 1);
  CHECK(BoneIndex(skeleton).find("Tail") == -1);
}

}  // namespace bakewell
