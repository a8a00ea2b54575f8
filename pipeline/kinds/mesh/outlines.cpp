#include "kinds/mesh/outlines.h"

#include <memory>

namespace bakewell {

MeshOutlines::MeshOutlines(Build& build) : build_(build), slots_(build.project.declared<MeshSpec>().size()) {}

MeshOutlines& MeshOutlines::of(const Build& build) { return *build.shared.get<std::shared_ptr<MeshOutlines>>(); }

const MeshOutline& MeshOutlines::outline(const Declared<MeshSpec>& mesh) {
  Slot& slot = slots_.at(static_cast<size_t>(&mesh - build_.project.declared<MeshSpec>().data()));
  std::call_once(slot.once, [&] { slot.outline = run_import(build_, mesh).value.outline; });
  return slot.outline;
}

void MeshOutlines::read_all() {
  if (has_all_) return;
  const auto& meshes = build_.project.declared<MeshSpec>();
  build_.run_shared("Reading skeletons", meshes.size(), [&](size_t number) { outline(meshes[number]); });
  has_all_ = true;
}

}  // namespace bakewell
