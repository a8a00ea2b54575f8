#include <fmt/format.h>

#include "cli/commands.h"
#include "core/json.h"
#include "kinds/bake/stamps.h"

namespace bakewell {

ExitStatus stamp_command(const Options& options) {
  return answer(options, Goal::check, options.targets, [&](Session& session) {
    const Project& project = session.build.project();
    Names written;
    for (const auto& bake : project.declared<BakeSpec>()) {
      if (!session.covers(bake.subject.asset) || bake.spec.files.empty()) continue;
      const auto& product = session.build.find(bake.subject.asset)->product;
      if (!product)
        throw UsageError(
            fmt::format("{0} cannot be stamped while its files, its maps or its route are missing or unreadable; "
                        "`bakewell check {0}` says more",
                        bake.subject.asset.text()));
      write_stamp(project, bake, product->reads);
      written.push_back(stamp_path(bake));
    }
    if (written.empty()) throw UsageError("only a bake with `files`, which is made in an editor, takes a stamp");
    return options.json() ? json_text({{"version", 1}, {"stamps", written}})
                          : printable(fmt::format("Wrote {}. Commit it with the bake.", listed(written))) + "\n";
  });
}

}  // namespace bakewell
