// GCC 14 and 15 start a thread, and then read its handle from memory that the thread frees as it ends. A short thread
// is then joined by a wrong handle. This takes the place of their library's function, and holds the thread back until
// its handle has been read.

#include <system_error>
#include <thread>

#include "os/windows/win32.h"

#ifdef GCC_GTHR_WIN32_H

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
