#include "os/program_launch.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <future>
#include <optional>

#include "core/errors.h"
#include "os/linux/file_tracer.h"
#include "os/linux/watched_child.h"

namespace bakewell {
namespace {

[[noreturn]] void become(const std::vector<char*>& arguments, const std::vector<char*>& variables,
                         const std::string& folder, int input, int output, int errors,
                         const std::optional<FileTracer>& tracer) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (tracer) tracer->await_parent();
  dup2(input, STDIN_FILENO);
  dup2(output, STDOUT_FILENO);
  dup2(errors, STDERR_FILENO);
  if (chdir(folder.c_str()) == 0) execvpe(arguments[0], arguments.data(), variables.data());
  _exit(cannot_start_status);
}

/// A file in memory and not a pipe, so that a program which reads none of it holds nothing up. -1 if it fails.
int open_input(std::string_view bytes) {
  if (bytes.empty()) return open("/dev/null", O_RDONLY | O_CLOEXEC);
  const int file = memfd_create("input", MFD_CLOEXEC);
  if (file < 0 || pwrite(file, bytes.data(), bytes.size(), 0) == static_cast<ssize_t>(bytes.size())) return file;
  close(file);
  return -1;
}

/// Returns whether there was anything to read.
bool drain(std::array<pollfd, 2>& pipes, ProgramResult& result, size_t kept_bytes, int wait_ms) {
  if (poll(pipes.data(), pipes.size(), wait_ms) <= 0) return false;
  for (size_t stream = 0; stream < pipes.size(); ++stream) {
    if (pipes[stream].revents == 0) continue;
    std::array<char, 65536> buffer{};
    const ssize_t got = read(pipes[stream].fd, buffer.data(), buffer.size());
    std::string& text = stream == 0 ? result.output : result.errors;
    if (got > 0) keep_output(text, {buffer.data(), static_cast<size_t>(got)}, kept_bytes);
    if (got <= 0) pipes[stream].fd = -1;
  }
  return true;
}

std::vector<char*> pointers_to(Names& words) {
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

Names own_environment() {
  Names variables;
  for (char** variable = environ; *variable != nullptr; ++variable) variables.emplace_back(*variable);
  return variables;
}

bool can_trace_programs() {
  // A container may forbid it, which only a try shows.
  constexpr double time_limit_s = 10;
  return run_program({"/bin/sh", "-c", ":"}, "/", time_limit_s, {.on_file_use = [](const FileUse&) {}}).was_traced;
}

ProgramResult launch_program(ProgramLaunch launch, const ProgramOptions& options) {
  const std::vector<char*> arguments = pointers_to(launch.arguments);
  const std::vector<char*> variables = pointers_to(launch.environment);
  std::array<int, 2> output{};
  std::array<int, 2> errors{};
  const int input = open_input(options.input);
  if (input < 0 || pipe2(output.data(), O_CLOEXEC) != 0 || pipe2(errors.data(), O_CLOEXEC) != 0)
    throw MachineError("cannot start another process");
  std::optional<FileTracer> tracer;
  if (options.on_file_use) tracer.emplace(options.on_file_use);
  ProgramResult result;
  std::promise<pid_t> started;
  std::future<pid_t> child_id = started.get_future();
  // A tracer waits for any child of its thread, so the program has a thread to itself.
  std::future<siginfo_t> ended = std::async(std::launch::async, [&] {
    const pid_t process = fork();
    if (process == 0) become(arguments, variables, launch.folder, input, output[1], errors[1], tracer);
    if (process > 0) setpgid(process, process);
    started.set_value(process);
    if (process > 0 && tracer) result.was_traced = tracer->follow(process);
    // It is left unreaped, so that its group's id stays ours until the group is killed.
    siginfo_t exit{};
    if (process > 0) waitid(P_PID, static_cast<id_t>(process), &exit, WEXITED | WNOWAIT);
    return exit;
  });
  const pid_t child = child_id.get();
  if (child < 0) throw MachineError("cannot start another process");
  WatchedChild watched;
  watched.watch(-child);
  close(input);
  close(output[1]);
  close(errors[1]);

  std::array<pollfd, 2> pipes{{{output[0], POLLIN, 0}, {errors[0], POLLIN, 0}}};
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(launch.time_limit_s);
  const auto has_ended = [&](int wait_ms) {
    return ended.wait_for(std::chrono::milliseconds(wait_ms)) == std::future_status::ready;
  };
  const auto is_talking = [&] { return pipes[0].fd >= 0 || pipes[1].fd >= 0; };
  while (!result.ran_out_of_time && !has_ended(is_talking() ? 0 : 5)) {
    if (is_talking()) drain(pipes, result, options.kept_bytes, 5);
    result.ran_out_of_time = std::chrono::steady_clock::now() >= deadline;
  }
  kill(-child, SIGKILL);
  // It may have left its group.
  kill(child, SIGKILL);
  const siginfo_t exit = ended.get();
  watched.forget();
  waitpid(child, nullptr, 0);
  for (int left = 64; left > 0 && drain(pipes, result, options.kept_bytes, 0);) --left;
  close(output[0]);
  close(errors[0]);

  if (exit.si_code == CLD_EXITED) {
    result.status = exit.si_status;
  } else {
    result.failure = fmt::format("was killed by signal {}", exit.si_status);
  }
  return result;
}

}  // namespace bakewell
