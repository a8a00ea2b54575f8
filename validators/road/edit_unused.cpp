#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/road/facts.h"

namespace bakewell::edit_unused {

void check(const IdleEdit& edit, RuleContext& context) {
  if (edit.match_count > 1) {
    context
        .report_line(
            edit.where,
            fmt::format("'{}' is {} roads, which cannot all take the same `points`.", edit.target, edit.match_count),
            "Name one of them by its id.")
        .naming({edit.target});
    return;
  }
  if (edit.is_of_left_out_line) {
    context
        .report_line(edit.where, fmt::format("'{}' is left out before any edit is made.", edit.target),
                     "Mend the cause that its own finding gives, or remove the edit.")
        .naming({edit.target});
    return;
  }
  context
      .report_line(edit.where, fmt::format("No road that the network builds has the id or street '{}'.{}", edit.target,
                                           edit.suggestion))
      .naming({edit.target});
}

const Rule rule({.id = "edit-unused",
                 .severity = Severity::warning,
                 .finds = "An entry under a network's `edits` that matches no road.",
                 .harm = "The change is not made. A newer map may have given the road another id.",
                 .fix = "Correct its name, or remove it."},
                check);

}  // namespace bakewell::edit_unused
