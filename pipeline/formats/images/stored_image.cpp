#include "formats/images/stored_image.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>
#include <cstring>

#include "core/errors.h"
#include "core/limits.h"

namespace bakewell {

void check_picture_size(int64_t width, int64_t height, int channels, size_t file_bytes) {
  constexpr int64_t most_samples = int64_t{most_image_side} * most_image_side;
  // A header that promises a large image in a tiny file is not to be given the memory.
  constexpr int64_t samples_taken_on_trust = int64_t{256} << 20U;
  constexpr int64_t most_expansion = 2000;
  if (width < 1 || height < 1) refuse_damaged_image();
  if (std::max(width, height) > most_image_side || width * height * channels > most_samples)
    throw FormatError(fmt::format("it is {} by {} pixels, which is too large; cut it into tiles", width, height));
  if (width * height * channels > samples_taken_on_trust + most_expansion * static_cast<int64_t>(file_bytes))
    refuse_damaged_image();
}

void refuse_image_form(const std::string& form) {
  throw FormatError("it is " + form + ", which Bakewell does not read; save it as PNG");
}

void refuse_damaged_image() { throw FormatError("it is cut short or damaged"); }

std::string_view image_bytes_at(std::string_view file, size_t at, size_t count) {
  if (at > file.size() || count > file.size() - at) refuse_damaged_image();
  return file.substr(at, count);
}

uint64_t image_number_at(std::string_view file, size_t at, size_t size) {
  static_assert(std::endian::native == std::endian::little, "Numbers are copied as they are saved");
  uint64_t number = 0;
  assert(size <= sizeof number);
  std::memcpy(&number, image_bytes_at(file, at, size).data(), size);
  return number;
}

BitField::BitField(uint64_t mask)
    : bits_(std::popcount(mask)), shift_(mask == 0 ? 0 : std::countr_zero(mask)), most_(mask >> shift_) {
  if (bits_ > 32 || !std::has_single_bit(most_ + 1)) refuse_damaged_image();
}

uint16_t BitField::sample_in(uint64_t pixel) const {
  if (bits_ == 8) return static_cast<uint16_t>(number_in(pixel) * 257);
  return bits_ == 0 ? 0 : static_cast<uint16_t>((uint64_t{number_in(pixel)} * full_sample + most_ / 2) / most_);
}

uint16_t BitField::signed_sample_in(uint64_t pixel) const {
  const double greatest = std::max(1.0, std::floor(static_cast<double>(most_) / 2));
  double number = number_in(pixel);
  if (number > greatest) number -= static_cast<double>(most_) + 1;
  return static_cast<uint16_t>(std::lround(std::max(0.0, number / greatest + 1) / 2 * full_sample));
}

MaskedPixels::MaskedPixels(const std::array<uint64_t, 4>& masks)
    : fields_{BitField(masks[0]), BitField(masks[1]), BitField(masks[2]), BitField(masks[3])} {}

MaskedPixels::Samples MaskedPixels::operator()(uint64_t pixel) const {
  return {fields_[0].sample_in(pixel), fields_[1].sample_in(pixel), fields_[2].sample_in(pixel),
          fields_[3].bits() == 0 ? full_sample : fields_[3].sample_in(pixel)};
}

bool MaskedPixels::is_deep() const {
  return std::any_of(fields_.begin(), fields_.end(), [](const BitField& field) { return field.bits() > 8; });
}

}  // namespace bakewell
