// Two races in MinGW's runtime.

#include <process.h>

#include <system_error>
#include <thread>

#include "os/windows/win32.h"

#ifdef __MINGW32__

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
