#include "formats/images/bmp.h"

#include <algorithm>
#include <cstdlib>

#include "core/groups.h"

namespace bakewell {
namespace {

constexpr size_t bmp_info_at = 14;

class BmpReader {
 public:
  explicit BmpReader(std::string_view bytes) : bytes_(bytes), info_bytes_(image_number_at(bytes, bmp_info_at, 4)) {
    const bool is_core = info_bytes_ == core_info_bytes;
    if (!is_core && (info_bytes_ < 16 || info_bytes_ > 124)) refuse_damaged_image();
    const int64_t width = is_core ? static_cast<int64_t>(field(4, 2)) : static_cast<int32_t>(field(4, 4));
    const int64_t height = is_core ? static_cast<int64_t>(field(6, 2)) : static_cast<int32_t>(field(8, 4));
    bits_ = field(is_core ? 10 : 14, 2);
    coding_ = field(16, 4);
    check_form();
    check_picture_size(width, std::abs(height), 3, bytes.size());
    image_ = {static_cast<int>(width), static_cast<int>(std::abs(height))};
    starts_at_top_ = height < 0;
    pixels_at_ = image_number_at(bytes, 10, 4);
  }

  StoredImage read() && {
    image_.profile = profile();
    if (bits_ <= 8) read_palette();
    if (coding_ == runs_of_8 || coding_ == runs_of_4) {
      read_runs();
      fill_undrawn_pixels();
    } else {
      read_rows();
    }
    return std::move(image_);
  }

 private:
  using Samples = MaskedPixels::Samples;
  enum Coding : uint64_t { plain, runs_of_8, runs_of_4, bit_fields, jpeg, png, alpha_bit_fields };
  static constexpr size_t core_info_bytes = 12;
  static constexpr size_t masks_at = 40;
  static constexpr size_t alpha_mask_at = 52;

  /// 0 where its header is too short to have it.
  uint64_t field(size_t at, size_t size) const {
    return at + size <= info_bytes_ ? image_number_at(bytes_, bmp_info_at + at, size) : 0;
  }

  void check_form() const {
    if (coding_ == bit_fields && bits_ == 1) refuse_image_form("an OS/2 BMP file with Huffman coding");
    if (coding_ == jpeg && bits_ == 24) refuse_image_form("an OS/2 BMP file with 24-bit run-length coding");
    if (coding_ == jpeg || coding_ == png) refuse_image_form("a printer's BMP file, with a JPEG or PNG file inside");
    if (coding_ >= 11 && coding_ <= 13) refuse_image_form("a CMYK BMP file");
    if (bits_ == 64) refuse_image_form("a 64-bit BMP file");
    const bool is_sound = contains(std::array<uint64_t, 7>{1, 2, 4, 8, 16, 24, 32}, bits_) &&
                          coding_ <= alpha_bit_fields && (coding_ != runs_of_8 || bits_ == 8) &&
                          (coding_ != runs_of_4 || bits_ == 4);
    if (!is_sound) refuse_damaged_image();
  }

  /// Or the name of one that it links to.
  std::string_view profile() const {
    constexpr uint64_t embedded = 0x4D424544;
    constexpr uint64_t linked = 0x4C494E4B;
    if (field(56, 4) != embedded && field(56, 4) != linked) return {};
    return bytes_.substr(std::min(bytes_.size(), bmp_info_at + field(112, 4)), field(116, 4));
  }

  /// Some files have fewer entries than they say, and the rest are black.
  void read_palette() {
    const size_t entry_bytes = info_bytes_ == core_info_bytes ? 3 : 4;
    const MaskedPixels unpack(bgr_masks);
    for (size_t index = 0; index < size_t{1} << bits_; ++index) {
      const size_t at = bmp_info_at + info_bytes_ + index * entry_bytes;
      palette_.push_back(unpack(at + entry_bytes <= pixels_at_ ? image_number_at(bytes_, at, 3) : 0));
    }
  }

  /// After the shortest header they follow it, where the longer ones hold them.
  uint64_t mask(size_t channel) const { return image_number_at(bytes_, bmp_info_at + masks_at + 4 * channel, 4); }

  std::array<uint64_t, 4> masks() const {
    if (coding_ == alpha_bit_fields) return {mask(0), mask(1), mask(2), mask(3)};
    if (coding_ == bit_fields) return {mask(0), mask(1), mask(2), field(alpha_mask_at, 4)};
    if (bits_ == 16) return {0x7C00, 0x3E0, 0x1F, 0};
    return bits_ == 24 ? bgr_masks : bgra_masks;
  }

  void put(size_t x, size_t row, const Samples& samples) {
    const auto width = static_cast<size_t>(image_.width);
    const auto height = static_cast<size_t>(image_.height);
    // Runs often fill the padding of a row too.
    if (x >= width || row >= height) return;
    const size_t y = starts_at_top_ ? row : height - 1 - row;
    std::copy(samples.begin(), samples.end(), &image_.whole[4 * (y * width + x)]);
  }

  /// The leftmost is in the highest bits of its byte.
  const Samples& entry_at(size_t first_byte, size_t x) const {
    const uint64_t byte = image_number_at(bytes_, first_byte + x * bits_ / 8, 1);
    return palette_[byte >> (8 - bits_ - x * bits_ % 8) & (palette_.size() - 1)];
  }

  void read_rows() {
    const auto width = static_cast<size_t>(image_.width);
    const auto height = static_cast<size_t>(image_.height);
    const size_t row_bytes = (width * bits_ + 31) / 32 * 4;
    image_bytes_at(bytes_, pixels_at_, row_bytes * (height - 1) + (width * bits_ + 7) / 8);
    image_.whole.resize(4 * image_.pixel_count());
    const MaskedPixels unpack(masks());
    image_.is_deep = unpack.is_deep();
    if (coding_ == plain && field(alpha_mask_at, 4) != bgra_masks[3]) image_.fourth = FourthChannel::spare;
    for (size_t row = 0; row < height; ++row) {
      const size_t at = pixels_at_ + row * row_bytes;
      for (size_t x = 0; x < width; ++x)
        put(x, row, bits_ <= 8 ? entry_at(at, x) : unpack(image_number_at(bytes_, at + x * bits_ / 8, bits_ / 8)));
    }
  }

  /// The pixels that it skips are left clear.
  void read_runs() {
    enum Escape : uint64_t { end_of_row, end_of_image, jump };
    image_.whole.resize(4 * image_.pixel_count());
    const auto height = static_cast<size_t>(image_.height);
    size_t x = 0;
    size_t row = 0;
    for (size_t at = pixels_at_; row < height && (row + 1 < height || x < static_cast<size_t>(image_.width));) {
      const uint64_t length = image_number_at(bytes_, at, 1);
      const uint64_t code = image_number_at(bytes_, at + 1, 1);
      at += 2;
      if (length > 0) {
        for (size_t i = 0; i < length; ++i) put(x++, row, entry_at(at - 1, i % (8 / bits_)));
      } else if (code == end_of_image) {
        return;
      } else if (code == end_of_row) {
        x = 0;
        ++row;
      } else if (code == jump) {
        x += image_number_at(bytes_, at++, 1);
        row += image_number_at(bytes_, at++, 1);
      } else {
        for (size_t i = 0; i < code; ++i) put(x++, row, entry_at(at, i));
        at += (code * bits_ + 15) / 16 * 2;
      }
    }
  }

  /// The format does not say what they are. Most programs show the first colour.
  void fill_undrawn_pixels() {
    bool has_any = false;
    for (size_t at = 0; at < image_.whole.size(); at += 4) {
      if (image_.whole[at + 3] != 0) continue;
      std::copy(palette_.front().begin(), palette_.front().end(), &image_.whole[at]);
      has_any = true;
    }
    if (has_any)
      image_.losses.push_back(
          {"the gaps that a BMP file leaves undrawn", "", "If they are to be clear, save it as PNG."});
  }

  std::string_view bytes_;
  size_t info_bytes_;
  uint64_t bits_ = 0;
  uint64_t coding_ = plain;
  size_t pixels_at_ = 0;
  bool starts_at_top_ = false;
  std::vector<Samples> palette_;
  StoredImage image_;
};

}  // namespace

StoredImage read_bmp(std::string_view bytes) { return BmpReader(bytes).read(); }

}  // namespace bakewell
