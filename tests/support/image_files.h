#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "formats/images/picture.h"
#include "tests/support/pictures.h"

// Headers of image files, to which a test adds the pixels.

namespace bakewell {

std::string byte_string(const std::vector<int>& bytes);
std::string big_endian(size_t number, int size);

/// With the 40-byte header. `table` is a palette or masks.
std::string bmp_header(int width, int height, int bits, int coding = 0, const std::vector<uint32_t>& table = {});

std::string dds_header(int width, int height, uint32_t flags, const std::string& code,
                       const std::array<uint32_t, 5>& bits_and_masks = {});
std::string dds_dx10_header(int width, int height, uint32_t format, uint32_t layers = 1, uint32_t alpha_mode = 0);

/// With 8 bits a value.
std::vector<Rgba> pixels_of(const Picture& picture);
std::vector<Rgba> colours_of(const StoredImage& image);

}  // namespace bakewell
