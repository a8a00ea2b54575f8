#include "report/exhibit.h"

namespace bakewell {

std::string ExhibitWriter::attach(Attachment attachment) {
  return exhibit.attachments.emplace_back(std::move(attachment)).key();
}

std::string ExhibitWriter::attach_json(Shelf shelf, const Json& document) {
  return attach(attachment_of_bytes(shelf, compact_json(document)));
}

void ExhibitWriter::put(Build& build) && {
  if (fields.empty()) return;
  exhibit.fields = compact_json(fields);
  build.graph.put(exhibits_index, id_.text(), build.engine.values().keep(std::move(exhibit)));
}

Json box_json(const Box& box) {
  return {round_mm(box.low.x), round_mm(box.low.y), round_mm(box.high.x), round_mm(box.high.y)};
}

}  // namespace bakewell
