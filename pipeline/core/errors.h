#pragma once

#include <stdexcept>

namespace bakewell {

/// The command line asks for something that cannot be done. Exit status 2.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The disk, the system or the installation failed. Exit status 3.
struct MachineError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Bytes that do not hold what they should. The text says why, for the user who saved them.
struct FormatError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace bakewell
