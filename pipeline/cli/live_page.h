#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "cli/commands.h"
#include "report/catalogue.h"
#include "server/loopback_server.h"

namespace bakewell {

/// What `view` serves: the page, the catalogue's changes, and attachments. No path that it is asked for names a file.
class LivePage {
 public:
  explicit LivePage(std::string title);
  LivePage(const LivePage&) = delete;
  LivePage& operator=(const LivePage&) = delete;
  ~LivePage();

  /// Checks the project, and shows the result. `inspect` may be empty.
  ExitStatus check(const Options& options, const std::function<void(Session&)>& inspect = {});
  /// The check is over. Shows why, unless `failure` is empty.
  void rest(const std::string& failure);

  /// On any thread.
  std::optional<PageReply> answer_request(const std::string& path);

 private:
  /// An engine of its own, so that a picture need not wait for a check.
  struct Workshop;

  void set_status(const Json& status);
  std::string make_attachment(const Attachment& attachment);

  const std::string title_;
  Catalogue catalogue_;

  std::mutex check_mutex_;
  Options last_options_;
  std::string bookmark_;
  std::unique_ptr<Workshop> workshop_;  ///< It is there before the catalogue has any attachment.

  std::mutex status_mutex_;
  std::string status_;
};

}  // namespace bakewell
