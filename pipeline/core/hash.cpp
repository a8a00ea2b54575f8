#include "core/hash.h"

#include <openssl/evp.h>

#include <charconv>

namespace bakewell {

std::string Hash::hex() const {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text;
  for (const uint8_t byte : bytes) {
    text += digits[byte / 16];
    text += digits[byte % 16];
  }
  return text;
}

std::optional<Hash> Hash::from_hex(std::string_view text) {
  Hash hash;
  if (text.size() != 2 * hash.bytes.size()) return std::nullopt;
  for (size_t i = 0; i < hash.bytes.size(); ++i) {
    const char* first = text.data() + 2 * i;
    if (std::from_chars(first, first + 2, hash.bytes[i], 16).ptr != first + 2) return std::nullopt;
  }
  return hash;
}

Hash hash_bytes(std::string_view bytes) {
  // Fetched once: OpenSSL takes a lock to look an algorithm up.
  static const EVP_MD* const sha256 = EVP_MD_fetch(nullptr, "SHA256", nullptr);
  Hash hash;
  if (EVP_Digest(bytes.data(), bytes.size(), hash.bytes.data(), nullptr, sha256, nullptr) != 1) {
    throw MachineError("OpenSSL cannot compute SHA-256");
  }
  return hash;
}

}  // namespace bakewell
