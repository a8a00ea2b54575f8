#pragma once

#include <string>

#include "core/text.h"

namespace bakewell {

// Keeps a process to the files of a checkout that is not trusted. Every function of os/ that reads or writes obeys it.

/// Completes "It cannot be read: ...".
inline constexpr const char* out_of_reach_cause = "it lies outside the checkout, which --no-programs keeps to";

struct Confinement {
  std::string checkout;  ///< Empty for none. What git keeps in its `.git` is not part of it.
  Names also;            ///< Files and folders that are in reach besides.
  Names shares;  ///< Those that all these are on, as they were named and as they really are. `confine` adds them.
};

/// Holds from now on, for every thread.
void confine(const Confinement& confinement);
/// For a worker, which is to keep to the same.
Confinement confinement_in_force();
/// For a place that Bakewell or its user has chosen, and not the checkout.
void bring_within_reach(const std::string& path);

/// By where the path really leads, through any links. Never so unless the process is confined.
/// A path on another share is judged by its text, as Windows hands the user's credentials to any server that it asks.
bool is_out_of_reach(const std::string& path);
/// Throws UsageError if it is. `action` is a verb, such as "write".
void require_within_reach(const char* action, const std::string& path);

}  // namespace bakewell
