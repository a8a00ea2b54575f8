#include "server/loopback_server.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <httplib.h>
#include <openssl/crypto.h>
#include <openssl/rand.h>

#include <array>
#include <thread>

#include "core/errors.h"
#include "os/clock.h"

// The one adapter over cpp-httplib.

namespace bakewell {
namespace {

constexpr const char* loopback = "127.0.0.1";
// A browser keeps six connections open, and each holds a thread.
constexpr size_t serving_threads = 16;

std::string secret_token() {
  std::array<unsigned char, 16> bytes{};
  if (RAND_bytes(bytes.data(), static_cast<int>(bytes.size())) != 1) throw MachineError("cannot make a random token");
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

PageReply refusal(int status, const char* cause) { return {cause, "text/plain; charset=utf-8", status}; }

void send_reply(PageReply reply, httplib::Response& response) {
  response.status = reply.status;
  response.set_header("Cache-Control", "no-store");
  response.set_header("Content-Security-Policy", "frame-ancestors 'none'");
  response.set_header("Cross-Origin-Resource-Policy", "same-origin");
  response.set_header("Referrer-Policy", "no-referrer");
  response.set_header("X-Content-Type-Options", "nosniff");
  // The library would compress a plain body, which on loopback only takes time.
  const auto body = std::make_shared<const std::string>(std::move(reply.body));
  response.set_content_provider(body->size(), reply.type, [body](size_t start, size_t count, httplib::DataSink& sink) {
    return start <= body->size() && count <= body->size() - start && sink.write(body->data() + start, count);
  });
}

}  // namespace

struct LoopbackServer::Running {
  PageReply reply_to(const httplib::Request& request) const {
    // A page elsewhere may have pointed its own name at this machine, which is DNS rebinding.
    const std::string host = request.get_header_value("Host");
    if (host != fmt::format("{}:{}", loopback, port) && host != fmt::format("localhost:{}", port))
      return refusal(403, "This page is only for the machine that it runs on.\n");
    const std::string& path = request.path;
    if (path.size() < prefix.size() || CRYPTO_memcmp(path.data(), prefix.data(), prefix.size()) != 0)
      return refusal(403, "Open the whole address that `bakewell view` printed. It is new each time.\n");
    if (request.method != "GET") return refusal(405, "This page changes nothing.\n");
    try {
      return answer(path.substr(prefix.size())).value_or(refusal(404, "There is no such result.\n"));
    } catch (const std::exception& error) {
      return refusal(500, error.what());
    }
  }

  Answer answer;
  std::string prefix = "/" + secret_token() + "/";
  int port = 0;
  httplib::Server server;
  std::thread thread;
};

LoopbackServer::LoopbackServer(Answer answer) : running_(std::make_unique<Running>()) {
  Running& own = *running_;
  own.answer = std::move(answer);
  // The usual ones would let another process listen on the same port.
  own.server.set_socket_options([](socket_t /*socket*/) {});
  own.server.set_tcp_nodelay(true);
  own.server.new_task_queue = [] { return std::make_unique<httplib::ThreadPool>(serving_threads).release(); };
  // Before any body is read.
  own.server.set_pre_routing_handler([&own](const httplib::Request& request, httplib::Response& response) {
    send_reply(own.reply_to(request), response);
    return httplib::Server::HandlerResponse::Handled;
  });
  own.port = own.server.bind_to_any_port(loopback);
  if (own.port <= 0) throw MachineError(fmt::format("cannot listen on {}", loopback));
  own.thread = std::thread([&own] { own.server.listen_after_bind(); });
  // Until then it could not be stopped.
  while (!own.server.is_running()) sleep_for(0.001);
}

LoopbackServer::~LoopbackServer() {
  running_->server.stop();
  running_->thread.join();
}

std::string LoopbackServer::address() const {
  return fmt::format("http://{}:{}{}", loopback, running_->port, running_->prefix);
}

}  // namespace bakewell
