// What a Gomocup manager has said with INFO, and the limits that follow from it.
#pragma once

#include <map>

#include "plywise/player.hpp"

namespace plywise::protocols {

class GomocupInfo {
 public:
  /// INFO is never answered, so a key or a value that makes no sense is ignored.
  void read(std::string_view key_and_value);

  /// Yixin-Board numbers the rules in its own way.
  void note_yixin() { is_yixin_ = true; }
  [[nodiscard]] bool is_yixin() const { return is_yixin_; }

  /// `gomoku`, `standard` or `renju`. Throws InputError for a rule that is not played.
  [[nodiscard]] std::string_view rule() const;
  [[nodiscard]] int detail_shown() const {
    return static_cast<int>(std::min<std::int64_t>(limit("show_detail").value_or(0), 3));
  }

  /// What the engine is made with. It changes seldom.
  [[nodiscard]] std::vector<std::pair<std::string, std::string>> engine_options() const;
  [[nodiscard]] BestOptions options() const;
  /// Throws InputError if the memory is too little.
  [[nodiscard]] Budget budget(Budget defaults) const;

  /// For a manager that gives the time for the game, and never says how much is left.
  void spend(std::chrono::milliseconds time) { spent_ += time - increment(); }
  void start_game() { spent_ = {}; }

 private:
  [[nodiscard]] std::chrono::milliseconds increment() const;
  [[nodiscard]] std::optional<std::int64_t> value(const std::string& key) const;
  [[nodiscard]] std::optional<std::int64_t> limit(const std::string& key) const;

  std::map<std::string, std::int64_t> values_;
  bool is_yixin_ = false;
  std::chrono::milliseconds spent_{};  // since the time left was last known
};

}  // namespace plywise::protocols
