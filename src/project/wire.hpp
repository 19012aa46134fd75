#pragma once

#include <sstream>
#include <string>

#include <boost/pfr/core.hpp>
#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>

#include "project/plain_struct.hpp"

namespace cereal {

template <class Archive, rootecho::PlainStruct Value>
void serialize(Archive& archive, Value& value) {
  boost::pfr::for_each_field(value, [&](auto& field) { archive(field); });
}

}  // namespace cereal

/// Values as bytes between the modules of one build. Nothing is stored in this form.
namespace rootecho {

template <class... Values>
[[nodiscard]] std::string to_wire(const Values&... values) {
  std::ostringstream stream;
  cereal::BinaryOutputArchive archive(stream);
  archive(values...);
  return std::move(stream).str();
}

template <class Value>
[[nodiscard]] Value from_wire(std::string bytes) {
  std::istringstream stream(std::move(bytes));
  cereal::BinaryInputArchive archive(stream);
  Value value{};
  archive(value);
  return value;
}

}  // namespace rootecho
