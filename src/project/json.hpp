#pragma once

#include <optional>
#include <vector>

#include <boost/pfr/core.hpp>
#include <boost/pfr/core_name.hpp>
#include <magic_enum/magic_enum.hpp>
#include <nlohmann/json.hpp>

#include "project/plain_struct.hpp"
#include "radargram/error.hpp"
#include "radargram/text.hpp"

/// Plain structs as JSON, keyed by their field names. Slow to compile: include it in few files.
namespace rootecho {

using Json = nlohmann::ordered_json;

template <class Value, template <class...> class Template>
inline constexpr bool is_instance_of = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool is_instance_of<Template<Arguments...>, Template> = true;

/// Empty optional fields are left out.
template <class Value>
[[nodiscard]] Json as_json(const Value& value) {
  if constexpr (is_instance_of<Value, std::optional>) {
    return value ? as_json(*value) : Json();
  } else if constexpr (is_instance_of<Value, std::vector>) {
    Json items = Json::array();
    for (const auto& item : value) items.push_back(as_json(item));
    return items;
  } else if constexpr (std::is_enum_v<Value>) {
    return magic_enum::enum_name(value);
  } else if constexpr (PlainStruct<Value>) {
    Json fields = Json::object();
    boost::pfr::for_each_field(value, [&](const auto& field, std::size_t index) {
      if (Json json = as_json(field); !json.is_null())
        fields[boost::pfr::names_as_array<Value>()[index]] = std::move(json);
    });
    return fields;
  } else {
    return value;
  }
}

[[nodiscard]] Result<Json> parse_json(std::string_view words);
[[nodiscard]] std::unexpected<Error> bad_field(const std::string& field, std::string_view problem);
[[nodiscard]] std::unexpected<Error> bad_choice(const std::string& field, std::span<const std::string_view> choices);
[[nodiscard]] Result<void> check_keys(const Json& json, const std::string& field,
                                      std::span<const std::string_view> keys);

/// Missing fields keep their defaults. An unknown or mistyped one is an error that names it.
template <class Value>
[[nodiscard]] Result<void> read_json(const Json& json, Value& value, const std::string& field = {}) {
  if constexpr (is_instance_of<Value, std::optional>) {
    value.reset();
    if (!json.is_null()) return read_json(json, value.emplace(), field);
  } else if constexpr (is_instance_of<Value, std::vector>) {
    if (!json.is_array()) return bad_field(field, "must be a list");
    value.assign(json.size(), {});
    for (std::size_t index = 0; index < json.size(); ++index) {
      if (auto read = read_json(json[index], value[index], text("{}[{}]", field, index)); !read) return read;
    }
  } else if constexpr (std::is_enum_v<Value>) {
    const auto choice = magic_enum::enum_cast<Value>(json.is_string() ? json.get<std::string>() : "");
    if (!choice) return bad_choice(field, magic_enum::enum_names<Value>());
    value = *choice;
  } else if constexpr (PlainStruct<Value>) {
    static constexpr auto keys = boost::pfr::names_as_array<Value>();
    Result<void> read = check_keys(json, field, keys);
    boost::pfr::for_each_field(value, [&](auto& member, std::size_t index) {
      if (!read || !json.contains(keys[index])) return;
      read = read_json(json[keys[index]], member, text("{}{}{}", field, field.empty() ? "" : ".", keys[index]));
    });
    return read;
  } else {
    if constexpr (std::is_same_v<Value, bool>) {
      if (!json.is_boolean()) return bad_field(field, "must be true or false");
    } else if constexpr (std::is_integral_v<Value>) {
      if (!json.is_number_integer() || Json(json.get<Value>()) != json)
        return bad_field(field, "must be a whole number");
    } else if constexpr (std::is_floating_point_v<Value>) {
      if (!json.is_number()) return bad_field(field, "must be a number");
    } else {
      if (!json.is_string()) return bad_field(field, "must be text");
    }
    value = json.get<Value>();
  }
  return {};
}

/// Text that is not UTF-8, such as an old instrument's antenna name, is mended rather than refused.
[[nodiscard]] std::string json_text(const Json& json, int indent = -1);

}  // namespace rootecho
