#include "os/worker_channel.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "os/program_launch.h"
#include "os/system.h"
#include "os/windows/command_line.h"
#include "os/windows/job.h"
#include "os/windows/pipes.h"

namespace bakewell {
namespace {

// These give a worker the numbers of its pipes. They are not its standard streams, where importers print their chatter.
constexpr const char* requests_variable = "BAKEWELL_WORKER_REQUESTS";
constexpr const char* replies_variable = "BAKEWELL_WORKER_REPLIES";

HANDLE pipe_named_by(const char* variable) {
  return std::bit_cast<HANDLE>(static_cast<intptr_t>(parse_number(environment_value(variable)).value_or(0)));
}

JobStart worker_start(const std::string& program, HANDLE requests, HANDLE replies) {
  JobStart start{.program = program,
                 .command_line = command_line_for(program, {}).value_or(""),
                 .environment = own_environment(),
                 .also_inherited = {requests, replies},
                 .console_flags = DETACHED_PROCESS};
  start.environment.push_back(fmt::format("{}={}", requests_variable, std::bit_cast<intptr_t>(requests)));
  start.environment.push_back(fmt::format("{}={}", replies_variable, std::bit_cast<intptr_t>(replies)));
  return start;
}

/// Kills a job if this is still alive at the deadline, which ends any wait on the job's pipes.
class Watchdog {
 public:
  Watchdog(Job& job, Deadline deadline) {
    // Windows may fire a timer up to a tick early.
    constexpr int64_t tick_ms = 20;
    const int64_t left_ms = std::chrono::ceil<std::chrono::milliseconds>(deadline - Deadline::clock::now()).count();
    const auto due_ms = static_cast<DWORD>(std::clamp<int64_t>(left_ms + tick_ms, 0, INFINITE - 1));
    CreateTimerQueueTimer(&timer_, nullptr, bite, &job, due_ms, 0, WT_EXECUTEINTIMERTHREAD | WT_EXECUTEONLYONCE);
  }
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;
  ~Watchdog() { DeleteTimerQueueTimer(nullptr, timer_, INVALID_HANDLE_VALUE); }

 private:
  static void CALLBACK bite(void* job, BOOLEAN /*has_fired*/) { static_cast<const Job*>(job)->kill(); }

  HANDLE timer_ = nullptr;
};

}  // namespace

struct WorkerChannel::Child {
  explicit Child(const std::string& program)
      : job(worker_start(program, requests.reading.get(), replies.writing.get())) {
    requests.reading.reset();
    replies.writing.reset();
  }

  Pipe requests;
  Pipe replies;
  Job job;
};

WorkerChannel::WorkerChannel(const std::string& program) : child_(std::make_unique<Child>(program)) {}

WorkerChannel::~WorkerChannel() { stop(); }

bool WorkerChannel::send(std::string_view bytes, Deadline deadline) const {
  const Watchdog watchdog(child_->job, deadline);
  return write_all(child_->requests.writing.get(), bytes);
}

bool WorkerChannel::receive(char* into, size_t size, Deadline deadline) const {
  const Watchdog watchdog(child_->job, deadline);
  return read_exactly(child_->replies.reading.get(), into, size) && Deadline::clock::now() < deadline;
}

WorkerEnd WorkerChannel::stop() {
  child_->job.kill();
  const DWORD code = child_->job.exit_code();
  return {static_cast<int>(code), crash_of(code)};
}

bool send_to_parent(std::string_view bytes) {
  static auto* const replies = pipe_named_by(replies_variable);
  return write_all(replies, bytes);
}

bool receive_from_parent(char* into, size_t size) {
  static auto* const requests = pipe_named_by(requests_variable);
  return read_exactly(requests, into, size);
}

// Its job sees to that.
void end_with_parent() {}

}  // namespace bakewell
