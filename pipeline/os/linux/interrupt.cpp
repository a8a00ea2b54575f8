#include "os/interrupt.h"

#include <array>
#include <atomic>
#include <csignal>

#include "os/linux/watched_child.h"

namespace bakewell {
namespace {

// A signal handler may take no lock.
std::array<std::atomic<int>, 4096> children;
std::atomic<bool> deferring;
std::atomic<int> deferred_signal;

extern "C" void on_interrupt(int number) {
  if (deferring) {
    deferred_signal = number;
    return;
  }
  for (const std::atomic<int>& child : children) {
    if (const int process = child; process != 0) kill(process, SIGKILL);
  }
  signal(number, SIG_DFL);
  raise(number);
}

}  // namespace

void stop_children_on_interrupt() {
  struct sigaction action {};
  action.sa_handler = on_interrupt;
  action.sa_flags = SA_RESTART | SA_NODEFER;
  for (const int number : {SIGINT, SIGTERM}) sigaction(number, &action, nullptr);
  // Under nohup, a hang-up is to be ignored.
  struct sigaction hang_up {};
  if (sigaction(SIGHUP, nullptr, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN) sigaction(SIGHUP, &action, nullptr);
  // A file that outgrows a quota is then an error with a message, like a full disk.
  signal(SIGXFSZ, SIG_IGN);
}

void WatchedChild::watch(int process) {
  for (std::atomic<int>& slot : children) {
    if (int free = 0; !slot.compare_exchange_strong(free, process)) continue;
    slot_ = &slot;
    break;
  }
}

void WatchedChild::forget() {
  if (slot_ != nullptr) *slot_ = 0;
  slot_ = nullptr;
}

DeferredInterrupt::DeferredInterrupt() { deferring = true; }

DeferredInterrupt::~DeferredInterrupt() {
  deferring = false;
  if (has_come()) on_interrupt(deferred_signal);
}

bool DeferredInterrupt::has_come() { return deferred_signal != 0; }

}  // namespace bakewell
