#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imagebuf.h>
#include <OpenImageIO/imagebufalgo.h>
#include <OpenImageIO/imageio.h>

#include "core/files.h"
#include "core/process.h"
#include "formats/worker_messages.h"

// The one adapter over OpenImageIO. It is a program of its own, so that bakewell starts quickly and outlives a crash.
namespace bakewell {
namespace {

constexpr int most_side = 32769;
constexpr size_t most_values = size_t{1} << 30U;

/// The content says what it is more surely than the name.
std::string format_of(const ImageRequest& request) {
  for (const auto& [magic, format] :
       {std::pair("\x89PNG", ".png"), {"\xFF\xD8", ".jpg"}, {"RIFF", ".webp"}, {"DDS ", ".dds"}}) {
    if (request.bytes.starts_with(magic)) return format;
  }
  return extension_of(request.name);
}

class Reader {
 public:
  explicit Reader(ImageRequest& request) : memory_(request.bytes.data(), request.bytes.size()) {
    const std::string name = "image" + format_of(request);
    OIIO::ImageSpec config;
    config["oiio:UnassociatedAlpha"] = 1;
    config["oiio:RawColor"] = 1;
    // Some readers forget a proxy that is not in their configuration.
    void* proxy = &memory_;
    config.attribute("oiio:ioproxy", OIIO::TypeDesc::PTR, static_cast<const void*>(&proxy));
    input_ = OIIO::ImageInput::create(name.substr(name.find('.') + 1));
    OIIO::ImageSpec found;
    if (!input_ || input_->supports("ioproxy") == 0 || !input_->open(name, found, config)) {
      OIIO::geterror();
      if (input_) input_->geterror();

      throw FormatError("it is damaged, or is not an image in a format that Bakewell reads");
    }
    if (spec().width > most_side || spec().height > most_side ||
        spec().image_pixels() * static_cast<size_t>(spec().nchannels) > most_values) {
      throw FormatError("it is " + std::to_string(spec().width) + " by " + std::to_string(spec().height) +
                        " pixels, which is too large; cut it into tiles");
    }
  }

  const OIIO::ImageSpec& spec() const { return input_->spec(); }

  void read(int channels, const OIIO::TypeDesc& type, void* into) {
    if (input_->read_image(0, 0, 0, channels, type, into)) return;
    input_->geterror();
    throw FormatError("it is cut short or damaged");
  }

 private:
  OIIO::Filesystem::IOMemReader memory_;
  std::unique_ptr<OIIO::ImageInput> input_;
};

std::string encode(const std::string& name, const OIIO::ImageSpec& spec, const OIIO::TypeDesc& type,
                   const void* pixels) {
  std::vector<unsigned char> bytes;
  OIIO::Filesystem::IOVecOutput memory(bytes);
  const auto output = OIIO::ImageOutput::create(name, &memory);
  if (!output || !output->open(name, spec) || !output->write_image(type, pixels) || !output->close())
    throw FormatError("it could not be converted");
  return {bytes.begin(), bytes.end()};
}

ImageReply decode_heights(ImageRequest& request) {
  const std::string format = format_of(request);
  if (format != ".png" && format != ".tif" && format != ".tiff")
    throw FormatError("this version of Bakewell reads heights only from PNG and TIFF; export a 16-bit greyscale PNG");
  Reader reader(request);
  const OIIO::ImageSpec spec = reader.spec();
  if (spec.format != OIIO::TypeUInt8 && spec.format != OIIO::TypeUInt16) {
    throw FormatError(
        "it holds signed or floating-point heights, which this version of Bakewell does not read; export a 16-bit "
        "greyscale PNG");
  }
  const size_t channels = spec.nchannels >= 3 ? 3 : 1;
  ImageReply reply{.heights = {spec.width, spec.height}, .bits = static_cast<int>(8 * spec.format.size())};
  std::vector<uint16_t>& samples = reply.heights.samples;
  samples.resize(spec.image_pixels() * channels);
  reader.read(static_cast<int>(channels), OIIO::TypeUInt16, samples.data());
  constexpr int one_step_of_8_bits = 257;
  for (size_t i = 0; channels == 3 && i < spec.image_pixels(); ++i) {
    if (std::abs(samples[3 * i] - samples[3 * i + 1]) > one_step_of_8_bits ||
        std::abs(samples[3 * i] - samples[3 * i + 2]) > one_step_of_8_bits) {
      throw FormatError(
          "it is in colour. Are the heights packed into its channels? If so, export them as 16-bit greyscale");
    }
    samples[i] = samples[3 * i];
  }
  samples.resize(spec.image_pixels());
  return reply;
}

ImageReply prepare_texture(ImageRequest& request) {
  Reader reader(request);
  const OIIO::ImageSpec source = reader.spec();
  const int longest = std::max(source.width, source.height);
  const bool too_large = request.most_size > 0 && longest > request.most_size;
  const bool jpeg = format_of(request) == ".jpg";
  if (!too_large && (jpeg || format_of(request) == ".png")) return {};

  const int channels = std::min(source.nchannels, 4);
  OIIO::ImageBuf image(OIIO::ImageSpec(source.width, source.height, channels, OIIO::TypeUInt8));
  reader.read(channels, OIIO::TypeUInt8, image.localpixels());
  if (too_large) {
    const auto scaled = [&](int side) {
      return std::max(1, static_cast<int>(std::lround(static_cast<double>(side) * request.most_size / longest)));
    };
    image = OIIO::ImageBufAlgo::resize(image, "", 0,
                                       OIIO::ROI(0, scaled(source.width), 0, scaled(source.height), 0, 1, 0, channels));
  }
  OIIO::ImageSpec spec(image.spec().width, image.spec().height, channels, OIIO::TypeUInt8);
  spec["oiio:UnassociatedAlpha"] = 1;
  if (jpeg) spec["compression"] = "jpeg:92";
  return {.bytes = encode(jpeg ? "texture.jpg" : "texture.png", spec, image.spec().format, image.localpixels())};
}

ImageReply encode_floats(const ImageRequest& request) {
  OIIO::ImageSpec spec(request.width, static_cast<int>(request.bytes.size() / sizeof(float)) / request.width, 1,
                       OIIO::TypeFloat);
  spec["compression"] = "none";
  spec["DateTime"] = "2000:01:01 00:00:00";  // Or it would be today's.
  return {.bytes = encode("heights.tif", spec, OIIO::TypeFloat, request.bytes.data())};
}

ImageReply answer(ImageRequest request) {
  try {
    switch (request.task) {
      case ImageRequest::Task::decode_heights:
        return decode_heights(request);
      case ImageRequest::Task::prepare_texture:
        return prepare_texture(request);
      case ImageRequest::Task::encode_floats:
        return encode_floats(request);
    }
  } catch (const std::exception& error) {
    return {error.what()};
  }
  return {"the worker is of another version than bakewell"};
}

}  // namespace
}  // namespace bakewell

int main() {
  using namespace bakewell;
  OIIO::attribute("threads", 1);
  OIIO::attribute("try_all_readers", 0);
  return serve_requests([](std::string_view request) { return to_bytes(answer(from_bytes<ImageRequest>(request))); });
}
