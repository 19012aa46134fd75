#include "project/json.hpp"

#include <algorithm>

namespace rootecho {
namespace {

std::string listed(std::span<const std::string_view> names) {
  std::string list;
  for (const std::string_view name : names) list += text("{}{}", list.empty() ? "" : ", ", name);
  return list;
}

}  // namespace

Result<Json> parse_json(std::string_view words) {
  try {
    return Json::parse(words);
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    return failure(ErrorKind::unreadable, text("this is not valid JSON:{}.", message.substr(message.find(']') + 1)));
  }
}

std::unexpected<Error> bad_field(const std::string& field, std::string_view problem) {
  return failure(ErrorKind::unreadable, text("{} {}.", field.empty() ? "the content" : field, problem));
}

std::unexpected<Error> bad_choice(const std::string& field, std::span<const std::string_view> choices) {
  return bad_field(field, "must be one of " + listed(choices));
}

Result<void> check_keys(const Json& json, const std::string& field, std::span<const std::string_view> keys) {
  if (!json.is_object()) return bad_field(field, "must be an object in braces");
  for (const auto& item : json.items()) {
    if (!std::ranges::contains(keys, item.key())) {
      return bad_field(field, text("has an unknown field '{}'; its fields are {}", item.key(), listed(keys)));
    }
  }
  return {};
}

std::string json_text(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace rootecho
