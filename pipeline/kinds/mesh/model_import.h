#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "assets/build.h"
#include "formats/worker_messages.h"
#include "geometry/characters/anatomy.h"
#include "geometry/characters/motion.h"
#include "sources/new_project.h"

// What every kind that reads a model needs.

namespace bakewell {

inline constexpr Cost model_cost{.us_a_source_byte = 0.05};

/// Asks a worker for a model, and records its side files. Gives nothing, with the reason in `fault`, if it fails.
std::optional<ModelReply> import_model(StepContext& step, const std::string& path, const ModelChoice& choice,
                                       std::optional<SourceFault>& fault);

/// Whether a clip's `name` in a manifest picks that clip. FBX files call one `Armature|Walk`.
bool is_clip_named(const std::string& clip, const std::string& name);

/// The files that a step read or looked for.
Names files_read(const std::vector<Read>& reads);

/// One clip of a file.
struct ModelClip {
  std::string name;
  ClipRig rig;
};

/// None if it cannot be read.
std::vector<ModelClip> read_model_clips(StepContext& step, const std::string& path);

/// What a file holds. One that cannot be read has nothing.
struct ModelSummary {
  bool has_meshes = false;
  Anatomy anatomy;
  std::vector<ModelClip> takes;  ///< With their rigs, if it has only those.

  bool is_only_clips() const { return !has_meshes && !takes.empty(); }
};

/// Of each model that `init` had to declare at first, by path.
const std::map<std::string, ModelSummary>& summaries_of(NewProject& project);

}  // namespace bakewell
