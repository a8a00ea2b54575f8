#include "os/system_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <utility>

#include "os/linux/errors.h"

namespace bakewell {
namespace {

int flags_for(SystemFile::Use use) {
  using enum SystemFile::Use;
  // A pipe would otherwise keep it waiting.
  if (use == read) return O_RDONLY | O_NONBLOCK;
  if (use == create) return O_WRONLY | O_CREAT | O_EXCL;
  return use == lock ? O_RDWR | O_CREAT : O_WRONLY;
}

}  // namespace

std::error_code SystemFile::open(const std::string& path, Use use) {
  handle_ = ::open(path.c_str(), flags_for(use) | O_CLOEXEC, 0666);
  return error_of(handle_);
}

std::error_code SystemFile::read(int64_t offset, char* into, size_t& count) const {
  for (size_t filled = 0; filled < count;) {
    const ssize_t got =
        pread(static_cast<int>(handle_), into + filled, count - filled, offset + static_cast<int64_t>(filled));
    if (got < 0) return error_of(got);
    if (got == 0) count = filled;
    filled += static_cast<size_t>(got);
  }
  return {};
}

std::error_code SystemFile::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t put = ::write(static_cast<int>(handle_), bytes.data(), bytes.size());
    if (put <= 0) return put < 0 ? error_of(put) : std::make_error_code(std::errc::io_error);
    bytes.remove_prefix(static_cast<size_t>(put));
  }
  return {};
}

std::error_code SystemFile::lock(bool waits) const {
  return error_of(flock(static_cast<int>(handle_), waits ? LOCK_EX : LOCK_EX | LOCK_NB));
}

std::error_code SystemFile::close() {
  return error_of(handle_ < 0 ? 0 : ::close(static_cast<int>(std::exchange(handle_, -1))));
}

}  // namespace bakewell
