#pragma once

#include <array>
#include <optional>

#include "geometry/inspection/shells.h"

namespace bakewell {

struct SurfaceFaultKind {
  int SurfaceFaults::*count;
  std::optional<FaceFault> faces;  ///< Nothing where no face is left to show.
  const char* noun;                ///< It is also the name of its finding.
  const char* fix;
};

inline constexpr std::array surface_fault_kinds{
    SurfaceFaultKind{&SurfaceFaults::inside_out_shells, FaceFault::inside_out, "inside-out shell",
                     "Flip its faces, or recalculate its normals outward."},
    SurfaceFaultKind{&SurfaceFaults::flipped_edges, FaceFault::flipped, "flipped edge",
                     "Neighbouring faces face opposite ways there. Recalculate its normals outward."},
    SurfaceFaultKind{&SurfaceFaults::degenerate_triangles, FaceFault::degenerate, "degenerate triangle",
                     "They have no area. Merge its vertices by distance, and dissolve degenerate faces."},
    SurfaceFaultKind{&SurfaceFaults::doubled_faces, FaceFault::doubled, "doubled face",
                     "Each lies on a copy of itself. Merge its vertices by distance."},
    SurfaceFaultKind{&SurfaceFaults::shells_lit_from_within, FaceFault::lit_from_within, "inward-lit shell",
                     "Its normals point against its faces. Clear its custom normals, and recalculate them outward."},
    SurfaceFaultKind{&SurfaceFaults::zero_normals, std::nullopt, "zero-length normal",
                     "Clear its custom normals, and recalculate them outward."}};

}  // namespace bakewell
