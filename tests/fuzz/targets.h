#pragma once

#include <map>
#include <string>
#include <string_view>

#include "core/text.h"

namespace bakewell {

/// Takes any bytes. It may refuse them, but never crashes, hangs or throws.
using FuzzTarget = void (*)(std::string_view bytes);

/// By the name of the folder under tests/fuzz/inputs that holds its seeds and its finds.
const std::map<std::string, FuzzTarget>& fuzz_targets();

}  // namespace bakewell
