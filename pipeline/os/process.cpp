#include "os/process.h"

#include <fmt/format.h>

#include <cstdlib>
#include <optional>
#include <utility>

#include "core/errors.h"
#include "os/console.h"
#include "os/worker_channel.h"

namespace bakewell {
namespace {

constexpr double start_limit_s = 120;
constexpr int out_of_memory_status = 12;

Deadline after(double seconds) {
  return Deadline::clock::now() + std::chrono::milliseconds(static_cast<int64_t>(seconds * 1000));
}

// A message is its length in eight bytes, then that many bytes.
template <class Send>
bool send_message(const Send& send, std::string_view message) {
  const uint64_t size = message.size();
  return send(std::string_view(reinterpret_cast<const char*>(&size), sizeof size)) && send(message);
}

template <class Receive>
std::optional<std::string> receive_message(const Receive& receive) {
  constexpr uint64_t most_bytes = uint64_t{8} << 30U;
  uint64_t size = 0;
  if (!receive(reinterpret_cast<char*>(&size), sizeof size) || size > most_bytes) return std::nullopt;
  std::string message(size, '\0');
  if (!receive(message.data(), size)) return std::nullopt;
  return message;
}

std::optional<std::string> receive_before(const WorkerChannel& channel, Deadline deadline) {
  return receive_message([&](char* into, size_t size) { return channel.receive(into, size, deadline); });
}

}  // namespace

Worker::Worker(const std::string& program) : program_(program), channel_(std::make_unique<WorkerChannel>(program)) {}

Worker::~Worker() = default;

void Worker::await_greeting() {
  if (receive_before(*channel_, after(start_limit_s))) return;
  channel_->stop();
  throw MachineError(fmt::format(
      "cannot start {}. It belongs beside the bakewell program; run it by hand to see what it lacks", program_));
}

std::string Worker::ask(std::string_view request, double time_limit_s) {
  if (!std::exchange(has_been_asked_, true)) await_greeting();
  const Deadline deadline = after(time_limit_s);
  if (send_message([&](std::string_view bytes) { return channel_->send(bytes, deadline); }, request)) {
    if (auto reply = receive_before(*channel_, deadline)) return std::move(*reply);
  }
  const bool late = Deadline::clock::now() >= deadline;
  const WorkerEnd end = channel_->stop();
  if (end.status == out_of_memory_status) throw WorkerLost("ran out of memory");
  if (late) throw WorkerLost(fmt::format("did not finish within {:g} s", time_limit_s));
  throw WorkerLost(end.crash.empty() ? "stopped without an answer" : "crashed with " + end.crash);
}

int serve_requests(const std::function<std::string(std::string_view)>& answer) {
  if (!send_message(send_to_parent, "ready")) {
    print_diagnostic("This program is one of Bakewell's workers, and is in good order. Run bakewell instead.\n");
    return 2;
  }
  end_with_parent();
  try {
    while (const auto request = receive_message(receive_from_parent)) {
      if (!send_message(send_to_parent, answer(*request))) break;
    }
  } catch (const std::bad_alloc&) {
    std::_Exit(out_of_memory_status);
  }
  return 0;
}

}  // namespace bakewell
