#include "geometry/inspection/shells.h"

#include "core/groups.h"
#include "tests/support/crate.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

std::vector<Triangle> triangles_of_parts(const std::vector<Part>& parts) {
  Shape shape;
  for (const Part& part : parts) shape.push_back({&part, part.positions});
  return triangles_of(shape);
}

SurfaceFaults faults_of(const std::vector<Part>& parts) { return find_surface_faults(triangles_of_parts(parts)); }

auto faulty_faces_of(const std::vector<Part>& parts) { return find_faulty_faces(triangles_of_parts(parts)); }

Part inward_box(double side_m, const glm::dvec3& step = glm::dvec3(0)) {
  Part box = make_box(side_m);
  turn_inside_out(box);
  shift(box, step);
  return box;
}

}  // namespace

TEST_CASE("A shell that faces inward is found wherever it lies, and with no bottom") {
  Dice dice(1);
  for (int turn = 0; turn < 20; ++turn) {
    const glm::dvec3 step(dice.between(-900, 900), dice.between(-900, 900), dice.between(-900, 900));
    Part box = inward_box(dice.between(0.1, 100), step);
    if (turn % 2 == 0) box.indices.resize(30);
    CHECK(faults_of({box}).inside_out_shells == 1);
    turn_inside_out(box);
    CHECK(faults_of({box}).total() == 0);
  }
}

TEST_CASE("A cavity, an outline and a sheet are not inside out, but a shell beside a sound one is") {
  CHECK(faults_of({make_box(), inward_box(0.5, {0, 0.25, 0})}).total() == 0);
  CHECK(faults_of({make_box(), inward_box(1.1, {0, -0.05, 0})}).total() == 0);
  Part corner = inward_box(1);
  corner.indices.erase(corner.indices.begin() + 6, corner.indices.begin() + 30);
  CHECK(faults_of({corner}).total() == 0);
  CHECK(faults_of({make_box(), inward_box(1, {3, 0, 0})}).inside_out_shells == 1);
}

TEST_CASE("The flipped faces of a closed shell are those that face into it, however many they are") {
  Dice dice(2);
  for (int turn = 0; turn < 30; ++turn) {
    Part box = make_box();
    shift(box, {dice.between(-900, 900), 0, 5});
    std::vector<size_t> flipped;
    // One stays as it is, or the shell would be inside out.
    for (size_t face = 1; face < box.triangle_count(); ++face) {
      if (face > 1 && dice.between(0, 30) > turn) continue;
      std::swap(box.indices[3 * face], box.indices[3 * face + 1]);
      flipped.push_back(face);
    }
    CHECK(faulty_faces_of({box})[FaceFault::flipped] == flipped);
  }
}

TEST_CASE("The faces at fault are those of the inward shell, the later copy, and the smaller side of a sheet") {
  using Faces = std::vector<size_t>;
  CHECK(faulty_faces_of({make_box()}).empty());
  const Faces inward = faulty_faces_of({make_box(), inward_box(1, {3, 0, 0})})[FaceFault::inside_out];
  CHECK((inward.size() == 12 && inward.front() == 12));
  const Part face{.positions = {0, 0, 0, 1, 0, 0, 0, 1, 0}, .indices = {0, 1, 2}};
  const Part line{.positions = {5, 0, 0, 6, 1, 1, 7, 2, 2}, .indices = {0, 1, 2}};
  Part doubled = make_box();
  append(doubled.indices, std::vector(doubled.indices.begin(), doubled.indices.begin() + 3));
  CHECK(faulty_faces_of({doubled, line}) ==
        std::map<FaceFault, Faces>{{FaceFault::degenerate, {13}}, {FaceFault::doubled, {12}}});
  const Part larger{.positions = {1, 0, 0, 0, 1, 0, 3, 3, 0}, .indices = {0, 1, 2}};
  CHECK(faulty_faces_of({face, larger})[FaceFault::flipped] == Faces{0});
}

TEST_CASE("A face that is turned against its neighbours, and one with no area, are counted") {
  Part box = make_box();
  std::swap(box.indices[0], box.indices[1]);
  CHECK(faults_of({box}).flipped_edges == 3);
  const Part line{.positions = {0, 0, 0, 1, 1, 1, 2, 2, 2}, .indices = {0, 1, 2}};
  CHECK(faults_of({line}).degenerate_triangles == 1);
}

TEST_CASE("A post with no undersides is judged with its holes capped") {
  // A thin shaft on a wide foot. About the middle of its bounds, the foot's top alone faces inward.
  Part post;
  const auto ring = [&](float half_m, float y) {
    for (const auto& [x, z] : {std::pair(-1.0F, -1.0F), {-1.0F, 1.0F}, {1.0F, 1.0F}, {1.0F, -1.0F}})
      append(post.positions, Floats{x * half_m, y, z * half_m});
  };

  ring(0.5F, 0);
  ring(0.5F, 0.2F);
  ring(0.1F, 0.2F);
  ring(0.1F, 4);
  for (uint32_t low = 0; low < 12; ++low) {
    const uint32_t next = low / 4 * 4 + (low + 1) % 4;
    append(post.indices, std::vector<uint32_t>{low, next, next + 4, low, next + 4, low + 4});
  }
  append(post.indices, std::vector<uint32_t>{12, 13, 14, 12, 14, 15});
  CHECK(faults_of({post}).total() == 0);
  for (size_t i = 0; i < post.indices.size(); i += 3) std::swap(post.indices[i], post.indices[i + 1]);
  CHECK(faults_of({post}).inside_out_shells == 1);
}

TEST_CASE("A face on a copy of itself is doubled, but a back face is not") {
  CHECK(faults_of({make_box(), make_box()}).doubled_faces == 12);
  CHECK(faults_of({make_box(), inward_box(1)}).doubled_faces == 0);
}

}  // namespace bakewell
