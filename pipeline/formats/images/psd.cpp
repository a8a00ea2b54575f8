#include "formats/images/psd.h"

#include <algorithm>
#include <bit>
#include <map>
#include <optional>

#include "core/errors.h"
#include "core/groups.h"
#include "formats/big_endian.h"
#include "formats/images/picture.h"

namespace bakewell {
namespace {

std::string_view take_psd_bytes(std::string_view& rest, size_t count) {
  const std::string_view taken = image_bytes_at(rest, 0, count);
  rest.remove_prefix(count);
  return taken;
}

size_t take_big_endian(std::string_view& rest, size_t size) { return big_endian_number(take_psd_bytes(rest, size)); }

std::string_view take_psd_section(std::string_view& rest, size_t length_bytes) {
  const size_t length = take_big_endian(rest, length_bytes);
  return take_psd_bytes(rest, length);
}

std::map<size_t, std::string_view> psd_resources_by_id(std::string_view rest) {
  std::map<size_t, std::string_view> resources;
  constexpr size_t least_bytes = 12;
  while (rest.size() >= least_bytes) {
    take_psd_bytes(rest, 4);
    const size_t id = take_big_endian(rest, 2);
    // Its name and its data are each padded to an even length.
    take_psd_bytes(rest, 1 - take_psd_section(rest, 1).size() % 2);
    const std::string_view data = resources[id] = take_psd_section(rest, 4);
    rest.remove_prefix(std::min(rest.size(), data.size() % 2));
  }
  return resources;
}

std::string undo_pack_bits(std::string_view packed, size_t size) {
  std::string row;
  while (row.size() < size) {
    const auto code = static_cast<int8_t>(take_big_endian(packed, 1));
    if (code >= 0) row += take_psd_bytes(packed, code + 1);
    if (code < 0 && code != -128) row.append(1 - code, take_psd_bytes(packed, 1).front());
  }
  return row;
}

/// Photoshop lays a clear picture over white. Other programs do not, and then some pixel is darker than that allows.
void remove_white_matte(std::vector<std::vector<float>>& colours, const std::vector<float>& alpha) {
  constexpr float rounding = 2.0F / 255;
  for (const std::vector<float>& plane : colours) {
    for (size_t i = 0; i < alpha.size(); ++i) {
      if (plane[i] < 1 - alpha[i] - rounding) return;
    }
  }
  for (std::vector<float>& plane : colours) {
    for (size_t i = 0; i < alpha.size(); ++i) {
      if (alpha[i] > 0) plane[i] = (plane[i] - (1 - alpha[i])) / alpha[i];
    }
  }
}

class PsdReader {
 public:
  explicit PsdReader(std::string_view bytes) : rest_(bytes) {
    take_psd_bytes(rest_, 4);
    is_large_format_ = take_big_endian(rest_, 2) == 2;
    take_psd_bytes(rest_, 6);
    channels_ = take_big_endian(rest_, 2);
    height_ = take_big_endian(rest_, 4);
    width_ = take_big_endian(rest_, 4);
    depth_ = take_big_endian(rest_, 2);
    mode_ = take_big_endian(rest_, 2);
    check_picture_size(static_cast<int64_t>(width_), static_cast<int64_t>(height_), 3, bytes.size());
    palette_ = take_psd_section(rest_, 4);
    resources_ = psd_resources_by_id(take_psd_section(rest_, 4));
    layers_ = take_psd_section(rest_, is_large_format_ ? 8 : 4);
    check_form();
  }

  StoredImage read() && {
    start_planes();
    std::vector<Plane> planes;
    for (size_t channel = 0; channel < colour_count(); ++channel) planes.push_back(take_plane());
    std::optional<Plane> fourth;
    if (channels_ > colour_count()) fourth = take_plane();
    StoredImage image{.width = static_cast<int>(width_), .height = static_cast<int>(height_), .is_deep = depth_ > 8};
    if (channels_ > colour_count() + 1)
      image.losses.push_back({"a Photoshop file's further saved channels", "", save_as_plain_image});
    if (fourth && !has_transparency()) image.fourth = FourthChannel::data;
    if (fourth && has_transparency() && mode_ != indexed) remove_white_matte(planes, *fourth);
    if (mode_ == indexed && !fourth) fourth = alpha_of_indices(planes.front());
    if (mode_ == indexed) planes = colours_of_indices(planes.front());
    if (mode_ == cmyk) mix_in_black(planes);
    if (fourth) planes.push_back(std::move(*fourth));
    interleave(planes, image);
    if (resources_.contains(icc_profile)) image.profile = resources_.at(icc_profile);
    return image;
  }

 private:
  using Plane = std::vector<float>;  ///< From 0 to 1.
  enum Mode : size_t { bitmap, grey, indexed, rgb, cmyk, multichannel = 7, duotone, lab };
  enum Resource : size_t { icc_profile = 1039, clear_index = 1047, version_info = 1057 };

  size_t colour_count() const {
    if (mode_ == cmyk) return 4;
    return mode_ == rgb ? 3 : 1;
  }

  void check_form() const {
    if (mode_ == multichannel) refuse_image_form("a Photoshop file in multichannel mode");
    if (mode_ == duotone) refuse_image_form("a Photoshop file in duotone mode");
    if (mode_ == lab) refuse_image_form("a Photoshop file in Lab colour");
    const bool has_sound_depth =
        contains(std::array<size_t, 4>{1, 8, 16, 32}, depth_) && (mode_ != indexed || depth_ == 8);
    if (mode_ > cmyk || channels_ < colour_count() || !has_sound_depth) refuse_damaged_image();
    // Without "Maximize Compatibility" the picture is a blank.
    if (resources_.contains(version_info) && image_number_at(resources_.at(version_info), 4, 1) == 0)
      throw FormatError("it holds only its layers, and no flattened picture; save it with Maximize Compatibility on");
  }

  /// A negative count of layers says so. In a deep file they are in a block further on.
  bool has_transparency() const {
    std::string_view rest = layers_;
    if (rest.empty()) return false;
    const size_t length_bytes = is_large_format_ ? 8 : 4;
    if (take_big_endian(rest, length_bytes) == 0) {
      const size_t block_at = rest.find(depth_ == 32 ? "Lr32" : "Lr16");
      if (block_at == std::string_view::npos) return false;
      take_psd_bytes(rest, block_at + 4 + length_bytes);
    }
    return static_cast<int16_t>(take_big_endian(rest, 2)) < 0;
  }

  void start_planes() {
    const size_t compression = take_big_endian(rest_, 2);
    if (compression > 1) refuse_image_form("a Photoshop file whose flattened picture is zipped");
    if (compression == 1) row_lengths_ = take_psd_bytes(rest_, channels_ * height_ * (is_large_format_ ? 4 : 2));
  }

  std::string take_row() {
    const size_t size = (width_ * depth_ + 7) / 8;
    if (!row_lengths_) return std::string(take_psd_bytes(rest_, size));
    const size_t packed_size = take_big_endian(*row_lengths_, is_large_format_ ? 4 : 2);
    return undo_pack_bits(take_psd_bytes(rest_, packed_size), size);
  }

  float sample_at(std::string_view row, size_t x) const {
    row.remove_prefix(x * depth_ / 8);
    const size_t number = take_big_endian(row, (depth_ + 7) / 8);
    // A bit that is set is black.
    if (depth_ == 1) return static_cast<float>(~number >> (7 - x % 8) & 1U);
    if (depth_ == 32) return std::bit_cast<float>(static_cast<uint32_t>(number));
    return static_cast<float>(number) / (depth_ == 8 ? 255.0F : 65535.0F);
  }

  Plane take_plane() {
    Plane plane;
    for (size_t y = 0; y < height_; ++y) {
      const std::string row = take_row();
      for (size_t x = 0; x < width_; ++x) plane.push_back(sample_at(row, x));
    }
    return plane;
  }

  static size_t index_of(float share) { return byte_of_sample(sample_of_share(share)); }

  std::vector<Plane> colours_of_indices(const Plane& indices) const {
    std::vector<Plane> colours(3);
    for (size_t k = 0; k < colours.size(); ++k) {
      for (const float index : indices)
        colours[k].push_back(static_cast<float>(image_number_at(palette_, 256 * k + index_of(index), 1)) / 255);
    }
    return colours;
  }

  std::optional<Plane> alpha_of_indices(Plane indices) const {
    if (!resources_.contains(clear_index)) return std::nullopt;
    std::string_view resource = resources_.at(clear_index);
    const size_t clear = take_big_endian(resource, 2);
    for (float& value : indices) value = index_of(value) == clear ? 0 : 1;
    return indices;
  }

  /// Inks are saved as what they let through.
  static void mix_in_black(std::vector<Plane>& planes) {
    for (size_t k = 0; k < 3; ++k) {
      for (size_t i = 0; i < planes[k].size(); ++i) planes[k][i] *= planes[3][i];
    }
    planes.pop_back();
  }

  void interleave(const std::vector<Plane>& planes, StoredImage& image) const {
    image.channels = static_cast<int>(planes.size());
    for (size_t i = 0; i < image.pixel_count(); ++i) {
      for (const Plane& plane : planes) {
        if (depth_ == 32) {
          image.floats.push_back(plane[i]);
        } else {
          image.whole.push_back(sample_of_share(plane[i]));
        }
      }
    }
  }

  std::string_view rest_;
  bool is_large_format_ = false;
  size_t channels_ = 0;
  size_t height_ = 0;
  size_t width_ = 0;
  size_t depth_ = 0;
  size_t mode_ = rgb;
  std::string_view palette_;
  std::map<size_t, std::string_view> resources_;
  std::string_view layers_;
  std::optional<std::string_view> row_lengths_;  ///< Of the rows yet to be read, where they are packed.
};

}  // namespace

StoredImage read_psd(std::string_view bytes) { return PsdReader(bytes).read(); }

}  // namespace bakewell
