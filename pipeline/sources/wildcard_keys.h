#pragma once

#include "core/text.h"

namespace bakewell {

class Settings;

/// What an entry says of a wildcard in its `source`. The entries that the wildcard becomes have none of it.
struct WildcardKeys {
  Names exclude;
  bool is_optional = false;  ///< It may match nothing.
};

WildcardKeys read_wildcard_keys(Settings& keys);

}  // namespace bakewell
