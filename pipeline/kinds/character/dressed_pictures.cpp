#include "kinds/character/dressed_pictures.h"

#include "core/groups.h"
#include "geometry/meshes/authored.h"
#include "report/model_picture.h"

namespace bakewell {
namespace {

constexpr int dressed_pixels = 200;

struct PicturedPart {
  Hash model;
  int finest_level = 0;
  int level = 0;
};

struct DressedPicture {
  PicturedPart body;
  std::vector<PicturedPart> outfits;
  Names replaced;                 ///< Pieces of the body.
  std::vector<Transform> locals;  ///< Empty for the bind pose.
  std::vector<std::array<float, 3>> marks;
  bool from_behind = false;
};

std::string make_dressed_picture(AttachmentMaker& maker, const DressedPicture& recipe) {
  constexpr ModelPicture::Colour skin{235, 200, 170};
  constexpr std::array<ModelPicture::Colour, 3> cloths{{{110, 150, 215}, {120, 185, 140}, {170, 150, 205}}};
  auto body = maker.engine.blobs().load<Model>(recipe.body.model);
  const Skeleton skeleton = skeleton_of(body);
  std::erase_if(body.parts, [&](const Part& part) { return contains(recipe.replaced, base_name(body, part.node)); });
  const Frames frames = recipe.locals.empty() ? bind_frames(skeleton) : frames_of(skeleton, recipe.locals);
  Shape finest = posed_shape(body, recipe.body.finest_level, frames);
  std::vector<Model> models(recipe.outfits.size());
  std::vector<Shape> worn;
  for (const PicturedPart& outfit : recipe.outfits) {
    const Model& model = models[worn.size()] = maker.engine.blobs().load<Model>(outfit.model);
    const Skeleton own = skeleton_of(model);
    const Frames own_frames = Wearing(model, own, skeleton).frames_on(frames);
    append(finest, posed_shape(model, outfit.finest_level, own_frames));
    worn.push_back(posed_shape(model, outfit.level, own_frames));
  }
  ModelPicture picture(bounds_of(finest), dressed_pixels, recipe.from_behind);
  picture.draw(posed_shape(body, recipe.body.level, frames), skin);
  for (size_t number = 0; number < worn.size(); ++number) picture.draw(worn[number], cloths[number % cloths.size()]);
  for (const auto& [x, y, z] : recipe.marks) picture.mark({x, y, z});
  return picture.png();
}

const AttachmentKind picture_of_character("picture of a character", make_dressed_picture);

}  // namespace

Attachment dressed_picture(const CharacterFacts& character, const std::vector<size_t>& outfits, int level,
                           std::optional<size_t> stance, bool from_behind) {
  const auto part_of = [&](const PartShape& shape) {
    return PicturedPart{shape.model, shape.levels.at(0), shape.levels.at(level)};
  };
  DressedPicture recipe{.body = part_of(character.body_shape), .from_behind = from_behind};
  if (stance) recipe.locals = character.stances.at(*stance).locals;
  for (const size_t number : outfits) {
    const OutfitFacts& outfit = character.outfits[number];
    recipe.outfits.push_back(part_of(outfit.shape));
    append(recipe.replaced, outfit.fit.value().replaced);
    for (const Penetration& found : outfit.fit.value().penetrations) {
      if (found.level == level && found.stance == stance) append(recipe.marks, found.places);
    }
  }
  return picture_of_character(Shelf::pictures, recipe);
}

}  // namespace bakewell
