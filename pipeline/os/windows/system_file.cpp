#include "os/system_file.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "os/windows/win32.h"

namespace bakewell {
namespace {

// A server's drive refuses much more in one call.
constexpr size_t most_bytes_a_call = size_t{16} << 20U;

DWORD bytes_for_one_call(size_t left) { return static_cast<DWORD>(std::min(left, most_bytes_a_call)); }

}  // namespace

std::error_code SystemFile::open(const std::string& path, Use use) {
  const DWORD access = use == Use::read   ? GENERIC_READ
                       : use == Use::lock ? GENERIC_READ | GENERIC_WRITE
                                          : GENERIC_WRITE;
  const DWORD disposition = use == Use::create ? CREATE_NEW : use == Use::lock ? OPEN_ALWAYS : OPEN_EXISTING;
  return with_patience([&, wide = wide_path(path)] {
    Handle file = open_entry(wide, access, 0, disposition);
    if (!file) return last_error();
    handle_ = std::bit_cast<intptr_t>(file.release());
    return std::error_code();
  });
}

std::error_code SystemFile::read(int64_t offset, char* into, size_t& count) const {
  for (size_t filled = 0; filled < count;) {
    const uint64_t at = offset + filled;
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(at);
    place.OffsetHigh = static_cast<DWORD>(at >> 32U);
    DWORD got = 0;
    if (ReadFile(std::bit_cast<HANDLE>(handle_), into + filled, bytes_for_one_call(count - filled), &got, &place) ==
            FALSE &&
        GetLastError() != ERROR_HANDLE_EOF)
      return last_error();
    if (got == 0) count = filled;
    filled += got;
  }
  return {};
}

std::error_code SystemFile::write(std::string_view bytes) const {
  for (DWORD put = 0; !bytes.empty(); bytes.remove_prefix(put)) {
    if (WriteFile(std::bit_cast<HANDLE>(handle_), bytes.data(), bytes_for_one_call(bytes.size()), &put, nullptr) ==
        FALSE)
      return last_error();
  }
  return {};
}

std::error_code SystemFile::lock(bool waits) const {
  // A byte far past its end, as a lock also keeps others from reading.
  OVERLAPPED place{};
  place.OffsetHigh = 1;
  const DWORD flags = LOCKFILE_EXCLUSIVE_LOCK | (waits ? 0 : LOCKFILE_FAIL_IMMEDIATELY);
  return error_unless(LockFileEx(std::bit_cast<HANDLE>(handle_), flags, 0, 1, 0, &place));
}

std::error_code SystemFile::close() {
  if (handle_ == -1) return {};
  return error_unless(CloseHandle(std::bit_cast<HANDLE>(std::exchange(handle_, -1))));
}

}  // namespace bakewell
