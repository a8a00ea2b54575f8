#include "cli/commands.h"
#include "report/html.h"

namespace bakewell {

ExitStatus report_command(const Options& given) {
  Options options = given;
  options.output.clear();
  return answer(options, Goal::check, {}, [&](Session& session) {
    check_receipts(session);
    return save_document(given, session.build.project.state + "/report.html", report_page(session));
  });
}

}  // namespace bakewell
