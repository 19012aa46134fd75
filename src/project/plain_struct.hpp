#pragma once

#include <type_traits>
#include <utility>

namespace rootecho {

/// A struct of public fields, which the wire and JSON forms walk without a list of them.
template <class Value>
concept PlainStruct =
    std::is_class_v<Value> && std::is_aggregate_v<Value> && !requires { std::tuple_size<Value>::value; };

}  // namespace rootecho
