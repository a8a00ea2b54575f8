#pragma once

#include <string>

#include "cli/commands.h"
#include "report/catalogue.h"

namespace bakewell {

/// What the page is to be told of a session that `is_for_page`. It refers to the session's memory. `bookmark` is as
/// `collect_exhibits` has it, and is moved on.
PageNews news_of(const Options& options, Session& session, std::string& bookmark);

/// For a project that cannot be loaded. Its assets stay as they last were.
PageNews news_of_mistakes(const std::string& title, const Findings& mistakes);

}  // namespace bakewell
