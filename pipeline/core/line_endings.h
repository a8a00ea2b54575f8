#pragma once

#include <string_view>
#include <vector>

#include "core/hash.h"
#include "core/text.h"

// Git for Windows and Perforce give a desk other line endings than the farm has. It is the same file to them.

namespace bakewell {

/// Whether there is no zero byte in them.
bool is_text(std::string_view bytes);

/// A text with LF throughout, and then with CRLF. Nothing for a binary file.
Names with_each_line_ending(std::string_view bytes);
std::vector<Hash> hashes_with_each_line_ending(std::string_view bytes);

/// Whether those bytes have that hash, or would have with other line endings.
bool has_hash_but_for_line_endings(std::string_view bytes, const Hash& hash);

}  // namespace bakewell
