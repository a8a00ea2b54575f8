#include "kinds/clip/unlisted.h"

#include <algorithm>
#include <optional>

#include "kinds/mesh/outlines.h"

namespace bakewell {
namespace {

// A file with no skin may not say that its nodes are bones. A door or a camera has fewer tracks than this.
constexpr size_t fewest_tracks_of_a_skeleton = 8;

bool is_for_a_skeleton(const ClipRig& rig) {
  const auto is_on_a_bone = [&](const Track& track) { return rig.skeleton[track.node].is_bone; };
  return rig.tracks.size() >= fewest_tracks_of_a_skeleton ||
         std::any_of(rig.tracks.begin(), rig.tracks.end(), is_on_a_bone);
}

}  // namespace

void judge_unlisted_clip(Build& build, const ClipEntry& entry, const ClipRig& rig) {
  if (rig.tracks.empty()) return;
  const Project& project = build.project();
  const Declared<ClipSpec>& clip = entry.clip;
  std::optional<PlayedClip> nearest;
  for (const std::string& name : entry.bodies) {
    const auto* body = project.find<MeshSpec>(name);
    // It may be meant for one whose bones are not known.
    if (body == nullptr || outline_of(build, *body).level_count == 0) return;
    ClipFit fit = fit_clip(rig, outline_of(build, *body).anatomy);
    if (fit.is_sound(usual_limb_tolerance)) return;
    if (!nearest || fit.bones_in_common > nearest->fit.bones_in_common)
      nearest = {clip.name, name, std::move(fit), PlayedClip::Link::nearest};
  }
  if (!nearest || (nearest->fit.bones_in_common == 0 && !is_for_a_skeleton(rig))) return;
  for (const auto& [mesh, outline] : all_outlines(build)) {
    const Anatomy& anatomy = outline->anatomy;
    if (mesh->spec.source == clip.spec.source) return;
    // A garment has the bones of some body, but plays no clip by itself.
    const bool may_play = !anatomy.skeleton.empty() &&
                          (!anatomy.coverage().is_skinned || spans_skeleton(anatomy.coverage(), anatomy.skeleton));
    if (may_play && fit_clip(rig, anatomy).is_sound(usual_limb_tolerance)) return;
  }
  build.diagnostics.validate(clip.subject, *nearest);
}

}  // namespace bakewell
