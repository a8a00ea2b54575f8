#include "os/open_file.h"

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
  if (const auto error = file_.open(path, SystemFile::Use::read)) give_up_reading(cause_of(error));
}

void OpenFile::read(int64_t offset, char* into, size_t count) const {
  size_t got = count;
  if (const auto error = file_.read(offset, into, got)) give_up_reading(cause_of(error));
  if (got < count) give_up_reading("it changed as it was read");
}

}  // namespace bakewell
