#include "kinds/texture/store.h"

#include <algorithm>

namespace bakewell {
namespace {

constexpr int thumbnail_pixels = 256;

TextureUsage usage_of(const TextureSpec& spec) { return spec.usage.value_or(likely_usage(spec.source)); }

const PictureSource& chief_of(const TextureRecipe& recipe) {
  return recipe.first.exists() ? recipe.first : recipe.second;
}

TextureSize scaled_size(const std::string& name, const PictureFacts& picture, int most_size) {
  const auto [width, height] = fitted_size(picture.width, picture.height, most_size);
  return {name, width, height};
}

}  // namespace

const Declared<TextureSpec>* TextureStore::declaration_of(const PictureSource& source) const {
  const auto& names = build_.project.contents.get<TextureContext>().names_by_source;
  const auto found = source.is_file() ? names.find(source.path) : names.end();
  return found == names.end() ? nullptr : build_.project.find<TextureSpec>(found->second);
}

AssetId TextureStore::id_of(const PictureSource& source) const {
  const auto* texture = declaration_of(source);
  return texture != nullptr ? texture->subject.asset : texture_id(found_texture_name({source}, likely_facts(source)));
}

const Computed<InspectedPicture>& TextureStore::inspect(const PictureSource& source) {
  return inspected_.get(source, [&] { return run_inspection(build_.engine, id_of(source), source); });
}

const PictureFacts& TextureStore::facts_of(const PictureSource& source) {
  static const PictureFacts none;
  return source.exists() ? inspect(source).value.facts : none;
}

const Hash& TextureStore::thumbnail(TextureRecipe recipe) {
  recipe.most_size = thumbnail_pixels;
  recipe = settled(recipe, facts_of(recipe.first), facts_of(recipe.second));
  return thumbnails_.get(recipe, [&] { return run_thumbnail(build_.engine, id_of(chief_of(recipe)), recipe); });
}

Asset TextureStore::make(const Subject& subject, const std::string& path, const TextureRecipe& recipe) {
  Asset asset{{subject}};
  Product product{.files = {{"textures/" + path}}, .settings = hash_values(recipe)};
  for (const PictureSource& source : {recipe.first, recipe.second}) {
    if (!source.exists() || !source.is_file()) continue;
    asset.sources.push_back(source.path);
    append(product.reads, inspect(source).reads);
  }
  if (build_.goal != Goal::check) {
    product.files.front().blob =
        run_conversion(build_.engine, subject.asset, recipe, facts_of(recipe.first), facts_of(recipe.second));
  }
  asset.product = std::move(product);
  return asset;
}

TextureRecipe TextureStore::recipe_of(const Declared<TextureSpec>& texture) {
  const TextureSpec& spec = texture.spec;

  return settled({.first = {spec.source}, .usage = usage_of(spec), .most_size = spec.max_size.value_or(0)},
                 facts_of({spec.source}), {});
}

const PreparedTexture& TextureStore::declared(const Declared<TextureSpec>& texture) {
  return declared_.get(texture.name, [&]() -> PreparedTexture {
    const auto& [fault, facts] = inspect({texture.spec.source}).value;
    if (fault) {
      build_.verdict.judge(texture.subject, *fault);
      return {{{texture.subject, {texture.spec.source}}}};
    }
    const TextureRecipe recipe = recipe_of(texture);
    Asset asset = make(texture.subject, texture.name + published_extension(recipe, facts), recipe);
    Losses losses = facts.losses;
    if (is_colour(usage_of(texture.spec))) append(losses, facts.colour_losses);
    build_.verdict.judge(texture.subject, losses);
    emit_facts(asset, recipe);
    return {std::move(asset)};
  });
}

int TextureStore::most_size_of(const TextureRecipe& recipe) const {
  const auto* texture = declaration_of(chief_of(recipe));
  if (texture == nullptr || !texture->spec.max_size) return recipe.most_size;
  return recipe.most_size == 0 ? *texture->spec.max_size : std::min(recipe.most_size, *texture->spec.max_size);
}

TextureSize TextureStore::published_size(const TextureRecipe& recipe, const PictureSource& source,
                                         const std::string& name) {
  return scaled_size(source.is_file() ? source.path : name, facts_of(source), most_size_of(recipe));
}

void TextureStore::emit_facts(Asset& asset, const TextureRecipe& recipe) {
  const PictureSource& chief = chief_of(recipe);
  // A declared file's name is judged once, and not again with each form that a mesh needs.
  if (chief.is_file() && (declaration_of(chief) == nullptr || id_of(chief) == asset.subject.asset))
    build_.verdict.judge(asset.subject, SourceName{chief.path});
  const std::string name = chief.is_file() ? chief.path : asset.subject.asset.name();
  build_.emit(asset, TextureFacts{facts_of(chief), scaled_size(name, facts_of(chief), recipe.most_size)});
}

void TextureStore::check_stray(const std::string& path) {
  Asset asset = declared({{texture_id(path), {path}}, path, {path}}).asset;
  asset.has_outputs = false;
  build_.add(std::move(asset));
}

const PreparedTexture& TextureStore::prepare(TextureRecipe recipe, bool is_shared) {
  const PictureSource chief = chief_of(recipe);
  recipe.most_size = most_size_of(recipe);
  const PictureFacts& facts = facts_of(recipe.first);
  recipe = settled(recipe, facts, facts_of(recipe.second));
  if (const auto* texture = declaration_of(recipe.first); texture != nullptr && recipe_of(*texture) == recipe)
    return declared(*texture);
  return found_.get(recipe, [&] {
    std::string name = found_texture_name(recipe, facts);
    while (build_.project.find<TextureSpec>(name) != nullptr) name = join_path("elsewhere", name);
    Asset asset = make({texture_id(name), {chief.is_file() ? chief.path : project_file}}, name, recipe);
    asset.has_outputs = is_shared;
    asset.serves_others = true;
    emit_facts(asset, recipe);
    return PreparedTexture{std::move(asset)};
  });
}

}  // namespace bakewell
