#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace bakewell {

struct PageReply {
  std::string body;
  const char* type = "application/octet-stream";
  int status = 200;
};

/// Serves one page to this machine alone, on threads of its own. It listens on 127.0.0.1, and answers only a GET that
/// names it as the Host and has its secret token. It knows nothing of files.
class LoopbackServer {
 public:
  /// Is given what follows the token, such as `changes/4`, and gives nothing where there is no such thing. It is called
  /// on several threads at once.
  using Answer = std::function<std::optional<PageReply>(const std::string& path)>;

  /// On a free port. Throws MachineError if it cannot listen.
  explicit LoopbackServer(Answer answer);
  LoopbackServer(const LoopbackServer&) = delete;
  LoopbackServer& operator=(const LoopbackServer&) = delete;
  ~LoopbackServer();

  /// With the token. It ends in a slash.
  std::string address() const;

 private:
  struct Running;
  std::unique_ptr<Running> running_;
};

}  // namespace bakewell
