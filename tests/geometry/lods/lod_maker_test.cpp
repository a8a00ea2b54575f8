#include "geometry/lods/lod_maker.h"

#include "tests/support/lod_models.h"
#include "tests/support/testing.h"
#include "tools/sample/shapes.h"

namespace bakewell {
namespace {

struct Workshop {
  Model model;
  Materials materials = palette_materials();
  Names protect;
  ErrorMetric metric{model, materials, {}};
  LodMaker maker{model, materials, metric, Protection::of(model, {}, protect)};

  MadeLod with_triangles(size_t triangles) const {
    return maker.with_triangles(maker.whole(), triangles, most_wrong_paint).lod;
  }

  /// Of what the simplifier gives with no metric to steer it.
  Look unsteered_look(size_t triangles) const {
    const WeldedMesh mesh(model, materials);
    Simplifier alone(mesh, {}, in_turn);
    alone.reduce_to(triangles);
    return metric.look_of(unweld(mesh, alone.result(true)), 0);
  }
};

}  // namespace

TEST_CASE("A level stops short of its target where it would lose its silhouette") {
  const Workshop pebbles{make_pebbles(40)};
  const MadeLod lod = pebbles.with_triangles(40);
  CHECK(lod.stake == Stake::silhouette);
  CHECK(lod.triangles < pebbles.maker.whole().lod.triangles * 3 / 4);
  CHECK(pebbles.metric.look_of(lod.parts, 0).at_rest.silhouette >= least_silhouette);
}

TEST_CASE("A level stops short where it would lose its paint, and sooner if it is seen from near by") {
  const Workshop target{make_disc(16, [](double x, double y) {
    return static_cast<int>(8 * std::hypot(x, y)) % 2 == 0 ? Swatch::red : Swatch::white;
  })};
  const MadeLod far = target.with_triangles(30);
  CHECK(far.stake == Stake::paint);
  CHECK_NEAR(target.metric.look_of(far.parts, 0).paint, 0.07, 0.03);
  const MadeLod near = target.maker.with_triangles(target.maker.whole(), 30, most_wrong_paint_near).lod;
  CHECK(near.look.paint <= 0.04);
  CHECK(near.triangles > far.triangles);
  CHECK(near.triangles < 400);
}

TEST_CASE("A head keeps its eyes, which the simplifier alone would drop") {
  const Workshop head{make_head()};
  REQUIRE_FALSE(head.unsteered_look(120).at_rest.lost_details.empty());

  const MadeLod lod = head.with_triangles(120);
  CHECK(lod.triangles < 300);
  const Bvh surface(triangles_of(shape_of(head.model, lod.parts, 0)));
  const Part& part = lod.parts.at(0);
  for (const auto& [x, y, z] : eye_places) {
    const auto crossings = surface.crossings({x, y, 0}, {0, 0, 1}, 0, 2);
    REQUIRE_FALSE(crossings.empty());
    CHECK(head.materials.colour_at(part, 3 * crossings.back().triangle, {1, 0, 0}) == glm::vec3(0));
  }
}

TEST_CASE("A thin rod that joins two things outlasts its size") {
  const Workshop dumbbell{make_dumbbell()};
  REQUIRE_FALSE(dumbbell.unsteered_look(100).at_rest.cuts.empty());

  const MadeLod lod = dumbbell.with_triangles(100);
  CHECK(lod.triangles < 300);
  const Bvh surface(triangles_of(shape_of(dumbbell.model, lod.parts, 0)));
  for (const float y : {-0.3F, 0.0F, 0.3F}) CHECK(surface.nearest({0, y, 0}).squared_distance < 0.05F * 0.05F);
}

TEST_CASE("What is protected loses detail last") {
  Model pair = make_boulder(16);
  pair.nodes.push_back({"Twin", -1, {.translation = {3, 0, 0}}});
  pair.parts.emplace_back(pair.parts[0]).node = 1;
  const size_t each = pair.parts[0].triangle_count();
  CHECK(Workshop{pair}.with_triangles(each * 5 / 4).parts.at(1).triangle_count() < each * 7 / 10);

  const Workshop guarded{.model = pair, .protect = {"Twin"}};
  CHECK(guarded.with_triangles(each * 5 / 4).parts.at(1).triangle_count() > each * 9 / 10);
  const MadeLod small = guarded.with_triangles(each / 4);
  CHECK(small.triangles <= each / 4);
  CHECK(small.parts.at(1).triangle_count() > 2 * small.parts.at(0).triangle_count());
}

TEST_CASE("To protect everything costs nothing") {
  const Workshop plain{make_boulder(24)};
  const Workshop guarded{.model = plain.model, .protect = {"*"}};
  CHECK(guarded.metric.error_m(guarded.with_triangles(300).parts, 0) <
        1.05 * plain.metric.error_m(plain.with_triangles(300).parts, 0));
}

TEST_CASE("A level within a distance has not many more triangles than that needs") {
  const Workshop rock{make_boulder(32)};
  for (const double error_m : {0.01, 0.04}) {
    const MadeLod lod = rock.maker.within(rock.maker.whole(), error_m, most_wrong_paint).lod;
    CHECK(rock.metric.error_m(lod.parts, 0) <= error_m);
    CHECK(rock.metric.error_m(rock.with_triangles(lod.triangles * 2 / 3).parts, 0) > error_m);
  }
}

}  // namespace bakewell
