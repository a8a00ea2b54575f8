#include <OpenImageIO/imageio.h>

#include <atomic>

#include "engine/task_graph.h"
#include "os/files.h"
#include "os/listing.h"

// The peer of a cold build: only decodes a folder's tiles and encodes them again, as OpenImageIO does by default.

int main(int count, char** arguments) {
  using namespace bakewell;
  if (count != 4) return std::fputs("Usage: bakewell-recode FROM_FOLDER TO_FOLDER THREADS\n", stderr), 2;
  OIIO::attribute("threads", 1);
  make_folders(arguments[2]);
  const Names files = entries_of(arguments[1]);
  std::atomic<bool> failed = false;
  with_jobs(static_cast<int>(parse_number(arguments[3]).value_or(1)), [&] {
    in_parallel(files.size(), [&](size_t i) {
      const auto input = OIIO::ImageInput::open(join_path(arguments[1], files[i]));
      const auto output = OIIO::ImageOutput::create("png");
      std::vector<uint16_t> samples(input ? input->spec().image_pixels() : 0);
      if (!input || !input->read_image(0, 0, 0, 1, OIIO::TypeUInt16, samples.data()) ||
          !output->open(join_path(arguments[2], files[i]),
                        OIIO::ImageSpec(input->spec().width, input->spec().height, 1, OIIO::TypeUInt16)) ||
          !output->write_image(OIIO::TypeUInt16, samples.data()) || !output->close())
        failed = true;
    });
  });
  return int{failed};
}
