// Faults in MinGW's runtime.

#include <process.h>

#include <chrono>
#include <cstdlib>
#include <cstring>
#include <system_error>
#include <thread>
#include <typeinfo>

#include "os/windows/win32.h"

#ifdef __MINGW32__

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the linker chooses these names.
extern "C" int __real_main(int count, char** arguments);

/// The linker calls this for `main`. A plain exit kills the other threads and then runs libgcc's clean-up, which may
/// never end if one was killed in the wrong place.
extern "C" int __wrap_main(int count, char** arguments) {
  const int status = __real_main(count, arguments);
  // This destroys the program's own statics, and flushes its streams.
  _cexit();
  TerminateProcess(GetCurrentProcess(), status);
  return status;
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

#endif

#if defined(__GLIBCXX__) && !__GXX_TYPEINFO_EQUALITY_INLINE

/// The name of a type that is private to a file starts with `*`. Theirs minds that on only one side, so two types can
/// each come before the other, and a map by `std::type_index` loses entries.
bool std::type_info::before(const type_info& other) const noexcept {
  const bool are_private = __name[0] == '*' && other.__name[0] == '*';
  return are_private ? __name < other.__name : std::strcmp(__name, other.__name) < 0;
}

#endif

#ifdef GCC_GTHR_WIN32_H

/// GCC 14 and 15 start a thread, and then read its handle from memory that the thread frees as it ends. This takes the
/// place of their function, and holds the thread back until then.
void std::thread::_M_start_thread(_State_ptr state, void (* /*dependency*/)()) {
  static SRWLOCK starting = SRWLOCK_INIT;
  const auto run = [](void* own_state) -> void* {
    AcquireSRWLockShared(&starting);
    ReleaseSRWLockShared(&starting);
    _State_ptr(static_cast<_State*>(own_state))->_M_run();
    return nullptr;
  };
  AcquireSRWLockExclusive(&starting);
  const int error = __gthread_create(&_M_id._M_thread, run, state.get());
  ReleaseSRWLockExclusive(&starting);
  if (error != 0) throw std::system_error(error, std::system_category());
  static_cast<void>(state.release());
}

#endif

#if defined(__GLIBCXX__) && !defined(_GLIBCXX_USE_CLOCK_MONOTONIC)

/// Theirs is the time of day, so setting the machine's clock would end or stretch a time limit.
std::chrono::steady_clock::time_point std::chrono::steady_clock::now() noexcept {
  LARGE_INTEGER ticks;
  LARGE_INTEGER ticks_per_s;
  QueryPerformanceCounter(&ticks);
  QueryPerformanceFrequency(&ticks_per_s);
  // Whole seconds go apart from the rest, or the product would overflow.
  const std::lldiv_t since_boot = std::lldiv(ticks.QuadPart, ticks_per_s.QuadPart);
  return time_point(seconds(since_boot.quot) + nanoseconds(since_boot.rem * std::nano::den / ticks_per_s.QuadPart));
}

#endif
