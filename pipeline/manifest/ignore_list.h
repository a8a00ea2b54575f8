#pragma once

#include <string>

#include "core/pattern_index.h"

namespace bakewell {

/// The patterns under `ignore`. One with no slash matches a name in any folder.
class IgnoreList {
 public:
  IgnoreList() = default;
  explicit IgnoreList(Names patterns);

  const Names& patterns() const { return patterns_; }
  /// The path itself, whatever the folders above it.
  bool matches(const std::string& path) const;

 private:
  Names patterns_;
  PatternIndex index_;
};

}  // namespace bakewell
