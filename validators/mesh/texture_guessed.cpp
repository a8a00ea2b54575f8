#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/mesh/facts.h"

namespace bakewell::texture_guessed {

void check(const GuessedTexture& guess, RuleContext& context) {
  using Place = GuessedTexture::Place;
  std::string message =
      fmt::format("There is no {}, so {} stands in for it by its name alone.", guess.stored_path, guess.path);
  if (guess.place == Place::with_another_model) message += " That lies with another model.";
  if (!guess.rivals.empty()) message += fmt::format(" It could as well be {}.", listed(guess.rivals, 3));
  Finding& finding = context.report(message).naming({guess.path});
  if (guess.place == Place::with_another_model) finding.severity = Severity::error;
  if (guess.place == Place::own && guess.rivals.empty()) finding.severity = Severity::note;
}

const Rule rule(
    {.id = "texture-guessed",
     .severity = Severity::warning,
     .finds = "A texture that is not at its stored path, and was found by its file name alone. It is a note where that "
              "lies in or below the model's folder, and an error where it lies with another model.",
     .harm = "The mesh may wear another model's picture.",
     .fix = "Restore the file. If the stand-in is the right one, export the model again with that path, or put the "
            "file beside it.",
     .topic = RuleEntry::Topic::absent_file},
    check);

}  // namespace bakewell::texture_guessed
