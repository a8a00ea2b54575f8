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

// No byte of any encoding grows more than this in UTF-8.
constexpr size_t most_growth = 3;
constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
constexpr std::string_view replacement_character = "\uFFFD";

/// Nearly every text is, and then needs no decoding.
bool is_ascii(std::string_view text) {
  return std::all_of(text.begin(), text.end(), [](char letter) { return static_cast<unsigned char>(letter) < 0x80; });
}

bool has_utf16_mark(std::string_view bytes) { return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"); }

/// Two editors have saved such a file, and either reading of it would rename something.
void refuse_mixed_encodings(std::string_view bytes) {
  const Names lines = split(bytes, '\n');
  const auto stray = std::find_if_not(lines.begin(), lines.end(), is_utf8);
  if (stray == lines.end()) return;
  for (std::string_view rest = bytes; !rest.empty();) {
    if (take_character(rest).value_or(0) < 0x80) continue;
    const int line = static_cast<int>(stray - lines.begin()) + 1;
    throw EncodingError("some of it is UTF-8 and some of line " + std::to_string(line) +
                            " is not; type that line's accents and quotes again, and save it as UTF-8",
                        line);
  }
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

bool is_utf8(std::string_view bytes) {
  if (is_ascii(bytes)) return true;
  while (!bytes.empty()) {
    if (!take_character(bytes)) return false;
  }
  return true;
}

std::string transcode(std::string_view bytes, const char* encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<intptr_t>(converter) == -1) throw MachineError(std::string("iconv cannot read ") + encoding);
  const size_t unit_bytes = std::string_view(encoding).starts_with("UTF-16") ? 2 : 1;
  std::string text(bytes.size() * most_growth, '\0');
  char* from = const_cast<char*>(bytes.data());
  char* to = text.data();
  size_t from_left = bytes.size();
  size_t to_left = text.size();
  while (iconv(converter, &from, &from_left, &to, &to_left) == static_cast<size_t>(-1) && errno == EILSEQ) {
    from += unit_bytes;
    from_left -= unit_bytes;
    to += replacement_character.copy(to, to_left);
    to_left -= replacement_character.size();
  }
  iconv_close(converter);
  text.resize(text.size() - to_left);
  return text;
}

std::string to_utf8(std::string_view bytes) {
  if (has_utf16_mark(bytes)) return transcode(bytes, "UTF-16");
  if (bytes.starts_with(utf8_mark)) bytes.remove_prefix(utf8_mark.size());
  return is_utf8(bytes) ? std::string(bytes) : transcode(bytes, "WINDOWS-1252");
}

std::string decode_document(std::string_view bytes) {
  std::string text = to_utf8(bytes);
  if (const size_t zero = text.find('\0'); zero != std::string::npos) {
    const std::string_view before = std::string_view(text).substr(0, zero);
    throw EncodingError(
        "it holds zero bytes, so it is damaged, is no text, or is UTF-16 with no byte-order mark; save it as UTF-8",
        static_cast<int>(std::count(before.begin(), before.end(), '\n')) + 1);
  }
  if (!has_utf16_mark(bytes) && !is_utf8(bytes)) refuse_mixed_encodings(bytes);
  return text;
}

std::string path_to_utf8(const std::string& path) {
  if (is_utf8(path)) return path;
  Names names = split(path, '/');
  for (std::string& name : names) name = to_utf8(name);
  return joined(names, "/");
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
