#include "core/encoding.h"

#include <iconv.h>
#include <openssl/evp.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <iterator>
#include <optional>

#include "core/errors.h"
#include "core/geometry.h"
#include "core/text.h"

namespace bakewell {
namespace {

// No character of these encodings grows more than this in UTF-8.
constexpr size_t most_growth = 3;

/// `unit_bytes` is how much to pass over at something that is no character.
std::string transcode(std::string_view bytes, const char* encoding, size_t unit_bytes) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<intptr_t>(converter) == -1) throw MachineError(std::string("iconv cannot read ") + encoding);
  std::string text(bytes.size() * most_growth, '\0');
  char* from = const_cast<char*>(bytes.data());
  char* to = text.data();
  size_t from_left = bytes.size();
  size_t to_left = text.size();
  while (iconv(converter, &from, &from_left, &to, &to_left) == static_cast<size_t>(-1) && errno == EILSEQ) {
    from += unit_bytes;
    from_left -= unit_bytes;
    *to++ = '?';
    --to_left;
  }
  iconv_close(converter);
  text.resize(text.size() - to_left);
  return text;
}

/// Nearly every text is, and then needs no decoding.
bool is_ascii(std::string_view text) {
  return std::all_of(text.begin(), text.end(), [](char letter) { return static_cast<unsigned char>(letter) < 0x80; });
}

const std::string& windows_letter(char byte) {
  static const std::array<std::string, 256> windows_letters = [] {
    std::array<std::string, 256> letters;
    for (size_t code = 0; code < letters.size(); ++code)
      letters[code] = transcode(std::string(1, static_cast<char>(code)), "WINDOWS-1252", 1);
    return letters;
  }();
  return windows_letters[static_cast<unsigned char>(byte)];
}

/// With no byte-order mark, UTF-16 shows in the zero byte of its first letter.
bool is_unmarked_utf16(std::string_view bytes) {
  if (bytes.size() < 2 || bytes.size() % 2 != 0 || (bytes[0] == '\0') == (bytes[1] == '\0')) return false;
  return std::count(bytes.begin(), bytes.end(), '\0') * 4 > static_cast<ptrdiff_t>(bytes.size());
}

/// A letter that would fold to several stays as it is.
utf8proc_int32_t fold(utf8proc_int32_t code) {
  utf8proc_int32_t folded = code;
  return utf8proc_decompose_char(code, &folded, 1, UTF8PROC_CASEFOLD, nullptr) == 1 ? folded : code;
}

bool is_base64_digit(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '+' || letter == '/';
}

const unsigned char* unsigned_bytes(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}
unsigned char* writable_bytes(std::string& bytes) { return reinterpret_cast<unsigned char*>(bytes.data()); }

}  // namespace

std::optional<int32_t> take_character(std::string_view& text) {
  utf8proc_int32_t code = 0;
  const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                     static_cast<utf8proc_ssize_t>(text.size()), &code);
  text.remove_prefix(size > 0 ? static_cast<size_t>(size) : 1);
  return size > 0 ? std::optional(code) : std::nullopt;
}

std::string to_utf8(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return transcode(bytes.substr(2), "UTF-16LE", 2);
  if (bytes.starts_with("\xFE\xFF")) return transcode(bytes.substr(2), "UTF-16BE", 2);
  if (is_unmarked_utf16(bytes)) return transcode(bytes, bytes[0] == '\0' ? "UTF-16BE" : "UTF-16LE", 2);
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  return mend_utf8(bytes);
}

std::string mend_utf8(std::string_view bytes) {
  if (is_ascii(bytes)) return std::string(bytes);
  std::string text;
  std::string_view rest = bytes;
  while (!rest.empty()) {
    const size_t at = bytes.size() - rest.size();
    if (take_character(rest)) continue;
    text.append(bytes.substr(0, at)).append(windows_letter(bytes[at]));
    bytes = rest;
  }
  return text.append(bytes);
}

std::string folded_case(std::string_view text) {
  if (is_ascii(text)) return lower_case(text);
  std::string folded;
  while (!text.empty()) {
    const char first = text.front();
    const auto code = take_character(text);
    if (!code) {
      folded += first;
      continue;
    }
    std::array<utf8proc_uint8_t, 4> encoded{};
    folded.append(encoded.begin(), encoded.begin() + utf8proc_encode_char(fold(*code), encoded.data()));
  }
  return folded;
}

std::string to_base64(std::string_view bytes) {
  // OpenSSL ends it with a zero byte.
  std::string text((bytes.size() + 2) / 3 * 4 + 1, '\0');
  text.resize(EVP_EncodeBlock(writable_bytes(text), unsigned_bytes(bytes), count_of(bytes)));
  return text;
}

std::string from_base64(std::string_view text) {
  std::string digits;
  std::copy_if(text.begin(), text.end(), std::back_inserter(digits), is_base64_digit);
  const size_t size = digits.size() * 3 / 4;
  // OpenSSL takes whole groups of four.
  digits.resize((digits.size() + 3) / 4 * 4, 'A');
  std::string bytes(digits.size() / 4 * 3, '\0');
  EVP_DecodeBlock(writable_bytes(bytes), unsigned_bytes(digits), count_of(digits));
  bytes.resize(size);
  return bytes;
}

}  // namespace bakewell
