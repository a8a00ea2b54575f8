#pragma once

#include <string>

namespace bakewell {

struct ExportFacts {
  std::string misfit;  ///< Completes "It cannot be written, as ...". Empty if all is well.
};

}  // namespace bakewell
