#include "os/interrupt.h"

#include <atomic>

#include "os/windows/win32.h"

namespace bakewell {
namespace {

std::atomic<bool> is_deferring;
std::atomic<bool> was_interrupted;

/// Windows then kills every child's job. Not ExitProcess, which would run libraries' destructors under busy threads.
void end_as_interrupted() { TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT); }

/// On a thread of its own.
BOOL WINAPI on_console_event(DWORD /*event*/) {
  was_interrupted = true;
  if (!is_deferring) end_as_interrupted();
  // If the window is being closed, the process ends as soon as this returns.
  Sleep(INFINITE);
  return TRUE;
}

}  // namespace

void stop_children_on_interrupt() { SetConsoleCtrlHandler(on_console_event, TRUE); }

DeferredInterrupt::DeferredInterrupt() { is_deferring = true; }

DeferredInterrupt::~DeferredInterrupt() {
  is_deferring = false;
  if (has_come()) end_as_interrupted();
}

bool DeferredInterrupt::has_come() { return was_interrupted; }

}  // namespace bakewell
