#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "diagnostics/rule.h"
#include "kinds/mesh/facts.h"
#include "kinds/package/facts.h"
#include "kinds/texture/facts.h"

namespace bakewell::texture_size {

constexpr ConventionKey most_side{
    .key = "texture_size",
    .form = ConventionKey::Form::whole_number,
    .example = "2048",
    .meaning = "the most pixels a side, as published, of a texture or of each of a mesh's",
    .range = {1, 1e6}};
constexpr ConventionKey power_of_two{.key = "power_of_two",
                                     .form = ConventionKey::Form::flag,
                                     .example = "true",
                                     .meaning = "both sides are powers of two"};

/// `class_name` is empty but for a package.
void check_size(const TextureSize& size, RuleContext& context, const std::string& class_name = "") {
  const std::string measured = fmt::format("{} is {} by {} pixels", size.name, size.width, size.height);
  const int longest = std::max(size.width, size.height);
  if (const auto most = context.convention(most_side, class_name); most && longest > most->numbers[0]) {
    const char* fix =
        class_name.empty() ? "" : "Import a smaller image, or set its Maximum Texture Size in the editor.";
    context.report_breach(*most, fmt::format("{}, and the limit is {:g} a side.", measured, most->numbers[0]), fix)
        .naming({size.name})
        .measuring("pixels", longest);
  }
  const bool are_powers =
      std::has_single_bit(static_cast<unsigned>(size.width)) && std::has_single_bit(static_cast<unsigned>(size.height));
  if (const auto wanted = context.convention(power_of_two, class_name); wanted && !are_powers) {
    context
        .report_breach(*wanted, measured + ", and each side should be a power of two.",
                       "Resize it to sides such as 512, 1024 or 2048.")
        .naming({size.name, "power of two"});
  }
}

void check_texture(const TextureFacts& texture, RuleContext& context) { check_size(texture.size, context); }

void check_mesh(const MeshFacts& mesh, RuleContext& context) {
  for (const TextureSize& size : mesh.textures) check_size(size, context);
}

void check_package(const PackageFacts& facts, RuleContext& context) {
  const auto& texture = facts.package.texture;
  if (!texture) return;
  TextureSize size{facts.path, texture->width, texture->height};
  // The engine leaves out the larger mipmaps.
  while (texture->max_size > 0 && std::max(size.width, size.height) > texture->max_size) {
    size.width = std::max(1, size.width / 2);
    size.height = std::max(1, size.height / 2);
  }
  check_size(size, context, facts.package.class_name);
}

const Rule rule({.id = "texture-size",
                 .severity = Severity::error,
                 .finds = "A texture that is larger than a convention allows, or whose sides are not powers of two.",
                 .harm = "It takes more memory than was agreed, or cannot be streamed and compressed.",
                 .fix = "Resize it, or give its manifest entry `max_size`, which for a mesh is `max_texture_size`.",
                 .conventions = {most_side, power_of_two}},
                check_texture, check_mesh, check_package);

}  // namespace bakewell::texture_size
