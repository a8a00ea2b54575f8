#include "cli/live_page.h"

#include "cli/page_news.h"
#include "engine/memory_budget.h"
#include "loading/local_state.h"
#include "os/memory_limit.h"
#include "programs/workers.h"
#include "report/page.h"

namespace bakewell {
namespace {

constexpr int live_texture_pixels = 2048;

EngineSetup workshop_setup(const ProjectSettings& project, SharedCache* shared, MemoryBudget& memory) {
  // What earlier views have left. One that is still running has its database open, and needs no name for it.
  try_to_remove_tree(project.state + "/view");
  return {.root = project.root,
          .state_folder = project.state + "/view/" + unique_token(),
          .blob_folder = blob_folder(project),
          .shared = shared,
          .memory = &memory,
          .weighs_cache = false};
}

}  // namespace

struct LivePage::Workshop {
  Workshop(const ProjectSettings& project, const Options& options)
      : shared(options.cache.open(project.checkout, project.cache)),
        memory(options.memory_bytes.value_or(usable_memory_bytes()) / 4),
        engine(workshop_setup(project, shared.get(), memory)) {
    lend_workers(engine, project.rules.import_limit_s);
  }

  std::unique_ptr<SharedCache> shared;
  MemoryBudget memory;  ///< A check has the rest.
  Engine engine;
  AttachmentMaker maker{engine, live_texture_pixels};
};

LivePage::LivePage(std::string title) : title_(std::move(title)) { set_status({{"is_checking", true}}); }

LivePage::~LivePage() = default;

void LivePage::set_status(const Json& status) {
  const std::lock_guard lock(status_mutex_);
  status_ = compact_json(status);
}

ExitStatus LivePage::check(const Options& options, const std::function<void(Session&)>& inspect) {
  const std::lock_guard lock(check_mutex_);
  set_status({{"is_checking", true}});
  last_options_ = options;
  // The watcher's news is of no use to a later run.
  last_options_.heard.reset();
  Options adjusted = options;
  adjusted.is_for_page = true;
  adjusted.progress = [this](const std::string& phase, size_t done, size_t total) {
    set_status({{"is_checking", true}, {"phase", phase}, {"done", done}, {"total", total}});
  };
  adjusted.on_mistakes = [this](const Findings& mistakes) { catalogue_.update(news_of_mistakes(title_, mistakes)); };
  return answer(adjusted, Goal::check, adjusted.targets, [&](Session& session) {
    if (inspect) inspect(session);
    if (!workshop_) workshop_ = std::make_unique<Workshop>(session.build.settings, options);
    catalogue_.update(news_of(options, session, bookmark_));
    return std::string();
  });
}

void LivePage::rest(const std::string& failure) { set_status({{"is_checking", false}, {"failure", failure}}); }

std::string LivePage::make_attachment(const Attachment& attachment) {
  try {
    return workshop_->maker.make(attachment);
  } catch (const BlobLost&) {
    // The cache has been trimmed or deleted. A session that meets such a loss computes all that is lost again.
    const Options options = [&] {
      const std::lock_guard lock(check_mutex_);
      return last_options_;
    }();
    try {
      check(options, [&](Session& /*session*/) { workshop_->maker.make(attachment); });
    } catch (const MachineError& error) {
      rest(error.what());
      throw;
    }
    rest("");
    return workshop_->maker.make(attachment);
  }
}

std::optional<PageReply> LivePage::answer_request(const std::string& path) {
  if (path.empty()) return PageReply{live_page(title_), "text/html; charset=utf-8"};
  const Names words = split(path, '/');
  if (words.size() != 2) return std::nullopt;
  if (const auto attachment = words[0] == "attachments" ? catalogue_.find_attachment(words[1]) : nullptr)
    return PageReply{make_attachment(*attachment)};
  const auto revision = words[0] == "changes" ? parse_number(words[1]) : std::nullopt;
  if (!revision || *revision < 0 || *revision > 1e15) return std::nullopt;
  // The status is read first, so that a page which is told that the check is over has its result.
  std::string body = R"({"status":)";
  {
    const std::lock_guard lock(status_mutex_);
    body += status_;
  }
  body.append(R"(,"changes":)").append(catalogue_.changes_since(static_cast<int64_t>(*revision))).append("}");
  return PageReply{std::move(body), "application/json"};
}

}  // namespace bakewell
