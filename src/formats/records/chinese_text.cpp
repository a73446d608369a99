#include "core/files.hpp"
#include "core/text.hpp"
#include "formats/records/formats.hpp"

namespace plywise::formats {
namespace {

std::optional<std::string> tried(const std::string& bytes, const char* encoding) {
  try {
    return converted(bytes, encoding);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::size_t count_of_move_words(std::string_view text) {
  std::size_t count = 0;
  for (const std::string_view word : {"平", "退", "进", "進"}) {
    for (auto at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1))
      ++count;
  }
  return count;
}

}  // namespace

std::string chinese_text(std::string bytes, const std::optional<std::string>& encoding) {
  if (encoding) return converted(std::move(bytes), *encoding);
  if (is_utf8(bytes)) return bytes;
  // Nearly any bytes are GBK, so Big5 is told by the moves that it gives, or else by not being the
  // GB2312 that most simplified text keeps to.
  const auto gbk = tried(bytes, "GB18030");
  const auto big5 = tried(bytes, "BIG5");
  if (!gbk || !big5) return gbk ? *gbk : big5.value_or(converted(bytes, "ISO-8859-1"));
  const std::size_t as_gbk = count_of_move_words(*gbk);
  const std::size_t as_big5 = count_of_move_words(*big5);
  return as_gbk > as_big5 || (as_gbk == as_big5 && tried(bytes, "EUC-CN")) ? *gbk : *big5;
}

}  // namespace plywise::formats
