#pragma once

#include "driver/session.h"

namespace bakewell {

/// Lines on what the project's rules and each kind have passed over, of what the session covers.
Names remarks_on_project(const Session& session);

}  // namespace bakewell
