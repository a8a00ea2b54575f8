#pragma once

#include <functional>
#include <string>
#include "core/json_fwd.h"
#include "core/loss.h"

namespace bakewell {

/// A key in a glTF file that the reader does not know.
struct UnknownKey {
  std::string list;  ///< The top-level list that it is in, such as "nodes", if any.
  size_t item = 0;   ///< Its place there.
  Loss loss;
};

/// Walks the whole document against a table of what Bakewell keeps. So what glTF gains tomorrow is named as lost.
void find_unknown_keys(const Json& document, const std::function<void(UnknownKey)>& report);

/// Takes out of a material the extensions that may point at lists which are not carried over.
/// `find_unknown_keys` reports just those.
void strip_unknown_extensions(Json& material);

}  // namespace bakewell
