#include "kinds/texture/exhibit.h"

#include "core/groups.h"
#include "formats/png_writer.h"
#include "formats/thumbnail_blob.h"
#include "kinds/texture/store.h"

namespace bakewell {
namespace {

constexpr int small_copy_pixels = 128;

TextureRecipe recipe_within(const ShownImage& image, int most_pixels) {
  TextureRecipe recipe = image.recipe;
  if (recipe.most_size == 0 || recipe.most_size > most_pixels) recipe.most_size = most_pixels;
  return settled(recipe, image.first, image.second);
}

int64_t pixels_of(const ShownImage& image) {
  return int64_t{image.first.width} * image.first.height + int64_t{image.second.width} * image.second.height;
}

std::string make_shown_texture(AttachmentMaker& maker, const ShownImage& image) {
  StepContext unrecorded(maker.engine);
  const TextureRecipe recipe = recipe_within(image, maker.most_texture_pixels);
  std::string bytes = texture_bytes(unrecorded, recipe, copies_source(recipe, image.first), pixels_of(image));
  unrecorded.require_same_as(image.reads);
  return bytes;
}

std::string make_small_copy(AttachmentMaker& maker, const ShownImage& image) {
  StepContext unrecorded(maker.engine);
  std::string bytes = thumbnail_bytes(unrecorded, recipe_within(image, small_copy_pixels));
  unrecorded.require_same_as(image.reads);
  return bytes;
}

std::string make_texture_picture(AttachmentMaker& maker, const ShownImage& image) {
  const Thumbnail small = small_copy_of(maker, image);
  return write_rgba_png(small.values, small.width);
}

const AttachmentKind shown_texture("texture", make_shown_texture);
const AttachmentKind small_copy("small copy", make_small_copy);
const AttachmentKind texture_picture("picture of a texture", make_texture_picture);

}  // namespace

ShownImage shown_image(Build& build, const TextureRecipe& recipe) {
  TextureStore store(build);
  ShownImage image{recipe};
  image.recipe.most_size = store.most_size_of(recipe);
  for (const auto& [source, facts] : {std::pair(&recipe.first, &image.first), {&recipe.second, &image.second}}) {
    if (!source->exists()) continue;
    const Computed<InspectedPicture>& inspected = store.inspect(*source);
    *facts = inspected.value.facts;
    append(image.reads, inspected.reads);
  }
  return image;
}

Attachment texture_attachment(const ShownImage& image) { return shown_texture(Shelf::models, image); }

Thumbnail small_copy_of(AttachmentMaker& maker, const ShownImage& image) {
  return unpack_thumbnail(maker.make_once(small_copy(Shelf::pictures, image)));
}

void exhibit_texture(Build& build, const Asset& asset, ExhibitWriter& writer) {
  const auto* facts = std::any_cast<TextureFacts>(&asset.facts);
  if (facts == nullptr) return;
  const ShownImage image = shown_image(build, facts->recipe);
  writer.fields.update({{"pixels", {facts->size.width, facts->size.height}},
                        {"memory", facts->size.memory_bytes()},
                        {"picture", writer.attach(texture_picture(Shelf::pictures, image))},
                        {"image", writer.attach(texture_attachment(image))}});
  if (asset.sources.empty()) writer.fields["embedded"] = true;
  // A saved page has more use for models.
  writer.exhibit.concern = -1;
}

}  // namespace bakewell
