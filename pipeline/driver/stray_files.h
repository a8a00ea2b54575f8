#pragma once

#include "assets/build.h"
#include "driver/selection.h"

namespace bakewell {

/// The models, images and heightmaps in a project's content folders.
struct Claims {
  Names unclaimed;
  Names in_doubt;  ///< Unclaimed too, unless they are the textures of a model that cannot be read.
  Names claimed;   ///< With those that an `exclude` leaves out.
  Names unseen;    ///< Folders that cannot be listed.
  Names unread;    ///< Models and images in formats that Bakewell does not read.
};

/// Of a run that has built every declaration.
Claims claims_on_content(const Build& build);

/// Reports those of a selection's files, or of all, that no asset is made from. `check` checks the ones that it was
/// asked about, or that are staged.
void validate_stray_files(Build& build, const Selection& selection);

/// Those that it has come across, among the content or the selection's files.
Names files_in_unread_formats(const Build& build);

}  // namespace bakewell
