#pragma once

#include <map>
#include <mutex>
#include <string>
#include "core/text.h"
#include "os/looks.h"

namespace bakewell {

/// Tells a path that opens only because its drive ignores letter case, as Windows drives do. Safe on any thread.
class Spellings {
 public:
  explicit Spellings(std::string root) : root_(std::move(root)) {}

  /// `path` is from the root, and leads to a file.
  bool is_misspelt(const std::string& path);

 private:
  struct Folder {
    Names names;
    LookMemo looks;
  };

  /// Sorted. Empty where letter case counts, so that a name which opens must be right.
  const Names& names_to_check_in(const std::string& folder, const std::string& name_there);

  std::string root_;
  std::mutex mutex_;
  std::map<std::string, Folder> by_folder_;
};

}  // namespace bakewell
