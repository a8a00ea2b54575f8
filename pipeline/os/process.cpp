#include "os/process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <filesystem>
#include <optional>
#include <thread>
#include <utility>

#include "core/errors.h"

namespace bakewell {
namespace {

using Clock = std::chrono::steady_clock;
using Deadline = std::optional<Clock::time_point>;

// Not standard output, where importers print their own chatter.
constexpr int worker_socket = 3;
constexpr double start_limit_s = 120;

Deadline after(double seconds) {
  return Clock::now() + std::chrono::milliseconds(static_cast<int64_t>(seconds * 1000));
}

bool wait_for(int socket, short event, Deadline deadline) {
  pollfd watch{socket, event, 0};
  const auto left_ms =
      deadline ? std::max<int64_t>(0, std::chrono::ceil<std::chrono::milliseconds>(*deadline - Clock::now()).count())
               : -1;
  return poll(&watch, 1, static_cast<int>(left_ms)) != 0;
}

bool send_all(int socket, std::string_view bytes, Deadline deadline) {
  while (!bytes.empty() && wait_for(socket, POLLOUT, deadline)) {
    const ssize_t sent = send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent < 0 && errno != EAGAIN && errno != EINTR) break;
    if (sent > 0) bytes.remove_prefix(static_cast<size_t>(sent));
  }
  return bytes.empty();
}

bool receive_all(int socket, char* into, size_t size, Deadline deadline) {
  while (size > 0 && wait_for(socket, POLLIN, deadline)) {
    const ssize_t got = recv(socket, into, size, MSG_DONTWAIT);
    if (got == 0 || (got < 0 && errno != EAGAIN && errno != EINTR)) break;
    if (got < 0) continue;
    into += got;
    size -= static_cast<size_t>(got);
  }
  return size == 0;
}

constexpr int out_of_memory_status = 12;

// A message is its length in eight bytes, then that many bytes.
bool send_message(int socket, std::string_view message, Deadline deadline) {
  const uint64_t size = message.size();
  return send_all(socket, {reinterpret_cast<const char*>(&size), sizeof size}, deadline) &&
         send_all(socket, message, deadline);
}

std::optional<std::string> receive_message(int socket, Deadline deadline) {
  constexpr uint64_t most_bytes = uint64_t{8} << 30U;
  uint64_t size = 0;
  if (!receive_all(socket, reinterpret_cast<char*>(&size), sizeof size, deadline) || size > most_bytes)
    return std::nullopt;
  std::string message(size, '\0');
  if (!receive_all(socket, message.data(), size, deadline)) return std::nullopt;
  return message;
}

}  // namespace

std::string program_folder() { return std::filesystem::read_symlink("/proc/self/exe").parent_path().string(); }

std::string environment_value(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

void set_environment_value(const char* name, const std::string& value) { setenv(name, value.c_str(), 1); }

void lower_priority_of_thread() {
  // Linux then takes its core for an idle one. Were it only nice, two busy threads would share the other core.
  const sched_param none{};
  pthread_setschedparam(pthread_self(), SCHED_IDLE, &none);
}

Worker::Worker(const std::string& program) : program_(program) {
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
  const int error = posix_spawn(&process_, program.c_str(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  socket_ = ends[0];
  if (error != 0) process_ = 0;
  watched_.watch(process_);
}

void Worker::await_greeting() {
  if (process_ != 0 && receive_message(socket_, after(start_limit_s))) return;
  stop();
  throw MachineError(fmt::format(
      "cannot start {}. It belongs beside the bakewell program; run it by hand to see what it lacks", program_));
}

Worker::~Worker() { stop(); }

int Worker::stop() {
  int status = 0;
  if (process_ != 0) {
    kill(process_, SIGKILL);
    watched_.forget();
    waitpid(process_, &status, 0);
  }
  if (socket_ >= 0) close(socket_);
  process_ = 0;
  socket_ = -1;
  return status;
}

std::string Worker::ask(std::string_view request, double time_limit_s) {
  if (!std::exchange(has_been_asked_, true)) await_greeting();
  const Deadline deadline = after(time_limit_s);
  if (send_message(socket_, request, deadline)) {
    if (auto reply = receive_message(socket_, deadline)) return std::move(*reply);
  }
  const bool late = Clock::now() >= deadline;
  const int status = stop();
  if (WIFEXITED(status) && WEXITSTATUS(status) == out_of_memory_status) throw WorkerLost("ran out of memory");
  if (late) throw WorkerLost(fmt::format("did not finish within {:g} s", time_limit_s));
  throw WorkerLost(WIFSIGNALED(status) ? fmt::format("crashed with signal {}", WTERMSIG(status))
                                       : "stopped without an answer");
}

int serve_requests(const std::function<std::string(std::string_view)>& answer) {
  if (!send_message(worker_socket, "ready", std::nullopt)) {
    fmt::print(stderr, "This program is one of Bakewell's workers, and is in good order. Run bakewell instead.\n");
    return 2;
  }
  // An importer that hangs must not outlive a parent that was killed.
  std::thread([] {
    while (!wait_for(worker_socket, POLLRDHUP, std::nullopt)) continue;
    _exit(0);
  }).detach();
  try {
    while (const auto request = receive_message(worker_socket, std::nullopt)) {
      if (!send_message(worker_socket, answer(*request), std::nullopt)) break;
    }
  } catch (const std::bad_alloc&) {
    _exit(out_of_memory_status);
  }
  return 0;
}

}  // namespace bakewell
