// The text of a file of any size, a game at a time. Everything here throws InputError.
#pragma once

#include <functional>
#include <optional>

#include "platform/encoding.hpp"

namespace plywise::formats {

constexpr std::size_t largest_game_mb = 16;

/// Gives as many more bytes as it is asked for, and fewer only at the end.
using ByteSource = std::function<std::string(std::size_t)>;

/// `-` is standard input.
ByteSource file_source(const std::string& path);
/// The bytes must outlive it.
ByteSource memory_source(std::string_view bytes);

class TextStream {
 public:
  static constexpr std::size_t block_size = std::size_t{1} << 18U;

  /// `first_block` has been taken from the source already. A byte-order mark decides the encoding,
  /// or else the user's `named` one. Otherwise what is not UTF-8 is in the file's own `stated` one,
  /// or is guessed game by game, as files are often joined together.
  TextStream(ByteSource source, std::string first_block, std::optional<std::string> named,
             std::optional<std::string> stated);

  /// What has been read and not taken: at first, about a block.
  [[nodiscard]] std::string_view ahead() const { return std::string_view(text_).substr(taken_); }

  /// Calls `cut`, which takes something off the front of the text that it is given. If it comes
  /// near the end of what has been read, it is called again with more. Views of the text last
  /// until the next call.
  template <class Cut>
  auto take(Cut cut) {
    constexpr std::size_t near = 256;
    while (true) {
      std::string_view rest = ahead();
      auto piece = cut(rest);
      check_size(ahead().size() - rest.size());
      if (has_ended_ || rest.size() >= near) {
        taken_ = text_.size() - rest.size();
        return piece;
      }
      read_more();
    }
  }

  /// The rest of a file that holds one game.
  std::string_view take_all();
  /// Whatever comes next, which is empty only at the end.
  std::string_view take_block();

  /// Of one game.
  static void check_size(std::size_t bytes);

 private:
  void read_more();
  void add(std::string_view bytes, bool are_last);
  void add_guessed(std::string_view bytes);

  ByteSource source_;
  std::optional<std::string> named_;
  std::optional<std::string> stated_;
  std::optional<Decoder> decoder_;  // for named_
  std::string guessed_;
  std::string undecoded_;
  std::string text_;
  std::size_t taken_ = 0;
  bool has_ended_ = false;
};

}  // namespace plywise::formats
