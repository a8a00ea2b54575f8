#include "os/windows/pipes.h"

#include <algorithm>

#include "core/errors.h"

namespace bakewell {
namespace {

constexpr size_t pipe_bytes = size_t{256} << 10U;

DWORD pipeful_of(size_t left) { return static_cast<DWORD>(std::min(left, pipe_bytes)); }

}  // namespace

Pipe::Pipe() {
  HANDLE read_end = nullptr;
  HANDLE write_end = nullptr;
  if (CreatePipe(&read_end, &write_end, nullptr, pipe_bytes) == FALSE) throw MachineError("cannot open a pipe");
  reading.reset(read_end);
  writing.reset(write_end);
}

bool write_all(HANDLE stream, std::string_view bytes) {
  for (DWORD put = 0; !bytes.empty(); bytes.remove_prefix(put)) {
    if (WriteFile(stream, bytes.data(), pipeful_of(bytes.size()), &put, nullptr) == FALSE) return false;
  }
  return true;
}

bool read_exactly(HANDLE stream, char* into, size_t size) {
  for (DWORD got = 0; size > 0; into += got, size -= got) {
    if (ReadFile(stream, into, pipeful_of(size), &got, nullptr) == FALSE) return false;
  }
  return true;
}

void read_to_end(HANDLE stream, const std::function<void(std::string_view)>& take) {
  // A pipe may hand on a write of no bytes before it ends with an error. A file, or a pipe of Wine's host, gives no
  // bytes for ever.
  constexpr int most_empty_reads = 100;
  const int patience = GetFileType(stream) == FILE_TYPE_PIPE ? most_empty_reads : 1;
  std::string buffer(pipe_bytes, '\0');
  DWORD got = 0;
  for (int empty_reads = 0;
       empty_reads < patience && ReadFile(stream, buffer.data(), pipe_bytes, &got, nullptr) != FALSE;) {
    empty_reads = got == 0 ? empty_reads + 1 : 0;
    take({buffer.data(), got});
  }
}

}  // namespace bakewell
