#include "formats/records/ordered_json.hpp"

#include "plywise/types.hpp"

namespace plywise::formats {
namespace {

/// The library's interface for events.
class JsonBuilder {
 public:
  explicit JsonBuilder(OrderedJson& root) : root_(root) {}

  bool null() { return add(nullptr); }
  bool boolean(bool value) { return add(value); }
  bool number_integer(std::int64_t value) { return add(value); }
  bool number_unsigned(std::uint64_t value) { return add(value); }
  bool number_float(double value, const std::string& /*text*/) { return add(value); }
  bool string(std::string& value) { return add(std::move(value)); }
  static bool binary(OrderedJson::binary_t& /*value*/) { return false; }

  bool start_object(std::size_t /*size*/) { return open(); }
  bool start_array(std::size_t /*size*/) { return open(); }
  bool key(std::string& name) {
    open_.back().keys.push_back(std::move(name));
    return true;
  }
  bool end_array() {
    OrderedJson array(std::move(open_.back().values));
    open_.pop_back();
    return add(std::move(array));
  }
  bool end_object() {
    OrderedJson object = OrderedJson::object();
    Open& members = open_.back();
    // Its members would be copied, with all that they hold, each time that it grew.
    object.get_ref<OrderedJson::object_t&>().reserve(members.keys.size());
    for (std::size_t index = 0; index < members.keys.size(); ++index)
      append_key(object, std::move(members.keys[index])) = std::move(members.values[index]);
    open_.pop_back();
    return add(std::move(object));
  }

  static bool parse_error(std::size_t /*place*/, const std::string& /*token*/,
                          const OrderedJson::exception& error) {
    const std::string_view why = error.what();
    const std::string_view cause = why.substr(why.find(' ') + 1);  // after the library's own code
    throw InputError(std::string(cause.substr(0, cause.find("; last read"))));
  }

 private:
  struct Open {
    std::vector<std::string> keys;
    OrderedJson::array_t values;
  };

  bool open() {
    open_.emplace_back();
    return true;
  }

  bool add(OrderedJson value) {
    (open_.empty() ? root_ : open_.back().values.emplace_back()) = std::move(value);
    return true;
  }

  OrderedJson& root_;
  std::vector<Open> open_;
};

}  // namespace

OrderedJson& append_key(OrderedJson& object, std::string key) {
  return object.get_ref<OrderedJson::object_t&>().emplace_back(std::move(key), nullptr).second;
}

OrderedJson parse_in_order(std::string_view text) {
  OrderedJson root;
  JsonBuilder builder(root);
  OrderedJson::sax_parse(text, &builder);
  return root;
}

}  // namespace plywise::formats
