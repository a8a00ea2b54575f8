#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "os/system_file.h"

namespace bakewell {

/// A file of which only parts are read. Ask for its `stamp_of` first, so that the thread's `LookObserver` is told.
///
/// Throws FormatError if it cannot be opened or read.
class OpenFile {
 public:
  explicit OpenFile(const std::string& path);

  void read(int64_t offset, char* into, size_t count) const;

 private:
  SystemFile file_;
};

}  // namespace bakewell
