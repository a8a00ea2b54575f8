#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "diagnostics/rule.h"
#include "kinds/clip/facts.h"

namespace bakewell::clip_skeleton {

constexpr Limit most_share{
    .usual = usual_limb_tolerance,
    .range = {0, 100},
    .meaning =
        "the share by which a bone's length may differ from the body's, or four times that in the body's own file"};

// It cannot be another rig's there, and animators stretch a rig on purpose.
constexpr double allowance_in_its_own_file = 4;

/// Empty if the lengths agree.
std::string lengths_text(const ClipFit& fit, double most) {
  const auto is_off = [&](double ratio) { return std::abs(ratio - 1) > most; };
  if (is_off(fit.played_scale)) return fmt::format("it makes the body {:.3g} times its size", fit.played_scale);
  if (is_off(fit.travel_scale))
    return fmt::format("it moves the body {:.3g} times as far as was meant", fit.travel_scale);
  const bool is_harmful = fit.is_harmful(most);
  if (!is_harmful && is_off(fit.made_scale))
    return fmt::format("its skeleton is {:.3g} times the size of the body's", fit.made_scale);
  const auto share_of = [&](const LimbLengths& limb) { return is_harmful ? limb.played_share() : limb.made_share(); };
  const auto worst = std::max_element(fit.limbs.begin(), fit.limbs.end(),
                                      [&](const auto& a, const auto& b) { return share_of(a) < share_of(b); });
  if (worst == fit.limbs.end() || share_of(*worst) <= most) return "";
  return fmt::format("it has other proportions, most of all at {}, which is {:.3g} m from its parent and not {:.3g} m",
                     worst->bone, is_harmful ? worst->played_m : worst->made_m, worst->body_m);
}

Names faults_of(const ClipFit& fit, double most) {
  Names faults;
  if (!fit.absent.empty())
    faults.push_back(fmt::format("it has tracks for {} that the body lacks: {}{}", counted(fit.absent.size(), "bone"),
                                 listed(fit.absent, 6),
                                 fit.bones_in_common == 0 ? ", and none for any that it has" : ""));
  if (const std::string lengths = lengths_text(fit, most); !lengths.empty()) faults.push_back(lengths);
  if (fit.tilt_deg > most_tilt_deg) faults.push_back(fmt::format("it tips the body over by {:.0f}°", fit.tilt_deg));
  if (fit.axes_deg > most_tilt_deg)
    faults.push_back(fmt::format("its bones have other axes, by about {:.0f}°", fit.axes_deg));
  return faults;
}

Finding& report(const PlayedClip& played, const std::string& faults, RuleContext& context) {
  if (played.link == PlayedClip::Link::listed)
    return context.report(fmt::format("Clip '{}' was not made for body '{}': {}.", played.clip, played.body, faults))
        .naming({played.clip})
        .caused_by(played.clip);
  if (played.link == PlayedClip::Link::kept)
    return context
        .report(
            fmt::format("Clip '{}' does not fit mesh '{}', whose file it is in: {}.", played.clip, played.body, faults),
            {}, "Bake it on that rig with no change of scale or of bone lengths, and export it again.")
        .naming({played.clip})
        .caused_by("the rig of " + played.body);
  return context
      .report(fmt::format("It fits no body of the project. The nearest is '{}', but {}.", played.body, faults), {},
              "Export it from the rig of the body that is to play it, or declare that body as a mesh.")
      .caused_by("a rig unlike " + played.body);
}

void check(const PlayedClip& played, RuleContext& context) {
  const ClipFit& fit = played.fit;
  const double most =
      context.limit(most_share) * (played.link == PlayedClip::Link::kept ? allowance_in_its_own_file : 1);
  if (fit.is_sound(most)) return;
  Finding& finding = report(played, joined(faults_of(fit, most), "; "), context);
  finding.measuring("absent bones", count_of(fit.absent)).measuring("limbs of another length", count_of(fit.limbs));
  if (played.link != PlayedClip::Link::listed || !fit.is_harmful(most)) finding.severity = Severity::warning;
}

const Rule rule(
    {.id = "clip-skeleton",
     .severity = Severity::error,
     .finds = "A clip with tracks for bones that its character's body lacks, or with another scale, other "
              "proportions or other axes. It is a warning if the body keeps its shape and most tracks play, "
              "for a clip in its own mesh's file, and for one that no character lists and that fits no mesh.",
     .harm = "The body is stretched or tipped over, its feet slide, or some of it does not move.",
     .fix = "See that it is the right file. Export it from this body's rig, or take it out of the character's `clips`.",
     .limits = {most_share}},
    check);

}  // namespace bakewell::clip_skeleton
