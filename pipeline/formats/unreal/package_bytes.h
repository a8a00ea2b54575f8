#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace bakewell {

/// A package's file, read piece by piece as it is looked at. Views of it last as long as it does.
class PackageBytes {
 public:
  using ReadPart = std::function<void(int64_t offset, char* into, size_t count)>;

  PackageBytes(int64_t size, ReadPart read_part) : size_(size), read_part_(std::move(read_part)) {}
  /// Of bytes that outlive it.
  explicit PackageBytes(std::string_view all);

  int64_t size() const { return size_; }
  /// At least `count` bytes from there on, which must lie in the file. Most headers fit in the usual piece.
  std::string_view from(int64_t offset, int64_t count, int64_t piece_bytes = 16384);

 private:
  struct Piece {
    int64_t offset = 0;
    int64_t size = 0;
    std::unique_ptr<char[]> bytes;  // NOLINT(modernize-avoid-c-arrays): a string would be zeroed first.
  };

  int64_t size_;
  ReadPart read_part_;
  std::vector<Piece> pieces_;
  int64_t bytes_read_ = 0;
};

/// A string as it is saved, less its closing zero.
struct SavedText {
  std::string_view bytes;
  bool is_utf16 = false;

  std::string text() const;
};

/// Reads one stretch of a package in order. Throws FormatError at anything that would leave that stretch.
class PackageCursor {
 public:
  /// `part` names the stretch in messages, as in "its name table".
  PackageCursor(PackageBytes& bytes, int64_t start, int64_t end, const char* part);

  int64_t left() const { return end_ - at_; }

  std::string_view take(int64_t count) {
    if (count < 0 || count > left()) fail();
    if (count > static_cast<int64_t>(window_.size())) window_ = bytes_->from(at_, count);
    const std::string_view taken = window_.substr(0, static_cast<size_t>(count));
    skip(count);
    return taken;
  }

  /// Without reading.
  void skip(int64_t count) {
    if (count < 0 || count > left()) fail();
    at_ += count;
    window_.remove_prefix(std::min(window_.size(), static_cast<size_t>(count)));
  }

  template <class Number>
  Number number() {
    Number value{};
    std::memcpy(&value, take(sizeof value).data(), sizeof value);
    return value;
  }

  int32_t int32() { return number<int32_t>(); }
  /// The length of a list whose items take at least `item_bytes` each.
  int32_t count(int64_t item_bytes);
  SavedText text();
  /// Passes over a longer one, and gives nothing of it.
  SavedText text_within(int64_t most_bytes);
  void skip_text() { text_within(0); }
  std::string guid();
  /// The next `count` bytes as a stretch of their own. This cursor passes over them.
  PackageCursor part(int64_t count);

  [[noreturn]] void fail() const;

 private:
  PackageBytes* bytes_;
  int64_t at_;
  int64_t end_;
  const char* part_;
  std::string_view window_;  ///< What is at hand from `at_` on.
};

}  // namespace bakewell
