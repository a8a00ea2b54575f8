#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/hash.h"

namespace bakewell {

/// One of the `output_files` of the `ActionResult` message that a Bazel cache keeps under `ac/`.
struct ListedBlob {
  std::string path;
  Hash hash;
  uint64_t size = 0;
};

std::string write_action_result(const std::vector<ListedBlob>& blobs);
/// Skips the fields that servers add. Throws FormatError.
std::vector<ListedBlob> read_action_result(std::string_view message);

}  // namespace bakewell
