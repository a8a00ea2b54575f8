#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/texture/facts.h"

namespace bakewell::texture_alpha {

constexpr Limit most_side{
    .usual = 128, .range = {1, 1e6}, .meaning = "pixels a side of a square as large", .is_whole = true};

bool is_large(const TextureSize& size, const RuleContext& context) {
  return static_cast<double>(size.width) * size.height > square(context.limit(most_side));
}

void check_channel(const IdleAlpha& alpha, RuleContext& context) {
  if (!is_large(alpha.size, context)) return;
  Finding& finding =
      context.report(fmt::format("{} has an alpha channel that is opaque all over.", alpha.size.name), {},
                     "Save it as RGB. If parts of it should be clear, export it again with its transparency.");
  finding.severity = Severity::note;
  finding.harm = "Its transparency may have been lost. A compressor that does not notice also doubles its memory.";
}

void check_use(const UnreadAlpha& alpha, RuleContext& context) {
  if (!is_large(alpha.size, context)) return;
  const char* unity_fix =
      "If parts of it should be clear, make the material cut-out or transparent. Otherwise set the texture's Alpha "
      "Source to None.";
  context
      .report(fmt::format("{} has an alpha channel, and only opaque materials use it, as in {}.", alpha.size.name,
                          listed(alpha.users, 3)),
              {}, alpha.is_in_unity ? unity_fix : "")
      .naming({alpha.size.name});
}

const Rule rule(
    {.id = "texture-alpha",
     .severity = Severity::warning,
     .finds = "A texture with an alpha channel that only opaque materials use. One whose alpha is opaque "
              "all over is a note.",
     .harm = "Once compressed it takes twice the memory. If it is a leaf or a fence, the game shows a solid card.",
     .fix = "If parts of it should be clear, make the material cut-out or transparent. Otherwise save it as "
            "RGB, or declare it with `usage: colour_and_data` if your shader reads that channel.",
     .limits = {most_side},
     .needs_whole_project = true},
    check_channel, check_use);

}  // namespace bakewell::texture_alpha
