// The words of the binary formats, which do not say how they are encoded.
#include "formats/records/formats.hpp"

namespace plywise::formats {
namespace {

template <class Visit>
void for_each_text(std::vector<RecordedMove>& line, const Visit& visit) {
  for (RecordedMove& move : line) {
    visit(move.comment);
    for (auto& tag : move.tags) visit(tag.second);
    for (auto& variation : move.variations) for_each_text(variation, visit);
  }
}

template <class Visit>
void for_each_text(Record& record, const Visit& visit) {
  for (auto& tag : record.tags) visit(tag.second);
  visit(record.comment);
  for_each_text(record.moves, visit);
}

}  // namespace

/// A name alone is too short to tell its encoding by, so all the words are looked at together.
void decode_words(Record& record, const std::optional<std::string>& encoding) {
  std::string all;
  for_each_text(record, [&](const std::string& bytes) { all += bytes + "  "; });
  Decoder decoder(encoding.value_or(guess_encoding(all)));
  for_each_text(record, [&](std::string& bytes) {
    std::erase_if(bytes, [](char c) { return c == '\r' || c == '\0'; });
    bytes = decoder.decode(bytes);
  });
}

}  // namespace plywise::formats
