#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/texture/facts.h"

namespace bakewell::texture_uniform {

constexpr Limit most_side{
    .usual = 256, .range = {1, 1e6}, .meaning = "pixels a side of a square as large", .is_whole = true};

void check(const TextureFacts& texture, RuleContext& context) {
  const auto& [name, width, height] = texture.size;
  const double pixels = static_cast<double>(width) * height;
  // Floats are inspected as colours, so all that is brighter than white looks the same.
  if (!texture.source.is_uniform || texture.source.is_float || pixels <= square(context.limit(most_side))) return;
  context.report(fmt::format("{} is {} by {} pixels, all of one colour.", name, width, height))
      .measuring("pixels", pixels);
}

const Rule rule({.id = "texture-uniform",
                 .severity = Severity::warning,
                 .finds = "A large texture whose pixels are all the same.",
                 .harm = "It is small on disk, but takes as much memory in the game as any picture of its size. It may "
                         "also be a bake that failed.",
                 .fix = "Scale it down to 4 by 4 pixels, or put the value in the material. If it should show "
                        "something, export it again.",
                 .limits = {most_side}},
                check);

}  // namespace bakewell::texture_uniform
