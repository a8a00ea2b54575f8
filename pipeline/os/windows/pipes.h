#pragma once

#include <functional>
#include <string_view>

#include "os/windows/win32.h"

namespace bakewell {

struct Pipe {
  /// Throws MachineError.
  Pipe();

  Handle reading;
  Handle writing;
};

// These wait, until the other end is closed at the latest.

bool write_all(HANDLE stream, std::string_view bytes);
bool read_exactly(HANDLE stream, char* into, size_t size);
void read_to_end(HANDLE stream, const std::function<void(std::string_view)>& take);

}  // namespace bakewell
