#include "kinds/mesh/build.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "core/json.h"
#include "formats/glb_writer.h"
#include "formats/gltf_materials.h"
#include "geometry/meshes/arrange.h"
#include "geometry/meshes/authored.h"
#include "kinds/mesh/facts.h"
#include "kinds/mesh/model_import.h"
#include "kinds/mesh/texture_finder.h"

namespace bakewell {
namespace {

constexpr StepKind import_step{"import", 3};
constexpr StepKind chain_step{"lods", 2};
// A chain's levels, its simplifier and its file each hold the model more than once.
constexpr int64_t copies_in_a_chain = 12;

struct Imported {
  std::optional<SourceFault> fault;
  Hash model;
  WeightFaults weight_faults;
  Names missing_textures;
  int64_t model_bytes = 0;
};

struct Chained {
  ChainFacts facts;
  std::vector<OutputFile> files;
};

Imported import_mesh(Build& build, const MeshSpec& spec, Model& model, StepContext& step) {
  TextureFinder& textures = *build.shared.get<std::shared_ptr<TextureFinder>>();
  Imported imported;
  Names paths{spec.source};
  append(paths, spec.level_sources);
  for (const std::string& path : paths) {
    auto reply = import_model(build, step, path, spec.nodes, false, imported.fault);
    if (!reply) return imported;
    append(imported.missing_textures, reply->lost_materials);
    append(imported.missing_textures,
           textures.load_textures(reply->model, path, spec.max_texture_size.value_or(0), step));
    if (reply->weight_faults.unweighted + reply->weight_faults.unnormalised > 0)
      imported.weight_faults = reply->weight_faults;
    if (model.parts.empty()) {
      model = std::move(reply->model);
      continue;
    }
    try {
      adopt_materials(model, reply->model);
      append_level(model, reply->model);
    } catch (const FormatError& error) {
      return {SourceFault{SourceFault::Kind::unreadable, path, error.what()}};
    }
  }
  sort_unique(imported.missing_textures);
  const std::string bytes = to_bytes(model);
  imported.model = step.store(bytes);
  imported.model_bytes = static_cast<int64_t>(bytes.size());
  return imported;
}

std::vector<OutputFile> write_mesh(const Declared<MeshSpec>& mesh, Model model, const ChainFacts& facts,
                                   StepContext& step) {
  const std::string path = "meshes/" + mesh.name;
  std::vector<double> screen_sizes;
  Json levels = Json::array();
  for (int level = 0; level < std::min(facts.own_levels, count_of(facts.levels)); ++level) {
    const LevelFacts& here = facts.levels[level];
    screen_sizes.push_back(round_to(here.screen_size, 1e5));
    levels.push_back({{"triangles", here.triangles},
                      {"error", round_to(here.error_m, 1e7)},
                      {"screen_size", screen_sizes.back()},
                      {"dropped_bones", here.dropped_bones}});
  }
  std::vector<OutputFile> files = write_levels(std::move(model), path, mesh.spec.layout, screen_sizes, step);
  files.push_back(
      {path + ".json", step.store(json_text({{"version", 1},
                                             {"layout", layout_names[static_cast<size_t>(mesh.spec.layout)]},
                                             {"size", round_to(facts.size_m, 1e5)},
                                             {"levels", levels}}))});
  return files;
}

/// Nothing if it matches a mesh that could not be built.
std::optional<ChainRecipe> recipe_for(const Build& build, const MeshSpec& spec) {
  if (spec.match.empty()) return ChainRecipe{spec.ratios, spec.drop_bones, spec.engine_lods};
  const auto* other = build.facts_of<MeshFacts>(mesh_id(spec.match));
  if (other == nullptr) return std::nullopt;
  ChainRecipe recipe = matching_recipe(other->chain);
  for (const auto& [level, patterns] : spec.drop_bones) append(recipe.drop_bones[level], patterns);
  return recipe;
}

/// `model` is empty unless it has just been imported.
Chained chain_levels(Build& build, const Declared<MeshSpec>& mesh, const Imported& imported, const ChainRecipe& recipe,
                     Model model) {
  const auto compute = [&](StepContext& step) {
    step.expect_memory(imported.model_bytes * copies_in_a_chain);
    if (model.parts.empty()) model = from_bytes<Model>(build.engine.blobs().get(imported.model));
    Chained result{build_chain(model, recipe)};
    if (mesh.spec.publish) result.files = write_mesh(mesh, std::move(model), result.facts, step);
    return result;
  };
  const Hash settings = hash_values(imported.model, recipe, mesh.spec.layout, mesh.spec.publish);
  return build.engine.run(mesh.subject.asset, chain_step, settings, compute).value;
}

}  // namespace

void prepare_meshes(Build& build) {
  build.shared.edit<std::shared_ptr<TextureFinder>>() = std::make_shared<TextureFinder>(build);
}

void build_mesh(Build& build, const Declared<MeshSpec>& mesh, Asset& asset) {
  const MeshSpec& spec = mesh.spec;
  Model model;
  auto [imported, reads] = build.engine.run(
      mesh.subject.asset, import_step, hash_values(spec.source, spec.level_sources, spec.nodes, spec.max_texture_size),
      [&](StepContext& step) { return import_mesh(build, spec, model, step); });
  append(asset.sources, files_read(reads));
  asset.has_outputs = spec.publish;
  asset.has_unknown_sources = imported.fault && imported.fault->kind != SourceFault::Kind::missing;
  const auto recipe = recipe_for(build, spec);
  if (imported.fault) build.verdict.judge(mesh.subject, *imported.fault);
  if (imported.fault || !recipe) return build.engine.skip(mesh.subject.asset, chain_step);

  Chained chained = chain_levels(build, mesh, imported, *recipe, std::move(model));
  // The receipt lists the files that it was made from, and not those that were only looked for.
  std::erase_if(reads, [](const Read& read) { return !read.id.is(file_read) || read.hash == Hash{}; });
  asset.product = {
      .files = std::move(chained.files), .settings = hash_values(spec, *recipe), .reads = std::move(reads)};
  const bool is_body = build.project.contents.get<MeshContext>().bodies.contains(mesh.name);
  build.emit(asset, MeshFacts{std::move(chained.facts), imported.missing_textures, imported.weight_faults,
                              spec.drop_bones, is_body});
}

std::vector<OutputFile> write_levels(Model model, const std::string& path, LodLayout layout,
                                     const std::vector<double>& screen_sizes, StepContext& step) {
  if (layout != LodLayout::files) {
    Model arranged = arrange_levels(std::move(model));
    if (layout == LodLayout::linked) link_levels(arranged, screen_sizes);
    return {{path + ".glb", step.store(write_glb(arranged))}};
  }
  std::vector<OutputFile> files(screen_sizes.size());
  for (int level = 0; level < count_of(files); ++level)
    files[level] = {fmt::format("{}_LOD{}.glb", path, level), step.store(write_glb(arrange_levels(model, level)))};
  return files;
}

}  // namespace bakewell
