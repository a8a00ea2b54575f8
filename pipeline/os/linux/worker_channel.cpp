#include "os/worker_channel.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <optional>
#include <thread>
#include <utility>

#include "core/errors.h"
#include "os/linux/watched_child.h"

namespace bakewell {
namespace {

// Not standard output, where importers print their own chatter.
constexpr int worker_socket = 3;

bool wait_for(int socket, short event, std::optional<Deadline> deadline) {
  pollfd watch{socket, event, 0};
  const auto left_ms =
      deadline ? std::max<int64_t>(
                     0, std::chrono::ceil<std::chrono::milliseconds>(*deadline - Deadline::clock::now()).count())
               : -1;
  return poll(&watch, 1, static_cast<int>(left_ms)) != 0;
}

bool send_all(int socket, std::string_view bytes, std::optional<Deadline> deadline) {
  while (!bytes.empty() && wait_for(socket, POLLOUT, deadline)) {
    const ssize_t sent = send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent < 0 && errno != EAGAIN && errno != EINTR) break;
    if (sent > 0) bytes.remove_prefix(static_cast<size_t>(sent));
  }
  return bytes.empty();
}

bool receive_all(int socket, char* into, size_t size, std::optional<Deadline> deadline) {
  while (size > 0 && wait_for(socket, POLLIN, deadline)) {
    const ssize_t got = recv(socket, into, size, MSG_DONTWAIT);
    if (got == 0 || (got < 0 && errno != EAGAIN && errno != EINTR)) break;
    if (got < 0) continue;
    into += got;
    size -= static_cast<size_t>(got);
  }
  return size == 0;
}

}  // namespace

struct WorkerChannel::Child {
  int process = 0;
  int socket = -1;
  WatchedChild watched;
};

WorkerChannel::WorkerChannel(const std::string& program) : child_(std::make_unique<Child>()) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw MachineError("cannot open a socket pair");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], worker_socket);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
  }
  std::string name = program;
  const std::array<char*, 2> arguments{name.data(), nullptr};
  const int error = posix_spawn(&child_->process, program.c_str(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  child_->socket = ends[0];
  if (error != 0) child_->process = 0;
  child_->watched.watch(child_->process);
}

WorkerChannel::~WorkerChannel() { stop(); }

bool WorkerChannel::send(std::string_view bytes, Deadline deadline) const {
  return child_->process != 0 && send_all(child_->socket, bytes, deadline);
}

bool WorkerChannel::receive(char* into, size_t size, Deadline deadline) const {
  return child_->process != 0 && receive_all(child_->socket, into, size, deadline);
}

WorkerEnd WorkerChannel::stop() {
  int status = 0;
  if (const int process = std::exchange(child_->process, 0); process != 0) {
    kill(process, SIGKILL);
    child_->watched.forget();
    waitpid(process, &status, 0);
  }
  if (child_->socket >= 0) close(std::exchange(child_->socket, -1));
  if (WIFSIGNALED(status)) return {.crash = fmt::format("signal {}", WTERMSIG(status))};
  return {WEXITSTATUS(status)};
}

bool send_to_parent(std::string_view bytes) { return send_all(worker_socket, bytes, std::nullopt); }

bool receive_from_parent(char* into, size_t size) { return receive_all(worker_socket, into, size, std::nullopt); }

void end_with_parent() {
  std::thread([] {
    while (!wait_for(worker_socket, POLLRDHUP, std::nullopt)) continue;
    _exit(0);
  }).detach();
}

}  // namespace bakewell
