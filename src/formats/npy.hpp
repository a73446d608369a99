// NumPy's .npy format, as numpy.lib.format specifies it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/datum.hpp"

namespace plywise::formats {

constexpr std::string_view npy_magic = "\x93NUMPY";

/// A view of an array of numbers or strings. The bytes must outlive it.
class NpyArray {
 public:
  /// Throws InputError for a damaged file, or an array of Python objects.
  explicit NpyArray(std::string_view bytes);

  [[nodiscard]] const std::vector<std::size_t>& shape() const { return shape_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool holds_text() const { return kind_ == 'U' || kind_ == 'S'; }
  [[nodiscard]] bool holds_booleans() const { return kind_ == 'b'; }

  /// `index` runs in C order, however the file is laid out.
  [[nodiscard]] double number(std::size_t index) const;
  [[nodiscard]] Datum element(std::size_t index) const;

  /// What `array[index]` is in NumPy.
  [[nodiscard]] Datum slice(std::size_t index) const { return part(1, index); }

 private:
  void read_header(std::string_view header);
  void read_type(std::string_view type);
  [[nodiscard]] std::string_view bytes_of(std::size_t index) const;
  [[nodiscard]] std::uint64_t whole(std::string_view bytes) const;
  [[nodiscard]] Datum part(std::size_t axis, std::size_t index) const;

  std::string_view data_;
  std::vector<std::size_t> shape_;
  std::size_t size_ = 1;
  std::size_t item_bytes_ = 0;
  char kind_ = 0;
  bool big_endian_ = false;
  bool fortran_order_ = false;
};

/// The bytes that come before the data. `type` is NumPy's name, such as `<f8`.
std::string npy_header(std::string_view type, const std::vector<std::size_t>& shape);

/// Refuses pickled data, with the lines of Python that export it.
[[noreturn]] void refuse_pickle(std::string_view how_to_load);

}  // namespace plywise::formats
