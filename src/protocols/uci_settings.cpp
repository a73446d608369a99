#include "protocols/uci_settings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/text.hpp"

namespace plywise::protocols {
namespace {

/// In lower case.
struct Setting {
  explicit Setting(std::span<const std::string_view> words) {
    if (words.empty()) throw InputError("setoption needs a name");
    const bool is_named = words.front() == "name";
    // Without `name`, a lone word is a button, and otherwise the last word is the value.
    const bool takes_path = lower_case(words.front()) == "egtbpaths";
    const auto unnamed_end = words.size() == 1 || takes_path ? words.begin() + 1 : words.end() - 1;
    const auto end = is_named ? std::find(words.begin(), words.end(), "value") : unnamed_end;
    name = lower_case(fmt::to_string(fmt::join(words.begin() + (is_named ? 1 : 0), end, " ")));
    if (end == words.end()) return;
    value = lower_case(words.back());
    text = fmt::to_string(fmt::join(end + (is_named ? 1 : 0), words.end(), " "));
  }

  std::string name;
  std::string value;
  /// The whole value, as it was typed.
  std::string text;
};

bool means_on(const std::string& value) {
  return value == "true" || value == "on" || value == "1";
}

std::optional<Tablebases> folder_in(const std::string& text) {
  return text.empty() || text == "<empty>" ? std::nullopt : std::optional(Tablebases(text));
}

}  // namespace

std::string_view UciSettings::offer() const {
  return is_ucci ? R"(option usemillisec type check default false
option batch type check default false
option ponder type check default false
option hashsize type spin min 0 max 262144 default 16
option threads type spin min 0 max 256 default 1
option level type spin min 1 max 10 default 10
option multipv type spin min 1 max 128 default 1
option egtbpaths type string default <empty>
option clearhash type button
option newgame type button
ucciok)"
                 : R"(option name Threads type spin default 1 min 1 max 256
option name Hash type spin default 16 min 1 max 262144
option name Clear Hash type button
option name Ponder type check default false
option name MultiPV type spin default 1 min 1 max 128
option name Move Overhead type spin default 10 min 0 max 5000
option name Skill Level type spin default 20 min 0 max 20
option name UCI_LimitStrength type check default false
option name UCI_Elo type spin default 1500 min 100 max 3600
option name UCI_ShowWDL type check default false
option name Tablebases type string default <empty>
uciok)";
}

bool UciSettings::set_strength(const std::string& name, const std::string& value) {
  const auto whole = [&](unsigned least, unsigned most) {
    return static_cast<int>(parse_whole(value, name, least, most));
  };
  if (name == "level") {
    level = whole(1, 10);
  } else if (name == "skill level") {
    level = 1 + whole(0, 20) * 9 / 20;
  } else if (name == "uci_elo") {
    elo = whole(100, 3600);
  } else if (name == "uci_limitstrength") {
    limits_strength = means_on(value);
  } else {
    return false;
  }
  return true;
}

bool UciSettings::set(std::span<const std::string_view> words) {
  const Setting setting(words);
  const std::string& name = setting.name;
  const std::string& value = setting.value;
  const bool is_on = means_on(value);
  const auto whole = [&](unsigned least, unsigned most) {
    return static_cast<int>(parse_whole(value, name, least, most));
  };
  if (name == "hash" || name == "hashsize") {
    const int size = whole(0, 1U << 18U);
    hash_mb = size == 0 ? usual_hash_mb : size;
    return true;
  }
  if (set_strength(name, value)) return true;
  if (name == "clear hash" || name == "clearhash" || name == "newgame") return true;
  if (name == "clear" && value == "hash") return true;
  if (name == "threads") {
    threads = whole(0, 256);
  } else if (name == "multipv") {
    lines = whole(1, 128);
  } else if (name == "move overhead") {
    overhead = std::chrono::milliseconds(whole(0, 5000));
  } else if (name == "usemillisec") {
    unit = std::chrono::milliseconds(is_on ? 1 : 1000);
  } else if (name == "uci_showwdl") {
    shows_wdl = is_on;
  } else if (name == "tablebases" || name == "egtbpaths") {
    tablebases = folder_in(setting.text);
  } else if (name == "batch") {
    is_batch = is_on;
  } else if (name != "ponder" && !is_ucci) {  // UCCI's interfaces set what was not offered.
    throw InputError("there is no option " + quote(name));
  }
  return false;
}

}  // namespace plywise::protocols
