#include <gtest/gtest.h>

#include "plywise/record.hpp"

namespace plywise {
namespace {

std::vector<Record> parsed(std::string_view bytes, const std::string& name = "",
                           const ReadOptions& options = {}) {
  std::vector<Record> records;
  const auto keep = [&](std::uint64_t /*number*/, Record record) {
    records.push_back(std::move(record));
    return true;
  };
  parse_records(bytes, name, keep, options);
  return records;
}

TEST(Analysis, IsOpenToAStopHoweverShortItsSearches) {
  Record record{"xiangqi"};
  for (int lap = 0; lap < 500; ++lap) {
    for (const char* move : {"b0c2", "b9c7", "c2b0", "c7b9"}) record.moves.push_back({move});
  }
  std::stop_source stop;
  const Budget budget{.nodes = 1, .stop = stop.get_token(), .progress = [&](const Progress&) {
                        stop.request_stop();
                      }};
  EXPECT_EQ(test::limit_met([&] { analyse(record, {}, budget); }), Limit::stop);
}

TEST(Records, GoFromBytesToTextAndBack) {
  const auto records = parsed("[Red \"a\"]\n1. C2=5 {good} H8+7 1-0\n[Red \"b\"]\n1. c3c4 *\n");
  ASSERT_EQ(records.size(), 2U);
  const FormattedRecords pgn = format_records(records, {"pgn"});
  EXPECT_NE(pgn.text.find("1. 炮二平五 {good} 马８进７"), std::string::npos);
  EXPECT_EQ(format_records(parsed(pgn.text), {"json"}).text,
            format_records(records, {"json"}).text);
  const FormattedRecords list = format_records(records, {"txt"});
  EXPECT_EQ(list.text, "h2e2 h9g7\nc3c4\n");
  EXPECT_EQ(list.lost.front(), "comments");
}

TEST(Records, AreChosenByNumber) {
  const auto records = parsed("h8 h8\nh8 i9\nh8 a1\n", "three.txt", {.index = 2});
  ASSERT_EQ(records.size(), 1U);
  EXPECT_EQ(records[0].moves[1].move, "i9");
  EXPECT_THROW(parsed("h8\n", "", {.index = 2}), InputError);
}

}  // namespace
}  // namespace plywise
