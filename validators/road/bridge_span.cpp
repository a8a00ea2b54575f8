#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "geometry/structures/form.h"

namespace bakewell::bridge_span {

void check(const BridgeSpan& span, RuleContext& context) {
  if (span.length_m <= span.limit_m) return;
  const std::string message = fmt::format(
      "Near {} it spans {:.1f} m with no pier, as there is no room for one below. The longest span is {:g} m.",
      place_text(span.at), span.length_m, span.limit_m);
  context.report(message, span.at).measuring("metres", round_to(span.length_m, 10));
}

const Rule rule({.id = "bridge-span",
                 .severity = Severity::note,
                 .finds = "A bridge whose piers are farther apart than the `span` under `structures`, to keep clear of "
                          "the roads below.",
                 .harm = "Its thin deck looks unsupported there.",
                 .fix = "Cross the road below more squarely, or leave a verge between its carriageways. Or dress that "
                        "span with a girder or an arch of your own."},
                check);

}  // namespace bakewell::bridge_span
