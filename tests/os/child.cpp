// The program that the tests of os/ start. With no arguments it is a worker.

#include <cstdlib>

#include "os/clock.h"
#include "os/console.h"
#include "os/files.h"
#include "os/interrupt.h"
#include "os/process.h"
#include "os/run_program.h"
#include "os/system.h"

namespace bakewell {
namespace {

[[noreturn]] void crash() {
  void (*const volatile nowhere)() = nullptr;
  nowhere();  // NOLINT(clang-analyzer-core.CallAndMessage): it is meant to crash.
  std::abort();
}

std::string answer(std::string_view request) {
  if (request == "hang") sleep_for(600);
  if (request == "crash") crash();
  if (request == "exhaust") throw std::bad_alloc();
  return {request.rbegin(), request.rend()};
}

/// Whoever gets the lock afterwards knows that this process has gone.
void hold_lock(const std::string& path) {
  const FileLock lock(path, [] {});
  write_file(path + ".held", "");
  sleep_for(600);
}

void tidy_up_on_interrupt(const std::string& path) {
  const DeferredInterrupt interrupt;
  write_file(path, "waiting");
  while (!DeferredInterrupt::has_come()) sleep_for(0.01);
  write_file(path, "tidied");
}

int act(const std::string& action, const Names& words) {
  stop_children_on_interrupt();
  if (action == "echo") print(joined(words, "|"));
  if (action == "copy") print(read_standard_input());
  if (action == "variable") print(environment_value(words.at(0).c_str()));
  if (action == "where") print(absolute_path("."));
  if (action == "crash") crash();
  if (action == "hold") hold_lock(words.at(0));
  if (action == "start") run_program({own_program("bakewell-test-child"), "hold", words.at(0)}, ".", 600);
  if (action == "tidy") tidy_up_on_interrupt(words.at(0));
  return action == "exit" ? std::stoi(words.at(0)) : 0;
}

}  // namespace
}  // namespace bakewell

int main(int count, char** arguments) {
  if (count < 2) return bakewell::serve_requests(bakewell::answer);
  return bakewell::act(arguments[1], {arguments + 2, arguments + count});
}
