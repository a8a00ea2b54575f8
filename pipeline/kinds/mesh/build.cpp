#include "kinds/mesh/build.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include <map>
#include <utility>
#include "core/json.h"
#include "formats/glb_writer.h"
#include "formats/gltf_materials.h"
#include "geometry/meshes/arrange.h"
#include "geometry/meshes/authored.h"

#include "kinds/mesh/colour_maps.h"
#include "kinds/mesh/describing.h"
#include "kinds/mesh/facts.h"
#include "kinds/mesh/import_step.h"
#include "kinds/mesh/impostor_material.h"
#include "kinds/mesh/mesh_textures.h"
#include "kinds/mesh/model_import.h"

namespace bakewell {
namespace {

// The work on a smaller mesh takes less time than to hand it out.
constexpr size_t fewest_triangles_for_threads = 5000;
// A chain's levels, its simplifier and its file each hold the model more than once.
constexpr int64_t copies_in_a_chain = 25;
// Of level 0 in three postures.
constexpr int64_t bytes_of_snapshots = 20 << 20;

struct Chained {
  ChainFacts facts;
  std::vector<OutputFile> files;
  Hash bare_levels;
  ImpostorMaps impostor;
};

/// One LOD chain to make.
struct ChainJob {
  std::string name;
  Hash model;
  int64_t model_bytes = 0;
  ChainRecipe recipe;
  bool is_measured = false;
  std::vector<Hash> colour_maps;
  Hash body;  ///< The bare levels of the mesh that it matches, if any.
  bool has_impostor = false;
  std::optional<LodLayout> layout;  ///< Nothing if it is not published.
};

std::vector<OutputFile> write_mesh(const std::string& name, LodLayout layout, Model model, const ChainFacts& facts,
                                   StepContext& step) {
  const std::string path = "meshes/" + name;
  std::vector<double> screen_sizes;
  Json levels = Json::array();
  for (int level = 0; level < std::min(facts.own_levels, count_of(facts.levels)); ++level) {
    const LodFacts& here = facts.levels[level];
    screen_sizes.push_back(round_to(here.screen_size, 1e5));
    levels.emplace_back(lod_json(here))["dropped_bones"] = here.dropped_bones;
  }
  std::vector<OutputFile> files = write_levels(std::move(model), path, layout, screen_sizes, step);
  files.push_back({path + ".json", step.store(json_text({{"version", 1},
                                                         {"layout", layout_names[static_cast<size_t>(layout)]},
                                                         {"size", round_to(facts.size_m, 1e5)},
                                                         {"levels", levels}}))});
  return files;
}

/// Nothing if it matches a mesh that could not be built.
std::optional<ChainRecipe> recipe_for(const Build& build, const MeshSpec& spec) {
  if (spec.match.empty())
    return ChainRecipe{spec.ratios,    spec.drop_bones,           spec.engine_lods, spec.errors_m,
                       spec.triangles, spec.has_automatic_levels, spec.protect};
  const auto* other = build.facts_of<MeshFacts>(mesh_id(spec.match));
  if (other == nullptr) return std::nullopt;
  ChainRecipe recipe = matching_recipe(other->chain);
  recipe.protect = spec.protect;
  for (const auto& [level, patterns] : spec.drop_bones) append(recipe.drop_bones[level], patterns);
  return recipe;
}

Chained make_chain(StepContext& step, const ChainJob& job) {
  step.expect_memory(job.model_bytes * copies_in_a_chain + (job.is_measured ? bytes_of_snapshots : 0));
  auto model = step.blobs().load<Model>(job.model);
  const Model body = job.body == Hash{} ? Model{} : step.blobs().load<Model>(job.body);
  ChainRecipe recipe = job.recipe;
  ChainSetting setting{{surfaces_of(model), load_colour_maps(step.blobs(), job.colour_maps)},
                       recipe.protect.empty() ? Names{} : material_names_of(model)};
  if (!body.parts.empty()) setting.body = &body;
  if (triangles_at(model, 0) >= fewest_triangles_for_threads) setting.for_each = in_parallel;
  Chained result;
  if (job.has_impostor) {
    result.impostor = add_impostor_material(model, setting.materials, step);
    recipe.impostor_material = count_of(model.materials) - 1;
  }
  result.facts = build_chain(model, recipe, setting);
  if (!result.facts.skeleton.empty()) result.bare_levels = step.store(to_bytes(bare_levels(model)));
  if (job.layout) result.files = write_mesh(job.name, *job.layout, std::move(model), result.facts, step);
  return result;
}

constexpr Step chain_step({"lods", 7}, make_chain);

ChainJob chain_job(Build& build, const Declared<MeshSpec>& mesh, const Imported& imported, const MeshTextures& textures,
                   const ChainRecipe& recipe) {
  const MeshSpec& spec = mesh.spec;
  ChainJob job{mesh.name, imported.model, imported.model_bytes, recipe};
  job.is_measured = recipe.generates() || spec.has_impostor || imported.outline.level_count > 1;
  if (job.is_measured) job.colour_maps = store_colour_maps(build, mesh.subject.asset, textures, imported.footprints);
  if (!spec.match.empty()) job.body = build.facts_of<MeshFacts>(mesh_id(spec.match))->bare_levels;
  job.has_impostor = spec.has_impostor;
  if (spec.publish) job.layout = spec.layout;
  return job;
}

MeshForPage mesh_for_page(const Build& build, const ChainJob& job, const MeshTextures& textures) {
  if (!build.is_for_page) return {};
  return {job.model, job.model_bytes, job.layout ? "" : to_bytes(job), textures.found_recipes_by_uri(),
          textures.see_through_uris()};
}

Soundness examine_stored_model(StepContext& step, const Hash& model) {
  return examine_model(step.blobs().load<Model>(model));
}

constexpr Step examine_step({"examine", 1}, examine_stored_model);

std::function<Soundness()> soundness_of(Build& build, const AssetId& mesh, const Hash& model) {
  return [&build, mesh, model] { return build.engine.run(mesh, examine_step, model).value; };
}

/// The clips of its file that are neither kept, nor dropped on purpose, nor published by themselves.
Losses lost_clips(const MeshEntry& entry, const Names& dropped) {
  if (entry.mesh.spec.animations != Animations::unsaid) return {};
  Names names = entry.declared_clips;
  sort_unique(names);
  Losses losses;
  for (const std::string& clip : dropped) {
    const auto picks_it = [&](const std::string& name) {
      return name.empty() ? dropped.size() == 1 : is_clip_named(clip, name);
    };
    // Each name picks one clip, though several may have it.
    if (std::erase_if(names, picks_it) > 0) continue;
    losses.push_back({"clips", clip.empty() ? "one with no name" : clip,
                      "Say `animations: keep` to publish the clips with the mesh, declare them under `clips`, or say "
                      "`animations: drop`."});
  }
  return losses;
}

/// The files that it was made from, and not those that were only looked for.
std::vector<Read> reads_for_receipt(std::vector<Read> reads, const std::vector<Read>& texture_reads) {
  append(reads, texture_reads);
  std::map<ReadId, Hash> files;
  for (const Read& read : reads) {
    if (read.id.is(file_read) && read.hash != Hash{}) files[read.id] = read.hash;
  }
  reads.clear();
  for (const auto& [id, hash] : files) reads.push_back({id, hash});
  return reads;
}

}  // namespace

MeshEntry entry_of_mesh(const Project& project, const Declared<MeshSpec>& mesh) {
  const auto& context = project.contents.get<MeshContext>();
  const auto clips = context.clips.find(mesh.spec.source);
  return {mesh, context.bodies.contains(mesh.name), context.packaged.contains(mesh.name),
          clips == context.clips.end() ? Names{} : clips->second};
}

Declaration declaration_of_mesh(const MeshEntry& entry) {
  const auto& [subject, name, mesh] = entry.mesh;
  const AssetIds matched = mesh.match.empty() ? AssetIds{} : AssetIds{mesh_id(mesh.match)};
  Inputs inputs{.subject = subject, .sources = {mesh.source}, .uses = matched};
  append(inputs.sources, mesh.level_sources);
  return {.inputs = std::move(inputs), .entry = to_bytes(entry), .reads_facts_of = matched, .cost = model_cost};
}

void build_mesh(Build& build, const MeshEntry& entry, Asset& asset) {
  const Declared<MeshSpec>& mesh = entry.mesh;
  const MeshSpec& spec = mesh.spec;
  auto [imported, reads] = run_import(build, mesh);
  MeshTextures textures(build, mesh, imported.textures);
  append(asset.sources, files_read(reads));
  append(asset.sources, textures.looked_at);
  asset.has_outputs = spec.publish;
  asset.has_unknown_sources = imported.fault && imported.fault->kind != SourceFault::Kind::missing;
  const auto recipe = recipe_for(build, spec);
  if (!has_wildcard(spec.source)) build.diagnostics.validate(mesh.subject, SourceName{spec.source});
  for (const std::string& path : spec.level_sources) build.diagnostics.validate(mesh.subject, SourceName{path});
  if (imported.fault) build.diagnostics.validate(mesh.subject, *imported.fault);
  if (imported.fault || !recipe) return build.engine.skip(mesh.subject.asset, chain_step);

  const ChainJob job = chain_job(build, mesh, imported, textures, *recipe);
  Chained chained = build.engine.run(mesh.subject.asset, chain_step, job).value;
  if (spec.has_impostor && spec.publish) add_impostor_textures(chained.impostor, textures);
  asset.product = {.files = textures.link(chained.files),
                   .settings = hash_values(spec, *recipe),
                   .reads = reads_for_receipt(std::move(reads), textures.reads)};
  Names missing = imported.lost_materials;
  append(missing, textures.missing);
  sort_unique(missing);
  const auto typed_drops = entry.is_packaged ? std::map<int, Names>{} : spec.drop_bones;
  build.emit(
      asset,
      MeshFacts{std::move(chained.facts), std::move(missing), imported.weight_faults, typed_drops, entry.is_body,
                chained.bare_levels, std::move(imported.inspection), textures.sizes, textures.sizes_by_use,
                textures.recipes_by_uri(), soundness_of(build, mesh.subject.asset, imported.model), spec.protect,
                std::move(imported.outline.anatomy), std::move(imported.kept_clips), !imported.dropped_clips.empty(),
                sets_levels(spec), textures.is_imported_by_unity, chained.files, mesh_for_page(build, job, textures)});
  for (const auto& [stored, guess] : textures.guesses) build.diagnostics.validate(mesh.subject, guess);
  if (!spec.publish) return;

  Losses losses = lost_clips(entry, imported.dropped_clips);
  append(losses, imported.losses);
  append(losses, textures.losses);
  build.diagnostics.validate(mesh.subject, losses);
  textures.add_needs(asset);
}

std::vector<OutputFile> files_of_unpublished(StepContext& step, const std::string& job_bytes) {
  auto job = from_bytes<ChainJob>(job_bytes);
  job.layout = LodLayout::nodes;
  return make_chain(step, job).files;
}

std::optional<BareChain> chain_of_model_file(Build& build, const AssetId& asker, const std::string& path,
                                             const ChainRecipe& recipe) {
  const Imported imported = run_import(build, {{asker}, path, {.source = path}}).value;
  if (imported.fault) return std::nullopt;
  Chained chained = build.engine.run(asker, chain_step, {path, imported.model, imported.model_bytes, recipe}).value;
  return BareChain{std::move(chained.facts), chained.bare_levels};
}

std::vector<OutputFile> write_levels(Model model, const std::string& path, LodLayout layout,
                                     const std::vector<double>& screen_sizes, StepContext& step,
                                     bool names_only_level) {
  if (layout != LodLayout::files) {
    Model arranged = arrange_levels(std::move(model), {.names_only_level = names_only_level});
    if (layout == LodLayout::linked) link_levels(arranged, screen_sizes);
    return {{path + ".glb", step.store(write_glb(arranged))}};
  }
  std::vector<OutputFile> files(screen_sizes.size());
  for (int level = 0; level < count_of(files); ++level)
    files[level] = {fmt::format("{}_LOD{}.glb", path, level),
                    step.store(write_glb(arrange_levels(model, {level, names_only_level})))};
  return files;
}

}  // namespace bakewell
