#include <OpenImageIO/imageio.h>

#include "os/process.h"
#include "workers/image/heights.h"
#include "workers/image/textures.h"

// The one adapter over OpenImageIO. It is a program of its own, so that bakewell starts quickly and outlives a crash.
namespace bakewell {
namespace {

ImageReply answer(ImageRequest request) {
  try {
    switch (request.task) {
      case ImageRequest::Task::decode_heights:
        return decode_heights(request);
      case ImageRequest::Task::inspect_texture:
        return inspect_texture(request);
      case ImageRequest::Task::thumbnail:
      case ImageRequest::Task::convert_texture:
        return convert_texture(request);
      case ImageRequest::Task::encode_floats:
        return encode_floats(request);
    }
  } catch (const std::bad_alloc&) {
    // Another machine may have the memory, so this must be a failure, which is not cached.
    throw;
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
  OIIO::attribute("exr_threads", -1);
  OIIO::attribute("try_all_readers", 0);
  return serve_requests([](std::string_view request) { return to_bytes(answer(from_bytes<ImageRequest>(request))); });
}
