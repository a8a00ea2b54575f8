#include "core/hash.h"

#include <openssl/evp.h>

#include <charconv>
#include <memory>

namespace bakewell {

std::string Hash::hex() const {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text(2 * bytes.size(), '0');
  for (size_t i = 0; i < bytes.size(); ++i) {
    text[2 * i] = digits[bytes[i] / 16];
    text[2 * i + 1] = digits[bytes[i] % 16];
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
  thread_local const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  Hash hash;
  if (EVP_DigestInit_ex2(context.get(), sha256, nullptr) != 1 ||
      EVP_DigestUpdate(context.get(), bytes.data(), bytes.size()) != 1 ||
      EVP_DigestFinal_ex(context.get(), hash.bytes.data(), nullptr) != 1) {
    throw MachineError("OpenSSL cannot compute SHA-256");
  }
  return hash;
}

std::string md5_hex(std::string_view bytes) {
  constexpr size_t md5_digits = 32;
  Hash hash;
  if (EVP_Digest(bytes.data(), bytes.size(), hash.bytes.data(), nullptr, EVP_md5(), nullptr) != 1)
    throw MachineError("OpenSSL cannot compute MD5");
  return hash.hex().substr(0, md5_digits);
}

}  // namespace bakewell
