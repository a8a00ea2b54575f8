#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/road/facts.h"

namespace bakewell::tag_unread {

void check(const TagCounts& counts, RuleContext& context) {
  if (counts.unread.empty()) return;
  context.report(fmt::format("These would change the roads or their traffic, and are not read: {}.",
                             listed_counts(counts.unread, counts.unread.size())));
}

const Rule rule(
    {.id = "tag-unread",
     .severity = Severity::note,
     .finds = "Tags, nodes and turn restrictions of a map that would change the result, and that Bakewell "
              "does not read. They are counted in one note.",
     .harm = "Traffic may go where or when the map forbids it, or not stop where the map says.",
     .fix = "Where it matters, give those roads `modes`, `signals` or a speed under the network's `edits`."},
    check);

}  // namespace bakewell::tag_unread
