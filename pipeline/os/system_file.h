#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <system_error>

namespace bakewell {

/// A file that the system has open. Like system_files.h, it is for os/ alone.
class SystemFile {
 public:
  enum class Use { read, create, lock, write_to_device };

  SystemFile() = default;
  SystemFile(const SystemFile&) = delete;
  SystemFile& operator=(const SystemFile&) = delete;
  ~SystemFile() { close(); }

  /// `create` fails if there is a file already. `lock` makes one if there is none.
  std::error_code open(const std::string& path, Use use);
  /// `count` is lowered if the file ends sooner.
  std::error_code read(int64_t offset, char* into, size_t& count) const;
  std::error_code write(std::string_view bytes) const;
  /// Until it is closed. Fails if another process has the lock, unless it waits.
  std::error_code lock(bool waits) const;
  std::error_code close();

 private:
  intptr_t handle_ = -1;
};

}  // namespace bakewell
