#include <curl/curl.h>

#include "core/limits.h"
#include "core/serial.h"
#include "engine/cache_store.h"
#include "os/clock.h"
#include "os/files.h"
#include "os/process.h"
#include "os/system.h"

// The one adapter over libcurl. It is a program of its own, so that a build with no server never loads TLS.

namespace bakewell {
namespace {

// A transfer gets this long, and then must have kept up this pace.
constexpr double patience_s = 3;
constexpr double least_bytes_a_second = 200'000;

struct Transfer {
  int64_t start_ns = steady_clock_ns();
  std::string_view to_send;
  std::string received;
};

size_t receive(char* bytes, size_t /*item_size*/, size_t count, void* context) {
  std::string& received = static_cast<Transfer*>(context)->received;
  if (received.size() + count > most_source_bytes) return 0;
  received.append(bytes, count);
  return count;
}

size_t send(char* into, size_t /*item_size*/, size_t room, void* context) {
  std::string_view& to_send = static_cast<Transfer*>(context)->to_send;
  const size_t count = to_send.copy(into, room);
  to_send.remove_prefix(count);
  return count;
}

int is_too_slow(void* context, curl_off_t /*to_receive*/, curl_off_t received, curl_off_t /*to_send*/,
                curl_off_t sent) {
  const double elapsed_s = seconds_since(static_cast<Transfer*>(context)->start_ns);
  return int{elapsed_s > patience_s + static_cast<double>(received + sent) / least_bytes_a_second};
}

/// The path that libcurl was built with is not there once a package is moved to another machine.
std::string trusted_certificates() {
  if (std::string chosen = environment_value("SSL_CERT_FILE"); !chosen.empty()) return chosen;
  for (const std::string& path : certificate_files()) {
    if (stamp_of(path)) return path;
  }
  return "";
}

/// Only libcurl's fixed texts are passed on: its detailed ones can quote the URL.
std::string error_text(CURLcode code) {
  if (code == CURLE_OK) return "";
  return code == CURLE_ABORTED_BY_CALLBACK ? "it is too slow" : curl_easy_strerror(code);
}

HttpReply::Fault fault_of(CURLcode code) {
  switch (code) {
    case CURLE_COULDNT_CONNECT:
    case CURLE_COULDNT_RESOLVE_HOST:
    case CURLE_SSL_CONNECT_ERROR:
      return HttpReply::Fault::refused;
    case CURLE_SEND_ERROR:
    case CURLE_SEND_FAIL_REWIND:
    case CURLE_RECV_ERROR:
    case CURLE_GOT_NOTHING:
    case CURLE_PARTIAL_FILE:
    case CURLE_HTTP2:
    case CURLE_HTTP2_STREAM:
      return HttpReply::Fault::dropped;
    case CURLE_ABORTED_BY_CALLBACK:
    case CURLE_OPERATION_TIMEDOUT:
      return HttpReply::Fault::stalled;
    default:
      return HttpReply::Fault::other;
  }
}

/// Talks to one server, and keeps its connection open. It follows no redirect, so credentials go nowhere else.
class Client {
 public:
  Client() {
    set_text(CURLOPT_CAINFO, trusted_certificates());
    curl_easy_setopt(curl_, CURLOPT_HTTPHEADER, headers_);
    curl_easy_setopt(curl_, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl_, CURLOPT_NOPROGRESS, 0L);
    curl_easy_setopt(curl_, CURLOPT_CONNECTTIMEOUT, static_cast<long>(patience_s));
    curl_easy_setopt(curl_, CURLOPT_XFERINFOFUNCTION, is_too_slow);
    curl_easy_setopt(curl_, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(curl_, CURLOPT_READFUNCTION, send);
  }
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  ~Client() {
    curl_easy_cleanup(curl_);
    curl_slist_free_all(headers_);
  }

  HttpReply answer(const HttpRequest& request) {
    Transfer transfer;
    if (request.upload) transfer.to_send = *request.upload;
    curl_easy_setopt(curl_, CURLOPT_URL, request.url.c_str());
    if (request.credentials == Credentials::sent) {
      set_text(CURLOPT_USERNAME, environment_value("BAKEWELL_CACHE_USER"));
      set_text(CURLOPT_PASSWORD, environment_value("BAKEWELL_CACHE_PASSWORD"));
    }
    curl_easy_setopt(curl_, request.upload ? CURLOPT_UPLOAD : CURLOPT_HTTPGET, 1L);
    curl_easy_setopt(curl_, CURLOPT_INFILESIZE_LARGE, static_cast<curl_off_t>(transfer.to_send.size()));
    for (const CURLoption option : {CURLOPT_XFERINFODATA, CURLOPT_WRITEDATA, CURLOPT_READDATA})
      curl_easy_setopt(curl_, option, &transfer);
    const CURLcode code = curl_easy_perform(curl_);
    long status = 0;
    curl_easy_getinfo(curl_, CURLINFO_RESPONSE_CODE, &status);
    curl_off_t retry_after_s = 0;
    curl_easy_getinfo(curl_, CURLINFO_RETRY_AFTER, &retry_after_s);
    return {error_text(code), static_cast<int>(status), std::move(transfer.received), fault_of(code),
            static_cast<double>(retry_after_s)};
  }

 private:
  void set_text(CURLoption option, const std::string& value) {
    if (!value.empty()) curl_easy_setopt(curl_, option, value.c_str());
  }

  CURL* curl_ = curl_easy_init();
  curl_slist* headers_ = curl_slist_append(nullptr, "Expect:");
};

}  // namespace
}  // namespace bakewell

int main() {
  using namespace bakewell;
  Client client;
  return serve_requests(
      [&](std::string_view request) { return to_bytes(client.answer(from_bytes<HttpRequest>(request))); });
}
