#include "os/open_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "core/errors.h"
#include "os/confinement.h"
#include "os/looks.h"

namespace bakewell {
namespace {

/// The fault may pass, and leave no mark on the file.
[[noreturn]] void give_up_reading(const std::string& cause) {
  distrust_looks();
  throw FormatError(cause);
}

}  // namespace

OpenFile::OpenFile(const std::string& path) {
  if (is_out_of_reach(path)) give_up_reading(out_of_reach_cause);
  descriptor_ = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor_ < 0) give_up_reading(std::generic_category().message(errno));
}

OpenFile::~OpenFile() { close(descriptor_); }

void OpenFile::read(int64_t offset, char* into, size_t count) const {
  for (size_t filled = 0; filled < count;) {
    const ssize_t got = pread(descriptor_, into + filled, count - filled, offset + static_cast<int64_t>(filled));
    if (got < 0) give_up_reading(std::generic_category().message(errno));
    if (got == 0) give_up_reading("it changed as it was read");
    filled += static_cast<size_t>(got);
  }
}

}  // namespace bakewell
