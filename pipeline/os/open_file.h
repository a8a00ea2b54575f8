#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace bakewell {

/// A file of which only parts are read. Ask for its `stamp_of` first, so that the thread's `LookObserver` is told.
///
/// Throws FormatError if it cannot be opened or read.
class OpenFile {
 public:
  explicit OpenFile(const std::string& path);
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile();

  void read(int64_t offset, char* into, size_t count) const;

 private:
  int descriptor_ = -1;
};

}  // namespace bakewell
