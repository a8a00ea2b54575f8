#include "diagnostics/rule.h"
#include "manifest/mistake.h"

namespace bakewell::manifest_invalid {

// It has no check: the readers of manifests make its findings, as they come upon each mistake.
const Rule rule({.id = manifest_invalid_id,
                 .severity = Severity::error,
                 .finds = "A mistake in pipeline.yaml, a manifest or a rules file.",
                 .harm = "What was meant cannot be known, so nothing is built.",
                 .fix = "Mend the line that the finding names.",
                 .is_always_an_error = true});

}  // namespace bakewell::manifest_invalid
