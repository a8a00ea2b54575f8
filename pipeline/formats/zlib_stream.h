#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace bakewell {

/// Quickly, and not very tightly.
std::string zlib_compress(std::string_view bytes);
/// Returns false unless the stream is sound, and holds just `size` bytes.
bool zlib_decompress(std::string_view packed, void* into, size_t size);

}  // namespace bakewell
