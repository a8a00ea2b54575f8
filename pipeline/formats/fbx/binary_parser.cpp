#include <cmath>
#include <cstring>
#include "core/encoding.h"
#include "core/errors.h"
#include "formats/fbx/records.h"
#include "formats/zlib_stream.h"

namespace bakewell {
namespace {

// The most that deflate can expand.
constexpr uint64_t most_inflation = 1032;
constexpr uint64_t most_array_numbers = 500'000'000;

class BinaryParser {
 public:
  explicit BinaryParser(std::string_view bytes) : bytes_(bytes) {}

  FbxRecord parse() {
    constexpr size_t byte_order_at = 22;
    take(byte_order_at);
    const auto byte_order = number<uint8_t>();
    if (byte_order == 1) throw FormatError("it is big-endian FBX; export it again on a PC");
    if (byte_order != 0) throw FormatError("it is damaged, as if it had been saved as text");
    const auto version = number<uint32_t>();
    check_fbx_version(version);
    has_long_offsets_ = version >= 7500;
    FbxRecord root;
    read_children(root, bytes_.size(), 0);
    return root;
  }

 private:
  std::string_view take(uint64_t size) {
    if (size > bytes_.size() - at_) throw FormatError("it is cut short or damaged");
    at_ += size;
    return bytes_.substr(at_ - size, size);
  }

  template <class T>
  T number() {
    T value{};
    std::memcpy(&value, take(sizeof value).data(), sizeof value);
    return value;
  }

  uint64_t offset() { return has_long_offsets_ ? number<uint64_t>() : number<uint32_t>(); }

  void read_children(FbxRecord& parent, uint64_t parent_end, int depth) {
    if (depth > most_fbx_depth) throw FormatError("its records are nested too deeply");
    // The file's own list must be closed, or it was cut between two records.
    while (at_ < parent_end || depth == 0) {
      const uint64_t end = offset();
      const uint64_t value_count = offset();
      offset();
      const std::string_view name = take(number<uint8_t>());
      if (end == 0) return;
      if (end < at_ || end > parent_end) throw FormatError("it is cut short or damaged");
      FbxRecord& record = parent.children.emplace_back(FbxRecord{std::string(name)});
      for (uint64_t i = 0; i < value_count; ++i) read_value(record);
      read_children(record, end, depth + 1);
      if (at_ > end) throw FormatError("it is damaged");
      at_ = end;
    }
  }

  template <class T>
  void read_scalar(FbxRecord& record) {
    const T value = number<T>();
    const auto wide = static_cast<double>(value);
    const bool fits = std::is_integral_v<T> || std::abs(wide) < 1e18;
    record.values.push_back({wide, fits ? static_cast<int64_t>(value) : 0});
  }

  template <class T>
  void read_array(FbxRecord& record) {
    const uint64_t count = number<uint32_t>();
    const bool is_deflated = number<uint32_t>() == 1;
    std::string_view data = take(number<uint32_t>());
    const uint64_t size = count * sizeof(T);
    if (size > data.size() * (is_deflated ? most_inflation : 1)) throw FormatError("one of its lists is cut short");
    numbers_read_ += count;
    if (numbers_read_ > most_array_numbers)
      throw FormatError("it holds over 500 million numbers, which is the limit; split it");
    std::string inflated(is_deflated ? size : 0, '\0');
    if (is_deflated && size > 0) {
      if (!zlib_decompress(data, inflated.data(), size)) throw FormatError("one of its lists is damaged");
      data = inflated;
    }
    record.array.resize(count);
    for (size_t i = 0; i < count; ++i) {
      T value{};
      std::memcpy(&value, data.data() + i * sizeof value, sizeof value);
      record.array[i] = static_cast<double>(value);
    }
  }

  void read_text(FbxRecord& record) {
    const std::string_view bytes = take(number<uint32_t>());
    const bool is_embedded_file = record.name == "Content";
    record.values.push_back({.text = is_embedded_file ? std::string(bytes) : to_utf8(bytes), .is_text = true});
  }

  void read_value(FbxRecord& record) {
    switch (number<char>()) {
      case 'B':
      case 'C':
      case 'Z':
        return read_scalar<uint8_t>(record);
      case 'Y':
        return read_scalar<int16_t>(record);
      case 'I':
        return read_scalar<int32_t>(record);
      case 'L':
        return read_scalar<int64_t>(record);
      case 'F':
        return read_scalar<float>(record);
      case 'D':
        return read_scalar<double>(record);
      case 'b':
      case 'c':
        return read_array<uint8_t>(record);
      case 'i':
        return read_array<int32_t>(record);
      case 'l':
        return read_array<int64_t>(record);
      case 'f':
        return read_array<float>(record);
      case 'd':
        return read_array<double>(record);
      case 'R':
        return record.values.push_back({.text = std::string(take(number<uint32_t>())), .is_text = true});
      case 'S':
        return read_text(record);
      default:
        throw FormatError("it is damaged");
    }
  }

  std::string_view bytes_;
  size_t at_ = 0;
  bool has_long_offsets_ = false;
  uint64_t numbers_read_ = 0;
};

}  // namespace

FbxFile parse_binary_fbx(std::string_view bytes) { return {BinaryParser(bytes).parse(), true}; }

}  // namespace bakewell
