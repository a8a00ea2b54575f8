#include "cli/commands.h"
#include "driver/changes.h"
#include "report/finding_lists.h"
#include "report/html.h"

namespace bakewell {

ExitStatus report_command(const Options& options) {
  Options adjusted = options;
  adjusted.output.clear();
  adjusted.receipts = Receipts::all;
  adjusted.shows_figures = true;
  return answer(adjusted, Goal::check, {}, [&](Session& session) {
    return save_document(options, session, "report.html",
                         report_page(session.build, with_shared_causes_folded(session.findings()), session.accepted(),
                                     remarks_on(options, session)));
  });
}

}  // namespace bakewell
