#pragma once

#include <string>

namespace bakewell {

struct BakeFacts {
  std::string failure;  ///< Completes "It failed: ...". Empty unless it did.
  std::string output;   ///< The end of what its program printed, if that failed.
};

}  // namespace bakewell
