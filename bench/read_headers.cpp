// The least that any check of Unreal packages must do: list a folder, and read each header whole, on one thread.

#include <fmt/format.h>

#include <exception>
#include <string>

#include "core/paths.h"
#include "formats/unreal/summary.h"
#include "os/files.h"
#include "os/listing.h"
#include "os/open_file.h"

int main(int count, char** arguments) try {
  using namespace bakewell;
  if (count != 2) {
    fmt::print(stderr, "Usage: bakewell-read-headers FOLDER\n");
    return 2;
  }
  const std::string root = arguments[1];
  int64_t total_bytes = 0;
  for (const std::string& name : list_files(root, "", [](const std::string&) { return true; })) {
    const std::string path = join_path(root, name);
    const OpenFile file(path);
    PackageBytes bytes(stamp_of(path).value_or(FileStamp{}).size,
                       [&](int64_t offset, char* into, size_t size) { file.read(offset, into, size); });
    const int64_t header_bytes = read_summary(bytes).header_bytes;
    const auto at_hand = static_cast<int64_t>(bytes.from(0, 1).size());
    if (header_bytes > at_hand) bytes.from(at_hand, header_bytes - at_hand);
    total_bytes += header_bytes;
  }
  fmt::print("{} bytes\n", total_bytes);
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
