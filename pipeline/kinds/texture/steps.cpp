#include "kinds/texture/steps.h"

#include "formats/thumbnail_blob.h"
#include "formats/worker_messages.h"
#include "programs/workers.h"

namespace bakewell {
namespace {

// Four 16-bit numbers as they are read, as they are held, and twice more for scaling.
constexpr int64_t memory_for_each_pixel = 32;

std::string bytes_of_picture(StepContext& step, const PictureSource& source, std::optional<SourceFault>& fault) {
  if (!source.exists()) return "";
  return source.is_file() ? step.read_source(source.path, fault).value_or("") : step.blobs().get(source.blob);
}

InspectedPicture inspect_picture(StepContext& step, const PictureSource& source) {
  InspectedPicture result;
  std::string bytes = bytes_of_picture(step, source, result.fault);
  if (result.fault) return result;
  const ImageRequest request{ImageRequest::Task::inspect_texture, source.path, std::move(bytes)};
  auto reply = ask<ImageReply>(step, WorkerKind::image, request);
  if (!reply.error.empty()) result.fault = {SourceFault::Kind::unreadable, source.path, reply.error};
  result.facts = std::move(reply.picture);
  return result;
}

ImageRequest request_for(StepContext& step, ImageRequest::Task task, const TextureRecipe& recipe) {
  std::optional<SourceFault> fault;
  ImageRequest request{.task = task,
                       .name = recipe.first.path,
                       .bytes = bytes_of_picture(step, recipe.first, fault),
                       .most_size = recipe.most_size,
                       .usage = recipe.usage,
                       .packing = recipe.packing,
                       .second_name = recipe.second.path,
                       .second_bytes = bytes_of_picture(step, recipe.second, fault)};
  if (fault) throw MachineError(fault->path + " changed while it was being read; run the command again");
  return request;
}

ImageReply ask_for_conversion(StepContext& step, const ImageRequest& request) {
  auto reply = ask<ImageReply>(step, WorkerKind::image, request);
  // Each source has been decoded once already, so the fault is not in it.
  if (!reply.error.empty())
    throw MachineError("cannot convert the texture " + request.name + request.second_name + ": " + reply.error);
  return reply;
}

Hash store_texture(StepContext& step, const TextureRecipe& recipe, bool is_copied, int64_t pixels) {
  return step.store(texture_bytes(step, recipe, is_copied, pixels));
}

Hash store_thumbnail(StepContext& step, const TextureRecipe& recipe) {
  return step.store(thumbnail_bytes(step, recipe));
}

constexpr Step inspect_step({"inspect", 5}, inspect_picture);
constexpr Step texture_step({"texture", 3}, store_texture);
constexpr Step thumbnail_step({"thumbnail", 5}, store_thumbnail);

}  // namespace

std::string texture_bytes(StepContext& step, const TextureRecipe& recipe, bool is_copied, int64_t pixels) {
  if (!is_copied) step.expect_memory(pixels * memory_for_each_pixel);
  ImageRequest request = request_for(step, ImageRequest::Task::convert_texture, recipe);
  return is_copied ? std::move(request.bytes) : ask_for_conversion(step, request).bytes;
}

std::string thumbnail_bytes(StepContext& step, const TextureRecipe& recipe) {
  return pack_thumbnail(ask_for_conversion(step, request_for(step, ImageRequest::Task::thumbnail, recipe)).thumbnail);
}

Computed<InspectedPicture> run_inspection(Engine& engine, const AssetId& asset, const PictureSource& source) {
  return engine.run(asset, inspect_step, source);
}

Hash run_conversion(Engine& engine, const AssetId& asset, const TextureRecipe& recipe, const PictureFacts& first,
                    const PictureFacts& second) {
  const int64_t pixels = int64_t{first.width} * first.height + int64_t{second.width} * second.height;
  return engine.run(asset, texture_step, recipe, copies_source(recipe, first), pixels).value;
}

Hash run_thumbnail(Engine& engine, const AssetId& asset, const TextureRecipe& recipe) {
  return engine.run(asset, thumbnail_step, recipe).value;
}

}  // namespace bakewell
