// A value as a file or a program gives it, before anyone knows what it means.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace plywise::formats {

constexpr std::size_t deepest_nesting = 32;

struct Datum {
  enum class Kind : std::uint8_t { nothing, number, text, list, map };

  static Datum of(double number) { return {Kind::number, number, {}, {}}; }
  static Datum of(std::string text) { return {Kind::text, 0, std::move(text), {}}; }

  [[nodiscard]] bool is(Kind wanted) const { return kind == wanted; }
  [[nodiscard]] bool is_container() const { return is(Kind::list) || is(Kind::map); }

  Kind kind = Kind::nothing;
  double number = 0;
  std::string text{};
  /// A map's keys and values alternate.
  std::vector<Datum> items{};
};

/// Reads a number as programs and spreadsheets write it: `0.5`, `0,5`, `-inf`, `1E-3`, `nan`.
std::optional<double> read_number(std::string_view text);

/// Reads a list, tuple, set, dict or array as Python and NumPy print them. Nothing is evaluated.
/// Throws InputError if it nests too deeply.
std::optional<Datum> read_literal(std::string_view text);

/// For messages.
std::string describe(const Datum& datum);

}  // namespace plywise::formats
