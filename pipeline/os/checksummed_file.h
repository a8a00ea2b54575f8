#pragma once

#include <optional>
#include <string>

#include "core/hash.h"

// Files that only save time, and so are simply absent when they are damaged or were written under another key.

namespace bakewell {

void write_checksummed(const std::string& path, const Hash& key, std::string bytes);
std::optional<std::string> read_checksummed(const std::string& path, const Hash& key);

}  // namespace bakewell
