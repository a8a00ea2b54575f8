#pragma once

#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>
#include <memory>
#include <string>

namespace bakewell {

/// Notes a read that runs off the end, which some of OpenImageIO's readers pass over, leaving the rest black.
class WatchedMemory : public OIIO::Filesystem::IOMemReader {
 public:
  using IOMemReader::IOMemReader;

  size_t pread(void* into, size_t size, int64_t offset) override;

  bool has_run_out = false;
};

/// An image file in memory. Throws FormatError.
class ImageReader {
 public:
  /// `raw` leaves palettes, CMYK and YCbCr as they are stored.
  enum class Colour { raw, rgb };

  /// `bytes` must outlive it.
  ImageReader(const std::string& name, std::string& bytes, Colour colour);

  const OIIO::ImageSpec& spec() const { return input_->spec(); }
  void read(int channels, const OIIO::TypeDesc& type, void* into, int first_channel = 0);
  /// Call it last, as it moves on to that image.
  bool has_second_image() { return input_->seek_subimage(1, 0); }

 private:
  [[noreturn]] void refuse(const std::string& library_error) const;

  WatchedMemory memory_;
  std::string format_;
  std::unique_ptr<OIIO::ImageInput> input_;
};

/// A file in the format that `name` ends in.
std::string encode_image(const std::string& name, const OIIO::ImageSpec& spec, const OIIO::TypeDesc& type,
                         const void* pixels);

}  // namespace bakewell
