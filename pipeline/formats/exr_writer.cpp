#include "formats/exr_writer.h"

#include <bit>
#include <cassert>

#include "core/serial.h"
#include "formats/zlib_stream.h"

namespace bakewell {
namespace {

static_assert(std::endian::native == std::endian::little, "EXR's numbers are written as they lie in memory");

constexpr int rows_a_zip_block = 16;

std::string exr_attribute(const std::string& name, const std::string& type, const std::string& value) {
  return name + '\0' + type + '\0' + to_bytes(count_of(value)) + value;
}

std::string exr_header(int width, int height) {
  constexpr int magic = 20000630;
  constexpr int version = 2;
  constexpr int float_samples = 2;
  constexpr char zip_compression = 3;
  constexpr char top_row_first = 0;
  // After the type come four unused bytes, and a sample for every pixel each way.
  const std::string channels = std::string{'Y', 0} + to_bytes(float_samples, 0, 1, 1) + '\0';
  const std::string window = to_bytes(0, 0, width - 1, height - 1);
  return to_bytes(magic, version) + exr_attribute("channels", "chlist", channels) +
         exr_attribute("compression", "compression", {zip_compression}) + exr_attribute("dataWindow", "box2i", window) +
         exr_attribute("displayWindow", "box2i", window) + exr_attribute("lineOrder", "lineOrder", {top_row_first}) +
         exr_attribute("pixelAspectRatio", "float", to_bytes(1.0F)) +
         exr_attribute("screenWindowCenter", "v2f", to_bytes(0.0F, 0.0F)) +
         exr_attribute("screenWindowWidth", "float", to_bytes(1.0F)) + '\0';
}

/// The even bytes and then the odd, each as its difference from the one before. A block that would grow is left plain.
std::string zip_block(std::string_view bytes) {
  const size_t half = bytes.size() / 2;
  std::string predicted(bytes.size(), '\0');
  char before = '\x80';
  for (size_t odd = 0; odd < 2; ++odd) {
    for (size_t i = 0; i < half; ++i) {
      const char byte = bytes[2 * i + odd];
      predicted[odd * half + i] = static_cast<char>(byte - before + 128);
      before = byte;
    }
  }
  std::string packed = zlib_compress(predicted);
  return packed.size() < bytes.size() ? packed : std::string(bytes);
}

}  // namespace

std::string write_exr(const HeightImage& image, const ForEach& for_each) {
  assert(image.metres.size() == image.index(0, image.height));
  const size_t block_bytes = sizeof(float) * image.index(0, rows_a_zip_block);
  std::vector<std::string> blocks(static_cast<size_t>((image.height + rows_a_zip_block - 1) / rows_a_zip_block));
  for_each(blocks.size(), [&](size_t i) {
    const std::string packed = zip_block(bytes_of(image.metres).substr(i * block_bytes, block_bytes));
    blocks[i] = to_bytes(static_cast<int>(i) * rows_a_zip_block, count_of(packed)) + packed;
  });
  std::string file = exr_header(image.width, image.height);
  uint64_t offset = file.size() + blocks.size() * sizeof(uint64_t);
  for (const std::string& block : blocks) {
    file += to_bytes(offset);
    offset += block.size();
  }
  file.reserve(offset);
  for (const std::string& block : blocks) file += block;
  return file;
}

}  // namespace bakewell
