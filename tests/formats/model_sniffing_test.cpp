#include "formats/model_sniffing.h"

#include "formats/glb_writer.h"
#include "tests/support/fbx_text.h"
#include "tests/support/figures.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

bool sniffs_as_clips(const std::string& name, const std::string& bytes) {
  return holds_only_clips(name, std::ssize(bytes), [&](int64_t offset, char* into, size_t count) {
    REQUIRE(bytes.copy(into, count, offset) == count);
  });
}

}  // namespace

TEST_CASE("A model holds only clips if it has one, and no mesh") {
  Model figure = make_figure(Figure::body);
  figure.animations = {make_bend(figure, {"spine"}, 20)};
  CHECK(!sniffs_as_clips("a.glb", write_glb(figure)));
  CHECK(sniffs_as_clips("a.glb", write_glb(clip_file(figure, figure.animations.front()))));
  CHECK(!sniffs_as_clips("a.glb", write_glb({.nodes = {{"Empty"}}})));

  FbxText fbx;
  const int door = fbx.node("Door");
  CHECK(!sniffs_as_clips("a.fbx", fbx.text()));
  fbx.animate(door, "Lcl Rotation", "Y", {0, 90});
  CHECK(sniffs_as_clips("a.FBX", fbx.text()));
  fbx.square(door);
  CHECK(!sniffs_as_clips("a.fbx", fbx.text()));
}

TEST_CASE("A keyword is seen wherever the sniffer's windows part") {
  for (size_t gap = 4060; gap < 4110; ++gap) {
    const std::string start(gap, ' ');
    CHECK(sniffs_as_clips("a.dae", start + "<channel source>"));
    CHECK(!sniffs_as_clips("a.dae", "<channel>" + start + "<mesh>"));
  }
  CHECK(!sniffs_as_clips("a.dae", "<channel>" + std::string(3 << 20, ' ') + "<mesh>"));
}

}  // namespace bakewell
