#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/texture/facts.h"

namespace bakewell::texture_normal {

// What a gamma curve makes of the mean of a half, one way and the other.
constexpr double level_as_srgb = 0.735;
constexpr double level_from_srgb = 0.214;
constexpr double least_blue = 0.8;

void check(const NormalMap& map, RuleContext& context) {
  // Floats are inspected as colours, so their means say nothing.
  if (map.picture.is_float || holds_normals(map.picture)) return;
  const auto& [red, green, blue, alpha] = map.picture.means;
  const std::string mean =
      fmt::format("Its mean colour is {:.0f}, {:.0f}, {:.0f}, and a normal map's is near 128, 128, 255.", 255 * red,
                  255 * green, 255 * blue);
  const auto is_level_at = [&](double wanted) {
    return is_mean_near(map.picture.means[0], wanted) && is_mean_near(map.picture.means[1], wanted);
  };
  if (!map.picture.is_grey && blue >= least_blue && (is_level_at(level_as_srgb) || is_level_at(level_from_srgb))) {
    context
        .report(fmt::format("{} is a normal map that has been through a gamma curve. {}", map.name, mean), {},
                "Export it again as linear data, or Non-Color, with no colour management.")
        .naming({map.name});
  } else {
    context
        .report(fmt::format("{} {} a normal map, and does not hold one. {}", map.name,
                            map.is_only_named ? "is named as" : "is used as", mean))
        .naming({map.name});
  }
}

const Rule rule(
    {.id = "texture-normal",
     .severity = Severity::warning,
     .finds = "An image that is used or named as a normal map, and is none or has been through a gamma curve.",
     .harm = "The surface is lit as if it faced another way, so it is too dark from one side.",
     .fix = "Put the right image there. If it is not meant for a normal map, rename it, or give its "
            "manifest entry a `usage`."},
    check);

}  // namespace bakewell::texture_normal
