#include "cli/commands.h"
#include "cli/page_news.h"
#include "os/clock.h"
#include "report/page.h"

namespace bakewell {

ExitStatus report_command(const Options& options) {
  Options adjusted = options;
  adjusted.output.clear();
  adjusted.receipts = Receipts::all;
  adjusted.can_keep_graph = true;
  adjusted.is_for_page = true;
  return answer(adjusted, Goal::check, {}, [&](Session& session) {
    std::string bookmark;
    PageNews news = news_of(options, session, bookmark);
    news.summary["saved_on"] = today();
    Catalogue catalogue;
    catalogue.update(news);
    const std::string title = file_name_of(session.build.settings.root);
    return save_document(options, session, "report.html",
                         saved_page(title, catalogue, news.findings, session.build.engine));
  });
}

}  // namespace bakewell
