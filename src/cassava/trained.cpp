#include "cassava/trained.hpp"

#include <stdexcept>

#include "project/json.hpp"

namespace rootecho::cassava {

const Trained& trained() {
  static const Trained model = [] {
    constexpr std::string_view source =
#include "cassava_model.inc"
        ;
    Trained read;
    const auto outcome = parse_json(source).and_then([&](const Json& json) { return read_json(json, read); });
    if (!outcome) throw std::logic_error("models/cassava.json: " + outcome.error().cause);
    return read;
  }();
  return model;
}

}  // namespace rootecho::cassava
