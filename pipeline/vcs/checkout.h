#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/text.h"
#include "os/run_program.h"

namespace bakewell {

/// Runs git so that it takes no lock that it can do without, and fetches nothing that a partial clone lacks.
/// `environment` is as `ProgramOptions::variables`.
ProgramResult run_git(const std::string& folder, const Names& environment, const Names& arguments,
                      std::string_view input = {});

/// The entries of what git prints under `-z`.
std::vector<std::string_view> entries_in(std::string_view output);

/// A work tree, with the index by which it is judged.
struct Checkout {
  std::string folder;
  std::string index_file;  ///< Empty for the one that git would use.

  /// Gives git's output. Throws MachineError if it fails.
  std::string run(const Names& arguments, std::string_view input = {}) const;
  std::string line(const Names& arguments) const { return std::string(trimmed(run(arguments))); }
};

}  // namespace bakewell
