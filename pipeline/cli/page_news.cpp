#include "cli/page_news.h"

#include <algorithm>

#include "core/groups.h"
#include "driver/exhibits.h"
#include "driver/publishing.h"
#include "report/last_build.h"

namespace bakewell {
namespace {

constexpr size_t most_steps_shown = 2000;

/// Its slowest steps.
Json last_build_json(Engine& engine) {
  const auto bytes = engine.state().get(last_build_key);
  if (!bytes) return {};
  auto steps = from_bytes<std::vector<RebuiltStep>>(*bytes);
  const size_t count = steps.size();
  std::stable_sort(steps.begin(), steps.end(),
                   [](const RebuiltStep& a, const RebuiltStep& b) { return a.step.seconds > b.step.seconds; });
  steps.resize(std::min(count, most_steps_shown));
  Json slowest = Json::array();
  for (const auto& [step, reason] : steps) {
    slowest.push_back({{"asset", step.asset.text()},
                       {"step", step.step},
                       {"result", result_name(step.result)},
                       {"seconds", round_to(step.seconds, 1e4)},
                       {"reason", reason}});
  }
  return {{"count", count}, {"slowest", std::move(slowest)}};
}

}  // namespace

PageNews news_of(const Options& options, Session& session, std::string& bookmark) {
  // As `check` does, to learn of anything that is in the way of an output.
  if (session.whole) plan_publishing(session, false);
  PageNews news{.findings = with_shared_causes_folded(session.findings())};
  append(news.findings, session.accepted());
  news.summary = {{"title", file_name_of(session.build.settings.root)},
                  {"remarks", remarks_on(options, session)},
                  {"last_build", last_build_json(session.build.engine)}};
  bookmark = collect_exhibits(session.build, bookmark, news);
  return news;
}

PageNews news_of_mistakes(const std::string& title, const Findings& mistakes) {
  return {.findings = mistakes, .summary = {{"title", title}, {"remarks", Json::array()}, {"is_invalid", true}}};
}

}  // namespace bakewell
