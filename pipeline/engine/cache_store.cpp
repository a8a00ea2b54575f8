#include "engine/cache_store.h"

#include <fmt/format.h>

#include <memory>

#include <algorithm>
#include <atomic>
#include "core/serial.h"
#include "engine/worker_pool.h"
#include "os/files.h"
#include "os/system.h"

namespace bakewell {
namespace {

/// Laid out as a web server would keep it, so that one can serve it.
class FolderStore : public CacheStore {
 public:
  FolderStore(std::string folder, bool read_only)
      : folder_(std::move(folder)), absent_(read_only && !is_folder(folder_)) {}

  std::optional<std::string> get(const std::string& name) override {
    if (absent_) throw StoreFailure("there is no such folder");
    try {
      return read_file(join_path(folder_, name));
    } catch (const FormatError&) {
      return std::nullopt;
    } catch (const MachineError& error) {
      throw StoreFailure(error.what());
    }
  }

  void put(const std::string& name, std::string_view bytes) override {
    try {
      write_file(join_path(folder_, name), bytes);
    } catch (const MachineError& error) {
      throw StoreFailure(error.what());
    }
  }

 private:
  std::string folder_;
  bool absent_;
};

class HttpStore : public CacheStore {
 public:
  HttpStore(std::string url, Credentials credentials) : url_(std::move(url)), credentials_(credentials) {}

  std::optional<std::string> get(const std::string& name) override {
    HttpReply reply = send({entry_url(url_, name), credentials_});
    if (reply.status == not_found) return std::nullopt;
    expect_success(reply);
    return std::move(reply.body);
  }

  void put(const std::string& name, std::string_view bytes) override {
    expect_success(send({entry_url(url_, name), credentials_, std::string(bytes)}));
  }

 private:
  static constexpr int not_found = 404;
  // The worker gives up on a stalled transfer long before this.
  static constexpr double transfer_limit_s = 3600;

  HttpReply send(const HttpRequest& request) {
    try {
      auto reply = from_bytes<HttpReply>(workers_.ask(to_bytes(request)));
      if (reply.status != 0) has_answered_ = true;
      return reply;
    } catch (const WorkerLost& lost) {
      return {std::string("its client ") + lost.what()};
    }
  }

  StoreFailure::Kind kind_of_failure(const HttpReply& reply) const {
    using Fault = HttpReply::Fault;
    if (reply.fault == Fault::stalled) return StoreFailure::Kind::stalled;
    // A server that has answered, and now takes no connection, is starting again.
    const bool is_restarting = reply.fault == Fault::refused && has_answered_;
    const bool is_busy = reply.status == 408 || reply.status == 429 || (reply.status / 100 == 5 && reply.status != 501);
    return reply.fault == Fault::dropped || is_restarting || is_busy ? StoreFailure::Kind::passing
                                                                     : StoreFailure::Kind::lasting;
  }

  void expect_success(const HttpReply& reply) const {
    if (!reply.error.empty()) throw StoreFailure(reply.error, kind_of_failure(reply));
    if (reply.status / 100 == 2) return;
    std::string cause = fmt::format("it answered {}", reply.status);
    if (reply.status == 401 || reply.status == 403)
      cause += credentials_ == Credentials::sent ? "; check BAKEWELL_CACHE_USER and BAKEWELL_CACHE_PASSWORD"
                                                 : "; BAKEWELL_CACHE_USER and BAKEWELL_CACHE_PASSWORD go only to a "
                                                   "server that BAKEWELL_CACHE or --cache names";
    if (reply.status == 413) cause += "; raise its limit on the size of an upload";
    throw StoreFailure(cause, kind_of_failure(reply), reply.retry_after_s);
  }

  std::string url_;
  Credentials credentials_;
  std::atomic<bool> has_answered_ = false;
  WorkerPool workers_{own_program("bakewell-cache-worker"), transfer_limit_s};
};

}  // namespace

bool is_url(std::string_view location) { return location.find("://") != std::string_view::npos; }

std::string entry_url(const std::string& location, const std::string& name) {
  const size_t query = std::min(location.find('?'), location.size());
  return join_path(location.substr(0, query), name) + location.substr(query);
}

std::string public_name(const std::string& location) {
  if (!is_url(location)) return location;
  const size_t host = location.find("://") + 3;
  const size_t at = location.rfind('@');
  const std::string rest = location.substr(at != std::string::npos && at >= host ? at + 1 : host);
  return location.substr(0, host) + rest.substr(0, rest.find('?'));
}

std::unique_ptr<CacheStore> open_store(const std::string& location, bool read_only, Credentials credentials) {
  if (!is_url(location)) return std::make_unique<FolderStore>(location, read_only);
  if (!lower_case(location).starts_with("http://") && !lower_case(location).starts_with("https://"))
    throw UsageError(fmt::format("the cache {} is neither a folder nor an HTTP or HTTPS URL", public_name(location)));
  return std::make_unique<HttpStore>(location, credentials);
}

}  // namespace bakewell
