#pragma once

#include "formats/picture_facts.h"

namespace bakewell {

struct TextureFacts {
  PictureFacts source;
};

}  // namespace bakewell
