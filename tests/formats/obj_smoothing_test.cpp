#include "formats/obj_smoothing.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("An OBJ file's faces share normals only within a smoothing group") {
  const std::string ridge = "v 0 1 0\nv 0 1 1\nv 1 0 0\nv -1 0 0\n";
  const auto smoothed = [&](const std::string& faces) {
    return with_smoothing_as_normals(ridge + faces).substr(ridge.size());
  };
  const std::string together = smoothed("s 1\nf 1 2 3\nf -3 -4 -1\n");
  CHECK(together.starts_with("s 1\nf 1//1 2//2 3//3\nf -3//2 -4//1 -1//4\n"));
  CHECK(mentions(together, "\n\nvn 0.000000 1.000000 0.000000"));
  CHECK(mentions(smoothed("s 1\nf 1 2 3\ns 2\nf 2 1 4\n"), "f 2//4 1//5 4//6"));
  CHECK(mentions(smoothed("vt 0 0\nvn 0 0 1\ns off\nf 1/1 \\\n2/1 3/1 # roof\nf 2//1 1//1 4//1\n"),
                 "f 1/1/2  2/1/2 3/1/2 # roof\nf 2//1 1//1 4//1"));
  CHECK(smoothed("f 1 2 3\n") == "f 1 2 3\n");
}

}  // namespace bakewell
