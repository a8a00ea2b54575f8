#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/loss.h"

namespace bakewell {

inline constexpr uint16_t full_sample = 65535;

/// What a file says of the channel that follows its colours.
enum class FourthChannel {
  straight,       ///< Opacity.
  premultiplied,  ///< Opacity, by which the colours have been multiplied.
  data,           ///< A saved mask or packed numbers. It is kept, and says nothing of the colours.
  spare,          ///< Unused.
};

/// An image's samples as its file has them, row by row from the top.
struct StoredImage {
  int width = 0;
  int height = 0;
  int channels = 4;             ///< Grey or RGB, and then a fourth channel if the count is even.
  std::vector<uint16_t> whole;  ///< Stretched to 16 bits.
  std::vector<float> floats;    ///< In place of those.
  FourthChannel fourth = FourthChannel::straight;
  bool is_deep = false;  ///< It has over 8 bits a sample.
  bool is_pair = false;  ///< Its two channels are red and green, as a normal's X and Y are.
  std::string profile;   ///< ICC. Empty for none.
  Losses losses;

  size_t pixel_count() const { return static_cast<size_t>(width) * static_cast<size_t>(height); }
};

inline constexpr const char* save_as_plain_image = "Save it as a plain image, of at most four channels.";

/// Throws FormatError at a size past the limit, or one that a file of so few bytes cannot fill.
void check_picture_size(int64_t width, int64_t height, int channels, size_t file_bytes);

/// These throw FormatError. `form` completes "it is ...".
[[noreturn]] void refuse_image_form(const std::string& form);
[[noreturn]] void refuse_damaged_image();

/// These two throw FormatError past the end of the file.
std::string_view image_bytes_at(std::string_view file, size_t at, size_t count);
/// Little-endian, of up to eight bytes.
uint64_t image_number_at(std::string_view file, size_t at, size_t size);

/// The bits of a pixel that hold one channel.
class BitField {
 public:
  /// Throws FormatError at a mask that has a gap, or over 32 bits.
  explicit BitField(uint64_t mask);

  int bits() const { return bits_; }
  uint32_t number_in(uint64_t pixel) const { return static_cast<uint32_t>(pixel >> shift_ & most_); }
  /// Stretched to 16 bits. 0 if the mask is empty.
  uint16_t sample_in(uint64_t pixel) const;
  /// The same for two's complement, with 0 in the middle.
  uint16_t signed_sample_in(uint64_t pixel) const;

 private:
  int bits_;
  unsigned shift_;
  uint64_t most_;
};

/// Unpacks pixels by the masks of their red, green, blue and fourth channels.
class MaskedPixels {
 public:
  using Samples = std::array<uint16_t, 4>;

  explicit MaskedPixels(const std::array<uint64_t, 4>& masks);

  /// With no fourth mask, it is opaque.
  Samples operator()(uint64_t pixel) const;
  bool is_deep() const;

 private:
  std::array<BitField, 4> fields_;
};

inline constexpr std::array<uint64_t, 4> bgr_masks{0xFF0000, 0xFF00, 0xFF, 0};
inline constexpr std::array<uint64_t, 4> bgra_masks{0xFF0000, 0xFF00, 0xFF, 0xFF000000};

}  // namespace bakewell
