#include "os/pages.h"

#include <sys/mman.h>
#include <unistd.h>

#include <memory>

namespace bakewell {

void map_pages(void* memory, size_t bytes) {
  // MADV_POPULATE_WRITE, which older headers lack. An older kernel refuses it, and no harm is done.
  constexpr int populate_for_writing = 23;
  const auto page_bytes = static_cast<size_t>(sysconf(_SC_PAGESIZE));
  if (std::align(page_bytes, page_bytes, memory, bytes) != nullptr)
    madvise(memory, bytes - bytes % page_bytes, populate_for_writing);
}

}  // namespace bakewell
