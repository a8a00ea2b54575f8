#include "formats/images/picture.h"
#include "kinds/texture/facts.h"
#include "tests/support/rule_check.h"

namespace bakewell {
namespace {

NormalMap map_of_colours(const std::vector<std::array<int, 4>>& colours) {
  Picture picture{count_of(colours), 1};
  for (const auto& colour : colours) {
    Picture::Pixel& pixel = picture.pixels.emplace_back();
    for (size_t channel = 0; channel < pixel.size(); ++channel)
      pixel[channel] = sample_of_share(colour[channel] / 255.0);
  }
  NormalMap map{"a.png"};
  add_pixel_facts(picture, map.picture);
  return map;
}

}  // namespace

TEST_CASE("texture-normal takes each way of storing normals, and tells gamma from a picture") {
  const RuleCheck rule("texture-normal");
  CHECK(rule.passes(map_of_colours({{90, 128, 249, 255}, {166, 128, 249, 255}})));
  CHECK(rule.passes(map_of_colours({{128, 128, 0, 255}})));
  CHECK(rule.passes(map_of_colours({{255, 128, 255, 128}})));
  CHECK(rule.passes(map_of_colours({{255, 128, 128, 255}, {128, 0, 128, 255}})));
  CHECK(mentions(rule.message(map_of_colours({{188, 188, 255, 255}})), "gamma"));
  CHECK(mentions(rule.message(map_of_colours({{55, 55, 255, 255}})), "gamma"));
  CHECK(mentions(rule.message(map_of_colours({{140, 90, 40, 255}})),
                 "does not hold one. Its mean colour is 140, 90, 40"));
  CHECK(mentions(rule.message(map_of_colours({{100, 100, 100, 255}, {150, 150, 150, 255}})), "does not hold one"));
}

}  // namespace bakewell
